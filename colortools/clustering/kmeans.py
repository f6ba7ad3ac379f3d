"""k-means by SciPy, from several greedy k-means++ starts."""

import math

import numpy as np

from colortools.arrays import Floats, Ints

_STARTS = 4
# A run ends when its mean distance falls by less than this share of the points' spread.
_TOLERANCE = 1e-5


def fit_centres(points: Floats, k: int, seed: int) -> Floats:
    """Fit centres of shape (k, width) to points of shape (n, width).

    At least k of the points must be distinct.
    """
    from scipy.cluster.vq import kmeans

    random = np.random.default_rng(seed)
    least_fall = _TOLERANCE * math.sqrt(points.var(axis=0).sum())
    runs = (kmeans(points, _start(points, k, random), thresh=least_fall) for _ in range(_STARTS))
    # SciPy drops a cluster that empties, so a run that kept all k comes first.
    centres: Floats = min(runs, key=lambda run: (-len(run[0]), run[1]))[0]
    return centres


def nearest_centres(points: Floats, centres: Floats) -> tuple[Ints, Floats]:
    """Find the number of each point's nearest centre, and the distance to it."""
    from scipy.cluster.vq import vq

    labels = vq(points, centres)[0]
    # SciPy's own distances lose their digits near a centre.
    return labels, np.linalg.norm(points - centres[labels], axis=1)


def _start(points: Floats, k: int, random: np.random.Generator) -> Floats:
    """Choose the starting centres, each the best of a few points drawn by k-means++.

    SciPy's own k-means++ takes time in the square of k: minutes for 1,000 clusters of embeddings.
    """
    squares = np.square(points).sum(axis=1, dtype=np.float64)

    def squared_distances(rows: Ints) -> Floats:
        squared: Floats = squares[rows, None] - 2 * points[rows] @ points.T + squares
        return squared.clip(1e-12)

    chosen = [random.integers(len(points))]
    least = squared_distances(np.array(chosen))[0]
    while len(chosen) < k:
        tried = random.choice(len(points), 2 + int(math.log(k)), p=least / least.sum())
        outcomes = np.minimum(least, squared_distances(tried))
        best = outcomes.sum(axis=1).argmin()
        chosen.append(tried[best])
        least = outcomes[best]
    return points[chosen]
