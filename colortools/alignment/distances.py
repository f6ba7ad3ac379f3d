"""Distances between names and between colours, as square float32 matrices.

They are computed in float64, so that distances which differ only by rounding come out as ties.
"""

from collections.abc import Callable

import numpy as np

from colortools.arrays import Floats
from colortools.records.embeddings import unit_rows

# A metric turns points (n, c) into two thin matrices A and B, such that A @ B.T holds the distances
# between the points.
Metric = Callable[[Floats], tuple[Floats, Floats]]

_ROWS_AT_ONCE = 256


def squared(points: Floats) -> tuple[Floats, Floats]:
    """Factor the squared Euclidean distances, after scaling the points to fit in float32."""
    centred = points - points.mean(axis=0, dtype=np.float64)
    centred /= np.abs(centred).max() or 1
    squares, ones = (centred**2).sum(axis=1, keepdims=True), np.ones((len(points), 1))
    return np.hstack([squares, ones, centred]), np.hstack([ones, squares, -2 * centred])


def cosine(points: Floats) -> tuple[Floats, Floats]:
    """Factor the cosine distances, which are one minus the cosine."""
    unit, ones = unit_rows(points), np.ones((len(points), 1))
    return np.hstack([ones, unit]), np.hstack([ones, -unit])


COLOR_METRICS: dict[str, Metric] = {"distance": squared, "cosine": cosine}


def distances(points: Floats, metric: Metric) -> Floats:
    left, right = metric(points)
    matrix = np.empty((len(points), len(points)), np.float32)
    for start in range(0, len(points), _ROWS_AT_ONCE):
        rows, later = slice(start, start + _ROWS_AT_ONCE), slice(start, None)
        block = (left[rows] @ right[later].T).astype(np.float32)
        matrix[rows, later], matrix[later, rows] = block, block.T
    matrix[matrix < 1e-10 * matrix.max()] = 0
    np.fill_diagonal(matrix, 0)
    return matrix


def mean(matrix: Floats) -> float:
    return float(matrix.mean(dtype=np.float64))
