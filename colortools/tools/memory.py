"""Set Python's memory management for many small records and large, short-lived arrays."""

import contextlib
import gc
import threading
from collections.abc import Iterator
from functools import cache

# The threshold is the whole process's. Calls from threads end in any order, so they share one
# stack, and the last to end restores what the first found.
_before: list[tuple[int, int, int]] = []
_lock = threading.Lock()


@contextlib.contextmanager
def tuned_for_rows() -> Iterator[None]:
    _keep_large_blocks()
    # Records hold no cycles, and looking for some takes up to half of a row tool's time.
    with _lock:
        _before.append(gc.get_threshold())
        gc.set_threshold(100_000)
    try:
        yield
    finally:
        with _lock:
            gc.set_threshold(*_before.pop())


@cache
def _keep_large_blocks() -> None:
    """glibc gives large blocks back to the system, and then pays for each page again, until it has
    freed one as large. This one is never touched, and spares ct-estimate an eighth of its time."""
    bytes(30 << 20)
