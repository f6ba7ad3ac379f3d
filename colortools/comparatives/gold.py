"""Gold comparatives for two colours, by the matching of Loyola et al."""

import itertools
import os
import unicodedata
from pathlib import Path
from typing import NamedTuple

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.color.difference import delta_e
from colortools.color.parse import parse_color
from colortools.color.spaces import hex_to_lab
from colortools.errors import ColortoolsError
from colortools.lists.headers import header_key
from colortools.lists.options import ReadOptions
from colortools.lists.reader import Reader

SHIPPED = Path(__file__).parent.parent / "data" / "comparatives.csv"
_COLUMNS = ("reference", "comparative", "target", "reference_hex", "target_hex")
_MOST_TUPLES, _MOST_COMPARATIVES = 10_000, 500
# Whether each says that the first colour is the lighter (1) or the darker (-1).
_LIGHTNESS = {"darker": -1, "more darkish": -1, "lighter": 1, "more lightish": 1}
# Added to a cost, so that its comparative goes last.
_CONTRADICTED = 1000
_PAIRS_AT_ONCE = 512


class Example(NamedTuple):
    """`name` is `comparative` than `other`."""

    name: str
    comparative: str
    other: str


class Tuples:
    """The table that gold labels are matched in. `comparatives` are the candidates, in order."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        rows = sorted(_read(os.fspath(path or SHIPPED)), key=lambda row: row[1])
        references, labels, targets, reference_hex, target_hex = zip(*rows, strict=True)
        self.comparatives: list[str] = sorted(set(labels))
        self.examples = list(map(Example, targets, labels, references))
        starts = [labels.index(comparative) for comparative in self.comparatives]
        self._groups = [slice(*ends) for ends in itertools.pairwise([*starts, len(rows)])]
        self._targets = hex_to_lab(target_hex)
        # Few colours serve as references, so each is measured once.
        self._references, self._reference_of = np.unique(
            hex_to_lab(reference_hex), axis=0, return_inverse=True
        )
        self._signs = np.array([_LIGHTNESS.get(each, 0) for each in self.comparatives])

    def to_targets(self, lab: Floats) -> Floats:
        """(tuples, n): CIEDE2000 from each tuple's target to each colour."""
        return _distances(self._targets, lab)

    def to_references(self, lab: Floats) -> Floats:
        """(tuples, n): the same from each tuple's reference."""
        return _distances(self._references, lab)[self._reference_of]

    def costs(self, tuple_costs: Floats, lighter_by: Floats) -> Floats:
        """(tuples, n) to (comparatives, n): each costs what its nearest tuple does.

        The nearest tuple of two close colours may point the wrong way, so "darker" and "lighter"
        go last where the lightness contradicts them.
        """
        costs = np.array([tuple_costs[group].min(axis=0) for group in self._groups])
        for row in np.flatnonzero(self._signs):
            costs[row, self._signs[row] * lighter_by <= 0] += _CONTRADICTED
        return costs

    def rank(self, colors: list[str], others: list[str]) -> Ints:
        """(n, comparatives): the candidates from the best for "colour is ... than other"."""
        ranks = [np.empty((0, len(self.comparatives)), np.intp)]
        for start in range(0, len(colors), _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            first, second = hex_to_lab(colors[part]), hex_to_lab(others[part])
            both = self.to_targets(first) + self.to_references(second)
            costs = self.costs(both, first[:, 0] - second[:, 0])
            ranks.append(costs.T.argsort(axis=1, kind="stable"))
        return np.concatenate(ranks)


def _distances(fixed: Floats, lab: Floats) -> Floats:
    """(fixed, n), in float32 for speed."""
    return delta_e(lab.astype(np.float32), fixed.astype(np.float32)[:, None])


def _read(path: str) -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = []
    for batch in Reader(ReadOptions(name_field="target", color_field="target_hex")).read_file(path):
        for line, record in batch:
            cells = {header_key(key): str(value or "").strip() for key, value in record.items()}
            row = [cells.get(header_key(column), "") for column in _COLUMNS]
            try:
                if not all(row):
                    raise ValueError(f"a tuple needs {', '.join(_COLUMNS)}")
                label = " ".join(unicodedata.normalize("NFKC", row[1]).lower().split())
                rows.append((row[0], label, row[2], parse_color(row[3]), record["hex"]))
            except ValueError as error:
                raise ColortoolsError(f"{batch.place(line)}: {error}") from None
        if len(rows) > _MOST_TUPLES:
            raise ColortoolsError(f"{path}: over the limit of {_MOST_TUPLES:,} tuples")
    if not rows or not all(row[4] for row in rows):
        raise ColortoolsError(f"{path}: too few rows; give tuples with {', '.join(_COLUMNS)}")
    if len({row[1] for row in rows}) > _MOST_COMPARATIVES:
        raise ColortoolsError(f"{path}: over the limit of {_MOST_COMPARATIVES} comparatives")
    return rows
