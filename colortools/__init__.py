"""Small Unix tools for the language of colour, and the same tools as functions.

    >>> import colortools
    >>> colortools.estimate(["sage", "rust"])[0]["family"]
    'green'

`read` and `write` move records from and to files. `filter`, `score`, `embed`, `align`, `compare`,
`estimate`, `ask` and `cluster` do what the commands do, with the flags as keywords.
"""

__version__ = "0.4.0"

_TOOLS = ("filter", "score", "embed", "align", "compare", "estimate", "ask", "cluster")
__all__ = [
    "CheckFailed",
    "ColortoolsError",
    "align",
    "ask",
    "cluster",
    "compare",
    "embed",
    "estimate",
    "filter",
    "read",
    "score",
    "write",
]

# This is not imported from typing, since that import would take longer than the package's own.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from colortools.errors import CheckFailed, ColortoolsError
    from colortools.tools.align import align as _align
    from colortools.tools.ask import ask as _ask
    from colortools.tools.cluster import cluster as _cluster
    from colortools.tools.compare import compare as _compare
    from colortools.tools.embed import embed as _embed
    from colortools.tools.estimate import estimate as _estimate
    from colortools.tools.filter import filter as _filter
    from colortools.tools.functions import as_function, read, write
    from colortools.tools.score import score as _score

    align = as_function(_align)
    ask = as_function(_ask)
    cluster = as_function(_cluster)
    compare = as_function(_compare)
    embed = as_function(_embed)
    estimate = as_function(_estimate)
    filter = as_function(_filter)
    score = as_function(_score)
else:

    def __getattr__(name: str) -> object:
        """Import each public name on first use, so that importing the package is instant."""
        if name not in __all__:
            raise AttributeError(f"module 'colortools' has no attribute {name!r}")
        from importlib import import_module

        from colortools import errors
        from colortools.tools import functions

        if name in _TOOLS:
            found = functions.as_function(getattr(import_module(f"colortools.tools.{name}"), name))
        else:
            found = getattr(errors if hasattr(errors, name) else functions, name)
        globals()[name] = found
        return found

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
