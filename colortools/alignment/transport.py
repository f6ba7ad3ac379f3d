"""The Gromov-Wasserstein cost when each name has its own colour. `matching.py` has the optimum."""

import functools
import math

import numpy as np

from colortools.alignment.distances import Metric, cosine, mean
from colortools.alignment.pairwise import Comparison, PairwiseMethod
from colortools.arrays import Floats


def true_cost(metric: Metric) -> PairwiseMethod:
    """Make the method that scores the mean squared difference between the two sets of distances."""
    compare = functools.partial(_cost, metric=metric)
    return PairwiseMethod(compare, span=(0, math.inf), higher_is_better=False)


def gap(metric: Metric) -> PairwiseMethod:
    """Make the method that scores the mean cost of a shuffle minus the cost of the true pairing.

    That difference varies less between samples than either cost does.
    """
    return PairwiseMethod(functools.partial(_gap, metric=metric), span=(-math.inf, math.inf))


def rescaled(matrix: Floats, metric: Metric) -> Floats:
    """Scale distances to mean 1, unless the colours, like the names, are compared by cosine."""
    return matrix if metric is cosine else matrix / (mean(matrix) or 1)


def _cost(text: Floats, color: Floats, metric: Metric) -> Comparison:
    text, color = rescaled(text, metric), rescaled(color, metric)
    difference = text - color
    terms = difference**2
    value = mean(terms)
    if metric is not cosine:
        # The standard error must allow for each pair's part in the two means that scale the
        # matrices.
        terms -= 2 * mean(text * difference) * text
        terms += 2 * mean(color * difference) * color
    offset = mean(text**2) + mean(color**2) - 2 * mean(text) * mean(color)
    centred = (text - mean(text)) * (-2 / text.size), color - mean(color)
    return Comparison(value, terms / text.size, *centred, offset)


def _gap(text: Floats, color: Floats, metric: Metric) -> Comparison:
    text, color = rescaled(text, metric), rescaled(color, metric)
    first, second = _centred(text) * (2 / text.size), _centred(color)
    terms = first * second
    value = float(terms.sum(dtype=np.float64))
    if metric is not cosine:
        terms -= value / text.size * (text + color)
    return Comparison(value, terms, first, second)


def _centred(matrix: Floats) -> Floats:
    """Shift the matrix to mean 0 off the diagonal. The diagonal, which no shuffle changes, is 0."""
    centred = matrix - mean(matrix) * len(matrix) / (len(matrix) - 1)
    np.fill_diagonal(centred, 0)
    return centred
