"""Gold comparatives for two colours, by the matching of Loyola et al."""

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
_MOST_TUPLES = 10_000
# The sign that these must give to the lightness of the first colour less that of the second.
_LIGHTNESS = {"darker": -1, "more darkish": -1, "lighter": 1, "more lightish": 1}
_CONTRADICTED = 1000


class Example(NamedTuple):
    """`name` is `comparative` than `other`."""

    name: str
    comparative: str
    other: str


class Tuples:
    """`comparatives` are the candidates, in the order of every array's last axis."""

    def __init__(self, path: str | Path | None = None) -> None:
        rows = sorted(_read(path or SHIPPED), key=lambda row: row[1])
        references, labels, targets, reference_hex, target_hex = zip(*rows, strict=True)
        self.comparatives: list[str] = sorted(set(labels))
        self.examples = list(map(Example, targets, labels, references))
        self._starts = [labels.index(comparative) for comparative in self.comparatives]
        self._references, self._targets = hex_to_lab(reference_hex), hex_to_lab(target_hex)
        self._signs = np.array([_LIGHTNESS.get(each, 0) for each in self.comparatives])

    def distances(self, lab: Floats) -> tuple[Floats, Floats]:
        """From each colour to every tuple's target, and to every tuple's reference."""
        return delta_e(lab[:, None], self._targets), delta_e(lab[:, None], self._references)

    def costs(self, tuple_costs: Floats, lighter_by: Floats) -> Floats:
        """Each comparative costs what its nearest tuple does.

        The nearest tuple of two close colours may point the wrong way, so "darker" and "lighter"
        go last where the lightness contradicts them.
        """
        wrong = (self._signs != 0) & (self._signs * lighter_by[:, None] <= 0)
        costs: Floats = (
            np.minimum.reduceat(tuple_costs, self._starts, axis=1) + wrong * _CONTRADICTED
        )
        return costs

    def rank(self, colors: list[str], others: list[str]) -> Ints:
        """For each pair, the candidates from the best for "colour is ... than other"."""
        ranks = [np.empty((0, len(self.comparatives)), np.intp)]
        for start in range(0, len(colors), 256):
            first, second = (hex_to_lab(each[start : start + 256]) for each in (colors, others))
            both = delta_e(first[:, None], self._targets) + delta_e(
                second[:, None], self._references
            )
            ranks.append(
                self.costs(both, first[:, 0] - second[:, 0]).argsort(axis=1, kind="stable")
            )
        return np.concatenate(ranks)


def _read(path: str | Path) -> list[tuple[str, ...]]:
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
    return rows
