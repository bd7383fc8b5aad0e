"""A level's grids as buffers. While a view of one is out, the world does not free it."""
from __future__ import annotations

import struct
from typing import TYPE_CHECKING, Any

from ._native import ffi
from .errors import Error
from .types import FORMATS

if TYPE_CHECKING:
    from .entities import Entity
    from .world import World


def lend(level: Entity, pointer: Any, family: str) -> memoryview:
    """A view by [y, x]. It, and any array made from it, keeps the world's memory alive."""
    world, (width, height) = level.world, level.size
    code = FORMATS.get(family, "I")

    def give_back(_: object) -> None:
        world._viewed.remove(level)
        world._free_if_unused()

    world._viewed.append(level)
    memory = ffi.buffer(ffi.gc(pointer, give_back), width * height * struct.calcsize(code))
    return memoryview(memory).cast(code, (height, width))


def check_not_viewed(world: World, action: str, root: Entity | None = None) -> None:
    """Refuses what would free a viewed grid: any at all, or those within `root`."""
    for level in list(world._viewed):
        outer: Any = level
        while root and outer and outer != root:
            place = outer.place
            outer = place[0] if isinstance(place, tuple) else place
        if outer:
            raise Error(f"cannot {action} while there is a view of a grid of {level}: delete the "
                        "view, and any array made from it", "busy")
