"""Hooks and passes. The call that ran a callback raises its exception, once it is complete."""
from __future__ import annotations

import enum
from collections.abc import Callable
from typing import Any

from ._native import ffi, lib
from .core import Core
from .entities import Entity, Where
from .values import Record


class Visit(enum.Enum):
    """What a function passed to World.update() may return, besides None."""

    SKIP_CONTENTS = lib.KIN_SKIP_CONTENTS
    STOP = lib.KIN_STOP


class Behaviour(Core):
    def watch(self, component: str, *, gained: Callable[[Entity], object] | None = None,
              changed: Callable[[Entity], object] | None = None,
              lost: Callable[[Entity, Record | None], object] | None = None) -> None:
        """Replaces the component's hooks. `lost` gets the value too, unless a reload took it."""
        hooks = {lib.KIN_GAINED: gained, lib.KIN_CHANGED: changed, lib.KIN_LOST: lost}
        user = ffi.new_handle((self, hooks))
        events = sum(event for event, hook in hooks.items() if hook)
        self._call(lib.kin_path_watch, self._path(component).c, events, lib.py_hook, user)
        self._hooks[component] = user

    def watch_moves(self, moved: Callable[[Entity, Where, Where], object] | None) -> None:
        """Replaces the hook that hears of an entity's old and new place."""
        user = ffi.new_handle((self, moved))
        self._call(lib.kin_set_move_hook, lib.py_moved if moved else ffi.NULL, user)
        self._hooks[""] = user

    def update(self, visit: Callable[[Entity], Visit | None], root: Entity | None = None) -> None:
        """Visits `root` and all within it, or every entity: a holder before its contents."""
        self._call(lib.kin_update, self._handle(root), lib.py_visit, ffi.new_handle((self, visit)))


def py_hook(c: Any, entity: int, event: int, lost: Any, user: Any) -> None:
    world, hooks = ffi.from_handle(user)
    value = [world._types[lost.type]._read_at(lost.bytes) if lost else None]
    world._callback(hooks[event], world._entities[entity], *value * (event == lib.KIN_LOST))


def py_moved(c: Any, entity: Any, old: Any, new: Any, user: Any) -> None:
    world, moved = ffi.from_handle(user)
    world._callback(moved, world._entities[entity.bits], world._where(old), world._where(new))


def py_visit(c: Any, entity: Any, user: Any) -> Any:
    world, visit = ffi.from_handle(user)
    done, outcome = world._callback(visit, world._entities[entity.bits])
    if not done:
        return lib.KIN_STOP
    return outcome.value if isinstance(outcome, Visit) else lib.KIN_VISIT_CONTENTS


for _callback in py_hook, py_moved, py_visit:
    ffi.def_extern()(_callback)
