"""The rows of a page, and what its scripts need to know about their columns."""

from collections.abc import Sequence

from colortools.color.spaces import hex_to_lab, mean_hex
from colortools.plots.fields import color_of
from colortools.plots.page.products import product_rows
from colortools.records.jsontext import cell_text
from colortools.records.old_results import find_results
from colortools.records.record import Record, as_number

# These columns come first. A variant's options and SKU follow them, and then _SHOWN_NEXT.
_SHOWN_FIRST = (
    "name", "hex", "count", "color_text", "estimate", "family", "list", "problem", "cure",
    "suggestions", "nearest", "fit",
)  # fmt: skip
_SHOWN_NEXT = (
    "color_family", "confidence", "other_families", "delta_e", "cluster_label", "reason", "other",
    "other_hex", "distance", "spread", "kind",
)  # fmt: skip
_FAMILIES = ("color_family", "family")
_MOST_GROUPS, _MOST_FAMILIES, _LONGEST_GROUP_NAME = 60, 200, 80
_MOST_DECIMALS = 4


class PageTable:
    """Holds each field as a column of text, so that ids and codes reach the download intact."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.products = product_rows(records)
        self.records = self.products.records
        keys = dict.fromkeys(key for record in self.records for key in record)
        self.columns = {key: [cell_text(each.get(key)) for each in self.records] for key in keys}
        # Each row stands on the map at its own colour, or else at its estimate.
        self.colors = [
            color_of(record.get("hex")) or color_of(record.get("estimate"))
            for record in self.records
        ]
        # The page makes this column, and the download leaves it out.
        self._options_key = self._free_key("options") if any(self.products.options) else ""
        # These are the keys of the columns that hold a row's reasons to be mended and its problem.
        # A list may have a `reason` of its own, but ct-filter and ct-score write `line` beside it.
        self.reason_key = "reason" if {"reason", "line"} <= keys.keys() else ""
        self.problem_key = "problem" if self.reason_key and "problem" in keys else self.reason_key

    def __len__(self) -> int:
        return len(self.records)

    def add_findings(self, rows: Sequence[int], findings: Sequence[Record]) -> None:
        """Add the columns reason, problem and cure, from records of ct-score --findings."""
        keys = {field: self._free_key(field) for field in ("reason", "problem", "cure")}
        for field, key in keys.items():
            self.columns[key] = [""] * len(self)
            for row, finding in zip(rows, findings, strict=True):
                self.columns[key][row] = finding[field]
        self.reason_key, self.problem_key = keys["reason"], keys["problem"]

    def cells(self, key: str) -> Sequence[str]:
        return self.columns.get(key, ())

    def numbers(self, key: str) -> dict[int, float]:
        """Return the number in each row that has one."""
        numbers = enumerate(map(as_number, self.cells(key)))
        return {row: number for row, number in numbers if number is not None}

    def shown(self) -> list[str]:
        """List the columns that are neither empty nor a copy of the name or the colour.

        An empty `estimate` is shown, since its cells say why there is none.
        """
        copied = [self.cells("name"), self.cells("hex")]
        first = [*_SHOWN_FIRST, self._options_key, self.products.sku_key, *_SHOWN_NEXT]
        keys = [
            key
            for key, cells in self.columns.items()
            if (any(cells) or key == "estimate") and (key in first or cells not in copied)
        ]
        keys += filter(None, [self._options_key])
        return list(dict.fromkeys([*(key for key in first if key in keys), *keys]))

    def data(self) -> Record:
        """Return what rows.js reads."""
        shown, products = self.shown(), self.products
        given = [key for key in shown if key in self.columns]
        numeric = [key for key in given if self._is_numeric(key)]
        texts = [key for key in given if key not in numeric]
        return {
            "columns": list(self.columns.items()),
            "shown": shown,
            "decimals": [[key, _decimals(self.columns[key])] for key in numeric],
            "colors": self.colors,
            "products": products.titles if any(products.titles) else None,
            "options": products.options if self._options_key else None,
            "keys": {
                "options": self._options_key,
                "sku": products.sku_key,
                "reason": self.reason_key,
                "problem": self.problem_key,
            },
            "mainRows": list(products.main_rows.items()),
            "parents": products.parents,
            "inherited": self._product_columns(texts),
            "groups": [[key, self._group_colors(key)] for key in self._groupable(texts)],
        }

    def _free_key(self, key: str) -> str:
        """Return a header for a new column that takes the place of none of the list's own."""
        while key in self.columns:
            key += "_"
        return key

    def _is_numeric(self, key: str) -> bool:
        if key in ("name", "estimate", self.products.sku_key):
            return False
        return all(as_number(cell) is not None for cell in set(self.columns[key]) - {""})

    def _product_columns(self, keys: Sequence[str]) -> list[str]:
        """List the shop's columns that no variant fills in, such as Vendor."""
        variants = self.products.main_rows
        if not variants:
            return []
        headers = tuple(self.columns)
        per_row = {*_SHOWN_FIRST, *_SHOWN_NEXT, self.products.sku_key}
        per_row.update(headers[place] for place in find_results(headers))
        return [
            key
            for key in keys
            if key not in per_row and not any(self.columns[key][row] for row in variants)
        ]

    def _groupable(self, texts: Sequence[str]) -> list[str]:
        """List the columns with few values. First comes the family that most rows have."""
        values = {key: set(self.columns[key]) for key in texts}
        families = [key for key in _FAMILIES if 0 < len(values.get(key, ())) <= _MOST_FAMILIES]
        families.sort(key=lambda key: self.columns[key].count(""))
        clusters = [key for key in ("cluster_label", "cluster") if any(self.cells(key))]
        others = [
            key
            for key in texts
            if key not in ("name", "hex", "estimate", "problem", "cure")
            and len(values[key]) > 1
            and len(values[key] - {""}) <= min(_MOST_GROUPS, len(self) // 2)
            and max(map(len, values[key])) <= _LONGEST_GROUP_NAME
        ]
        products = ["product"] if any(self.products.titles) else []
        return list(dict.fromkeys(families + clusters + products + others))

    def _group_colors(self, key: str) -> list[tuple[str, str | None]]:
        """Return the mean colour of each family or cluster."""
        if key not in (*_FAMILIES, "cluster", "cluster_label"):
            return []
        members: dict[str, list[str]] = {}
        for value, color in zip(self.columns[key], self.colors, strict=True):
            if value and color:
                members.setdefault(value, []).append(color)
        return [(value, mean_hex(hex_to_lab(colors))) for value, colors in members.items()]


def _decimals(numbers: list[str]) -> int:
    """Return the decimal places to show a column with, so that its points line up."""
    return min(_MOST_DECIMALS, max(len(number.partition(".")[2]) for number in set(numbers)))
