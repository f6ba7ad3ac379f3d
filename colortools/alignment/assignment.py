"""The cheapest one-to-one matching, for a series of price tables that change little."""

import os

import numpy as np

from colortools.arrays import Floats, Ints

_SHORTLIST = 24
_ROUNDING = 1e-10


def cheapest_match(prices: Floats, column_prices: Floats) -> tuple[Ints, Floats]:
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
    mass, each = np.ones(count), np.arange(count)[:, None]
    slack = _ROUNDING * np.abs(prices).max()
    # The diagonal makes sure that the shortlist holds a matching.
    listed = np.eye(count, dtype=bool)
    excess = prices - column_prices
    excess -= excess.min(axis=1, keepdims=True)
    excess -= excess.min(axis=0)
    while True:
        length = min(length, count)
        listed[each, np.argpartition(excess, length - 1)[:, :length]] = True
        listed[np.argpartition(excess.T.copy(), length - 1)[:, :length], each] = True
        pairs = np.nonzero(listed)
        shortlist = coo_matrix((prices[pairs], pairs), prices.shape)
        plan, duals = ot.emd(mass, mass, shortlist, 10**9, log=True)
        np.subtract(prices, duals["u"][:, None], out=excess)
        excess -= duals["v"]
        excess[pairs] = np.inf
        if excess.min() >= -slack:
            return np.asarray(plan.argmax(axis=1), np.intp).ravel(), duals["v"]
        length += length // 2
