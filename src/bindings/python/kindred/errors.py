"""What goes wrong, and where."""
from collections.abc import Sequence
from typing import Any, NamedTuple

from ._calls import filled, string
from ._native import ffi, lib


class Diagnostic(NamedTuple):
    """An error or a warning. `file` is "" and `line` is 0 where there is none."""

    file: str
    line: int
    column: int
    text: str


class Error(Exception):
    """A call failed, and changed nothing. `status` is C's, as "dead", "value", "data" and so on."""

    def __init__(self, message: str, status: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message, status, diagnostics)
        self.status = status
        self.diagnostics = list(diagnostics)
        self.file, self.line, self.column, _ = diagnostics[0] if diagnostics else ("", 0, 0, "")

    def __str__(self) -> str:
        return str(self.args[0])


class Missing(Error, KeyError):
    """There is no such file or id, or the subject lacks the component, key or element."""

    def __init__(self, message: str, status: str = "not_found",
                 diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message, status, diagnostics)


def diagnostics_of(world: Any, severity: int) -> list[Diagnostic]:
    return [Diagnostic(string(each.file), each.line, each.column, string(each.text))
            for each in filled("kin_diagnostic", lib.kin_diagnostics, world, severity)]


def latest_error(world: Any) -> Error:
    name = ffi.string(ffi.cast("kin_status", lib.kin_error_status(world)))
    status = name.removeprefix("KIN_ERR_").lower()
    message = string(lib.kin_error(world)).rstrip("\n").removeprefix("error: ")
    sort: type[Error] = Missing if status == "not_found" else Error
    return sort(message, status, diagnostics_of(world, lib.KIN_ERRORS))
