"""Shops' exports and feeds, where a row is a product and its name is the option called Colour.

They are known by their shape, since WooCommerce translates its headers.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.layout.columns import SAMPLE_ROWS, Cells, Column
from colortools.records.jsontext import cell_text
from colortools.records.record import Record

# WooCommerce and Magento leave these words in English, in one of the first columns.
_PRODUCT_TYPE = re.compile(
    r"(simple|variable|variation|grouped|external|configurable|bundle|virtual|downloadable)"
    r"(?:, ?(?:virtual|downloadable))*"
)
_TYPE_WITHIN = 8
_OPTION = re.compile(r"option|attribut|variation", re.IGNORECASE)
_VALUE = re.compile(r"value|wert|valeur|valor|waarde|значени|值", re.IGNORECASE)
_ATTRIBUTE = re.compile(r'(?:^|,)(\w+)="?(.*?)"?(?=,\w+=|$)', re.DOTALL)
# WooCommerce puts a backslash before a comma that is part of a value.
BETWEEN_VALUES = re.compile(r"(?<!\\),")
_MOST_SHOWN = 12


class Export:
    """The columns of a shop's file that matter here, by their keys. One that it lacks is empty."""

    def __init__(self, keys: Sequence[str]) -> None:
        self._keys = keys
        self.handle = self.key("handle", "urlhandle")
        # Magento has all of a product's options in one cell: size=S,color=Black.
        self.attributes = self.key("additionalattributes")
        self.titles = [key for key in keys if headers.role(key) == "title"]
        names = [key for key in keys if headers.role(key) == "name"]
        self.title = "".join((self.titles + names)[:1])
        self.colors = [key for key in keys if _color_rank(key) == 2]
        has_ids = "id" in map(headers.role, keys)
        self._types = [*keys[:_TYPE_WITHIN], self.key("type", "producttype")] * has_ids
        self.numbered = _numbered_options(keys)
        titled = [title.lower() for title, _ in self.numbered]
        self.is_shopify = bool(self.handle and self.title) or any("option" in t for t in titled)
        is_offered = self.key("link", "imagelink", "availability") or {"price", "color"} & {*keys}
        self.is_feed = bool(self.key("id") and self.key("title") and is_offered)

    def key(self, *wanted: str) -> str:
        return next((key for key in self._keys if headers.header_key(key) in wanted), "")

    def options(self, row: Mapping[str, Any]) -> list[tuple[str, str]]:
        """The title and the value of each option of a row. A column headed Colour is one too."""
        pairs = [(row[title], row[value]) for title, value in self.numbered]
        pairs += [(key, row[key]) for key in self.colors if row[key]]
        pairs += _ATTRIBUTE.findall(cell_text(row[self.attributes])) if self.attributes else []
        return [(cell_text(title).strip(), cell_text(value).strip()) for title, value in pairs]

    def product_type(self, row: Mapping[str, Any]) -> str:
        """Such as `simple` or `variation`, in a row of WooCommerce or Magento."""
        cells = (cell_text(row.get(key)) for key in self._types)
        return next((match[1] for match in map(_PRODUCT_TYPE.fullmatch, cells) if match), "")

    def is_product(self, row: Mapping[str, Any]) -> bool:
        if self.is_shopify or self.is_feed or self.attributes:
            return True
        if self._types and self.product_type(row):
            return True
        return any(_OPTION.search(k) or _color_rank(cell_text(row[k])) for k, _ in self.numbered)


export_of = lru_cache(maxsize=256)(Export)


def is_title(record: Record) -> bool:
    """Whether a record's name is a product's title. Its own fields show that, also after a pipe."""
    name, export = record["name"], export_of(tuple(record))
    if not name or not (export.titles or export.is_product(record)):
        return False
    if name in (_unescaped(value) for _, value in export.options(record)):
        return False
    if export.is_product(record) and not record["hex"]:  # unless it is under `Frame colour`
        return not any(record[key] == name for key in record if headers.ends_in_color(key))
    # A palette, too, may have its names under `title`.
    titles = [key for key in export.titles if not record["hex"] or key.lower() != "title"]
    return name in (cell_text(record[key]).strip() for key in titles)


