"""Run Python's garbage collector less often while a tool makes many small records."""

import contextlib
import gc
import threading
from collections.abc import Iterator

# The threshold is the whole process's. Calls from threads end in any order, so they share one
# stack, and the last to end restores what the first found.
_before: list[tuple[int, int, int]] = []
_lock = threading.Lock()


@contextlib.contextmanager
def tuned_for_rows() -> Iterator[None]:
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
