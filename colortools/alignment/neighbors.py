"""Mutual nearest neighbours: the share of a name's k nearest that are also nearest in colour."""

import functools

import numpy as np

from colortools.alignment.pairwise import Comparison, PairwiseMethod
from colortools.arrays import Floats, Mask


def knn(k: int) -> PairwiseMethod:
    return PairwiseMethod(functools.partial(_compare, k=k), span=(0, 1))


def _compare(text: Floats, color: Floats, k: int) -> Comparison:
    (first, first_edge), (second, second_edge) = _nearest(text, k), _nearest(color, k)
    links = len(text) * k
    terms = first * second / links
    value = float(terms.sum(dtype=np.float64))
    # The standard error must allow for this: a name that becomes a neighbour displaces the k-th.
    terms -= (float(second[first_edge].mean()) * first) / links
    terms -= (float(first[second_edge].mean()) * second) / links
    return Comparison(value, terms, first / links, second)


def _nearest(distances: Floats, k: int) -> tuple[Floats, Mask]:
    """Return a matrix with 1 at each row's k nearest, and a mask of where its k-th nearest is.

    Ties share the last places. Otherwise the order of the rows would pass for agreement.
    """
    others = distances.copy()
    np.fill_diagonal(others, np.inf)
    limit = np.partition(others, k - 1, axis=1)[:, k - 1, None]
    nearer, tied = others < limit, others == limit
    shares = (k - nearer.sum(axis=1)) / tied.sum(axis=1)
    return nearer + tied * shares[:, None].astype(np.float32), tied
