"""The lasso from sums of products alone, for many targets and penalties at once.

It stands in for scikit-learn's LassoCV because it is over ten times as fast (benchmarks/), and
needs no rows in memory. The tests hold it to scikit-learn's answers.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg.lapack import dtrtri

from colortools.arrays import Floats

_RELAXATION = 1.6
_MOST_STEPS = 2000


@dataclass
class Moments:
    """The sums of the columns of [X Y] over `count` rows, and the sums of their products."""

    count: int
    sums: Floats
    products: Floats

    def __add__(self, other: "Moments") -> "Moments":
        return Moments(
            self.count + other.count, self.sums + other.sums, self.products + other.products
        )

    def add(self, rows: Floats) -> None:
        self.count += len(rows)
        self.sums += rows.sum(axis=0)
        self.products += rows.T @ rows

    @property
    def mean(self) -> Floats:
        return self.sums / self.count

    def covariance(self) -> Floats:
        return self.products / self.count - np.outer(self.mean, self.mean)

    def squares(self, weights: Floats, centre: Floats) -> Floats:
        """Sum ((row - centre) @ w)² over the rows, for each column w of the weights."""
        shift = centre @ weights
        about_zero: Floats = (weights * (self.products @ weights)).sum(axis=0)
        return about_zero - 2 * shift * (self.sums @ weights) + self.count * shift**2


def lasso(gram: Floats, cross: Floats, alphas: Floats, tolerance: float) -> Floats:
    """Solve many lassos at once, as scikit-learn's Lasso would solve each.

    Column j of the result minimises w'Gw/2 - w'cross[:, j] + alphas[j] |w|₁, where G is `gram`.

    The method is ADMM. After one inversion, a step for all columns is one matrix product, and it is
    not slowed by the strong correlations of a language model's dimensions. It is quickest when each
    penalty is a similar share of its column's largest `cross`.
    """
    largest = np.abs(cross).max(axis=0)
    weights = np.zeros(cross.shape, np.float32)
    unsolved = np.flatnonzero(alphas < largest * (1 - 1e-9))
    scale = np.trace(gram) / len(gram)
    if not len(unsolved) or scale <= 0:
        return weights
    # The problem is rescaled, so that the largest `cross` of each column is 1, and so is the mean
    # variance.
    penalties = alphas[unsolved] / largest[unsolved]
    step = max(8 * np.exp(np.log(penalties).mean()), 1e-3)
    try:
        factor = np.linalg.cholesky(gram / (scale * step) + np.eye(len(gram)))
    except np.linalg.LinAlgError:
        # The rows are all alike, and their covariance is only rounding.
        return weights
    root = dtrtri(factor, lower=True)[0].astype(np.float32)
    solver = root.T @ root
    start = solver @ (cross[:, unsolved] / largest[unsolved] / step).astype(np.float32)
    limits = (penalties / step).astype(np.float32)
    sparse, duals = np.zeros_like(start), np.zeros_like(start)
    for _ in range(_MOST_STEPS):
        dense = start + solver @ (sparse - duals)
        moved = _RELAXATION * dense + (1 - _RELAXATION) * sparse + duals
        duals = moved.clip(-limits, limits)
        before, sparse = sparse, moved - duals
        change = np.maximum(_squares(sparse - before), _squares(sparse - dense))
        is_moving = change > tolerance**2 * _squares(sparse)
        if not is_moving.all():
            weights[:, unsolved] = sparse
            unsolved, limits, start = unsolved[is_moving], limits[is_moving], start[:, is_moving]
            sparse, duals = sparse[:, is_moving], duals[:, is_moving]
        if not len(unsolved):
            break
    weights[:, unsolved] = sparse
    weights *= largest / scale
    return weights


def _squares(columns: Floats) -> Floats:
    squares: Floats = np.einsum("ij,ij->j", columns, columns)
    return squares
