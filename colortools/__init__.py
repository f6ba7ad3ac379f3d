"""Small Unix tools for the language of colour."""

import importlib
from typing import Any

__version__ = "0.2.0"

_TOOLS = ("filter", "score", "embed", "align", "compare", "estimate", "cluster")


def __getattr__(name: str) -> Any:
    """The functions are imported on use, so that importing the package is instant."""
    if name not in _TOOLS:
        raise AttributeError(f"module 'colortools' has no attribute {name!r}")
    from colortools.tools.functions import as_function

    return as_function(getattr(importlib.import_module(f"colortools.tools.{name}"), name))
