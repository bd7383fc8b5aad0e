"""What loads read, and what a save says without being loaded."""
from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING, Any, NamedTuple

from ._calls import encode, parsed, string
from ._native import ffi, lib
from .errors import Error

if TYPE_CHECKING:
    from .entities import Entity

FilePath = str | os.PathLike[str]


class Source(NamedTuple):
    """A pack or a save in memory, which messages call `name`."""

    name: str
    text: str | bytes


Readable = FilePath | Source | bytes  # bytes are the text itself, as dumps() gives it


def file_name(path: FilePath) -> Any:
    name = os.fsencode(path)
    if b"\0" in name:
        raise ValueError(f"wanted a path without a NUL, found {path!r}")
    return ffi.new("char[]", name)


def c_source(source: Readable) -> tuple[Any, Any, int]:
    """A kin_source, which lasts as long as the tuple."""
    if isinstance(source, bytes):
        source = Source("<bytes>", source)
    if not isinstance(source, Source):
        return file_name(source), ffi.NULL, 0
    text = source.text.encode() if isinstance(source.text, str) else source.text
    return file_name(source.name), ffi.new("char[]", text), len(text)


class SaveInfo(NamedTuple):
    format_version: int
    game_version: int
    packs: dict[str, str]
    summary: Any


def peek(save: Readable) -> SaveInfo:
    """Reads the start of a save, for a menu."""
    from .world import World

    with World() as world:
        info, source = ffi.new("kin_save_info *"), c_source(save)
        world._call(lib.kin_peek, [source], info)
        packs = (info.packs[i] for i in range(info.pack_count))
        return SaveInfo(info.format_version, info.game_version,
                        {string(pack.id): string(pack.version) for pack in packs},
                        json.loads(string(info.summary)))


class SavedWorld:
    """During a migration: the save as it was written, with what the new data has dropped."""

    def __init__(self, c: Any, game_version: int) -> None:
        self._c, self.game_version = c, game_version

    def field(self, entity: Entity, path: str) -> Any:
        """The value as its JSON gives it. KeyError if there is none."""
        if not self._c:
            raise Error("the migration is over", "dead")
        return parsed(lib.kin_get_field, self._c, entity._c, encode(path))
