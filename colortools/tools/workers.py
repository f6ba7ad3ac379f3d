"""Share the rows of a long job among the cores."""

import contextlib
import itertools
import signal
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Work = Callable[..., list[Any]]

# A short job ends before the workers would have paid for their start.
_ROWS_ALONE = 8000
_MOST_CORES, _LEAST_SHARE = 4, 500


class Shared:
    """Calls `work`, whose result for a row must not depend on the other rows, on parts of columns.

    The workers are forks that hold the loaded model, which is safe only on Linux. They end with us.
    """

    def __init__(self, work: Work) -> None:
        self._work, self._rows = work, 0
        self._workers: list[Connection] | None = None if sys.platform == "linux" else []

    def __call__(self, *columns: Sequence[Any]) -> list[Any]:
        count = len(columns[0])
        if self._workers is None and self._rows >= _ROWS_ALONE:
            self._workers = _forked(self._work)
        self._rows += count
        workers = (self._workers or [])[: max(0, count // _LEAST_SHARE - 1)]
        edges = [count * part // (len(workers) + 1) for part in range(len(workers) + 2)]
        own, *others = ([c[a:b] for c in columns] for a, b in itertools.pairwise(edges))
        for worker, part in zip(workers, others, strict=True):
            with contextlib.suppress(OSError):
                worker.send(part)
        results = self._work(*own)
        for worker, part in zip(workers, others, strict=True):
            try:
                results += worker.recv()
            except (EOFError, OSError):
                # It died or met an error. Doing its part here gives the rows, or that error.
                results += self._work(*part)
        return results


def _forked(work: Work) -> "list[Connection]":
    """One fewer than the cores that NumPy may use, each of which then uses one."""
    import multiprocessing

    import threadpoolctl

    cores = max((pool["num_threads"] for pool in threadpoolctl.threadpool_info()), default=1)
    threadpoolctl.threadpool_limits(1)
    context, ours = multiprocessing.get_context("fork"), []
    for _ in range(min(cores, _MOST_CORES) - 1):
        near, far = context.Pipe()
        ours.append(near)
        context.Process(target=_serve, args=(work, far, ours), daemon=True).start()
        far.close()
    return ours


def _serve(work: Work, connection: "Connection", inherited: "list[Connection]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Or this process would keep its own pipe open, and outlive the tool.
    for end in inherited:
        end.close()
    with contextlib.suppress(Exception):
        while True:
            connection.send(work(*connection.recv()))
