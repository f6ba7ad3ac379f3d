"""The failures that a user can cure. Each message is one line with the cause and the cure."""

import importlib
from typing import Any


class ColortoolsError(Exception):
    """Bad data, a bad model or a missing extra."""


class SettingError(ColortoolsError):
    """Settings that cannot work, whatever the data."""


def import_extra(module: str, extra: str) -> Any:
    """Import a module that only an extra installs, or say which extra that is."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ColortoolsError(
            f"this needs {module}, from the '{extra}' extra: "
            f"in your colortools checkout run pip install '.[{extra}]'"
        ) from error
