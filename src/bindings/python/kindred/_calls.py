"""The shapes that many calls of the library share."""
import json
from collections.abc import Callable
from typing import Any

from ._native import ffi, lib


def encode(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"wanted str, found {text!r}")
    if "\0" in text:
        raise ValueError(f"wanted text without a NUL, found {text!r}")
    return text.encode()


def string(pointer: Any) -> str:
    return str(ffi.string(pointer), "utf-8", "surrogateescape")


def filled(element: str, call: Callable[..., int], *arguments: Any) -> Any:
    """The whole array from a call that fills one."""
    count = call(*arguments, ffi.NULL, 0)
    array = ffi.new(f"{element}[]", count)
    call(*arguments, array, count)
    return array


def names(call: Callable[..., int], *arguments: Any) -> list[str]:
    return [string(name) for name in filled("const char *", call, *arguments)]


def parsed(call: Callable[..., int], *arguments: Any) -> Any:
    """The value from a call that writes JSON. KeyError if there is none."""
    size = call(*arguments, ffi.NULL, 0)
    if not size:
        raise KeyError(arguments[-1].decode())
    text = ffi.new("char[]", size + 1)
    call(*arguments, text, size + 1)
    return json.loads(string(text))


def depth_of(depth: int | None) -> Any:
    return lib.KIN_ANY_DEPTH if depth is None else depth
