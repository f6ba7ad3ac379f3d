"""The cheapest one-to-one matching, for a series of price tables that change little."""

import os

import numpy as np

from colortools.arrays import Floats, Ints, Mask

_SHORTLIST = 24
_ROUNDING = 1e-10
_ROWS_AT_ONCE = 128


def cheapest_match(prices: Floats, column_prices: Floats | None = None) -> tuple[Ints, Floats]:
    """Each row's column, and the columns' dual prices, which speed up the next call.

    POT solves on a shortlist of pairs, which grows until no pair outside it would lower the cost.
    So the answer is exact, whatever `column_prices` are given.
    """
    # Or POT imports every array library that it finds, which takes seconds.
    for backend in ("PYTORCH", "JAX", "TENSORFLOW", "CUPY"):
        os.environ.setdefault(f"POT_BACKEND_DISABLE_{backend}", "1")
    import ot
    from scipy.sparse import coo_matrix

    count, length = len(prices), _SHORTLIST
    mass = np.ones(count)
    slack = _ROUNDING * max(prices.max(), -prices.min())
    # The diagonal makes sure that the shortlist holds a matching.
    listed = np.eye(count, dtype=bool)
    excess = prices - (_rough_column_prices(prices) if column_prices is None else column_prices)
    excess -= excess.min(axis=1, keepdims=True)
    excess -= excess.min(axis=0)
    while True:
        _list_least(excess, listed, length)
        _list_least(excess.T, listed.T, length)
        pairs = np.nonzero(listed)
        shortlist = coo_matrix((prices[pairs], pairs), prices.shape)
        plan, duals = ot.emd(mass, mass, shortlist, 10**9, log=True)
        np.subtract(prices, duals["u"][:, None], out=excess)
        excess -= duals["v"]
        excess[pairs] = np.inf
        if excess.min() >= -slack:
            return np.asarray(plan.argmax(axis=1), np.intp).ravel(), duals["v"]
        length += length // 2


def _rough_column_prices(prices: Floats) -> Floats:
    """From the same problem on a third of the rows and columns."""
    if len(prices) <= _SHORTLIST:
        return np.zeros(len(prices))
    rows = prices[::3]
    row_prices = (rows[:, ::3] - cheapest_match(rows[:, ::3])[1]).min(axis=1, keepdims=True)
    rough: Floats = (rows - row_prices).min(axis=0)
    return rough


def _list_least(excess: Floats, listed: Mask, length: int) -> None:
    length = min(length, len(excess))
    for start in range(0, len(excess), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        least = np.argpartition(np.ascontiguousarray(excess[rows]), length - 1)[:, :length]
        np.put_along_axis(listed[rows], least, True, axis=1)
