"""What a world's data defines."""
from __future__ import annotations

from ._calls import encode, filled, names, string
from ._native import ffi, lib
from .core import Core
from .prototypes import Prototype
from .types import Type


class Definitions(Core):
    @property
    def components(self) -> dict[str, Type]:
        found = names(lib.kin_names, self._c, lib.KIN_ALL_COMPONENTS)
        return {name: self._path(name).type for name in found}

    @property
    def policies(self) -> dict[str, str]:
        """Each component's: "inherit", "copy" or "instance"."""
        info, found = ffi.new("kin_path_info *"), {}
        for name in names(lib.kin_names, self._c, lib.KIN_ALL_COMPONENTS):
            lib.kin_path_describe(self._c, self._path(name).c, info)
            found[name] = string(info.policy)
        return found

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
