"""Distances between names and between colours, as square float32 matrices.

They are computed in float64, so that distances which differ only by rounding come out as ties.
"""

from collections.abc import Callable

import numpy as np

from colortools.arrays import Floats
from colortools.records.embeddings import unit_rows

# From points (n, c) to thin matrices A and B, of which A @ B.T is the distances.
Metric = Callable[[Floats], tuple[Floats, Floats]]


def squared(points: Floats) -> tuple[Floats, Floats]:
    """Squared Euclidean distance."""
    centred = points - points.mean(axis=0, dtype=np.float64)
    squares, ones = (centred**2).sum(axis=1, keepdims=True), np.ones((len(points), 1))
    return np.hstack([squares, ones, centred]), np.hstack([ones, squares, -2 * centred])


def cosine(points: Floats) -> tuple[Floats, Floats]:
    """One minus the cosine."""
    unit, ones = unit_rows(points), np.ones((len(points), 1))
    return np.hstack([ones, unit]), np.hstack([ones, -unit])


COLOR_METRICS: dict[str, Metric] = {"distance": squared, "cosine": cosine}


def distances(points: Floats, metric: Metric) -> Floats:
    left, right = metric(points)
    matrix: Floats = (left @ right.T).astype(np.float32)
    matrix[matrix < 1e-10 * matrix.max()] = 0
    np.fill_diagonal(matrix, 0)
    return matrix


def mean(matrix: Floats) -> float:
    return float(matrix.mean(dtype=np.float64))
