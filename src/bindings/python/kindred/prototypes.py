"""Prototypes. An edit shows at once in their descendants and entities, and is saved."""
from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ._calls import encode, names, printable, string
from ._native import lib
from .errors import Missing
from .subjects import Subject
from .types import suggest

if TYPE_CHECKING:
    from .world import World


class Prototype(Subject):
    __slots__ = ()

    def __repr__(self) -> str:
        return f"<Prototype {printable(self.id) if self.world._open else '(closed)'}>"

    @property
    def id(self) -> str:
        return string(lib.kin_proto_id(self.world._c, self._c))

    @property
    def _reference(self) -> str:
        return self.id

    @property
    def number(self) -> int:
        """What stands for it in a grid."""
        return self._bits

    @property
    def name(self) -> str:
        """What players see, which is its look's name while it is unknown."""
        return string(lib.kin_proto_name(self.world._c, self._c))

    def rename(self, name: str) -> None:
        self.world._call(lib.kin_proto_rename, self._c, encode(name))

    @property
    def parent(self) -> Prototype | None:
        return self.world._prototype(lib.kin_proto_parent(self.world._c, self._c).bits)

    def set_parent(self, parent: Prototype | str | None) -> None:
        self.world._call(lib.kin_proto_set_parent, self._c, self.world._proto(parent))

    def is_a(self, ancestor: Prototype | str) -> bool:
        return bool(lib.kin_proto_is(self.world._c, self._c, self.world._proto(ancestor)))

    @property
    def spawnable(self) -> bool:
        return bool(lib.kin_proto_spawnable(self.world._c, self._c))

    @property
    def available(self) -> bool:
        """Whether tables, kits and maps may give it."""
        return bool(lib.kin_available(self.world._c, self._c))

    @available.setter
    def available(self, available: bool) -> None:
        self.world._call(lib.kin_set_available, self._c, available)

    def field(self, path: str) -> Any:
        """A component or a value in one, as its JSON gives it. Missing if there is none."""
        return self._field(lib.kin_proto_get_field, path)

    def edit(self, path: str, edit: Any) -> None:
        """Applies an edit as a data file gives it, such as {"add": 2}, which stays relative."""
        self._edit(lib.kin_proto_set_field, path, edit)

    # ---- Identification ----

    @property
    def unknown(self) -> bool:
        return bool(lib.kin_unknown(self.world._c, self._c))

    def identify(self) -> None:
        self.world._call(lib.kin_identify, self._c)

    def forget(self) -> None:
        self.world._call(lib.kin_forget, self._c)

    @property
    def nickname(self) -> str:
        return string(lib.kin_called(self.world._c, self._c))

    @nickname.setter
    def nickname(self, nickname: str) -> None:
        self.world._call(lib.kin_call, self._c, encode(nickname))

    @property
    def true_name(self) -> str:
        return string(lib.kin_proto_true_name(self.world._c, self._c))

    def true_field(self, path: str) -> Any:
        """A value beneath its look, as its JSON gives it. Missing if there is none."""
        return self._field(lib.kin_proto_get_true_field, path)

    @property
    def look_name(self) -> str:
        return string(lib.kin_look_name(self.world._c, self._c))


class Prototypes(Mapping[str, Prototype]):
    """A world's prototypes, by id and in that order."""

    def __init__(self, world: World) -> None:
        self._world = world

    def __getitem__(self, id: str) -> Prototype:
        found = self._world._prototype(lib.kin_proto_find(self._world._c, encode(id)).bits)
        if not found:
            raise Missing(f'there is no prototype "{printable(id)}"{suggest(id, self)}')
        return found

    def __contains__(self, id: object) -> bool:
        return isinstance(id, str) and bool(lib.kin_proto_find(self._world._c, encode(id)).bits)

    def __iter__(self) -> Iterator[str]:
        return iter(names(lib.kin_names, self._world._c, lib.KIN_ALL_PROTOTYPES))

    def __len__(self) -> int:
        return len(list(self.__iter__()))

    def new(self, id: str, parent: Prototype | str | None = None,
            components: Mapping[str, Mapping[str, Any]] | None = None, *, kind: str = "",
            abstract: bool = False) -> Prototype:
        """Makes a prototype during play. Fields that are omitted go on inheriting."""
        world, (bits,) = self._world, self._world._proto(parent)
        parts = []
        for name, fields in (components or {}).items():
            path = world._path(name)
            inherited = Prototype(world, bits).get(name) if bits else None
            whole = {**vars(inherited), **fields} if inherited else fields
            parts.append((path.c, path.pack(whole, path.type)))
        return Prototype(world, world._call(lib.kin_proto_make, encode(id), bits, encode(kind),
                                            abstract, parts, len(parts)))
