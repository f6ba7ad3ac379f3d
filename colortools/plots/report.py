"""One self-contained HTML page for a list: totals, a map, groups, a search and a download."""

import base64
import statistics
from collections import Counter

import jinja2
import numpy as np

from colortools.arrays import Floats
from colortools.color.spaces import even_lab, hex_to_lab, mean_hex
from colortools.errors import ColortoolsError
from colortools.lists.formulas import escape
from colortools.plots.fields import color_of, estimates_of, kind_of
from colortools.records.jsontext import cell_text, dump
from colortools.records.record import Record, as_number

MOST_ROWS = 200_000
_FIRST = (
    "name", "hex", "count", "estimate", "suggestions", "nearest", "fit", "delta_e", "family",
    "color_family", "cluster_label", "reason", "other", "other_hex", "distance", "spread", "kind",
)  # fmt: skip
_BULKY = ("embedding", "distribution")
_FAMILIES = ("color_family", "family")
_MOST_GROUPS, _MOST_FAMILIES = 60, 200
_MOST_PLACES = 4
_WORST, _POOR_FIT = 12, 0.05
_MEANS = {
    "delta_e": "mean CIEDE2000 from the estimate",
    "concreteness": "mean concreteness, 1 to 5",
    "subjectivity": "mean subjectivity, 0 to 1",
}


class Report:
    """Holds each field as a column of text, so that ids and codes reach the download intact."""

    def __init__(self) -> None:
        self._columns: dict[str, list[str]] = {}
        # Where each row stands on the map: its own colour, or else its estimate.
        self._colors: list[str | None] = []
        # By row, the estimates that are more or less than one colour.
        self._special: dict[str, Record] = {}

    def add(self, record: Record) -> None:
        row = len(self._colors)
        if row == MOST_ROWS:
            raise ColortoolsError(f"over the limit of {MOST_ROWS:,} rows for a page; select some")
        for key in record:
            if key not in self._columns and not key.endswith(_BULKY):
                self._columns[key] = [""] * row
        for key, cells in self._columns.items():
            cells.append(cell_text(record.get(key)))
        kind = kind_of(record)
        estimates = () if kind == "none" else estimates_of(record)
        if kind or len(estimates) > 1:
            self._special[str(row)] = {"kind": kind, "colors": estimates}
        self._colors.append(color_of(record.get("hex")) or next(iter(estimates), None))

    def render(self, title: str, png: bytes = b"") -> str:
        if not self._colors:
            raise ColortoolsError("too few rows: a page needs one or more")
        environment = jinja2.Environment(
            loader=jinja2.PackageLoader("colortools.plots", "page"),
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        return environment.get_template("page.html").render(
            title=title,
            totals=self._totals(),
            picture=base64.b64encode(png).decode(),
            # With no < in it, no name can end the script element.
            data=dump(self._data()).decode().replace("<", "\\u003c"),
        )

    def _data(self) -> Record:
        """What the scripts in page/ work from."""
        filled = [key for key, cells in self._columns.items() if any(cells)]
        texts = {*self._columns, *(cell for cells in self._columns.values() for cell in cells)}
        lab = np.full((len(self._colors), 3), np.nan)
        lab[[color is not None for color in self._colors]] = hex_to_lab(filter(None, self._colors))
        return {
            "columns": list(self._columns.items()),
            "shown": list(dict.fromkeys([*(key for key in _FIRST if key in filled), *filled])),
            "numeric": [
                [key, _places(self._columns[key])] for key in filled if self._is_numeric(key)
            ],
            "formulas": sorted(text for text in texts if escape(text) != text),
            "colors": self._colors,
            "points": np.ascontiguousarray(even_lab(lab).round(1)),
            "special": self._special,
            "groups": [[key, self._groups(key, lab)] for key in self._groupable()],
            "worst": self._worst(),
        }

    def _is_numeric(self, key: str) -> bool:
        cells = set(self._columns[key]) - {""}
        return key != "name" and all(as_number(cell) is not None for cell in cells)

    def _is_family(self, key: str) -> bool:
        return 0 < len(set(self._columns.get(key, ())) - {""}) <= _MOST_FAMILIES

    def _groupable(self) -> list[str]:
        """The fields with few values. First comes the family that most rows have."""
        families = sorted(
            (key for key in _FAMILIES if self._is_family(key)),
            key=lambda key: self._columns[key].count(""),
        )
        most = min(_MOST_GROUPS, len(self._colors) // 2)
        others = [
            key
            for key, cells in self._columns.items()
            if key not in (*families, "name", "hex", "estimate")
            and 1 < len(set(cells)) <= most
            and max(map(len, cells)) <= 80
            and (key == "cluster" or not self._is_numeric(key))
        ]
        return families + sorted(others, key=lambda key: key != "cluster_label")

    def _groups(self, key: str, lab: Floats) -> list[tuple[str, str | None]]:
        """Each value, commonest first and the empty one last. A family or a cluster comes with
        the mean colour of its rows."""
        cells = self._columns[key]
        values = sorted(Counter(cells).most_common(), key=lambda pair: not pair[0])
        if key not in (*_FAMILIES, "cluster", "cluster_label"):
            return [(value, None) for value, _ in values]
        texts, has_color = np.array(cells, object), ~np.isnan(lab[:, 0])
        return [(value, mean_hex(lab[has_color & (texts == value)])) for value, _ in values]

    def _numbers(self, key: str) -> list[float]:
        numbers = map(as_number, self._columns.get(key, ()))
        return [number for number in numbers if number is not None]

    def _totals(self) -> list[tuple[str, str]]:
        totals = [(f"{len(self._colors):,}", "rows" if len(self._colors) > 1 else "row")]
        for key, meaning in (("hex", "with a colour"), ("estimate", "with an estimate")):
            if count := sum(map(bool, self._columns.get(key, ()))):
                totals.append((f"{count:,}", meaning))
        if "estimate" in self._columns and (fits := self._numbers("fit")):
            poor = sum(fit < _POOR_FIT for fit in fits) / len(fits)
            totals.append((f"{poor:.1%}", f"fit under {_POOR_FIT}; about {_POOR_FIT:.0%} is usual"))
        for key, meaning in _MEANS.items():
            if numbers := self._numbers(key):
                totals.append((f"{statistics.fmean(numbers):.3g}", meaning))
        return totals

    def _worst(self) -> list[int]:
        """The rows that fit least, of those that fit poorly."""
        fits = map(as_number, self._columns.get("fit", ()) if "estimate" in self._columns else ())
        poor = [(fit, row) for row, fit in enumerate(fits) if fit is not None and fit < _POOR_FIT]
        return [row for _, row in sorted(poor)[:_WORST]]


def _places(numbers: list[str]) -> int:
    """The decimal places to show a column with, so that its points line up."""
    return min(_MOST_PLACES, max(len(number.partition(".")[2]) for number in set(numbers)))
