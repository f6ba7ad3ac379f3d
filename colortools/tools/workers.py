"""Share the batches of a long job among the cores, while this process reads and writes."""

import gc
import itertools
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from colortools.errors import ColortoolsError
from colortools.records.record import Batch

if TYPE_CHECKING:
    from concurrent.futures import Future

Result = TypeVar("Result")
# A row's result must not depend on the other rows.
Work = Callable[..., Result]
Arguments = Callable[[Batch], tuple[Any, ...]]

# A short job ends before the workers would have paid for their start.
_SECONDS_ALONE = 0.15
_MOST_WORKERS = 4
# With a second batch waiting for it, a worker need not stop while its result is being written.
_BATCHES_PER_WORKER = 2

# In a worker, this is the job's function. It is inherited, since it holds tables too big to send.
_work: Work[Any]


def worked(
    work: Work[Result],
    batches: Iterable[Batch],
    may_fork: bool,
    arguments: Arguments = lambda batch: (batch.names,),
) -> Iterator[tuple[Batch, Result]]:
    """Yield each batch, in order, with what `work` makes of its `arguments`.

    The workers are forks that hold the loaded tables, which is safe only on Linux. `arguments` is
    called in this process, once for each batch.
    """
    remaining, spent = iter(batches), 0.0
    for batch in remaining:
        if may_fork and sys.platform == "linux" and spent > _SECONDS_ALONE:
            rest = itertools.chain([batch], remaining)
            yield from _shared(work, arguments, rest)
            # Batches are left only if there could be no workers, or one of them died.
            yield from worked(work, rest, False, arguments)
            return
        start = time.perf_counter()
        result = work(*arguments(batch))
        spent += time.perf_counter() - start
        yield batch, result


def _worker_count() -> int:
    """There is a worker for each core that NumPy may use, so OMP_NUM_THREADS limits them."""
    import threadpoolctl

    cores = max((pool["num_threads"] for pool in threadpoolctl.threadpool_info()), default=1)
    return min(int(cores), _MOST_WORKERS)


def _shared(
    work: Work[Result], arguments: Arguments, batches: Iterable[Batch]
) -> Iterator[tuple[Batch, Result]]:
    """Do the work in forks, until the batches end or a fork fails."""
    if (count := _worker_count()) < 2:
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    pending: deque[tuple[Batch, tuple[Any, ...], Future[Result]]] = deque()

    def finish(leaving: int) -> Iterator[tuple[Batch, Result]]:
        while len(pending) > leaving:
            batch, given, future = pending.popleft()
            try:
                result = future.result()
            except BrokenProcessPool:
                # A worker was killed, as for want of memory, so its batch is done here.
                result = work(*given)
            except ColortoolsError:
                pending.clear()  # the rows after a failed batch are not written
                raise
            yield batch, result

    try:
        pool = ProcessPoolExecutor(count, get_context("fork"), _start_worker, (work,))
    except (OSError, NotImplementedError):
        return  # some containers lack the semaphores that a pool needs
    try:
        for batch in batches:
            given = arguments(batch)
            try:
                pending.append((batch, given, pool.submit(_do_work, *given)))
            except (BrokenProcessPool, OSError):
                # A worker has died, or the system has no room for another process.
                yield from finish(leaving=0)
                yield batch, work(*given)
                return
            yield from finish(0 if batch.is_before_pause else count * _BATCHES_PER_WORKER)
        yield from finish(leaving=0)
    except ColortoolsError:
        # The rows before a bad one are written, as they are without workers.
        yield from finish(leaving=0)
        raise
    finally:
        pool.shutdown(cancel_futures=True)
        # A pool that could start only some of its workers does not stop those.
        for worker in active_children():
            worker.terminate()


def _start_worker(work: Work[Any]) -> None:
    import threading

    import threadpoolctl

    global _work
    _work = work
    # A signal ends a worker at once and in silence. The tool's own handlers are not for it.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)
    # Looking for cycles in what a worker shares with the tool would copy every page of that.
    gc.freeze()
    threadpoolctl.threadpool_limits(1)
    threading.Thread(target=_exit_with_the_tool, daemon=True).start()


def _exit_with_the_tool() -> None:
    """If the tool is killed, the pool's workers would wait for ever and keep its pipes open."""
    import multiprocessing

    if tool := multiprocessing.parent_process():
        tool.join()
        os._exit(1)


def _do_work(*arguments: Any) -> Any:
    return _work(*arguments)