class Shop:
    """Gives the name of each row, in order. `wanted` is the option that --option names."""

    def __init__(self, export: Export, wanted: str | None) -> None:
        self.export, self._wanted, self._handle = export, wanted, ""
        # Whether a product that has no colour option is named by its title.
        self.takes_titles = export.is_feed
        self._first_rows: dict[str, dict[str, str]] = {}

    def names(self, cells: Cells) -> list[str]:
        return list(map(self._name, _rows(cells)))

    def rank(self, title: str) -> int:
        """How surely an option is the one that holds the names. 0 if it is not."""
        if self._wanted:
            return headers.header_key(title) == headers.header_key(self._wanted)
        return _color_rank(title)

    def _name(self, cells: dict[str, str]) -> str:
        row = self._with_first_row(cells) if self.export.is_shopify else cells
        options = self.export.options(row)
        title, value = max(options, key=lambda option: self.rank(option[0]), default=("", ""))
        if self.rank(title):
            return self._single_value(value, row)
        # Where a product's first row was filtered out, only our copy tells which value is meant.
        if ("", cells.get("name")) in options:
            return cells["name"]
        return row.get(self.export.title, "") if self.takes_titles else ""

    def _with_first_row(self, cells: dict[str, str]) -> dict[str, str]:
        """Shopify gives a product's title, and those of its options, only on its first row."""
        self._handle = cells.get(self.export.handle) or self._handle
        keys = [title for title, _ in self.export.numbered] + self.export.titles
        if any(cells[key] for key in keys):
            self._first_rows[self._handle] = {key: cells[key] for key in keys}
        return {**cells, **self._first_rows.get(self._handle, {})}

    def _single_value(self, value: str, row: dict[str, str]) -> str:
        """A WooCommerce parent lists the values of all its variations, which is no name."""
        if self.export.is_shopify or self.export.is_feed:
            return value
        is_parent = self.export.product_type(row) in ("variable", "") and not self.export.attributes
        return "" if is_parent and BETWEEN_VALUES.search(value) else _unescaped(value)


def find_shop(
    columns: Sequence[Column], wanted: str | None, note: Callable[[str], None]
) -> Shop | None:
    """`columns` are those that hold no colour codes."""
    cells = {column.key: column.cells for column in columns if column.header}
    export, rows = export_of(tuple(cells)), _rows(cells)
    if not any(map(export.is_product, rows[:200])):
        return None
    shop = Shop(export, wanted)
    titles = list(dict.fromkeys(title for row in rows for title, _ in export.options(row) if title))
    if any(map(shop.rank, titles)):
        return shop
    # Such as `Frame colour`, which the rules for any table then find.
    others = [column for column in columns if column.values and column.key != export.title]
    if not wanted and any(headers.ends_in_color(c.header) or c.role == "name" for c in others):
        return None
    shop.takes_titles |= not wanted
    missing = f"no product in the first {len(rows):,} rows has an option called {wanted or 'Color'}"
    cure = f"choose among {', '.join(map(repr, titles[:_MOST_SHOWN]))} with --option"
    if titles and wanted and len(rows) < SAMPLE_ROWS / 2:  # in a long export, it may yet come
        raise ColortoolsError(f"{missing}; {cure}")
    if titles:
        names = "titles" if shop.takes_titles and export.title else "null"
        note(f"{missing}, so the names are {names}; if one is the colour, {cure}")
    return shop


def _rows(cells: Cells) -> list[dict[str, str]]:
    return [dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)]


def _numbered_options(keys: Sequence[str]) -> list[tuple[str, str]]:
    """The keys of each option's title and value: two columns with one number in their headers."""
    by_number: dict[str, list[str]] = {}
    for key in keys:
        if len(numbers := re.findall(r"\d+", key)) == 1:
            by_number.setdefault(numbers[0], []).append(key)
    options = []
    for group in by_number.values():
        # `Download 1 name` may stand before `Attribute 1 name`, so each is taken for a title.
        for title in [*filter(headers.speaks_of_name, group)] or group[:1]:
            values = [*filter(_VALUE.search, group), *group[group.index(title) + 1 :]]
            options += [(title, value) for value in values[:1] if value != title]
    return options


@lru_cache(maxsize=4096)
def _color_rank(title: str) -> int:
    """2 for an option called Colour, 1 for such as `Frame colour`, and 0 for any other."""
    if headers.role(title) in ("name or color", "color name"):
        return 2
    return headers.ends_in_color(title) or headers.header_key(title) in ("shade", "colorway")


def _unescaped(value: str) -> str:
    return value.replace("\\,", ",")
