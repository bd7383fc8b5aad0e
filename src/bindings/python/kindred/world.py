"""The world: loading and saving, making and finding entities, hooks and chance."""
from __future__ import annotations

import enum
import json
import weakref
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from ._calls import depth_of, encode, filled, names, string
from ._native import ffi, lib
from .components import Path
from .entities import Entity, Labels, Place, Where
from .errors import Diagnostic, Error, Missing, diagnostics_of, latest_error
from .grids import check_not_viewed
from .prototypes import Prototype, Prototypes
from .saves import FilePath, SavedWorld, Source, c_source, file_name
from .types import Type
from .values import Dice, Record

K = TypeVar("K")
V = TypeVar("V")


class _Cache(dict[K, V], Generic[K, V]):
    def __init__(self, make: Callable[[K], V]) -> None:
        self._make = make

    def __missing__(self, key: K) -> V:
        return self.setdefault(key, self._make(key))


class Visit(enum.Enum):
    """What a function passed to World.update() may return, besides None."""

    SKIP_CONTENTS = lib.KIN_SKIP_CONTENTS
    STOP = lib.KIN_STOP


class World:
    """Use a world from one thread at a time. It is freed by close(), at the end of a `with`, or by
    the garbage collector."""

    _open = False

    def __init__(self, seed: int = 0, *, game_version: int = 0,
                 migrate: Callable[[World, SavedWorld], object] | None = None) -> None:
        """`migrate` brings a save of a lower `game_version` up to date, as it is loaded."""
        self._migrate = migrate
        self._adopt(lib.kin_world_new([{
            "seed": seed, "game_version": game_version,
            "migrate": lib.py_migrate if migrate else ffi.NULL}]))

    def _adopt(self, pointer: Any) -> None:
        if not pointer:
            raise MemoryError
        self._pointer, self._cell = pointer, ffi.new("kin_world **", pointer)
        self._entities: _Cache[int, Entity] = _Cache(self._new_entity)
        self._paths: _Cache[str, Path] = _Cache(lambda text: Path(self, text))
        self._types: _Cache[int, Type] = _Cache(lambda handle: Type(self, handle))
        self._hooks: dict[str, Any] = {}
        self._viewed: list[Entity] = []  # a level for each view of its grids
        self._callbacks = 0  # under way
        self._raised: BaseException | None = None  # by one, and waiting for C to return
        self._endings = 0  # calls that may have left an entity dead
        self._tidy_at = 0
        self._open = True
        _worlds[pointer] = self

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

    def __enter__(self) -> World:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce_ex__(self, protocol: object) -> Any:
        raise TypeError("a World cannot be pickled: use dumps()")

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
            self._tidy_at = 2 * len(self) + 1024
            for dead in [each for each in self._entities.values() if not each.alive]:
                del self._entities[dead._bits]
        return Entity(self, bits)

    def _path(self, text: str) -> Path:
        return self._paths[text]

    def _entity(self, bits: int) -> Entity | None:
        return self._entities[bits] if bits else None

    def _prototype(self, bits: int) -> Prototype | None:
        return Prototype(self, bits) if bits else None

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
        if isinstance(place, tuple):
            level, x, y = place
            return (0,), self._handle(level), x, y
        return self._handle(place), (0,), 0, 0

    def _where(self, at: Any) -> Where:
        if at.level.bits:
            return Place(self._entities[at.level.bits], at.x, at.y)
        return self._entity(at.holder.bits)

    # ---- Loading and saving ----

    def load_packs(self, *packs: FilePath | Source, strict: bool = False) -> None:
        """Replaces the world's data. Doing it again is a hot reload, in which entities stay."""
        self._load(lib.kin_load_from, None, packs, strict=strict)

    def load(self, save: FilePath | Source, *packs: FilePath | Source, strict: bool = False,
             accept_edits: bool = False, accept_loss: bool = False) -> None:
        """Replaces the world with a save, carried over to the packs if any are given."""
        function = lib.kin_load_accept_loss if accept_loss else lib.kin_load_from
        self._load(function, save, packs, strict=strict, accept_edits=accept_edits)

    def _load(self, function: Any, save: FilePath | Source | None,
              packs: Sequence[FilePath | Source], **desc: Any) -> None:
        sources = [c_source(pack) for pack in packs]
        if packs or save is None:
            desc.update(packs=ffi.new("kin_source[]", sources), pack_count=len(sources))
        if save is not None:
            desc.update(save=c_source(save))
        self._replace(function, [desc])

    def _replace(self, function: Any, *arguments: Any) -> Any:
        """Calls what replaces the world's types. Hooks and migrations see the new ones."""
        check_not_viewed(self, "load")
        self._endings += 1
        self._forget_types()
        try:
            return self._call(function, *arguments)
        finally:
            self._forget_types()

    def _forget_types(self) -> None:
        self._types.clear()
        for path in self._paths.values():
            path.view = None

    @property
    def warnings(self) -> list[Diagnostic]:
        """Those of the latest load, or of a later edit that gave any."""
        return diagnostics_of(self._c, lib.KIN_WARNINGS)

    @property
    def changes(self) -> list[str]:
        """What the latest load kept, renamed and dropped."""
        return string(lib.kin_changes(self._c)).splitlines()

    def save(self, path: FilePath, *, compress: bool = False, backups: int = 1,
             folder: bool = False) -> None:
        """Saves so that at every instant `path` is the whole old save or the whole new one."""
        desc = {"path": file_name(path), "compress": compress, "folder": folder,
                "backups": backups or lib.KIN_NO_BACKUPS}
        self._call(lib.py_save, [desc])

    def dumps(self, *, compress: bool = False) -> bytes:
        """The save, which load() takes back as a Source."""
        pieces: list[bytes] = []
        desc = {"write": lib.py_write, "user": ffi.new_handle(pieces), "compress": compress}
        self._call(lib.py_save, [desc])
        return b"".join(pieces)

    def __copy__(self, memo: object = None) -> World:
        """A world of its own, with no hooks. Its find() and labels give this one's entities."""
        copy = World.__new__(World)
        copy._migrate = self._migrate
        copy._adopt(self._call(lib.kin_world_copy))
        return copy

    __deepcopy__ = __copy__

    def restore(self, copy: World) -> None:
        """Becomes equal to a copy of it. Drop the handles of entities made since the copy."""
        self._replace(lib.kin_restore, copy._c)

    def import_(self, export: FilePath | Source, at: Where = None) -> Entity:
        """Adds what Entity.export() wrote, and returns the new root."""
        root = self._replace(lib.kin_import_from, [c_source(export)], self._place(at))
        return self._entities[root.bits]

    def set_summary(self, summary: Any) -> None:
        """Sets what peek() finds in this world's saves."""
        self._call(lib.kin_set_summary, encode(json.dumps(summary, ensure_ascii=False)))

    def collect(self) -> None:
        """Frees the text and lists that nothing refers to."""
        self._call(lib.kin_collect)

    # ---- What the data defines ----

    @property
    def prototypes(self) -> Prototypes:
        return Prototypes(self)

    @property
    def components(self) -> dict[str, Type]:
        found = names(lib.kin_names, self._c, lib.KIN_ALL_COMPONENTS)
        return {name: self._path(name).type for name in found}

    @property
    def types(self) -> dict[str, Type]:
        found = names(lib.kin_names, self._c, lib.KIN_ALL_TYPES)
        return {name: self._types[lib.kin_type_find(self._c, encode(name))] for name in found}

    @property
    def kinds(self) -> dict[str, list[str]]:
        """What each kind requires."""
        found = names(lib.kin_names, self._c, lib.KIN_ALL_KINDS)
        return {name: names(lib.kin_requirements, self._c, encode(name)) for name in found}

    @property
    def tables(self) -> list[str]:
        return names(lib.kin_names, self._c, lib.KIN_ALL_TABLES)

    @property
    def maps(self) -> dict[str, tuple[int, int]]:
        """The width and height of each level map."""
        found = names(lib.kin_names, self._c, lib.KIN_ALL_MAPS)
        sizes = (lib.kin_map_size(self._c, encode(name)) for name in found)
        return {name: (size.width, size.height) for name, size in zip(found, sizes)}

    @property
    def layers(self) -> list[str]:
        return names(lib.kin_names, self._c, lib.KIN_ALL_LAYERS)

    @property
    def packs(self) -> dict[str, str]:
        """The version of each pack that has a manifest."""
        found = filled("kin_pack_info", lib.kin_packs, self._c)
        return {string(pack.id): string(pack.version) for pack in found}

    @property
    def discoveries(self) -> list[Prototype]:
        """The identified prototypes, in the order of their discovery."""
        found: list[Prototype] = []
        while proto := self._prototype(lib.kin_discovery(self._c, len(found)).bits):
            found.append(proto)
        return found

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
        found = _uncleared("kin_subject[]", capacity)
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

    # ---- Behaviour. The call that ran a callback raises its exception, once it is complete. ----

    def watch(self, component: str, *, gained: Callable[[Entity], object] | None = None,
              changed: Callable[[Entity], object] | None = None,
              lost: Callable[[Entity, Record | None], object] | None = None) -> None:
        """Replaces the component's hooks. `lost` gets the value too, unless a reload took it."""
        hooks = {lib.KIN_GAINED: gained, lib.KIN_CHANGED: changed, lib.KIN_LOST: lost}
        user = ffi.new_handle((self, hooks))
        events = sum(event for event, hook in hooks.items() if hook)
        self._call(lib.kin_path_watch, self._path(component).c, events, lib.py_hook, user)
        self._hooks[component] = user

    def watch_moves(self, moved: Callable[[Entity, Where, Where], object] | None) -> None:
        """Replaces the hook that hears of an entity's old and new place."""
        user = ffi.new_handle((self, moved))
        self._call(lib.kin_set_move_hook, lib.py_moved if moved else ffi.NULL, user)
        self._hooks[""] = user

    def update(self, visit: Callable[[Entity], Visit | None], root: Entity | None = None) -> None:
        """Visits `root` and all within it, or every entity: a holder before its contents."""
        self._call(lib.kin_update, self._handle(root), lib.py_visit, ffi.new_handle((self, visit)))

    # ---- Chance ----

    @property
    def seed(self) -> int:
        return int(lib.kin_seed(self._c))

    def random(self, stream: str, low: int, high: int) -> int:
        """The named stream's next number, with both ends included. Streams are saved."""
        return int(self._call(lib.kin_random, encode(stream), low, high))

    def roll_dice(self, stream: str, dice: Dice | str) -> int:
        thrown = Dice.parse(dice) if isinstance(dice, str) else dice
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
        picked = _uncleared("kin_proto[]", lib.KIN_MAX_SPAWN)
        count = self._call(lib.kin_pick, encode(table), depth_of(depth),
                           lib.py_allows if where else ffi.NULL, ffi.new_handle(allowed), picked,
                           len(picked))
        return [Prototype(self, each.bits) for each in picked[0:min(count, len(picked))]]

    def roll(self, table: str, at: Where = None, depth: int | None = None) -> Entity | None:
        """Rolls once on a table, spawns the outcome, and returns the first entity of it."""
        first = ffi.new("kin_entity *")
        self._call(lib.kin_roll, encode(table), depth_of(depth), self._place(at), first)
        return self._entity(first.bits)


