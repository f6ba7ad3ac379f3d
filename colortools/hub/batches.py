"""Batches of one token length, so that nothing is padded."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Sized
from typing import Any

_TOKENS_ON_A_CPU, _TOKENS_ON_A_GPU = 1024, 16384


def same_length_batches(
    rows: Sequence[Sized], device: Any, context: int = 0
) -> Iterator[list[int]]:
    """The places in `rows` of each batch. `context` counts the cached tokens that a row carries."""
    budget = _TOKENS_ON_A_CPU if device.type == "cpu" else _TOKENS_ON_A_GPU
    by_length = defaultdict(list)
    for place, row in enumerate(rows):
        by_length[len(row)].append(place)
    for length, places in by_length.items():
        step = max(1, budget // max(length + context, 1))
        for start in range(0, len(places), step):
            yield places[start : start + step]
