"""Batches of one token length, so that nothing is padded."""

from collections import defaultdict
from collections.abc import Callable, Sequence, Sized
from typing import Any

_TOKENS_ON_A_CPU, _TOKENS_ON_A_GPU = 1024, 16384
# With fewer batches than this, the cores that finish first would wait too long for the last.
_BATCHES_A_CORE = 4


def same_length_batches(rows: Sequence[Sized], device: Any, context: int = 0) -> list[list[int]]:
    """Group rows of one length into batches, and return each batch's places in `rows`.

    `context` counts the cached tokens that a row carries. The largest batches come first, so that
    the cores which share them finish together.
    """
    budget = _TOKENS_ON_A_CPU if device.type == "cpu" else _TOKENS_ON_A_GPU
    by_length = defaultdict(list)
    for place, row in enumerate(rows):
        by_length[len(row)].append(place)
    batches = []
    for length, places in by_length.items():
        step = max(1, budget // max(length + context, 1))
        batches += [places[start : start + step] for start in range(0, len(places), step)]
    return sorted(batches, key=lambda places: -len(places) * len(rows[places[0]]))


def for_each_batch(
    run: Callable[..., Any], batches: Sequence[Sequence[Any]], device: Any
) -> list[Any]:
    """Call `run` on each batch's tensors, and return the results in order.

    On a CPU each core takes whole batches, which is faster than sharing each among all cores.
    """
    from concurrent.futures import ThreadPoolExecutor

    import torch

    @torch.inference_mode()
    def on_one(tensors: Sequence[Any]) -> Any:
        return run(*tensors)

    cores = torch.get_num_threads()
    if device.type != "cpu" or cores == 1 or len(batches) < _BATCHES_A_CORE * cores:
        return list(map(on_one, batches))
    try:
        with ThreadPoolExecutor(cores, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            return list(pool.map(on_one, batches))
    finally:
        torch.set_num_threads(cores)
