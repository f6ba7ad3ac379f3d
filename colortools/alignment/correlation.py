"""Pearson's R on held-out folds, with its standard error, name by name."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from colortools.alignment.repeats import ByName
from colortools.alignment.score import Estimate
from colortools.arrays import Floats, Ints

FOLDS = 5


@dataclass
class HeldOut(Estimate):
    """`pulls` is how far each name moves R as a test row. See `fit_noise` for the other part."""

    pulls: Floats
    fit_noise: float
    freedom: float

    def error(self) -> tuple[float, float]:
        return math.sqrt(self.pulls @ self.pulls * (1 + self.fit_noise)), self.freedom

    def minus(self, other: Self) -> "HeldOut":
        noise = (self.fit_noise + other.fit_noise) / 2
        return HeldOut(self.value - other.value, self.pulls - other.pulls, noise, self.freedom)


def mean_r(predictions: Floats, targets: Floats, folds: Ints) -> float:
    """Over the folds and the columns. A constant prediction counts as 0."""
    return float(_r(_sums(predictions, targets, ByName(folds))).mean())


def held_out(
    predictions: Floats, targets: Floats, names: Ints, folds: Ints, fit_noise: float = 0
) -> HeldOut:
    """By a jackknife over names. The fit adds `fit_noise` times that variance."""
    by_name = ByName(names)
    sums, fold_of = _sums(predictions, targets, by_name), folds[by_name.first_rows]
    pulls, rs = np.zeros(len(by_name)), []
    for members in _scorable(fold_of):
        total = sums[:, members].sum(axis=1, keepdims=True)
        without = _r(total - sums[:, members]).mean(axis=1)
        # A little under the usual 1 - 1/n, which overstates the variance of R in a small fold.
        count = max(_effective_count(by_name.sizes[members]), 2)
        pulls[members] = (without.mean() - without) * math.sqrt((count - 1) / (count + 1))
        rs.append(_r(total).mean())
    pulls /= len(rs)
    freedom = max(_effective_count(by_name.sizes) - 1, 4)
    return HeldOut(float(np.mean(rs)), pulls, fit_noise, freedom)


def fit_noise(held_out_r: float, trained_r: float) -> float:
    """What training adds to the variance of R, as a multiple of what the test rows give.

    Two names in different folds each train the other's prediction, so their luck counts twice:
    that doubles the variance of a fit that is mostly noise, and leaves a settled one alone. More
    comes when most of the error is the fit's own. Both show in how far R falls on new names. The
    two factors were set by simulation.
    """
    held_out, trained = max(held_out_r, 0) ** 2, trained_r**2
    fall = max(trained - held_out, 0)
    return min(1.5 * fall / max(trained, 1e-9), 1) + 1.3 * fall / max(1 - held_out, 1e-9)


def _effective_count(sizes: Ints) -> float:
    """Kish's: names of which a few have most of the rows are worth fewer."""
    return float(sizes.sum() ** 2 / (sizes @ sizes))


def _scorable(fold_of: Ints) -> list[Ints]:
    """The names of each fold that has two or more."""
    members = (np.flatnonzero(fold_of == fold) for fold in range(FOLDS))
    return [each for each in members if len(each) > 1]


def _sums(x: Floats, y: Floats, groups: ByName) -> Floats:
    """(6, groups, columns): what R needs."""
    x, y = x.astype(np.float64), y.astype(np.float64)
    factors = ((1, np.ones_like(x)), (1, x), (1, y), (x, x), (y, y), (x, y))
    return np.array([groups.sums(first * second) for first, second in factors])


def _r(sums: Floats) -> Floats:
    count, x, y, xx, yy, xy = sums
    x_spread, y_spread = count * xx - x * x, count * yy - y * y
    varies = (x_spread > 1e-9 * count * xx) & (y_spread > 1e-9 * count * yy)
    r: Floats = varies * (count * xy - x * y) / np.sqrt(np.where(varies, x_spread * y_spread, 1))
    return r
