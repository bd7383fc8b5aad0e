"""Entities, their places, and levels."""
from __future__ import annotations

import json
from collections.abc import Iterator, MutableMapping
from typing import TYPE_CHECKING, Any, NamedTuple

from ._calls import depth_of, encode, filled, names, string
from ._native import lib
from .errors import Missing
from .prototypes import Prototype
from .subjects import Subject

if TYPE_CHECKING:
    from .world import World

_SLOT_BITS = 24


class Place(NamedTuple):
    """A cell of a level."""

    level: Entity
    x: int
    y: int


class Entity(Subject):
    """A handle. It may outlive its entity: then `alive` is False, and using it raises Error."""

    __slots__ = ()

    def __repr__(self) -> str:
        name = self.name if self.world._open else ""
        return f"<Entity @{self.uid}{' ' * bool(name)}{name}>"

    @property
    def uid(self) -> int:
        return self._bits >> _SLOT_BITS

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
        how = lib.kin_path_ownership(self.world._c, self._bits, self.world._path(component).c)
        return how in (lib.KIN_OWNS_COPY, lib.KIN_OWNS_SET)

    def edit(self, path: str, edit: Any) -> None:
        """Applies an edit as a data file gives it, such as {"add": 2}."""
        self.world._call(lib.kin_set_field, self._c, encode(path), encode(json.dumps(edit)))

    def equals(self, other: Entity) -> bool:
        """Whether both have one prototype, equal components and equal contents."""
        return bool(lib.kin_equal(self.world._c, self._c, self.world._handle(other)))

    def clone(self) -> Entity:
        return self.world._made(lib.kin_clone, self._c)

    def destroy(self) -> None:
        """Destroys it and all within it."""
        self.world._endings += 1
        self.world._call(lib.kin_destroy, self._c)

    # ---- Places ----

    @property
    def place(self) -> Where:
        """Its holder, its cell, or None. Assign to move it."""
        at, entities = lib.kin_where(self.world._c, self._c), self.world._entities
        if at.level.bits:
            return Place(entities[at.level.bits], at.x, at.y)
        return self.world._entity(at.holder.bits)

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

    def stamp(self, map: str, x: int, y: int, depth: int | None = None) -> None:
        """Stamps a map into the level, with its top left corner at (x, y)."""
        self.world._call(lib.kin_stamp, encode(map), depth_of(depth), self._c, x, y)


Where = Entity | tuple[Entity, int, int] | None


class Labels(MutableMapping[str, Entity]):
    """Names that find entities again, after a load too."""

    def __init__(self, world: World) -> None:
        self._world = world

    def __getitem__(self, label: str) -> Entity:
        found = self._world._entity(lib.kin_labelled(self._world._c, encode(label)).bits)
        if not found:
            raise Missing(f'no entity has the label "{label}"')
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
