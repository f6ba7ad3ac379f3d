"""Set Python's memory management for many small records and large, short-lived arrays."""

import contextlib
import gc
from collections.abc import Iterator
from functools import cache


@contextlib.contextmanager
def tuned_for_rows() -> Iterator[None]:
    _keep_large_blocks()
    # Records hold no cycles, and looking for some takes up to half of a row tool's time.
    before = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)


@cache
def _keep_large_blocks() -> None:
    """glibc gives large blocks back to the system, and then pays for each page again, until it has
    freed one as large. This one is never touched, and spares ct-estimate an eighth of its time."""
    bytes(30 << 20)
