"""Gromov-Wasserstein transport between the distances of names and those of colours."""

import functools
import math
from dataclasses import dataclass

import numpy as np

from colortools.alignment.assignment import cheaper_match
from colortools.alignment.distances import Metric, cosine, distances, mean
from colortools.alignment.pairwise import Comparison, Method
from colortools.arrays import Floats, Ints

_TOLERANCE = 3e-7


@dataclass
class Matching:
    """Name i is sent to the colour of name `match[i]`. `share` of them get their own colour."""

    match: Ints
    cost: float
    share: float
    chance: float


def true_cost(metric: Metric) -> Method:
    """The mean squared difference of distances when each name has its own colour."""
    compare = functools.partial(_cost, metric=metric)
    return Method(compare, span=(0, math.inf), higher_is_better=False)


def gap(metric: Metric) -> Method:
    """How far that cost lies under a shuffle's. The spread of the distances drops out of it."""
    return Method(functools.partial(_gap, metric=metric), span=(-math.inf, math.inf))


def best_matching(vectors: Floats, colors: Floats, metric: Metric, seed: int = 0) -> Matching:
    """The paper's measure. It never sees which name has which colour."""
    text, color = distances(vectors, cosine), distances(colors, metric)
    # Shuffled, so that no tie is settled in favour of the true pairing.
    order = np.random.default_rng(seed).permutation(len(colors))
    match = order[_descend(text.astype(np.float64), *metric(colors[order]))]
    cost = mean((_scaled(text, metric) - _scaled(color, metric)[match][:, match]) ** 2)
    is_own = color == 0
    return Matching(match, cost, float(is_own[np.arange(len(match)), match].mean()), mean(is_own))


def _scaled(matrix: Floats, metric: Metric) -> Floats:
    """To mean 1, unless the colours too are compared by cosine, and so have the names' unit."""
    return matrix if metric is cosine else matrix / (mean(matrix) or 1)


def _cost(text: Floats, color: Floats, metric: Metric) -> Comparison:
    text, color = _scaled(text, metric), _scaled(color, metric)
    difference = text - color
    terms = difference**2
    value = mean(terms)
    if metric is not cosine:
        # A pair also moves the two means by which the matrices were scaled.
        terms -= 2 * mean(text * difference) * text
        terms += 2 * mean(color * difference) * color
    offset = mean(text**2) + mean(color**2) - 2 * mean(text) * mean(color)
    centred = (text - mean(text)) * (-2 / text.size), color - mean(color)
    return Comparison(value, terms / text.size, *centred, offset)


def _gap(text: Floats, color: Floats, metric: Metric) -> Comparison:
    text, color = _scaled(text, metric), _scaled(color, metric)
    first, second = _centred(text) * (2 / text.size), _centred(color)
    terms = first * second
    value = float(terms.sum(dtype=np.float64))
    if metric is not cosine:
        terms -= value / text.size * (text + color)
    return Comparison(value, terms, first, second)


def _centred(matrix: Floats) -> Floats:
    """Off the diagonal, which no shuffle moves."""
    centred = matrix - mean(matrix) * len(matrix) / (len(matrix) - 1)
    np.fill_diagonal(centred, 0)
    return centred


def _descend(text: Floats, left: Floats, right: Floats) -> Ints:
    """POT's conditional gradient from the uniform plan, with no n³ product.

    The colours' distances are `left @ right.T`. The cost is concave, so every step goes the whole
    way to a one-to-one matching, and it falls as the two matrices' sum of products rises.
    """
    # The first gradient has rank one, so its best matching is by sorting.
    match: Ints = np.empty(len(text), np.intp)
    match[np.argsort(text.mean(axis=1))] = np.argsort(right @ left.mean(axis=0))
    centred = (right - right.mean(axis=0)).astype(np.float32)
    pull, column_prices = text @ left[match], None
    while True:
        prices = (pull.mean(axis=0) - pull).astype(np.float32) @ centred.T
        proposal, column_prices = cheaper_match(prices, match, column_prices)
        agreement = np.vdot(pull, right[match])
        pull = text @ left[proposal]
        gain = np.vdot(pull, right[proposal]) - agreement
        if gain <= _TOLERANCE * abs(agreement):
            return proposal if gain > 0 else match
        match = proposal
