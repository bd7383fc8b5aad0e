"""The values of fields. A list, set, dict or record that comes from a field is a copy, but a change
to it is made to the field too: to what the field holds by then, so no other change is lost."""
from __future__ import annotations

import copy
import re
from collections.abc import Callable
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from .subjects import Subject


class Dice(NamedTuple):
    """`number` dice of `sides` sides, and a bonus."""

    number: int
    sides: int
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> Dice:
        """Takes what a data file does, such as "2d6+1", "d8" or "7"."""
        if match := re.fullmatch(r" *([+-]?) *(\d+) *", text):
            return cls(0, 0, int(match[1] + match[2]))
        if match := re.fullmatch(r" *(?:(\d+) *)?[dD] *(\d+) *(?:([+-]) *(\d+) *)?", text):
            return cls(int(match[1] or 1), int(match[2]), int(match.expand(r"\3\4") or 0))
        raise ValueError(f'wanted dice such as "2d6+1", found {text!r}')

    def __str__(self) -> str:
        if not self.number:
            return str(self.bonus)
        return f"{self.number}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")


class Origin(NamedTuple):
    """Where a value was read: a path, and the keys, indexes and field names from there."""

    subject: Subject
    path: str
    steps: tuple[Any, ...] = ()

    def within(self, step: Any) -> Origin:
        return Origin(self.subject, self.path, (*self.steps, step))

    def find(self, value: Any) -> Any:
        for step in self.steps:
            value = getattr(value, step) if isinstance(value, Record) else value[step]
        return value


def _contents(value: Any) -> Any:
    return vars(value) if isinstance(value, Record) else value


def _writing_through(base: type[Any], name: str) -> Callable[..., Any]:
    def method(self: Any, *arguments: Any, **keywords: Any) -> Any:
        origin: Origin | None = getattr(self, "_origin", None)
        if origin is None:
            return getattr(base, name)(self, *arguments, **keywords)
        path = origin.subject.world._path(origin.path)
        whole = path.read(origin.subject, linked=False)
        target = origin.find(whole)
        result = getattr(target, name)(*arguments, **keywords)
        path.write(origin.subject, whole)

        fresh = _contents(origin.find(path.read(origin.subject)))
        plain: Any = dict if base is SimpleNamespace else base
        plain.clear(_contents(self))
        (list.extend if base is list else plain.update)(_contents(self), fresh)
        if name == "setdefault":
            return self.get(arguments[0])
        return self if result is target else result
    return method


def _linked(base: type[Any], mutators: str) -> Any:
    members: dict[str, Any] = {name: _writing_through(base, name) for name in mutators.split()}
    members["__slots__"] = ("_origin",)
    members["__repr__"] = lambda self: repr(base(self))
    members["__reduce_ex__"] = lambda self, _: (base, (base(self),))  # a copy is plain
    return type(base.__name__, (base,), members)


LinkedList = _linked(list, "__setitem__ __delitem__ __iadd__ __imul__ append extend insert pop "
                           "remove clear reverse sort")
LinkedDict = _linked(dict, "__setitem__ __delitem__ __ior__ pop popitem setdefault update clear")
LinkedSet = _linked(set, "__ior__ __iand__ __isub__ __ixor__ add discard remove pop clear update "
                         "difference_update intersection_update symmetric_difference_update")


class Record(SimpleNamespace):
    """A record's fields as attributes; or a variant's, along with its tag."""

    __slots__ = ("_origin",)
    __setattr__ = _writing_through(SimpleNamespace, "__setattr__")

    def __copy__(self) -> Record:
        return Record(**vars(self))

    def __deepcopy__(self, memo: dict[int, Any]) -> Record:
        return Record(**copy.deepcopy(vars(self), memo))


def link(value: Any, linked_class: Any, origin: Origin | None) -> Any:
    if origin is None:
        return value
    linked = value if linked_class is Record else linked_class(value)
    linked_class._origin.__set__(linked, origin)
    return linked
