"""The lasso from sums alone, for many targets and penalties at once."""

from dataclasses import dataclass

import numpy as np

from colortools.arrays import Floats

_RELAXATION = 1.6
_MOST_STEPS = 2000
_SMALL_BLOCK = 64


@dataclass
class Moments:
    """Over `count` rows: the sums of [X Y], and of its products with itself."""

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
        """For each column w of the weights, the sum over rows of ((row - centre) @ w)²."""
        shift = centre @ weights
        about_zero: Floats = (weights * (self.products @ weights)).sum(axis=0)
        return about_zero - 2 * shift * (self.sums @ weights) + self.count * shift**2


def lasso(gram: Floats, cross: Floats, alphas: Floats, tolerance: float) -> Floats:
    """Column j minimises w'Gw/2 - w'cross[:, j] + alphas[j] |w|₁, as scikit-learn's Lasso does.

    By ADMM: after one inversion a step for all columns is one matrix product, and it is not slowed
    by the strong correlations of a language model's dimensions. It is quickest when the penalties
    are like shares of each column's largest `cross`.
    """
    largest = np.abs(cross).max(axis=0)
    weights = np.zeros(cross.shape, np.float32)
    live = np.flatnonzero(alphas < largest * (1 - 1e-9))
    scale = np.trace(gram) / len(gram)
    if not len(live) or scale <= 0:
        return weights
    # In these units the targets are at most 1, and the mean variance is 1.
    penalties = alphas[live] / largest[live]
    step = max(8 * np.exp(np.log(penalties).mean()), 1e-3)
    try:
        factor = np.linalg.cholesky(gram / (scale * step) + np.eye(len(gram)))
    except np.linalg.LinAlgError:
        # The rows are all alike, and their covariance is only rounding.
        return weights
    root = _lower_inverse(factor).astype(np.float32)
    solver = root.T @ root
    start = solver @ (cross[:, live] / largest[live] / step).astype(np.float32)
    limits = (penalties / step).astype(np.float32)
    sparse, duals = np.zeros_like(start), np.zeros_like(start)
    for _ in range(_MOST_STEPS):
        dense = start + solver @ (sparse - duals)
        moved = _RELAXATION * dense + (1 - _RELAXATION) * sparse + duals
        duals = moved.clip(-limits, limits)
        before, sparse = sparse, moved - duals
        change = np.maximum(_squares(sparse - before), _squares(sparse - dense))
        going = change > tolerance**2 * _squares(sparse)
        if not going.all():
            weights[:, live] = sparse
            live, limits, start = live[going], limits[going], start[:, going]
            sparse, duals = sparse[:, going], duals[:, going]
        if not len(live):
            break
    weights[:, live] = sparse
    weights *= largest / scale
    return weights


def _squares(columns: Floats) -> Floats:
    squares: Floats = np.einsum("ij,ij->j", columns, columns)
    return squares


def _lower_inverse(lower: Floats) -> Floats:
    """Of a lower triangular matrix, by halves. NumPy's general inverse is much slower."""
    if len(lower) <= _SMALL_BLOCK:
        return np.linalg.inv(lower)
    half, inverse = len(lower) // 2, np.zeros_like(lower)
    inverse[:half, :half] = first = _lower_inverse(lower[:half, :half])
    inverse[half:, half:] = second = _lower_inverse(lower[half:, half:])
    inverse[half:, :half] = -second @ lower[half:, :half] @ first
    return inverse
