"""Share the batches of a long job among the cores, while this process reads and writes."""

import contextlib
import gc
import itertools
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from colortools.errors import ColortoolsError
from colortools.records.record import Batch

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Result = TypeVar("Result")
# A row's result must not depend on the other rows.
Work = Callable[..., Result]

# A short job ends before the workers would have paid for their start.
_SECONDS_ALONE = 0.15
_MOST_WORKERS = 4


def worked(
    work: Work[Result],
    batches: Iterable[Batch],
    may_fork: bool,
    *,
    with_colors: bool = False,
    with_titles: bool = False,
) -> Iterator[tuple[Batch, Result]]:
    """Each batch, in order, with what `work` makes of its names (then colours, then titles).

    The workers are forks that hold the loaded tables, which is safe only on Linux.
    """

    def columns(batch: Batch) -> tuple[Any, ...]:
        colors = [batch.colors] if with_colors else []
        titles = [batch.titles] if with_titles else []
        return batch.names, *colors, *titles

    remaining, spent = iter(batches), 0.0
    for batch in remaining:
        if may_fork and sys.platform == "linux" and spent > _SECONDS_ALONE:
            with contextlib.closing(_Workers(work, columns)) as workers:
                yield from workers.results(itertools.chain([batch], remaining))
            return
        start = time.perf_counter()
        result = work(*columns(batch))
        spent += time.perf_counter() - start
        yield batch, result


class _Workers(Generic[Result]):
    """As many as the cores that NumPy may use, each of which then uses one."""

    def __init__(self, work: Work[Result], columns: Callable[[Batch], tuple[Any, ...]]) -> None:
        import multiprocessing

        import threadpoolctl

        self._work, self._columns = work, columns
        self._idle: list[Connection] = []
        self._busy: deque[tuple[Connection, Batch]] = deque()
        cores = max((pool["num_threads"] for pool in threadpoolctl.threadpool_info()), default=1)
        context = multiprocessing.get_context("fork")
        for _ in range(min(cores, _MOST_WORKERS) if cores > 1 else 0):
            near, far = context.Pipe()
            self._idle.append(near)
            # Without room for another process, the job goes on with those that it has.
            with far, contextlib.suppress(OSError):
                context.Process(target=self._serve, args=(far,), daemon=True).start()

    def results(self, batches: Iterable[Batch]) -> Iterator[tuple[Batch, Result]]:
        try:
            for batch in batches:
                # The next batch goes out before the last is handed on, so that no worker waits.
                done = [self._oldest()] if self._busy and not self._idle else []
                if self._idle:
                    self._send(batch)
                    yield from done
                else:
                    yield from (*done, *self._all_busy())
                    yield batch, self._work(*self._columns(batch))
                if batch.is_before_pause:
                    yield from self._all_busy()
        except ColortoolsError:
            # The rows before a bad one are written, as they are without workers.
            yield from self._all_busy()
            raise
        yield from self._all_busy()

    def close(self) -> None:
        """Each worker ends when its pipe does."""
        for worker in (*self._idle, *(worker for worker, _ in self._busy)):
            worker.close()

    def _send(self, batch: Batch) -> None:
        worker = self._idle.pop()
        self._busy.append((worker, batch))
        with contextlib.suppress(OSError):
            worker.send(self._columns(batch))

    def _oldest(self) -> tuple[Batch, Result]:
        worker, batch = self._busy.popleft()
        try:
            result = worker.recv()
        except (EOFError, OSError):
            # It was killed, as for want of memory, so its batch is done here.
            return batch, self._work(*self._columns(batch))
        if isinstance(result, Exception):
            self._busy.clear()  # the rows after a failed batch are not written
            raise result
        self._idle.append(worker)
        return batch, result

    def _all_busy(self) -> Iterator[tuple[Batch, Result]]:
        while self._busy:
            yield self._oldest()

    def _serve(self, connection: "Connection") -> None:
        import traceback

        import threadpoolctl

        signal.signal(signal.SIGINT, signal.SIG_DFL)
        # Or this process would keep its own pipe open, and outlive the tool.
        self.close()
        # Looking for cycles in what it shares with the tool would copy every page of that.
        gc.freeze()
        threadpoolctl.threadpool_limits(1)
        with contextlib.suppress(EOFError, OSError):  # the tool has ended
            while True:
                columns = connection.recv()
                try:
                    connection.send(self._work(*columns))
                except Exception as error:
                    error.add_note(f"In a worker:\n{traceback.format_exc()}")
                    connection.send(error)