_worlds: weakref.WeakValueDictionary[Any, World] = weakref.WeakValueDictionary()  # by pointer
_uncleared = ffi.new_allocator(should_clear_after_alloc=False)


def py_hook(c: Any, entity: int, event: int, lost: Any, user: Any) -> None:
    world, hooks = ffi.from_handle(user)
    value = [world._types[lost.type]._read_at(lost.bytes) if lost else None]
    world._callback(hooks[event], world._entities[entity], *value * (event == lib.KIN_LOST))


def py_moved(c: Any, entity: Any, old: Any, new: Any, user: Any) -> None:
    world, moved = ffi.from_handle(user)
    world._callback(moved, world._entities[entity.bits], world._where(old), world._where(new))


def py_allows(c: Any, proto: Any, user: Any) -> bool:
    return proto.bits in ffi.from_handle(user)


def py_visit(c: Any, entity: Any, user: Any) -> Any:
    world, visit = ffi.from_handle(user)
    done, outcome = world._callback(visit, world._entities[entity.bits])
    if not done:
        return lib.KIN_STOP
    return outcome.value if isinstance(outcome, Visit) else lib.KIN_VISIT_CONTENTS


def py_write(user: Any, piece: Any, size: int) -> bool:
    ffi.from_handle(user).append(ffi.buffer(piece, size)[:])
    return True


def py_migrate(c: Any, saved: Any, game_version: int, user: Any) -> Any:
    world, old = _worlds[c], SavedWorld(saved, game_version)
    assert world._migrate
    done, _ = world._callback(world._migrate, world, old)
    old._c = ffi.NULL
    return lib.KIN_OK if done else lib.KIN_ERR_DATA


for _callback in py_hook, py_moved, py_allows, py_visit, py_write:
    ffi.def_extern()(_callback)
ffi.def_extern(error=lib.KIN_ERR_DATA)(py_migrate)
