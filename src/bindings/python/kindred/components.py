"""Resolved paths, and the objects that stand for components. Nothing here keeps a pointer to a
value: each access goes through its subject's handle."""
from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._calls import encode
from ._native import ffi, lib
from .errors import Error, Missing
from .values import Origin

if TYPE_CHECKING:
    from .subjects import Subject
    from .types import Type
    from .world import World

_bytes_at = ffi.string
_UNREAD = -2**63  # from py_read_int()
_INTEGERS = {"i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64"}


class Component:
    """A component of an entity or a prototype, with its fields as attributes. A read never copies
    it, and a write gives an entity its own copy. vars() gives all the fields."""

    __slots__ = ("_subject",)
    _subject: Subject

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        subject = self._subject
        return dict(vars(subject.world._path(type(self).__name__).read(subject, linked=False)))

    def __eq__(self, other: object) -> bool:
        return vars(self) == (vars(other) if isinstance(other, Component) else other)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"

    if TYPE_CHECKING:
        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...


class Path:
    """A kin_path, which lasts as long as its world."""

    def __init__(self, world: World, text: str) -> None:
        self.world, self.text = world, text
        self.c = world._call(lib.kin_path_new, encode(text))
        self.whole = "." not in text and "[" not in text
        self.reader: Any = ffi.new("py_reader *", (world._cell, self.c, 0))
        self.view: Any = None  # of a whole component; a load drops it

    @property
    def type(self) -> Type:
        info = ffi.new("kin_path_info *")
        if lib.kin_path_describe(self.world._c, self.c, info):
            self.world._call(lib.kin_path_new, encode(self.text))  # for its error
        return self.world._types[info.type]

    def find(self, subject: Subject) -> Any:
        """The kin_value, for use at once."""
        value = ffi.new("kin_value *")
        status = lib.kin_path_get(self.world._c, subject._bits, self.c, value)
        if status == lib.KIN_ERR_DEAD:
            raise Error(f"{subject} is gone, or asleep", "dead")
        if status and self.type:
            raise Missing(f"{subject} has no {self.text}")
        return value

    def read(self, subject: Subject, linked: bool = True) -> Any:
        value = self.find(subject)
        type = self.world._types[value.type]
        return type._read_at(value.bytes, Origin(subject, self.text) if linked else None)

    def pack(self, value: Any, type: Type) -> tuple[int, Any]:
        """A kin_value, which lasts as long as the tuple."""
        return type._handle, ffi.new("char[]", type._pack(value, self.text))

    def write(self, subject: Subject, value: Any) -> None:
        world, found = self.world, ffi.new("kin_value *")
        absent = lib.kin_path_get(world._c, subject._bits, self.c, found)
        type = self.type if absent else world._types[found.type]  # cases of a variant may differ
        packed = self.pack(value, type)
        world._call(lib.kin_path_set, subject._bits, self.c, [packed])

    def make_view(self) -> Any:
        fields: Any = {name: self.world._path(f"{self.text}.{name}").make_property()
                       for name in self.type.members if not hasattr(Component, name)}
        self.view = type(self.text, (Component,), {"__slots__": (), **fields})
        return self.view

    def make_property(self) -> property:
        """Plain values have short cuts, which the next load closes."""
        field, world, read = self.type, self.world, self.read
        reader = ffi.new("py_reader *", (world._cell, self.c, field._handle))
        read_int, read_real, read_text = lib.py_read_int, lib.py_read_real, lib.py_read_text
        converters: dict[str, Any] = {"bool": bool, "entity": world._entity,
                                      "proto": world._prototype,
                                      "enum": list(field.members).__getitem__}
        convert = converters.get(field.family)
        is_integer = field.family in _INTEGERS

        def get_int(view: Component) -> Any:
            value = read_int(reader, view._subject._bits)
            return read(view._subject) if value == _UNREAD else value

        def get_converted(view: Component) -> Any:
            value = read_int(reader, view._subject._bits)
            return convert(value) if convert and value != _UNREAD else read(view._subject)

        def get_real(view: Component) -> Any:
            value = read_real(reader, view._subject._bits)
            return value if value == value else read(view._subject)

        def get_text(view: Component) -> Any:
            value = read_text(reader, view._subject._bits)
            return _bytes_at(value).decode() if value else read(view._subject)

        def get_plain_rows(view: Component) -> Any:
            subject = view._subject
            count = lib.py_read_rows(reader, subject._bits, field._first_row)
            if count < 0:
                return read(subject)
            return field._read_plain_rows(count, Origin(subject, self.text))

        def get_any(view: Component) -> Any:
            return read(view._subject)

        def put(view: Component, value: Any) -> None:
            subject = view._subject
            if (is_integer and type(value) is int and _UNREAD < value < -_UNREAD
                    and read_int(reader, subject._bits) != _UNREAD):
                world._call(lib.kin_path_set_int, subject._bits, self.c, value)
            else:
                self.write(subject, value)

        getters = {**dict.fromkeys(_INTEGERS, get_int), "f32": get_real, "f64": get_real,
                   "text": get_text}
        otherwise = get_plain_rows if field._has_plain_rows else get_any
        get = get_converted if convert else getters.get(field.family, otherwise)
        return property(get, put, doc=field.doc)
