"""The shapes that many calls of the library share."""
import json
from collections.abc import Callable
from typing import Any

from ._native import ffi, lib

uncleared = ffi.new_allocator(should_clear_after_alloc=False)


def encode(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"wanted str, found {text!r}")
    if "\0" in text:
        raise ValueError(f"wanted text without a NUL, found {text!r}")
    return text.encode()


def string(pointer: Any) -> str:
    return str(ffi.string(pointer), "utf-8", "surrogateescape")


def printable(text: object) -> str:
    """For a message or a repr: control characters become escapes."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in str(text))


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


def written(save: Callable[[Any], object], compress: bool) -> bytes:
    """The bytes from a call that takes a kin_save_desc."""
    pieces: list[bytes] = []
    save([{"write": lib.py_write, "user": ffi.new_handle(pieces), "compress": compress}])
    return b"".join(pieces)


def py_write(user: Any, piece: Any, size: int) -> bool:
    ffi.from_handle(user).append(ffi.buffer(piece, size)[:])
    return True


ffi.def_extern()(py_write)


def depth_of(depth: int | None) -> Any:
    return lib.KIN_ANY_DEPTH if depth is None else depth
