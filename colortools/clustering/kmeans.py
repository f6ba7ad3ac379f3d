"""k-means: Lloyd's algorithm from several k-means++ starts."""

import math

import numpy as np

from colortools.arrays import Floats, Ints

_STARTS, _MOST_ROUNDS = 4, 300
# A run ends when the centres move by less than this share of the points' variance.
_TOLERANCE = 1e-4
_ROWS_AT_ONCE = 4096


def fit_centres(points: Floats, k: int, seed: int) -> Floats:
    """(k, width) from points of shape (n, width), of which k or more are distinct."""
    chance = np.random.default_rng(seed)
    runs = (_settled(points, _start(points, k, chance)) for _ in range(_STARTS))
    return min(runs, key=lambda centres: np.square(nearest_centres(points, centres)[1]).sum())


def nearest_centres(points: Floats, centres: Floats) -> tuple[Ints, Floats]:
    """For each point, the number of its centre and the distance to it."""
    labels = _labels(points, centres)
    return labels, np.linalg.norm(points - centres[labels], axis=1)


def _labels(points: Floats, centres: Floats) -> Ints:
    halves = np.square(centres).sum(axis=1) / 2
    parts = np.split(points, range(_ROWS_AT_ONCE, len(points), _ROWS_AT_ONCE))
    return np.concatenate([(part @ centres.T - halves).argmax(axis=1) for part in parts])


def _start(points: Floats, k: int, chance: np.random.Generator) -> Floats:
    """Each centre is the best of a few points, drawn by their squared distance from the others."""
    squares = np.square(points).sum(axis=1, dtype=np.float64)

    def squared_distances(rows: Ints) -> Floats:
        squared: Floats = squares[rows, None] - 2 * points[rows] @ points.T + squares
        return squared.clip(1e-12)

    chosen = [chance.integers(len(points))]
    least = squared_distances(np.array(chosen))[0]
    while len(chosen) < k:
        tried = chance.choice(len(points), 2 + int(math.log(k)), p=least / least.sum())
        outcomes = np.minimum(least, squared_distances(tried))
        best = outcomes.sum(axis=1).argmin()
        chosen.append(tried[best])
        least = outcomes[best]
    return points[chosen]


def _settled(points: Floats, centres: Floats) -> Floats:
    tolerance = _TOLERANCE * points.var(axis=0).mean()
    labels = _labels(points, centres)
    sums = np.zeros(centres.shape)
    np.add.at(sums, labels, points)
    for _ in range(_MOST_ROUNDS):
        sizes = np.bincount(labels, minlength=len(centres))[:, None]
        means = np.where(sizes, sums / np.maximum(sizes, 1), centres).astype(points.dtype)
        shift, centres = np.square(means - centres).sum(), means
        if shift <= tolerance:
            break
        # Few points change cluster in a round, so the sums are mended and not made anew.
        before, labels = labels, _labels(points, centres)
        moved = np.flatnonzero(before != labels)
        np.subtract.at(sums, before[moved], points[moved])
        np.add.at(sums, labels[moved], points[moved])
    return centres
