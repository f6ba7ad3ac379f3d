"""Linear centred kernel alignment (Kornblith et al. 2019): the cosine of two Gram matrices."""

import numpy as np

from colortools.alignment.distances import squared
from colortools.alignment.pairwise import Comparison, PairwiseMethod
from colortools.arrays import Floats


def _compare(text: Floats, color: Floats) -> Comparison:
    first, second = _unit_gram(text), _unit_gram(color)
    terms = first * second
    value = float(terms.sum(dtype=np.float64))
    # The standard error must allow for each pair's part in the two norms that divide the sum.
    terms -= value / 2 * (first**2 + second**2)
    return Comparison(value, terms, first, second)


def _unit_gram(squared_distances: Floats) -> Floats:
    """Turn squared distances into the Gram matrix of the centred points, scaled to length 1."""
    means = squared_distances.mean(axis=1, dtype=np.float64)
    halves = (means - means.mean() / 2).astype(np.float32)
    gram: Floats = halves[:, None] + halves - squared_distances
    gram /= np.sqrt(np.square(gram).sum(dtype=np.float64)) or 1
    return gram


CKA = PairwiseMethod(_compare, span=(0, 1), text_metric=squared)
