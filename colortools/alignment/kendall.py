"""Kendall's tau-b for many rows at once, by sorting alone.

It stands in for SciPy's `kendalltau` because it is about ten times as fast on RSA's matrices
(benchmarks/). The tests hold it to SciPy's answers.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from colortools.arrays import Floats, Ints

_SMALLEST_BLOCK = 8


def kendall_rows(first: Floats, second: Floats) -> Floats:
    """Compute tau-b for each pair of rows of non-negative float32. A constant row gives 0."""
    # The bits of non-negative floats sort as the floats do. So with x and y packed into one
    # integer, one sort orders by both.
    x, y = (np.ascontiguousarray(each, np.float32).view(np.uint32) for each in (first, second))
    both = x.astype(np.uint64) << np.uint64(32) | y
    both.sort(axis=1)
    discordant, y_sorted = _inversions(both.astype(np.uint32))
    pairs = x.shape[1] * (x.shape[1] - 1) // 2
    x_ties, y_ties = _tied_pairs(both >> np.uint64(32)), _tied_pairs(y_sorted)
    surplus = pairs - x_ties - y_ties + _tied_pairs(both) - 2 * discordant
    scale = np.sqrt((pairs - x_ties).astype(float) * (pairs - y_ties))
    taus: Floats = surplus / np.where(scale > 0, scale, np.inf)
    return taus


def _inversions(values: NDArray[np.uint32]) -> tuple[Ints, NDArray[np.uint32]]:
    """Count each row's pairs that are out of order, by merge sort. Also give the sorted rows."""
    rows, length = values.shape
    levels = max(0, (length // _SMALLEST_BLOCK).bit_length() - 1)
    block = -(-length // 2**levels)
    # The values are shifted left, so that the low bit can mark those from the right half of a
    # block. The padding sorts last.
    keys = np.full((rows, block << levels), 0xFFFFFFFE, np.uint32)
    keys[:, :length] = values << 1
    columns = keys.reshape(rows, -1, block).transpose(2, 0, 1).copy()
    within = np.zeros(columns.shape[1:], np.uint8)
    for place in range(1, block):
        within += (columns[:place] > columns[place]).sum(axis=0, dtype=np.uint8)
    counts = within.sum(axis=1, dtype=np.int64)
    places = np.arange(keys.shape[1], dtype=np.uint32)
    for level in range(levels):
        half = block << level
        keys |= places // half % 2
        keys.reshape(-1, 2 * half).sort(axis=1)
        # A value from the right half passes one greater value for each place that it moves left.
        from_right = keys & 1
        counts += places[places // half % 2 == 1].sum(dtype=np.int64)
        counts -= np.einsum("ij,j->i", from_right, places)
        keys ^= from_right
    if not levels:
        keys.sort(axis=1)
    return counts, keys[:, :length]


def _tied_pairs(ordered: NDArray[Any]) -> Ints:
    """Count the pairs of equal values in each row. The rows must be sorted."""
    same = np.zeros((len(ordered), ordered.shape[1] + 1), bool)
    np.equal(ordered[:, 1:], ordered[:, :-1], out=same[:, 1:-1])
    flat = same.ravel()
    edges = np.flatnonzero(flat[1:] != flat[:-1])
    runs = edges[1::2] - edges[::2]
    pairs = np.bincount(edges[::2] // same.shape[1], runs * (runs + 1) // 2, len(ordered))
    return pairs.astype(np.int64)
