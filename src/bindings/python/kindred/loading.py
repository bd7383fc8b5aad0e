"""Loading and saving a world."""
from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from ._calls import encode, string, written
from ._native import ffi, lib
from .core import Core, worlds
from .entities import Entity, Where
from .errors import Diagnostic, Error, diagnostics_of
from .grids import check_not_viewed
from .saves import FilePath, Readable, SavedWorld, c_source, file_name


class Loading(Core):
    def load_packs(self, *packs: Readable, strict: bool = False) -> None:
        """Replaces the world's data. Doing it again is a hot reload, in which entities stay."""
        self._load(lib.kin_load_from, None, packs, strict=strict)

    def load(self, save: Readable, *packs: Readable, strict: bool = False,
             accept_edits: bool = False, accept_loss: bool = False) -> None:
        """Replaces the world with a save, carried over to the packs if any are given."""
        function = lib.kin_load_accept_loss if accept_loss else lib.kin_load_from
        self._load(function, save, packs, strict=strict, accept_edits=accept_edits)

    def _load(self, function: Any, save: Readable | None,
              packs: Sequence[Readable], **desc: Any) -> None:
        sources = [c_source(pack) for pack in packs]
        if packs or save is None:
            desc.update(packs=ffi.new("kin_source[]", sources), pack_count=len(sources))
        if save is not None:
            desc.update(save=c_source(save))
        self._replace(function, [desc])

    def _replace(self, function: Any, *arguments: Any) -> Any:
        """Calls what replaces the world's types. Hooks and migrations see the new ones."""
        check_not_viewed(self._world, "load")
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
        if not 0 <= backups <= lib.KIN_MAX_BACKUPS:
            raise Error(f"backups: wanted 0 to {lib.KIN_MAX_BACKUPS}, found {backups}", "value")
        desc = {"path": file_name(path), "compress": compress, "folder": folder,
                "backups": backups or lib.KIN_NO_BACKUPS}
        self._call(lib.py_save, [desc])

    def dumps(self, *, compress: bool = False) -> bytes:
        """The save, which load() takes back."""
        return written(lambda desc: self._call(lib.py_save, desc), compress)

    def import_(self, export: Readable, at: Where = None) -> Entity:
        """Adds what an entity's export() or dumps() wrote, and returns the new root."""
        root = self._replace(lib.kin_import_from, [c_source(export)], self._place(at))
        return self._entities[root.bits]

    def set_summary(self, summary: Any) -> None:
        """Sets what peek() finds in this world's saves."""
        self._call(lib.kin_set_summary, encode(json.dumps(summary, ensure_ascii=False)))

    def collect(self) -> None:
        """Frees the text and lists that nothing refers to."""
        self._call(lib.kin_collect)


def py_migrate(c: Any, saved: Any, game_version: int, user: Any) -> Any:
    world, old = worlds[c], SavedWorld(saved, game_version)
    assert world._migrate
    done, _ = world._callback(world._migrate, world, old)
    old._c = ffi.NULL
    return lib.KIN_OK if done else lib.KIN_ERR_DATA


ffi.def_extern(error=lib.KIN_ERR_DATA)(py_migrate)
