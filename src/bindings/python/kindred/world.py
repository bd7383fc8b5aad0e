"""The world: making, copying and closing one, and making and finding its entities."""
from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from typing import Any, SupportsIndex

from ._calls import depth_of, encode, uncleared
from ._native import ffi, lib
from .behaviour import Behaviour
from .chance import Chance
from .definitions import Definitions
from .entities import Entity, Labels, Where
from .errors import Missing
from .loading import Loading
from .prototypes import Prototype
from .saves import SavedWorld


class World(Loading, Definitions, Behaviour, Chance):
    """Use a world from one thread at a time. It is freed by close(), at the end of a `with`, or by
    the garbage collector."""

    def __init__(self, seed: int = 0, *, game_version: int = 0,
                 migrate: Callable[[World, SavedWorld], object] | None = None) -> None:
        """The low 64 bits of `seed` count. `migrate` brings a save of a lower `game_version` up to
        date, as it is loaded."""
        if not isinstance(seed, SupportsIndex):
            raise TypeError(f"wanted an integer as the seed, found {seed!r}")
        self._migrate = migrate
        self._adopt(lib.kin_world_new([{
            "seed": operator.index(seed) % 2**64, "game_version": game_version,
            "migrate": lib.py_migrate if migrate else ffi.NULL}]))

    def __enter__(self) -> World:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce_ex__(self, protocol: object) -> Any:
        raise TypeError("a World cannot be pickled: use dumps()")

    def __copy__(self, memo: object = None) -> World:
        """A world of its own, with no hooks. Its find() and labels give this one's entities."""
        copy = World.__new__(World)
        copy._migrate = self._migrate
        copy._adopt(self._call(lib.kin_world_copy))
        return copy

    __deepcopy__ = __copy__

    def restore(self, copy: World) -> None:
        """Becomes equal to a copy of it. Drop the handles of entities made since the copy."""
        if not isinstance(copy, World):
            raise TypeError(f"wanted a World from copy.copy(), found {copy!r}; load() takes saves")
        self._replace(lib.kin_restore, copy._c)

    # ---- Entities ----

    def spawn(self, proto: Prototype | str, at: Where = None) -> Entity:
        """A new entity with its kit: in a holder, on a cell as (level, x, y), or nowhere."""
        return self._made(lib.kin_spawn_at, self._proto(proto), self._place(at))

    def create(self) -> Entity:
        """A new entity with no prototype and no components."""
        return self._made(lib.kin_create)

    def new_level(self, width: int, height: int, terrain: Prototype | str | None = None) -> Entity:
        return self._made(lib.kin_level_new, width, height, self._proto(terrain))

    def level_from(self, map: str, depth: int | None = None) -> Entity:
        return self._made(lib.kin_level_from, encode(map), depth_of(depth))

    @property
    def labels(self) -> Labels:
        return Labels(self)

    def find(self, uid: int) -> Entity:
        """The live entity with this unique id. It searches, so keep handles instead."""
        found = self._entity(lib.kin_find(self._c, uid).bits)
        if not found:
            raise Missing(f"there is no entity @{uid}")
        return found

    def select(self, *terms: str) -> list[Entity]:
        """The entities that have all these components and kinds, and none that "!" precedes."""
        capacity, count = len(self), ffi.new("size_t *")
        found = uncleared("kin_subject[]", capacity)
        self._call(lib.kin_select, encode(" ".join(terms)), found, capacity, count)
        return list(map(self._entities.__getitem__, ffi.unpack(found, count[0])))

    def each(self, *terms: str) -> Iterator[Entity]:
        """Loops over what select() gives now, less those that are destroyed meanwhile."""
        endings = self._endings
        return (each for each in self.select(*terms) if self._endings == endings or each.alive)

    def __iter__(self) -> Iterator[Entity]:
        return self.each()

    def __len__(self) -> int:
        return int(lib.kin_count(self._c))

    def __bool__(self) -> bool:
        return True
