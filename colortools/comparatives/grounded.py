"""The ranker that needs no language model: it estimates the two colours from the names."""

from collections.abc import Sequence

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.color.difference import delta_e
from colortools.color.parse import CANONICAL
from colortools.color.spaces import hex_to_lab
from colortools.comparatives.gold import Tuples
from colortools.comparatives.rankers import Answer, Query
from colortools.estimation.estimator import Estimator

_DRAWS = 256
# A draw's vote is shared among comparatives within about this many CIEDE2000 units of its best.
_SOFTNESS = 1.0
# exp of less than this is a subnormal float32, which is a hundred times slower to work with.
_LEAST_EXPONENT = -40
# Estimates closer than this in CIEDE2000 look the same.
_JUST_NOTICEABLE = 1.0
# Names whose mean colours are farther apart than this in Lab need no estimate to tell them apart.
_PLAINLY_APART = 20.0


class Grounded:
    """The chance that each comparative is the gold one, for colours drawn from the two names.

    A name of the form #rrggbb stands for that colour.
    """

    label = "grounded"
    commit: str | None = None
    is_prompted = False

    def __init__(self, tuples: Tuples, seed: int = 0) -> None:
        self._estimator = Estimator()
        self._centres = self._estimator.cells.centres
        self._votes = _Votes(tuples, self._centres)
        # Even steps through each distribution, paired at random, and the same for every query.
        steps = ((np.arange(_DRAWS) + 0.5) / _DRAWS).astype(np.float32)
        self._quantiles = steps, np.random.default_rng(seed).permutation(steps)

    def answer(self, queries: Sequence[Query]) -> list[Answer]:
        firsts = self._shares([query.name for query in queries])
        seconds = self._shares([query.other for query in queries])
        is_known = (firsts.sum(axis=1) > 0) & (seconds.sum(axis=1) > 0)
        apart = np.linalg.norm((firsts - seconds) @ self._centres, axis=1)
        close = np.flatnonzero(is_known & (apart < _PLAINLY_APART)).tolist()
        is_alike = np.zeros(len(queries), bool)
        is_alike[close] = self._look_the_same([queries[place] for place in close])
        votes = self._votes.means(*map(_draw, (firsts, seconds), self._quantiles))
        return [
            Answer(scores) if known and not alike else Answer(None, is_alike=alike)
            for scores, known, alike in zip(
                votes, is_known.tolist(), is_alike.tolist(), strict=True
            )
        ]

    def seen(self, names: Sequence[str]) -> list[bool]:
        return self._estimator.has_seen(names)

    def _shares(self, names: list[str]) -> Floats:
        shares = self._estimator.cell_shares(names)
        if codes := [place for place, name in enumerate(names) if CANONICAL.fullmatch(name)]:
            shares[codes] = self._estimator.cells.membership(hex_to_lab(names[i] for i in codes))
        return shares

    def _look_the_same(self, queries: list[Query]) -> list[bool]:
        names = [name for query in queries for name in (query.name, query.other)]
        if not names:
            return []
        lab = hex_to_lab(
            name if CANONICAL.fullmatch(name) else fields["estimate"]
            for name, fields in zip(names, self._estimator.estimate(names), strict=True)
        )
        same: list[bool] = (delta_e(lab[::2], lab[1::2]) < _JUST_NOTICEABLE).tolist()
        return same


class _Votes:
    """How a draw from any two cells shares its vote among the comparatives. Worked out on use."""

    def __init__(self, tuples: Tuples, centres: Floats) -> None:
        self._tuples, self._centres = tuples, centres
        self._to_references = tuples.to_references(centres)
        self._table = np.empty((len(centres) ** 2, len(tuples.comparatives)), np.float32)
        self._is_filled = np.zeros(len(centres), bool)

    def means(self, firsts: Ints, seconds: Ints) -> Floats:
        """The cells of the draws, (n, draws) each, to the mean votes, (n, comparatives)."""
        self._fill(np.unique(firsts[~self._is_filled[firsts]]))
        weights = np.full(firsts.shape[1], 1 / firsts.shape[1], np.float32)
        rows = firsts * len(self._centres) + seconds
        return np.array([weights @ self._table.take(draws, axis=0) for draws in rows])

    def _fill(self, cells: Ints) -> None:
        if not len(cells):
            return
        count, lightness = len(self._centres), self._centres[:, 0]
        to_targets = self._tuples.to_targets(self._centres[cells]).T
        for cell, distances in zip(cells.tolist(), to_targets, strict=True):
            both = distances[:, None] + self._to_references
            costs = self._tuples.costs(both, lightness[cell] - lightness)
            shares = np.exp(np.maximum((costs.min(axis=0) - costs) / _SOFTNESS, _LEAST_EXPONENT))
            self._table[cell * count : (cell + 1) * count] = (shares / shares.sum(axis=0)).T
        self._is_filled[cells] = True


def _draw(shares: Floats, quantiles: Floats) -> Ints:
    """(n, draws): the cell at each quantile of each row's distribution."""
    cells = [row.searchsorted(quantiles) for row in shares.cumsum(axis=1)[:, :-1]]
    return np.array(cells, np.intp).reshape(len(shares), len(quantiles))
