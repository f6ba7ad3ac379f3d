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

from colortools.alignment.distances import Metric, cosine, distances, mean
from colortools.alignment.score import LEAST_P_VALUE, Estimate, Score, check_enough
from colortools.arrays import Floats, Ints
from colortools.student import student_95

# Orders of the names and of the colours. Each meets each: the true pairing and 999 shuffles.
_ORDERS = 25, 40
# With many names, these few go first. A lead of so many standard deviations needs no more.
_FEW_ORDERS, _MANY_NAMES, _DECISIVE = (5, 6), 500, 9
_VALUES_AT_ONCE = 1 << 15


@dataclass
class PairSum(Estimate):
    """A figure that varies between samples as the sum of `terms` does, one for each pair."""

    terms: Floats

    def minus(self, other: Self) -> "PairSum":
        return PairSum(self.value - other.value, self.terms - other.terms)

    def error(self) -> tuple[float, float]:
        """By an analysis of variance of the terms, into a part for each name and one for each pair.

        A jackknife counts the pairs' part twice, and under the null that is nearly all there is.
        """
        count = len(self.terms)
        pairs = self.terms + self.terms.T
        np.fill_diagonal(pairs, 0)
        pairs -= float(pairs.sum(dtype=np.float64)) / (count * (count - 1))
        np.fill_diagonal(pairs, 0)
        totals = pairs.sum(axis=1, dtype=np.float64)
        left_over = float(np.vdot(pairs, pairs)) / 2 - totals @ totals / (count - 2)
        of_pair = max(left_over, 0) / (count * (count - 3) / 2)
        pulls = totals + self.terms.diagonal() - mean(self.terms.diagonal())
        of_name = max(pulls.var(ddof=1) - (count - 2) * of_pair, 0) / (count - 2) ** 2
        # The terms are measured from means fitted to these very names, which shrinks them.
        by_names = count * (count - 1) ** 2 * of_name * (count / (count - 3)) ** 2
        variance = by_names + count * (count - 1) / 2 * of_pair
        if by_names == 0:
            return math.sqrt(variance), count - 1
        # Satterthwaite's rule: when a few names pull hardest, the variance itself is unsure.
        excess = max(np.mean(pulls**4) / pulls.var() ** 2 - 1, 1e-9)
        freedom = 2 * count / excess * (variance / by_names) ** 2
        return math.sqrt(variance), min(max(freedom, 4), count - 1)


@dataclass
class AboveChance(PairSum):
    """A sum whose variance grows with its lead over `chance`, from `chance_variance` on."""

    chance: float
    chance_variance: float

    def interval(self) -> tuple[float, float]:
        """As in Wilson's interval, each end is set by the variance that would hold there."""
        error, freedom = self.error()
        t, least = student_95(freedom), min(error**2, self.chance_variance)
        growth = (error**2 - least) / max(self.value - self.chance, 1e-12)
        # Near chance, the growth is one small number over another, and is trusted only so far.
        shift = min(t * t * growth / 2, 0.6 * t * error)
        half = math.hypot(t * error, shift)
        return self.value - max(half - shift, t * math.sqrt(least)), self.value + half + shift


@dataclass
class Comparison:
    """A method's score, its `terms` for a PairSum, and what gives the score after a shuffle.

    That is `offset + (text[order][:, order] * color).sum()`.
    """

    value: float
    terms: Floats
    text: Floats
    color: Floats
    offset: float = 0


@dataclass(frozen=True)
class Method:
    """`compare` takes the names' distances, by `text_metric`, and the colours'."""

    compare: Callable[[Floats, Floats], Comparison]
    span: tuple[float, float]
    text_metric: Metric = cosine
    higher_is_better: bool = True

    def score(self, vectors: Floats, draws: Floats, metric: Metric, seed: int = 0) -> Score:
        """`vectors` is (names, width), and `draws` (draws, names, channels)."""
        check_enough(len(vectors))
        both = self.over_draws(distances(vectors, self.text_metric), draws, metric)
        sums, p_value = self._shuffle(both, np.random.default_rng(seed))
        control = both.offset + float(sums[1:].mean())
        estimate = PairSum(both.value, both.terms)
        # A cost varies mostly with the spread of the distances, whatever its lead.
        if self.higher_is_better:
            estimate = AboveChance(both.value, both.terms, control, float(sums[1:].var()))
        return Score.of(estimate, control, p_value, self.span)

    def _shuffle(self, both: Comparison, random: np.random.Generator) -> tuple[Floats, float]:
        """The sums of products, the true one first; and the share that are as good as it."""
        better = 1 if self.higher_is_better else -1
        if len(both.text) > _MANY_NAMES:
            sums = _shuffled_sums(both, _FEW_ORDERS, random)
            if better * (sums[0] - sums[1:].mean()) > _DECISIVE * sums[1:].std() > 0:
                return sums, LEAST_P_VALUE
        sums = _shuffled_sums(both, _ORDERS, random)
        rounding = 1e-6 * np.linalg.norm(both.text) * np.linalg.norm(both.color)
        return sums, float(np.mean(better * (sums - sums[0]) >= -rounding))

    def over_draws(self, text: Floats, draws: Floats, metric: Metric) -> Comparison:
        total = self.compare(text, distances(draws[0], metric))
        for count, colors in enumerate(draws[1:], 2):
            one = self.compare(text, distances(colors, metric))
            total.value += (one.value - total.value) / count
            total.offset += (one.offset - total.offset) / count
            total.terms += (one.terms - total.terms) / count
            total.color += (one.color - total.color) / count
        return total


def _shuffled_sums(both: Comparison, grid: tuple[int, int], random: np.random.Generator) -> Floats:
    """The sum of products for each of some orders of the names with each of some of the colours.

    That gives 1,000 sums for the price of 65 shuffles. The first is the true pairing's, and under
    the null it is like any other, so the test is exact.
    """
    count = len(both.text)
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
        text = reordered(both.text, text_orders, rows)
        sums += np.matmul(text, reordered(both.color, color_orders, rows).T)
    return sums.ravel()
