"""Gold comparatives for two colours, by the matching of Loyola et al."""

import itertools
import os
import unicodedata
from pathlib import Path
from typing import NamedTuple

import numpy as np

from colortools.arrays import Floats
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
# Each key is what its comparatives say of the first colour's lightness and of its chroma: that it
# is higher (1), that it is lower (-1), or nothing (0). Words for a hue, such as "redder", say
# nothing of either.
_MEANINGS = {
    (1, 0): ("lighter", "more lightish", "milkier"),
    (-1, 0): ("darker", "more darkish", "deeper"),
    (0, 1): (
        *("hotter", "purer", "truer", "more acidic", "more electric", "more neon"),
        *("more vibrant", "more vivid", "vivider"),
    ),
    (0, -1): (
        *("dirtier", "duller", "duskier", "dustier", "flatter", "greyer", "grayer"),
        *("more grayish", "more muted", "muddier", "murkier"),
    ),
    (1, 1): ("brighter",),
    (1, -1): ("paler", "softer", "more faded", "more pastel", "more powder"),
    (-1, 1): ("richer",),
    (-1, -1): ("more burnt",),
}
# This is added to the cost of a comparative that the colours contradict, so that it goes last.
_CONTRADICTED = 1000
_PAIRS_AT_ONCE = 512


class Example(NamedTuple):
    """One sentence of a prompt, which says that `name` is `comparative` than `other`."""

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
        distinct, self._reference_of = np.unique(reference_hex, return_inverse=True)
        self._references = hex_to_lab(distinct.tolist())
        self._rows_by_meaning = {
            meaning: np.flatnonzero(np.isin(self.comparatives, words))
            for meaning, words in _MEANINGS.items()
        }

    def to_targets(self, lab: Floats) -> Floats:
        """Measure CIEDE2000 from each tuple's target to each colour, as (tuples, n)."""
        return _distances(self._targets, lab)

    def to_references(self, lab: Floats) -> Floats:
        """Measure CIEDE2000 from each tuple's reference to each colour, as (tuples, n)."""
        return _distances(self._references, lab)[self._reference_of]

    def costs(self, tuple_costs: Floats, first: Floats, second: Floats) -> Floats:
        """Give each comparative the cost of its nearest tuple: (tuples, n) to (comparatives, n).

        `first` and `second` are the pairs' colours in Lab. The nearest tuple may point the wrong
        way, so a comparative goes last where all that it says of lightness and chroma is false.
        """
        costs = np.array([tuple_costs[group].min(axis=0) for group in self._groups])
        lighter_by = first[..., 0] - second[..., 0]
        stronger_by = _chroma(first) - _chroma(second)
        for (lightness, chroma), rows in self._rows_by_meaning.items():
            is_contradicted = (lightness * lighter_by <= 0) & (chroma * stronger_by <= 0)
            costs[rows] += _CONTRADICTED * is_contradicted
        return costs

    def golds(self, colors: list[str], others: list[str], count: int = 1) -> list[list[int]]:
        """Find the indexes of the best `count` comparatives for each "colour is ... than other".

        A comparative that the colours contradict is never among them.
        """
        golds = []
        for start in range(0, len(colors), _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            first, second = hex_to_lab(colors[part]), hex_to_lab(others[part])
            tuple_costs = self.to_targets(first) + self.to_references(second)
            for costs in self.costs(tuple_costs, first, second).T:
                best = costs.argsort(kind="stable")[:count]
                golds.append(best[costs[best] < _CONTRADICTED].tolist())
        return golds


def _chroma(lab: Floats) -> Floats:
    chroma: Floats = np.hypot(lab[..., 1], lab[..., 2])
    return chroma


def _distances(fixed: Floats, lab: Floats) -> Floats:
    """Measure CIEDE2000 between all of two sets of colours, in float32 for speed."""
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
