"""The control, p-value and interval of any method that compares two matrices of distances.

A row of either matrix is a name. Where names have several colours, each *draw* gives every name
one of them, and the score is the mean over the draws. So no name is compared with itself, and a
name is shuffled or left out together with all its colours.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import stdtrit

from colortools.alignment.distances import Metric, cosine, distances, mean
from colortools.alignment.score import Score, Statistic, check_enough
from colortools.arrays import Floats, Ints

# Each order of the names is crossed with each order of the colours. That gives the true pairing and
# 999 shuffles.
_TEXT_ORDERS, _COLOR_ORDERS = 25, 40
_VALUES_AT_ONCE = 1 << 15


@dataclass
class PairSum(Statistic):
    """A U-statistic. It varies between samples as the sum of `terms`, which is (names, names)."""

    terms: Floats

    def minus(self, other: Self) -> "PairSum":
        return PairSum(self.value - other.value, self.terms - other.terms)

    def error(self) -> tuple[float, float]:
        """Estimate the standard error by splitting the variance into the names' and the pairs'.

        A jackknife counts the pairs' part twice, and under the null that is nearly all there is.
        """
        count = len(self.terms)
        pairs = self.terms + self.terms.T
        np.fill_diagonal(pairs, 0)
        pairs -= float(pairs.sum(dtype=np.float64)) / (count * (count - 1))
        np.fill_diagonal(pairs, 0)
        totals = pairs.sum(axis=1, dtype=np.float64)
        residual = float(np.vdot(pairs, pairs)) / 2 - totals @ totals / (count - 2)
        pair_variance = max(residual, 0) / (count * (count - 3) / 2)
        influences = totals + self.terms.diagonal() - mean(self.terms.diagonal())
        excess_variance = max(influences.var(ddof=1) - (count - 2) * pair_variance, 0)
        name_variance = excess_variance / (count - 2) ** 2
        # The last factor corrects for centring the terms on this same sample's means.
        by_names = count * (count - 1) ** 2 * name_variance * (count / (count - 3)) ** 2
        variance = by_names + count * (count - 1) / 2 * pair_variance
        if by_names == 0:
            return math.sqrt(variance), count - 1
        # These are Satterthwaite's degrees of freedom. They are few when a few names have most of
        # the influence.
        kurtosis_less_one = max(np.mean(influences**4) / influences.var() ** 2 - 1, 1e-9)
        dof = 2 * count / kurtosis_less_one * (variance / by_names) ** 2
        return math.sqrt(variance), min(max(dof, 4), count - 1)


@dataclass
class AboveChance(PairSum):
    """A PairSum whose variance is `chance_variance` at the value `chance`, and grows above it."""

    chance: float
    chance_variance: float

    def interval(self) -> tuple[float, float]:
        """Set each end by the variance that would hold there, as Wilson's interval does."""
        error, dof = self.error()
        t, least = float(stdtrit(dof, 0.975)), min(error**2, self.chance_variance)
        growth = (error**2 - least) / max(self.value - self.chance, 1e-12)
        # Near chance, `growth` is a ratio of two small numbers, so its effect is capped.
        shift = min(t * t * growth / 2, 0.6 * t * error)
        half = math.hypot(t * error, shift)
        return self.value - max(half - shift, t * math.sqrt(least)), self.value + half + shift


@dataclass
class Comparison:
    """A method's score, and its `terms` for a PairSum.

    With the names in an `order`, the score is `offset + (text[order][:, order] * color).sum()`.
    """

    value: float
    terms: Floats
    text: Floats
    color: Floats
    offset: float = 0


@dataclass(frozen=True)
class PairwiseMethod:
    """A method whose `compare` takes the distances between names and those between colours.

    `text_metric` measures the names' distances, and `span` is the range of the score.
    """

    compare: Callable[[Floats, Floats], Comparison]
    span: tuple[float, float]
    text_metric: Metric = cosine
    higher_is_better: bool = True

    def score(self, vectors: Floats, draws: Floats, metric: Metric, seed: int = 0) -> Score:
        """Score `vectors`, (names, width), against `draws`, (draws, names, channels)."""
        check_enough(len(vectors))
        comparison = self.over_draws(distances(vectors, self.text_metric), draws, metric)
        sums = _shuffled_sums(comparison, np.random.default_rng(seed))
        leads = (sums - sums[0]) * (1 if self.higher_is_better else -1)
        rounding = 1e-6 * np.linalg.norm(comparison.text) * np.linalg.norm(comparison.color)
        p_value = float(np.mean(leads >= -rounding))
        control = comparison.offset + float(sums[1:].mean())
        statistic = PairSum(comparison.value, comparison.terms)
        # The variance of a cost does not grow with its lead over chance, as a similarity's does.
        if self.higher_is_better:
            statistic = AboveChance(
                comparison.value, comparison.terms, control, float(sums[1:].var())
            )
        return Score.of(statistic, control, p_value, self.span)

    def over_draws(self, text: Floats, draws: Floats, metric: Metric) -> Comparison:
        """Compare the names' distances, `text`, with the colours of each draw, and average."""
        total = self.compare(text, distances(draws[0], metric))
        for count, colors in enumerate(draws[1:], 2):
            one = self.compare(text, distances(colors, metric))
            total.value += (one.value - total.value) / count
            total.offset += (one.offset - total.offset) / count
            total.terms += (one.terms - total.terms) / count
            total.color += (one.color - total.color) / count
        return total


def _shuffled_sums(comparison: Comparison, random: np.random.Generator) -> Floats:
    """Sum the products of the two matrices, for each of 1,000 pairings of names with colours.

    Crossing 25 orders of the names with 40 of the colours gives all pairings for the price of 65
    shuffles. The first sum is that of the true pairing. Under the null hypothesis it is like any
    other, so the permutation test is exact.
    """
    count, grid = len(comparison.text), (_TEXT_ORDERS, _COLOR_ORDERS)
    step = max(1, _VALUES_AT_ONCE // count)
    text_orders, color_orders = (
        [np.arange(count), *(random.permutation(count) for _ in range(size - 1))] for size in grid
    )

    def reordered(matrix: Floats, orders: Sequence[Ints], rows: slice) -> Floats:
        pieces = np.empty((len(orders), len(orders[0][rows]), count), np.float32)
        for piece, order in zip(pieces, orders, strict=True):
            matrix[order[rows]].take(order, axis=1, out=piece, mode="wrap")
        return pieces.reshape(len(orders), -1)

    sums = np.zeros(grid)
    for start in range(0, count, step):
        rows = slice(start, start + step)
        text = reordered(comparison.text, text_orders, rows)
        sums += np.matmul(text, reordered(comparison.color, color_orders, rows).T)
    return sums.ravel()
