"""What a field can be, and how its bytes become a Python value and back."""
from __future__ import annotations

import difflib
import json
import struct
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ._calls import encode, filled, printable, string
from ._native import ffi, lib
from .components import Component
from .errors import Error
from .values import Dice, LinkedDict, LinkedList, LinkedSet, Origin, Record, link

if TYPE_CHECKING:
    from .world import World

FORMATS = {"bool": "?", "i8": "b", "i16": "h", "i32": "i", "i64": "q", "u8": "B", "u16": "H",
           "u32": "I", "u64": "Q", "f32": "f", "f64": "d", "entity": "Q", "dice": "3i"}


def family_name(family: int) -> str:
    return str(ffi.string(ffi.cast("kin_family", family))).removeprefix("KIN_IS_").lower()


def suggest(name: object, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(str(name), list(known), 1)
    return f'; did you mean "{printable(close[0])}"?' if close else ""


class Member(NamedTuple):
    """A record's field, a variant's case, an enum's value, or a unit and its amount."""

    name: str
    type: Type | None
    offset: int
    amount: float


class Type:
    """Describes a type, until the world's next load."""

    def __init__(self, world: World, handle: int) -> None:
        self._world, self._handle = world, handle
        info = self._describe()
        self.family = family_name(info.family)
        self.name, self.doc = string(info.name), string(info.doc)
        self.tag, self.ancestor = string(info.tag), string(info.ancestor)
        self.size: int = info.size
        self.length: int = info.length
        self.required: bool = info.required
        self._row_size: int = info.row_size
        self._of_offset: int = info.of_offset
        self._initial: bytes = ffi.buffer(info.initial, self.size)[:]
        self._first_row = ffi.new("const void **")
        self._format = struct.Struct("=" + FORMATS.get(self.family, "I"))
        self.min, self.max = (self._read_at(at) if at else None for at in (info.min, info.max))

    def __repr__(self) -> str:
        return f"<Type {self.name or self.family}>"

    def _describe(self) -> Any:
        info = ffi.new("kin_type_info *")
        if not lib.kin_type_describe(self._world._c, self._handle, info):
            raise Error("this type is from before a load: ask for it again", "schema")
        return info

    def _other(self, handle: int) -> Type | None:
        return self._world._types[handle] if handle else None

    @cached_property
    def members(self) -> dict[str, Member]:
        self._describe()
        found = filled("kin_member", lib.kin_type_members, self._world._c, self._handle)
        members = (Member(string(m.name), self._other(m.type), m.offset, m.amount) for m in found)
        return {member.name: member for member in members}

    @cached_property
    def key(self) -> Type | None:
        """Of a map."""
        return self._other(self._describe().key)

    @cached_property
    def of(self) -> Type | None:
        """The element of an array, a list, a set, a map or an optional."""
        return self._other(self._describe().of)

    @property
    def default(self) -> Any:
        return self._read_at(self._describe().initial)

    @cached_property
    def _numbered(self) -> list[Member]:
        return list(self.members.values())

    # ---- From bytes. What has an origin writes its changes through. ----

    def _read_at(self, pointer: Any, origin: Origin | None = None) -> Any:
        return self._read(ffi.buffer(pointer, self.size)[:], 0, origin)

    @cached_property
    def _convert(self) -> Callable[[Any], Any] | None:
        """For a value that is one number in memory: from that number."""
        world, kin_string, bytes_at = self._world, lib.kin_string, ffi.string

        def text(bits: int) -> str:
            return str(bytes_at(kin_string(world._c, (bits,))), "utf-8")

        converters: dict[str, Callable[[Any], Any] | None] = {
            **dict.fromkeys(FORMATS, lambda number: number), "dice": None, "text": text,
            **dict.fromkeys(["table", "level"], lambda bits: text(bits) or None),
            "json": lambda bits: json.loads(text(bits) or "null"),
            "enum": lambda number: self._numbered[number].name,
            "entity": world._entity, "proto": world._prototype}
        return converters.get(self.family)

    def _read(self, data: bytes, at: int, origin: Origin | None) -> Any:
        if self.of:
            return self._read_rows(self.of, data[at:at + self.size], origin)
        if self.family == "record":
            return link(Record(**self._read_fields(data, at, origin)), Record, origin)
        numbers = self._format.unpack_from(data, at)
        if self._convert:
            return self._convert(numbers[0])
        if self.family == "dice":
            return Dice(*numbers)
        name, case, offset, _ = self._numbered[numbers[0]]
        assert case
        fields = {self.tag: name, **case._read_fields(data, at + offset, origin)}
        return link(Record(**fields), Record, origin)

    def _read_fields(self, data: bytes, at: int, origin: Origin | None) -> dict[str, Any]:
        return {name: type._read(data, at + offset, origin and origin.within(name))
                for name, type, offset, _ in self._numbered if type}

    @cached_property
    def _has_plain_rows(self) -> bool:
        return self.family in ("set", "list", "array") and bool(self.of and self.of._convert)

    def _read_plain_rows(self, count: int, origin: Origin | None) -> Any:
        """Those that begin at `_first_row`."""
        of = self.of
        assert of and of._convert
        data = ffi.buffer(self._first_row[0], count * self._row_size) if count else b""
        elements = map(of._convert, memoryview(data).cast(of._format.format[1:]).tolist())
        plain, linked = (set, LinkedSet) if self.family == "set" else (list, LinkedList)
        return link(elements, linked, origin) if origin else plain(elements)

    def _read_rows(self, of: Type, value: bytes, origin: Origin | None) -> Any:
        first = self._first_row
        count = lib.py_rows(self._world._c, self._handle, value, first)
        if self._has_plain_rows:
            return self._read_plain_rows(count, origin)
        data = ffi.buffer(first[0], count * self._row_size)[:] if count else b""
        rows = range(0, len(data), self._row_size)
        if self.family == "optional":
            return of._read(data, 0, origin) if count else None
        keys = [self.key._read(data, at, None) for at in rows] if self.key else range(count)
        values = [of._read(data, at + self._of_offset, origin and origin.within(key))
                  for key, at in zip(keys, rows)]
        if self.key:
            return link(dict(zip(keys, values)), LinkedDict, origin)
        return link(values, LinkedList, origin)

    # ---- To bytes. `what` is the value's path, for messages. ----

    def _pack(self, value: Any, what: str) -> bytes:
        if self.of:
            return self._pack_rows(self.of, value, what)
        if self.family == "record":
            return self._pack_fields(self._fields_of(value, what), what)
        if self.family == "variant":
            return self._pack_case(value, what)
        try:
            return self._format.pack(*self._numbers(value, what))
        except (struct.error, OverflowError, TypeError, ValueError) as cause:
            raise self._refusal(value, what) from cause

    def _refusal(self, value: Any, what: str) -> Error:
        advice = ""
        if self.family == "record":
            advice = "; give a dict of its fields, which may be {}"
        elif self.family[1:].isdigit() and isinstance(value, (str, Mapping)):
            advice = "; edit() takes units, and edits such as add"
        elif self.family[0] in "iu" and isinstance(value, float):
            advice = "; round it, or divide with //"
        return Error(f"{printable(what)}: wanted {self.family}, found {value!r}{advice}", "value")

    def _member(self, name: Any, what: str, noun: str) -> Member:
        if not isinstance(name, str) or name not in self.members:
            mistake = printable(f'{what} has no {noun} "{name}"')
            raise Error(mistake + suggest(name, self.members), "value")
        return self.members[name]

    def _numbers(self, value: Any, what: str) -> tuple[Any, ...]:
        family, world = self.family, self._world
        if family == "bool" and value not in (False, True):
            raise TypeError
        if family == "dice":
            return value if isinstance(value, tuple) else Dice.parse(str(value))
        if family == "enum":
            return (self._numbered.index(self._member(value, what, "value")),)
        if family == "entity":
            return world._handle(value)
        if family == "proto":
            return world._proto(value)
        if family in FORMATS:
            return (value,)
        if value is None and family != "text":
            return (0,)
        if family == "json":
            value = json.dumps(value, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
        elif family != "text" and value not in (world.tables if family == "table" else world.maps):
            raise Error(printable(f'{what}: there is no {family} "{value}"'), "value")
        return (world._call(lib.kin_text_of, encode(value)).bits,)

    def _fields_of(self, value: Any, what: str) -> dict[str, Any]:
        if isinstance(value, (Record, Component)):
            return dict(vars(value))
        if not isinstance(value, Mapping):
            raise self._refusal(value, what)
        return dict(value)

    def _pack_fields(self, fields: dict[str, Any], what: str) -> bytes:
        data = bytearray(self._initial)
        for name, value in fields.items():
            _, type, offset, _ = self._member(name, what, "field")
            assert type
            data[offset:offset + type.size] = type._pack(value, f"{what}.{name}")
        for name, type, _, _ in self._numbered:
            if type and type.required and name not in fields:
                raise Error(f'{what}: the field "{name}" is required', "value")
        return bytes(data)

    def _pack_case(self, value: Any, what: str) -> bytes:
        fields = {self.tag: value} if isinstance(value, str) else self._fields_of(value, what)
        if self.tag not in fields:
            raise Error(f'{what}: wanted "{self.tag}" to name a case, found {value!r}', "value")
        case = self._member(fields.pop(self.tag), what, "case")
        assert case.type
        for name in fields:
            if name not in case.type.members and any(
                    other.type and name in other.type.members for other in self._numbered):
                raise Error(printable(f'{what}: the case "{case.name}" has no field "{name}"; '
                                      "to change the case, assign the whole value"), "value")
        number = self._format.pack(self._numbered.index(case)).ljust(case.offset, b"\0")
        return (number + case.type._pack_fields(fields, what)).ljust(self.size, b"\0")

    def _pack_rows(self, of: Type, value: Any, what: str) -> bytes:
        if self.family == "optional":
            rows = [] if value is None else [of._pack(value, what)]
        elif (isinstance(value, (str, bytes)) or not isinstance(value, Iterable)
              or isinstance(value, Mapping) != bool(self.key)):
            raise self._refusal(value, what)
        elif self.key and isinstance(value, Mapping):
            rows = [self.key._pack(key, what).ljust(self._of_offset, b"\0")
                    + of._pack(each, f"{what}[{key}]") for key, each in value.items()]
        else:
            rows = [of._pack(each, f"{what}[{i}]") for i, each in enumerate(value)]
        data = b"".join(row.ljust(self._row_size, b"\0") for row in rows)
        if self.family != "array":
            handle = ffi.new("uint32_t *")
            self._world._call(lib.kin_value_of_rows, self._handle, data, len(rows), handle)
            return self._format.pack(handle[0])
        if len(rows) != self.length:
            raise Error(f"{what}: wanted {self.length} elements, found {len(rows)}", "value")
        return data
