"""The lasso from sums alone, for many targets and penalties at once."""

from dataclasses import dataclass

import numpy as np

from colortools.arrays import Floats

_RELAXATION = 1.6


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

    @property
    def mean(self) -> Floats:
        return self.sums / self.count

    def covariance(self, centre: Floats | None = None) -> Floats:
        """About the mean, or about another centre."""
        covariance = self.products / self.count - np.outer(self.mean, self.mean)
        return covariance if centre is None else covariance + np.outer(*[self.mean - centre] * 2)


def lasso(gram: Floats, cross: Floats, alphas: Floats, tolerance: float) -> Floats:
    """Column j minimises w'Gw/2 - w'cross[:, j] + alphas[j] |w|₁, as scikit-learn's Lasso does.

    By ADMM: after one eigendecomposition a step for all columns is two matrix products, and it is
    not slowed by the strong correlations of a language model's dimensions.
    """
    largest = np.abs(cross).max(axis=0)
    weights = np.zeros(cross.shape, np.float32)
    live = np.flatnonzero(alphas < largest * (1 - 1e-9))
    scale = np.trace(gram) / len(gram)
    if not len(live) or scale <= 0:
        return weights
    variances, axes = _spectrum(gram / scale)
    # In these units the targets are at most 1, and the mean variance is 1.
    targets = (cross[:, live] / largest[live]).astype(np.float32)
    penalties = (alphas[live] / largest[live]).astype(np.float32)
    steps = np.maximum(3 * penalties, 1e-3)
    inverses = 1 / (variances[:, None] + steps) - 1 / steps
    sparse, duals = np.zeros_like(targets), np.zeros_like(targets)
    for _ in range(2000):
        pull = targets + steps * (sparse - duals)
        dense = pull / steps + axes @ (inverses * (axes.T @ pull))
        moved = _RELAXATION * dense + (1 - _RELAXATION) * sparse + duals
        duals = moved.clip(-penalties / steps, penalties / steps)
        before, sparse = sparse, moved - duals
        change = np.maximum(*(np.linalg.norm(sparse - other, axis=0) for other in (before, dense)))
        weights[:, live] = sparse * (largest[live] / scale)
        going = change > tolerance * np.linalg.norm(sparse, axis=0)
        if not going.all():
            live, penalties, steps = live[going], penalties[going], steps[going]
            targets, inverses = targets[:, going], inverses[:, going]
            sparse, duals = sparse[:, going], duals[:, going]
        if not len(live):
            break
    return weights


def _spectrum(gram: Floats) -> tuple[Floats, Floats]:
    """The eigenvalues above zero and their vectors. With fewer rows than columns, they are few."""
    from scipy import linalg

    gram = gram.astype(np.float32)
    upper, pivots, rank, _ = linalg.lapack.spstrf(gram, tol=1e-4)
    if rank > len(gram) // 2:
        variances, axes = linalg.eigh(gram, driver="evd")
        return np.maximum(variances, 0), axes
    axes, roots, _ = linalg.svd(np.triu(upper[:rank]).T[np.argsort(pivots)], full_matrices=False)
    return roots**2, axes
