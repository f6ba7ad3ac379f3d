"""The best names for a colour."""

import itertools
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from colortools.color.spaces import even_lab, hex_to_lab
from colortools.errors import ColortoolsError
from colortools.estimation.estimator import Estimator
from colortools.lists.reader import read_records
from colortools.records.record import Record

SHIPPED = Path(__file__).parent.parent / "data" / "suggestions.csv"
MOST_CANDIDATES = 100_000
# A name loses one nat for each so many CIEDE2000 units between its own colour and the row's.
_UNITS_PER_NAT = 2.5
# A familiar name is a little better than a rare one that fits as well.
_FAMILIARITY = 0.6
# A name that is listed with this very colour goes first, however fanciful it is.
_SAME_COLOR = 1000
_CELLS_READ = 12


class Suggester:
    """A candidate is judged by its density at the colour, and by how near its own colour is:
    the one that it is listed with, or else its estimate."""

    def __init__(self, estimator: Estimator, candidates: Iterable[Record] | None = None) -> None:
        records = list(itertools.islice(candidates or read_records(SHIPPED), MOST_CANDIDATES + 1))
        if len(records) > MOST_CANDIDATES:
            raise ColortoolsError("over the limit of 100,000 candidates; give a shorter list")
        self._cells = cells = estimator.cells
        shares = estimator.cell_shares([record["name"] for record in records])
        known, listed = shares.any(axis=1), np.array([bool(r["hex"]) for r in records], bool)
        if not (known | listed).any():
            raise ColortoolsError("no candidate has a colour or a known word; give another list")
        shares[~known] = 1 / shares.shape[1]
        own = cells.best(shares)[0]
        own[listed] = hex_to_lab(record["hex"] for record in records if record["hex"])
        usable = np.flatnonzero(known | listed)
        self.unusable = len(records) - len(usable)
        self._names = [records[index]["name"] for index in usable]
        self._own = even_lab(own[usable])
        shares /= cells.volumes
        self._densities = shares.T[:, usable].copy()
        uses = [float(r["uses"]) if candidates is None else 1 for r in records]
        self._prior = _FAMILIARITY * np.log(uses)[usable]

    def suggest(self, colors: Sequence[str | None], count: int) -> list[list[str] | None]:
        return [self._best(color, count) if color else None for color in colors]

    def _best(self, color: str, count: int) -> list[str]:
        lab = hex_to_lab([color])
        membership = self._cells.membership(lab)[0]
        near = np.argpartition(-membership, _CELLS_READ)[:_CELLS_READ]
        scores = np.log(membership[near] @ self._densities[near]) + self._prior
        distances = np.linalg.norm(self._own - even_lab(lab), axis=1)
        scores -= distances / _UNITS_PER_NAT
        scores[distances < 1e-3] += _SAME_COLOR
        best: dict[str, None] = {}
        for index in np.argsort(-scores):
            best[self._names[index]] = None
            if len(best) == count:
                break
        return list(best)
