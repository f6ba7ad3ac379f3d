"""Tune memory management for a tool's many small records and its large, short-lived arrays."""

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
    # Records hold no reference cycles, and the search for cycles takes a quarter of a row tool's
    # time.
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
    """Make glibc's allocator reuse large arrays, which saves ct-estimate a tenth of its time.

    glibc hands each large block back to the system, and pays for its pages again with the next,
    until it has once freed a larger block. This block is never touched, so it costs nothing.
    """
    bytes(31 << 20)
