"""A float32 matrix product in which a row's result depends on nothing but that row.

BLAS adds up in an order that changes with the row's place, the thread count and the processor, so
shards of a list would round differently. Sums of whole numbers under 2²⁴ are exact in any order,
at half the cost of float64.
"""

from typing import NamedTuple

import numpy as np

from colortools.arrays import Floats, Ints

# No partial sum of a dot product exceeds the product of the two vectors' lengths, and 4,000² is
# under 2²⁴.
_LENGTH = 4000


class WholeRows(NamedTuple):
    """Rows that were scaled to the length `_LENGTH`, and rounded to whole `numbers`.

    `units` has the shape (n, 1), and `numbers * units` approximates the original rows.
    """

    numbers: Floats
    units: Floats

    @classmethod
    def of(cls, rows: Floats) -> "WholeRows":
        rows = np.ascontiguousarray(rows, np.float32)
        units = np.sqrt(np.einsum("nk,nk->n", rows, rows))[:, None] / _LENGTH + 1e-30
        whole = rows * (1 / units)
        return cls(np.rint(whole, out=whole), units)

    def take(self, rows: Ints) -> "WholeRows":
        return WholeRows(self.numbers[rows], self.units[rows])


class ExactLayer:
    """Computes `rows @ weights.T`, to within about 0.2% of a typical result.

    Rows that go through several layers can be given as `WholeRows`, and so be rounded only once.
    """

    def __init__(self, weights: Floats) -> None:
        self._weights = WholeRows.of(weights)

    def __call__(self, rows: Floats | WholeRows) -> Floats:
        whole = rows if isinstance(rows, WholeRows) else WholeRows.of(rows)
        products: Floats = whole.numbers @ self._weights.numbers.T
        products *= whole.units
        products *= self._weights.units.T
        return products
