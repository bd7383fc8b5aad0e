"""Entities, their places, and levels."""
from __future__ import annotations

from collections.abc import Iterator, MutableMapping
from typing import TYPE_CHECKING, Any, NamedTuple

from ._calls import depth_of, encode, filled, names, printable, string, written
from ._native import ffi, lib
from .errors import Error, Missing
from .grids import check_not_viewed, lend
from .prototypes import Prototype
from .saves import FilePath, file_name
from .subjects import Subject
from .types import family_name

if TYPE_CHECKING:
    from .world import World

_SLOT_BITS = 24


class Place(NamedTuple):
    """A cell of a level."""

    level: Entity
    x: int
    y: int


class Entity(Subject):
    """A handle. It may outlive its entity, or the entity may sleep. Then `alive` is False, it has
    no name, place or contents, and to read a component or change anything raises Error."""

    __slots__ = ()

    def __repr__(self) -> str:
        name = printable(self.name) if self.world._open else ""
        return f"<Entity @{self.uid}{' ' * bool(name)}{name}>"

    @property
    def uid(self) -> int:
        return self._bits >> _SLOT_BITS

    @property
    def _reference(self) -> str:
        return f"@{self.uid}"

    @property
    def alive(self) -> bool:
        return bool(lib.kin_alive(self.world._c, self._c))

    @property
    def name(self) -> str:
        return string(lib.kin_name(self.world._c, self._c))

    def rename(self, name: str) -> None:
        self.world._call(lib.kin_rename, self._c, encode(name))

    @property
    def parent(self) -> Prototype | None:
        return self.world._prototype(lib.kin_parent(self.world._c, self._c).bits)

    def set_parent(self, parent: Prototype | str | None) -> None:
        """Polymorphs: it keeps its handle, its place and what it owns."""
        self.world._call(lib.kin_set_parent, self._c, self.world._proto(parent))

    def owns(self, component: str) -> bool:
        how = lib.kin_path_ownership(self.world._c, self._bits, self.world._whole(component).c)
        return how in (lib.KIN_OWNS_COPY, lib.KIN_OWNS_SET)

    @property
    def removed(self) -> list[str]:
        """The components that it has removed, which revert() would bring back."""
        return names(lib.kin_removals_of, self.world._c, self._bits)

    def field(self, path: str) -> Any:
        """A component or a value in one, as its JSON gives it. Missing if there is none."""
        return self._field(lib.kin_get_field, path)

    def edit(self, path: str, edit: Any) -> None:
        """Applies an edit as a data file gives it, such as {"add": 2}."""
        self._edit(lib.kin_set_field, path, edit)

    def equals(self, other: Entity, *ignored: str) -> bool:
        """Whether both have one prototype, equal contents, and equal components but for these."""
        left_out = [ffi.new("char[]", encode(self.world._path(name).text)) for name in ignored]
        return bool(lib.kin_equal_except_names(self.world._c, self._c, self.world._handle(other),
                                               left_out, len(left_out)))

    def clone(self) -> Entity:
        return self.world._made(lib.kin_clone, self._c)

    def destroy(self) -> None:
        """Destroys it and all within it."""
        check_not_viewed(self.world, "destroy it", self)
        self.world._endings += 1
        self.world._call(lib.kin_destroy, self._c)

    def export(self, path: FilePath, *, compress: bool = False) -> None:
        """Writes a save of it and all within it, for World.import_()."""
        desc = {"path": file_name(path), "compress": compress}
        self.world._call(lib.kin_export_with, self._c, [desc])

    def dumps(self, *, compress: bool = False) -> bytes:
        """The export, which World.import_() takes back."""
        return written(lambda desc: self.world._call(lib.kin_export_with, self._c, desc), compress)

    def sleep(self) -> None:
        """Packs away all within it, which reads as absent until wake()."""
        check_not_viewed(self.world, "put it to sleep", self)
        self.world._endings += 1
        self.world._call(lib.kin_sleep, self._c)

    def wake(self) -> None:
        check_not_viewed(self.world, "wake it", self)
        self.world._call(lib.kin_wake, self._c)

    @property
    def asleep(self) -> bool:
        return bool(lib.kin_asleep(self.world._c, self._c))

    # ---- Mixins ----

    def mix(self, mixin: Prototype | str, source: Entity | None = None) -> None:
        """Mixes a prototype in, once more. It comes off when its source is destroyed or dropped."""
        self.world._call(lib.kin_mix, self._c, self.world._proto(mixin), self.world._handle(source))

    def unmix(self, mixin: Prototype | str, source: Entity | None = None) -> None:
        world = self.world
        world._call(lib.kin_unmix, self._c, world._proto(mixin), world._handle(source))

    @property
    def mixins(self) -> list[tuple[Prototype, Entity | None]]:
        """Each with its source, in the order in which they apply."""
        world, source = self.world, ffi.new("kin_entity *")
        found: list[tuple[Prototype, Entity | None]] = []
        while mixin := world._prototype(lib.kin_mixin(world._c, self._c, len(found), source).bits):
            found.append((mixin, world._entity(source.bits)))
        return found

    def reveal(self) -> None:
        """Lets its secret mixins show in its name."""
        self.world._call(lib.kin_reveal, self._c)

    @property
    def revealed(self) -> bool:
        return bool(lib.kin_revealed(self.world._c, self._c))

    def bare(self, component: str) -> Any:
        """A copy of the value that it would have without its mixins, or None."""
        path = self.world._whole(component)
        type = path.type
        value = ffi.new("uint64_t[]", type.size // 8 + 1)
        failed = lib.kin_path_bare(self.world._c, self._bits, path.c, type._handle, value)
        return None if failed else type._read_at(value)

    # ---- Places ----

    @property
    def place(self) -> Where:
        """Its holder, its cell, or None. Assign to move it."""
        return self.world._where(lib.kin_where(self.world._c, self._c))

    @place.setter
    def place(self, place: Where) -> None:
        self.world._call(lib.kin_set_place, self._c, self.world._place(place))

    @property
    def contents(self) -> list[Entity]:
        return self._listed(lib.kin_contents)

    def _listed(self, call: Any, *arguments: int) -> list[Entity]:
        found = filled("kin_subject", call, self.world._c, self._bits, *arguments)
        return [self.world._entities[bits] for bits in found]

    # ---- Levels ----

    @property
    def size(self) -> tuple[int, int]:
        """A level's width and height; (0, 0) for any other entity."""
        size = lib.kin_level_size(self.world._c, self._c)
        return size.width, size.height

    def at(self, x: int, y: int, width: int = 1, height: int = 1) -> list[Entity]:
        """What stands on a cell, or in a rectangle."""
        return self._listed(lib.kin_occupants, x, y, width, height)

    def terrain(self, x: int, y: int) -> Prototype | None:
        return self.world._prototype(lib.kin_terrain(self.world._c, self._c, x, y).bits)

    def set_terrain(self, x: int, y: int, terrain: Prototype | str | None) -> None:
        self.world._call(lib.kin_set_terrain, self._c, x, y, self.world._proto(terrain))

    def cell_bits(self, x: int, y: int) -> int:
        return int(lib.kin_cell_bits(self.world._c, self._c, x, y))

    def set_cell_bits(self, x: int, y: int, bits: int) -> None:
        self.world._call(lib.kin_set_cell_bits, self._c, x, y, bits)

    def stamp(self, map: str, x: int, y: int, depth: int | None = None, *, turns: int = 0,
              mirrored: bool = False) -> None:
        """Stamps a map, mirrored and then turned clockwise, with its top left corner at (x, y)."""
        self.world._call(lib.kin_stamp_turned, encode(map), depth_of(depth), self._c, x, y, turns,
                         mirrored)

    def layer(self, name: str) -> memoryview:
        """A layer to read and write by [y, x], or to pass to numpy.asarray(). While a view of a
        grid is out, to load, or to destroy its level, raises Error."""
        family = ffi.new("kin_family *")
        values = self.world._call(lib.kin_level_layer, self._bits, encode(name), family)
        return lend(self, values, family_name(family[0]))

    def terrain_grid(self) -> memoryview:
        """As layer(), but read-only: the `number` of each cell's prototype, or 0."""
        return lend(self, self._cells().terrain, "proto").toreadonly()

    def bits_grid(self) -> memoryview:
        """As layer(): each cell's eight bits."""
        return lend(self, self._cells().bits, "u8")

    def _cells(self) -> Any:
        cells = self.world._call(lib.kin_level_cells, self._c)
        if not cells.width:
            raise Error(f"{self} is not a level", "value")
        return cells


Where = Entity | tuple[Entity, int, int] | None


class Labels(MutableMapping[str, Entity]):
    """Names that find entities again, after a load too."""

    def __init__(self, world: World) -> None:
        self._world = world

    def __getitem__(self, label: str) -> Entity:
        found = self._world._entity(lib.kin_labelled(self._world._c, encode(label)).bits)
        if not found:
            raise Missing(f'no entity has the label "{printable(label)}"')
        return found

    def __setitem__(self, label: str, entity: Entity) -> None:
        self._world._call(lib.kin_set_label, encode(label), self._world._handle(entity))

    def __delitem__(self, label: str) -> None:
        if self[label]:
            self._world._call(lib.kin_set_label, encode(label), (0,))

    def __iter__(self) -> Iterator[str]:
        return iter(names(lib.kin_names, self._world._c, lib.KIN_ALL_LABELS))

    def __len__(self) -> int:
        return len(list(self.__iter__()))
