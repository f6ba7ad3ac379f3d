"""The failures that a user can cure. Each message is one line with the cause and the cure."""

import importlib
from typing import Any

# A tool that fails while writing to a pipe ends its output with a line that starts with this mark.
# No reader accepts that line, so the next tool fails too.
FAILURE_MARK = b"\n!colortools failure: "


class ColortoolsError(Exception):
    """The data or a model is bad, or an extra is not installed."""


class SettingError(ColortoolsError):
    """The settings cannot work, whatever the data."""


class UnclearNames(ColortoolsError):
    """The reader cannot tell which column holds the names."""


class BadValue(ValueError):
    """A cell cannot be read. The message joins its `cause` and its `cure`."""

    def __init__(self, cause: str, cure: str = "") -> None:
        super().__init__(f"{cause}; {cure}" if cure else cause)
        self.cause, self.cure = cause, cure


class CheckFailed(ColortoolsError):
    """A function was called with `check=True`, and its check failed. `records` are its results."""

    def __init__(self, message: str, records: list[dict[str, Any]] | None = None) -> None:
        super().__init__(message)
        self.records = records or []


def import_extra(module: str, extra: str) -> Any:
    """Import a module that only an extra installs, or say which extra that is."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ColortoolsError(
            f"this needs {module}, from the '{extra}' extra: "
            f"in your colortools checkout run pip install '.[{extra}]'"
        ) from error
