"""A score with its interval and control, and the colour distances behind RSA and transport."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.errors import ColortoolsError
from colortools.records.embeddings import unit_rows

# Student's t at 97.5%, by degrees of freedom.
_T = {3: 3.182, 4: 2.776, 5: 2.571, 6: 2.447, 7: 2.365, 8: 2.306, 9: 2.262}


@dataclass
class Score:
    """`low` and `high` bound a 95% interval. `control` is the score with colours shuffled."""

    score: float
    low: float
    high: float
    control: float
    optimum: float | None = None


def color_factors(colors: Floats, metric: str) -> tuple[Floats, Floats]:
    """A and B of at most five columns, where A @ B.T is the squared or the cosine distance."""
    ones = np.ones((len(colors), 1))
    if metric == "cosine":
        unit = unit_rows(colors)
        return np.hstack([ones, unit]), np.hstack([ones, -unit])
    centred = colors - colors.mean(axis=0)
    squares = (centred**2).sum(axis=1, keepdims=True)
    return np.hstack([squares, ones, centred]), np.hstack([ones, squares, -2 * centred])


def margin(statistic: Callable[[Ints], float], count: int, random: np.random.Generator) -> float:
    """Half a 95% interval, from the statistic on up to ten disjoint parts of the rows.

    A bootstrap would pair rows with their own copies, at distance zero in both spaces.
    """
    if count < 20:
        raise ColortoolsError(f"too few rows: {count}, and an interval needs 20")
    parts = np.array_split(random.permutation(count), min(10, count // 5))
    values = [statistic(part) for part in parts]
    return float(_T[len(parts) - 1] * np.std(values, ddof=1) / np.sqrt(len(parts)))
