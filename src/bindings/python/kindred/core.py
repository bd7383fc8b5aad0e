"""What every part of a world stands on: its memory, its caches, and calls of the library."""
from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from ._native import ffi, lib
from .components import Path
from .entities import Entity, Place, Where
from .errors import Error, latest_error
from .prototypes import Prototype, Prototypes
from .types import Type

if TYPE_CHECKING:
    from .world import World

K = TypeVar("K")
V = TypeVar("V")

worlds: weakref.WeakValueDictionary[Any, World] = weakref.WeakValueDictionary()  # by pointer


class _Cache(dict[K, V], Generic[K, V]):
    def __init__(self, make: Callable[[K], V]) -> None:
        self._make = make

    def __missing__(self, key: K) -> V:
        return self.setdefault(key, self._make(key))


class Core:
    _open = False

    def _adopt(self, pointer: Any) -> None:
        if not pointer:
            raise MemoryError
        self._world = world = cast("World", self)
        self._pointer, self._cell = pointer, ffi.new("kin_world **", pointer)
        self._entities: _Cache[int, Entity] = _Cache(self._new_entity)
        self._paths: _Cache[str, Path] = _Cache(lambda text: Path(world, text))
        self._types: _Cache[int, Type] = _Cache(lambda handle: Type(world, handle))
        self._hooks: dict[str, Any] = {}
        self._viewed: list[Entity] = []  # a level for each view of its grids
        self._callbacks = 0  # under way
        self._raised: BaseException | None = None  # by one, and waiting for C to return
        self._endings = 0  # calls that may have left an entity dead
        self._tidy_at = 0
        self._open = True
        worlds[pointer] = world

    def close(self) -> None:
        """Frees the world. Using it, or anything from it, then raises Error. Views of grids go on
        working, and put off the freeing until they are gone."""
        if not self._open:
            return
        if self._callbacks:
            raise Error("cannot close inside a hook or another callback", "busy")
        self._open = False
        self._cell[0] = ffi.NULL
        self._free_if_unused()

    def _free_if_unused(self) -> None:
        if not self._open and not self._viewed:
            lib.kin_world_free(self._pointer)
            self._pointer = ffi.NULL

    __del__ = close

    @property
    def prototypes(self) -> Prototypes:
        return Prototypes(self._world)

    # ---- Calling the library ----

    @property
    def _c(self) -> Any:
        if not self._open:
            raise Error("the world is closed", "dead")
        return self._pointer

    def _call(self, function: Any, *arguments: Any) -> Any:
        """Calls what may fail, whatever it returns; raises its error, or that of a callback."""
        c = self._c
        result = function(c, *arguments)
        if self._raised is None and not lib.kin_error_status(c):
            return result
        raised, self._raised = self._raised or latest_error(c), None
        lib.kin_clear_error(c)
        raise raised

    def _callback(self, function: Callable[..., Any], *arguments: Any) -> tuple[bool, Any]:
        """Runs the game's code from C, through which no exception can pass. The first one waits."""
        earlier, self._raised = self._raised, None
        self._callbacks += 1
        try:
            return True, function(*arguments)
        except BaseException as exception:
            earlier = earlier or exception
            return False, None
        finally:
            self._callbacks -= 1
            self._raised = earlier

    def _made(self, function: Any, *arguments: Any) -> Entity:
        return self._entities[self._call(function, *arguments).bits]

    def _new_entity(self, bits: int) -> Entity:
        if len(self._entities) > self._tidy_at:  # the cache is to grow with the living alone
            self._tidy_at = 2 * len(self._world) + 1024
            for dead in [each for each in self._entities.values() if not each.alive]:
                del self._entities[dead._bits]
        return Entity(self._world, bits)

    def _path(self, text: str) -> Path:
        return self._paths[text]

    def _whole(self, component: str) -> Path:
        path = self._paths[component]
        if not path.whole:
            raise Error(f"wanted a whole component, found {component!r}", "value")
        return path

    def _entity(self, bits: int) -> Entity | None:
        return self._entities[bits] if bits else None

    def _prototype(self, bits: int) -> Prototype | None:
        return Prototype(self._world, bits) if bits else None

    def _handle(self, entity: Entity | None, sort: type[Any] = Entity) -> tuple[int]:
        if entity is None:
            return (0,)
        if not isinstance(entity, sort):
            raise TypeError(f"wanted {sort.__name__}, found {entity!r}")
        if entity.world is not self:
            raise Error(f"{entity} is of another world", "value")
        return (entity._bits,)

    def _proto(self, proto: Any) -> tuple[int]:
        found: Any = self.prototypes[proto] if isinstance(proto, str) else proto
        return self._handle(found, Prototype)

    def _place(self, place: Where) -> tuple[Any, ...]:
        if place is None or isinstance(place, Entity):
            return self._handle(place), (0,), 0, 0
        if not isinstance(place, (tuple, list)) or len(place) != 3:
            raise TypeError(f"wanted a holder, (level, x, y) or None, found {place!r}")
        level, x, y = place
        return (0,), self._handle(level), x, y

    def _where(self, at: Any) -> Where:
        if at.level.bits:
            return Place(self._entities[at.level.bits], at.x, at.y)
        return self._entity(at.holder.bits)
