"""Representational similarity: do near names have near colours?"""

import numpy as np

from colortools.alignment.kendall import kendall_rows
from colortools.alignment.score import Score, color_factors, margin
from colortools.arrays import Floats
from colortools.records.embeddings import unit_rows

_VALUES_AT_ONCE = 1 << 17
_CONTROL_SHUFFLES, _CONTROL_ROWS = 10, 40


def rsa(embeddings: Floats, colors: Floats, metric: str = "distance", seed: int = 0) -> Score:
    """The mean over rows of Kendall's tau-b between the two distances, without the diagonal."""
    random, unit, count = np.random.default_rng(seed), unit_rows(embeddings), len(colors)
    score = _mean_tau(unit, colors, metric, count)
    half = margin(
        lambda rows: _mean_tau(unit[rows], colors[rows], metric, len(rows)), count, random
    )
    # Whole items are shuffled, so each space keeps its own structure.
    controls = [
        _mean_tau(random.permutation(unit), random.permutation(colors), metric, _CONTROL_ROWS)
        for _ in range(_CONTROL_SHUFFLES)
    ]
    return Score(score, max(score - half, -1), min(score + half, 1), float(np.mean(controls)))


def _mean_tau(unit: Floats, colors: Floats, metric: str, first_rows: int) -> float:
    left, right = color_factors(colors, metric)
    first_rows, taus = min(first_rows, len(unit)), []
    for start in range(0, first_rows, 512):
        rows = slice(start, min(start + 512, first_rows))
        text = _off_diagonal(1 - unit[rows] @ unit.T, start)
        color = _off_diagonal(left[rows] @ right.T, start)
        step = max(1, _VALUES_AT_ONCE // len(unit))
        taus += [
            kendall_rows(text[i : i + step], color[i : i + step]) for i in range(0, len(text), step)
        ]
    return float(np.concatenate(taus).mean())


def _off_diagonal(distances: Floats, first_row: int) -> Floats:
    """As float32, in which distances that differ only by rounding are ties."""
    rounded = distances.astype(np.float32)
    rounded[rounded < 1e-9] = 0
    rows = np.arange(len(rounded))
    # The order of the columns does not matter, so the last takes the diagonal's place.
    rounded[rows, first_row + rows] = rounded[:, -1]
    return rounded[:, :-1]
