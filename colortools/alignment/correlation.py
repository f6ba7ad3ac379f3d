"""Pearson's R on held-out folds, with its standard error by a jackknife over names."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from colortools.alignment.repeats import NameGroups
from colortools.alignment.score import Statistic
from colortools.arrays import Floats, Ints

FOLDS = 5


@dataclass
class HeldOutR(Statistic):
    """Pearson's R on held-out rows.

    `influences` says how far each name moves R as a test row. Training the map adds `fit_noise`
    times their variance. `dof` is the degrees of freedom.
    """

    influences: Floats
    fit_noise: float
    dof: float

    def error(self) -> tuple[float, float]:
        return math.sqrt(self.influences @ self.influences * (1 + self.fit_noise)), self.dof

    def minus(self, other: Self) -> "HeldOutR":
        noise = (self.fit_noise + other.fit_noise) / 2
        return HeldOutR(
            self.value - other.value, self.influences - other.influences, noise, self.dof
        )


def mean_r(predictions: Floats, targets: Floats, folds: Ints) -> float:
    """Average Pearson's R over the folds and the columns. A constant prediction counts as 0."""
    return float(_r(_sums(predictions, targets, NameGroups(folds))).mean())


def held_out(
    predictions: Floats, targets: Floats, names: Ints, folds: Ints, fit_noise: float = 0
) -> HeldOutR:
    """Compute the mean R over folds and channels, and each name's influence on it."""
    by_name = NameGroups(names)
    sums, fold_of = _sums(predictions, targets, by_name), folds[by_name.first_rows]
    influences, rs = np.zeros(len(by_name)), []
    for members in _scorable(fold_of):
        total = sums[:, members].sum(axis=1, keepdims=True)
        without = _r(total - sums[:, members]).mean(axis=1)
        # The factor is a little under the usual 1 - 1/n, which overstates the variance of R in a
        # small fold.
        count = max(_effective_count(by_name.sizes[members]), 2)
        influences[members] = (without.mean() - without) * math.sqrt((count - 1) / (count + 1))
        rs.append(_r(total).mean())
    influences /= len(rs)
    dof = max(_effective_count(by_name.sizes) - 1, 4)
    return HeldOutR(float(np.mean(rs)), influences, fit_noise, dof)


def fit_noise(held_out_r: float, trained_r: float) -> float:
    """Estimate the variance of R that comes from training, as a multiple of that from testing.

    The folds' scores are correlated, since each fold's test rows train the other folds. That up to
    doubles the variance of an overfitted map, and the map's own variance comes on top. Both are
    judged by how far R² falls from training rows to held-out ones. The two factors were fitted on
    synthetic lists; benchmarks/lmap_coverage.py checks them on real ones.
    """
    held_out, trained = max(held_out_r, 0) ** 2, trained_r**2
    fall = max(trained - held_out, 0)
    from_correlated_folds = min(1.5 * fall / max(trained, 1e-9), 1)
    from_the_map = 1.3 * fall / max(1 - held_out, 1e-9)
    return from_correlated_folds + from_the_map


def _effective_count(sizes: Ints) -> float:
    """Compute Kish's effective sample size, for names with these numbers of rows."""
    return float(sizes.sum() ** 2 / (sizes @ sizes))


def _scorable(fold_of: Ints) -> list[Ints]:
    """List the names of each fold, leaving out a fold that has fewer than two."""
    members = (np.flatnonzero(fold_of == fold) for fold in range(FOLDS))
    return [each for each in members if len(each) > 1]


def _sums(x: Floats, y: Floats, groups: NameGroups) -> Floats:
    """Sum 1, x, y, x², y² and xy within each group, as (6, groups, columns)."""
    x, y = x.astype(np.float64), y.astype(np.float64)
    factors = ((1, np.ones_like(x)), (1, x), (1, y), (x, x), (y, y), (x, y))
    return np.array([groups.sums(first * second) for first, second in factors])


def _r(sums: Floats) -> Floats:
    """Compute Pearson's R from the six sums of `_sums`. R is 0 where x or y is constant."""
    count, x, y, xx, yy, xy = sums
    x_spread, y_spread = count * xx - x * x, count * yy - y * y
    varies = (x_spread > 1e-9 * count * xx) & (y_spread > 1e-9 * count * yy)
    r: Floats = varies * (count * xy - x * y) / np.sqrt(np.where(varies, x_spread * y_spread, 1))
    return r
