"""Random streams, dice and tables."""
from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ._calls import depth_of, encode, uncleared
from ._native import ffi, lib
from .core import Core
from .entities import Entity, Where
from .prototypes import Prototype
from .values import Dice


class Chance(Core):
    @property
    def seed(self) -> int:
        return int(lib.kin_seed(self._c))

    def random(self, stream: str, low: int, high: int) -> int:
        """The named stream's next number, with both ends included. Streams are saved."""
        return int(self._call(lib.kin_random, encode(stream), low, high))

    def roll_dice(self, stream: str, dice: Dice | str | int) -> int:
        thrown = dice if isinstance(dice, tuple) else Dice.parse(str(dice))
        return int(self._call(lib.kin_roll_dice, encode(stream), thrown))

    def use_stream(self, stream: str = "kindred.spawn") -> None:
        """Chooses the stream that kits, tables and maps draw on."""
        self._call(lib.kin_use_stream, encode(stream))

    def forget_stream(self, stream: str = "kindred.spawn") -> None:
        """Starts a stream again from its first number."""
        self._call(lib.kin_forget_stream, encode(stream))

    def pick(self, table: str, depth: int | None = None,
             where: Callable[[Prototype], object] | None = None) -> list[Prototype]:
        """Rolls once on a table, and spawns nothing. `where` says which prototypes may come up; it
        is asked of them all beforehand."""
        allowed = {each.number for each in self.prototypes.values() if where(each)} if where else ()
        picked = uncleared("kin_proto[]", lib.KIN_MAX_SPAWN)
        count = self._call(lib.kin_pick, encode(table), depth_of(depth),
                           lib.py_allows if where else ffi.NULL, ffi.new_handle(allowed), picked,
                           len(picked))
        return [Prototype(self._world, each.bits) for each in picked[0:min(count, len(picked))]]

    def roll(self, table: str, at: Where = None, depth: int | None = None) -> Entity | None:
        """Rolls once on a table, spawns the outcome, and returns the first entity of it."""
        first = ffi.new("kin_entity *")
        self._call(lib.kin_roll, encode(table), depth_of(depth), self._place(at), first)
        return self._entity(first.bits)


def py_allows(c: Any, proto: Any, user: Any) -> bool:
    return proto.bits in ffi.from_handle(user)


ffi.def_extern()(py_allows)
