"""The rows of a page, and what its scripts need to know about their columns."""

from collections.abc import Sequence

import numpy as np

from colortools.arrays import Floats
from colortools.color.spaces import hex_to_lab, mean_hex
from colortools.errors import ColortoolsError
from colortools.plots.fields import color_of
from colortools.records.jsontext import cell_text
from colortools.records.products import Products
from colortools.records.record import Record, as_number
from colortools.records.results import find_results

MOST_ROWS = 200_000
_SHOWN_FIRST = (
    "name", "hex", "count", "color_text", "estimate", "suggestions", "nearest", "fit", "family",
    "color_family", "confidence", "other_families", "delta_e", "cluster_label", "reason", "other",
    "other_hex", "distance", "spread", "kind",
)  # fmt: skip
_TOO_BULKY = ("embedding", "distribution", "yardsticks")
_FAMILIES = ("color_family", "family")
_MOST_GROUPS, _MOST_FAMILIES, _LONGEST_GROUP_NAME = 60, 200, 80
_MOST_DECIMALS = 4


class PageTable:
    """Holds each field as a column of text, so that ids and codes reach the download intact."""

    def __init__(self, products: Products) -> None:
        self.columns: dict[str, list[str]] = {}
        # Where each row stands on the map: its own colour, or else its estimate.
        self.colors: list[str | None] = []
        self._products = products
        self._product_titles: list[str] = []
        # For each variant, the row that describes its product.
        self._main_rows: dict[int, int] = {}
        # `products` keeps the main rows alive, so their ids are never given out again.
        self._row_by_id: dict[int, int] = {}

    def __len__(self) -> int:
        return len(self.colors)

    def add(self, record: Record) -> None:
        row = len(self.colors)
        if row == MOST_ROWS:
            raise ColortoolsError(f"over the limit of {MOST_ROWS:,} rows for a page; select some")
        for key in record:
            if key not in self.columns and not key.endswith(_TOO_BULKY):
                self.columns[key] = [""] * row
        for key, cells in self.columns.items():
            cells.append(cell_text(record.get(key)))
        self.colors.append(color_of(record.get("hex")) or color_of(record.get("estimate")))

        main = self._products.main_row(record) or record
        self._product_titles.append(self._products.own_title(main))
        self._row_by_id[id(record)] = row
        if main is not record:
            self._main_rows[row] = self._row_by_id[id(main)]

    def cells(self, key: str) -> Sequence[str]:
        return self.columns.get(key, ())

    def numbers(self, key: str) -> dict[int, float]:
        """By row, for the rows that have one."""
        numbers = enumerate(map(as_number, self.cells(key)))
        return {row: number for row, number in numbers if number is not None}

    def shown(self) -> list[str]:
        """The columns that are neither empty nor a copy of the name or the colour.

        An empty `estimate` is shown, since its cells say why there is none.
        """
        copied = [self.cells("name"), self.cells("hex")]
        keys = [
            key
            for key, cells in self.columns.items()
            if (any(cells) or key == "estimate") and (key in _SHOWN_FIRST or cells not in copied)
        ]
        return list(dict.fromkeys([*(key for key in _SHOWN_FIRST if key in keys), *keys]))

    def data(self) -> Record:
        """What rows.js reads."""
        shown = self.shown()
        numeric = [key for key in shown if self._is_numeric(key)]
        texts = [key for key in shown if key not in numeric]
        lab = np.full((len(self), 3), np.nan)
        lab[[color is not None for color in self.colors]] = hex_to_lab(filter(None, self.colors))
        return {
            "columns": list(self.columns.items()),
            "shown": shown,
            "decimals": [[key, _decimals(self.columns[key])] for key in numeric],
            "colors": self.colors,
            "lab": lab.round(2),
            "products": self._product_titles if any(self._product_titles) else None,
            "mainRows": list(self._main_rows.items()),
            "inherited": self._product_columns(texts),
            "groups": [[key, self._group_colors(key, lab)] for key in self._groupable(texts)],
        }

    def _is_numeric(self, key: str) -> bool:
        cells = set(self.columns[key]) - {""}
        return key not in ("name", "estimate") and all(
            as_number(cell) is not None for cell in cells
        )

    def _product_columns(self, keys: Sequence[str]) -> list[str]:
        """The shop's columns that no variant fills in, such as Vendor."""
        if not self._main_rows:
            return []
        headers = tuple(self.columns)
        ours = {*_SHOWN_FIRST, *(headers[place] for place in find_results(headers))}
        return [
            key
            for key in keys
            if key not in ours and not any(self.columns[key][row] for row in self._main_rows)
        ]

    def _groupable(self, texts: Sequence[str]) -> list[str]:
        """The columns with few values. First comes the family that most rows have."""
        values = {key: set(self.columns[key]) for key in texts}
        families = [key for key in _FAMILIES if 0 < len(values.get(key, ())) <= _MOST_FAMILIES]
        families.sort(key=lambda key: self.columns[key].count(""))
        clusters = [key for key in ("cluster_label", "cluster") if any(self.cells(key))]
        others = [
            key
            for key in texts
            if key not in ("name", "hex", "estimate")
            and 1 < len(values[key]) <= min(_MOST_GROUPS, len(self) // 2)
            and max(map(len, values[key])) <= _LONGEST_GROUP_NAME
        ]
        products = ["product"] if any(self._product_titles) else []
        return list(dict.fromkeys(families + clusters + products + others))

    def _group_colors(self, key: str, lab: Floats) -> list[tuple[str, str | None]]:
        """The mean colour of each family or cluster."""
        if key not in (*_FAMILIES, "cluster", "cluster_label"):
            return []
        rows: dict[str, list[int]] = {}
        for row, value in enumerate(self.columns[key]):
            if value and self.colors[row]:
                rows.setdefault(value, []).append(row)
        return [(value, mean_hex(lab[members])) for value, members in rows.items()]


def _decimals(numbers: list[str]) -> int:
    """The decimal places to show a column with, so that its points line up."""
    return min(_MOST_DECIMALS, max(len(number.partition(".")[2]) for number in set(numbers)))
