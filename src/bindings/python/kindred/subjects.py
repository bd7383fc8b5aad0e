"""What entities and prototypes share: they have components."""
from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Set
from typing import TYPE_CHECKING, Any

from ._calls import encode, filled, names, parsed, string
from ._native import lib
from .components import Component
from .errors import Missing
from .values import Dice, Record

if TYPE_CHECKING:
    from .entities import Entity
    from .world import World

_has, _new = lib.py_has, object.__new__


def as_data(value: Any) -> Any:
    """A value from a field, or anything that holds some, as a data file spells it."""
    if isinstance(value, Subject):
        return value._reference
    if isinstance(value, Dice):
        return str(value)
    if isinstance(value, (Record, Component)):
        value = vars(value)
    if isinstance(value, Mapping):
        return {as_data(key): as_data(each) for key, each in value.items()}
    return [as_data(each) for each in value] if isinstance(value, (list, tuple, Set)) else value


class Subject:
    """Maps the names of components to their objects, and longer paths to values. A path that the
    types do not have raises Error, even in `in`; one that this subject lacks raises Missing."""

    __slots__ = ("world", "_bits", "_c")

    def __init__(self, world: World, bits: int) -> None:
        self.world, self._bits, self._c = world, bits, (bits,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Subject) and (other.world, other._bits) == (self.world, self._bits)

    def __hash__(self) -> int:
        return hash(self._bits)

    def __deepcopy__(self, memo: dict[int, Any]) -> Subject:
        return self

    def __getitem__(self, path: str) -> Any:
        resolved = self.world._paths[path]
        if not (resolved.whole and _has(resolved.reader, self._bits)):
            return resolved.read(self)
        view = _new(resolved.view or resolved.make_view())
        view._subject = self
        return view

    def __setitem__(self, path: str, value: Any) -> None:
        """Replaces the value. A whole component is added if need be, and omitted fields take their
        defaults."""
        self.world._path(path).write(self, value)

    def __delitem__(self, component: str) -> None:
        self.world._call(lib.kin_path_remove, self._bits, self.world._path(component).c)

    def __contains__(self, path: str) -> bool:
        resolved = self.world._paths[path]
        return _has(resolved.reader, self._bits) or not resolved.type  # which raises, if it is gone

    def __iter__(self) -> Iterator[str]:
        return iter(names(lib.kin_components_of, self.world._c, self._bits))

    def get(self, path: str, default: Any = None) -> Any:
        try:
            return self[path]
        except Missing:
            return default

    @property
    def _reference(self) -> str:
        """How data refers to it."""
        raise NotImplementedError

    def _field(self, call: Any, path: str) -> Any:
        resolved = self.world._path(path)  # which refuses one that is mistyped
        try:
            return parsed(call, self.world._c, self._c, encode(path))
        except KeyError:
            resolved.find(self)  # which says why, unless a look has given it
            raise Missing(f"{self} has no {path} beneath its look") from None

    def _edit(self, call: Any, path: str, edit: Any) -> None:
        self.world._call(call, self._c, encode(path), encode(json.dumps(as_data(edit))))

    def revert(self, component: str) -> None:
        """Drops an entity's own value or removal, or a prototype's edits from play."""
        self.world._call(lib.kin_path_revert, self._bits, self.world._path(component).c)

    @property
    def kind(self) -> str | None:
        return string(lib.kin_kind_name(self.world._c, self._bits)) or None

    def referrers(self) -> list[tuple[Entity, str]]:
        """Each entity that refers to this, with the path of the field."""
        found = filled("kin_reference", lib.kin_referrers, self.world._c, self._bits)
        return [(self.world._entities[each.entity], string(each.path)) for each in found]
