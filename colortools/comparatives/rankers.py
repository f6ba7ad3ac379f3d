"""What ranks comparatives from two names, and the ranker that needs no language model."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from colortools.arrays import Floats
from colortools.comparatives.gold import Example, Tuples
from colortools.estimation.cells import softmax
from colortools.estimation.estimator import Estimator

_DRAWS = 256
# A draw's vote is shared among comparatives within about this many CIEDE2000 units of its best.
_SOFTNESS = 1.0


class Query(NamedTuple):
    name: str
    other: str
    examples: Sequence[Example] = ()


class Answer(NamedTuple):
    """A score for each candidate, higher is better, or None; and the examples that were shown."""

    scores: Floats | None
    examples: Sequence[Example] = ()


class Ranker(Protocol):
    label: str
    is_prompted: bool

    def answer(self, queries: Sequence[Query]) -> list[Answer]: ...


class Grounded:
    """The chance that each comparative is the gold one, for colours drawn from the two names."""

    label = "grounded"
    is_prompted = False

    def __init__(self, tuples: Tuples, seed: int = 0) -> None:
        self._tuples, self._estimator = tuples, Estimator()
        self._centres = self._estimator.cells.centres
        self._to_targets, self._to_references = tuples.distances(self._centres)
        # Even steps through each distribution, paired at random, and the same for every query.
        steps = (np.arange(_DRAWS) + 0.5) / _DRAWS
        self._quantiles = steps, np.random.default_rng(seed).permutation(steps)

    def answer(self, queries: Sequence[Query]) -> list[Answer]:
        firsts = self._estimator.cell_shares([query.name for query in queries])
        seconds = self._estimator.cell_shares([query.other for query in queries])
        return [
            Answer(self._chances(first, second) if first.any() and second.any() else None)
            for first, second in zip(firsts, seconds, strict=True)
        ]

    def _chances(self, *shares: Floats) -> Floats:
        first, second = (
            np.searchsorted(each.cumsum()[:-1], quantiles)
            for each, quantiles in zip(shares, self._quantiles, strict=True)
        )
        costs = self._tuples.costs(
            self._to_targets[first] + self._to_references[second],
            self._centres[first, 0] - self._centres[second, 0],
        )
        chances: Floats = softmax(-costs / _SOFTNESS).mean(axis=0)
        return chances
