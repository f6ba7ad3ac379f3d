"""A float32 matrix product in which a row's result depends on nothing but that row.

BLAS adds up in an order that changes with the row's place, the thread count and the processor, so
shards of a list would round differently. Sums of whole numbers under 2²⁴ are exact in any order,
at half the cost of float64.
"""

import numpy as np

from colortools.arrays import Floats

# No partial sum of a dot product exceeds the product of the two lengths.
_LENGTH = 4000


class ExactLayer:
    """Computes `rows @ weights.T`, to within about 0.2% of a typical result."""

    def __init__(self, weights: Floats) -> None:
        self._weights, self._units = _whole_numbers(weights)

    def __call__(self, rows: Floats) -> Floats:
        whole, units = _whole_numbers(rows)
        products: Floats = whole @ self._weights.T
        products *= units
        products *= self._units.T
        return products


def _whole_numbers(rows: Floats) -> tuple[Floats, Floats]:
    """Scale each row to `_LENGTH` and round it. Also return what one unit of each stands for."""
    rows = np.ascontiguousarray(rows, np.float32)
    units = np.sqrt(np.einsum("nk,nk->n", rows, rows))[:, None] / _LENGTH + 1e-30
    whole = rows * (1 / units)
    return np.rint(whole, out=whole), units
