"""Shops' exports and feeds, where a row is a product and its name is the option called Colour.

They are known by their shape, since WooCommerce translates its headers.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.layout.columns import Cells, Column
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
    """What the headers of a table say of the products in it. A key that it lacks is empty."""

    def __init__(self, keys: Sequence[str]) -> None:
        self._keys = keys
        self.handle = self.key("handle", "urlhandle")
        # Magento has all of a product's options in one cell: size=S,color=Black.
        self.attributes = self.key("additionalattributes")
        self.titles = [key for key in keys if headers.role(key) == "title"]
        names = [key for key in keys if headers.role(key) == "name"]
        self.title = "".join((self.titles + names)[:1])
        self.colors = [key for key in keys if _likeness(key) == 2]
        has_ids = "id" in map(headers.role, keys)
        self._types = [*keys[:_TYPE_WITHIN], self.key("type", "producttype")] * has_ids
        self.numbered = _numbered_options(keys)
        titled = [title.lower() for title, _ in self.numbered]
        self.is_shopify = bool(self.handle and self.title) or any("option" in t for t in titled)
        is_offered = self.key("link", "imagelink", "availability") or "price" in keys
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
        return bool(self.numbered) and any(
            _OPTION.search(key) or _likeness(cell_text(row[key])) for key, _ in self.numbered
        )


export_of = lru_cache(maxsize=256)(Export)


def is_title(record: Record) -> bool:
    """Whether a record's name is a product's title. Its own fields show that, also after a pipe."""
    name, export = record["name"], export_of(tuple(record))
    if not name or not (export.titles or export.is_product(record)):
        return False
    if name in (_unescaped(value) for _, value in export.options(record)):
        return False
    if export.is_product(record) and not record["hex"]:
        return not any(record[key] == name for key in record if headers.ends_in_color(key))
    # A palette, too, may have its names under `title`.
    titles = [key for key in export.titles if not record["hex"] or key.lower() != "title"]
    return name in (cell_text(record[key]).strip() for key in titles)


class Shop:
    """Gives the name of each row, in order. `wanted` is the option that --option names.

    With `takes_titles`, a product that has no colour option is named by its title.
    """

    def __init__(self, export: Export, wanted: str | None, takes_titles: bool = False) -> None:
        self.export, self._wanted, self.takes_titles = export, wanted, takes_titles
        self.has_colors = False
        self._seen: dict[str, None] = {}
        self._handle = ""
        self._first_rows: dict[str, dict[str, str]] = {}

    def name(self, cells: Cells) -> str:
        row = self._with_first_row(cells) if self.export.is_shopify else cells
        options = self.export.options(row)
        if len(self._seen) < _MOST_SHOWN:
            self._seen.update((title, None) for title, _ in options if title)
        title, value = max(options, key=lambda option: self._likeness(option[0]), default=("", ""))
        if self._likeness(title):
            self.has_colors = True
            return value if self.export.is_shopify or self.export.is_feed else self._one(value, row)
        # Where a product's first row was filtered out, only our copy tells which value is meant.
        if ("", cells.get("name")) in options:
            return cells["name"]
        return row.get(self.export.title, "") if self.takes_titles else ""

    def finish(self, note: Callable[[str], None]) -> None:
        if self.has_colors or not self._seen:
            return
        missing = f"no product has an option called {self._wanted or 'Color'}"
        cure = f"choose among {', '.join(map(repr, self._seen))} with --option"
        if self._wanted:
            raise ColortoolsError(f"{missing}; {cure}")
        note(f"{missing}, so the names are the titles; if one is the colour, {cure}")

    def _with_first_row(self, cells: Cells) -> Cells:
        """Shopify gives a product's title, and those of its options, only on its first row."""
        self._handle = cells.get(self.export.handle) or self._handle
        keys = [title for title, _ in self.export.numbered] + self.export.titles
        if any(cells[key] for key in keys):
            self._first_rows[self._handle] = {key: cells[key] for key in keys}
        return {**cells, **self._first_rows.get(self._handle, {})}

    def _one(self, value: str, row: Cells) -> str:
        """A WooCommerce parent lists the values of all its variations, which is no name."""
        is_parent = self.export.product_type(row) in ("variable", "") and not self.export.attributes
        return "" if is_parent and BETWEEN_VALUES.search(value) else _unescaped(value)

    def _likeness(self, title: str) -> int:
        if self._wanted:
            return headers.header_key(title) == headers.header_key(self._wanted)
        return _likeness(title)


def find_shop(columns: Sequence[Column], wanted: str | None) -> Shop | None:
    """`columns` are those that hold no colour codes."""
    keys = tuple(column.key for column in columns if column.header)
    export = export_of(keys)
    cells = zip(*(column.cells for column in columns if column.header), strict=True)
    rows = [dict(zip(keys, each, strict=True)) for each in cells]
    if not any(map(export.is_product, rows[:200])):
        return None
    trial = Shop(export, wanted)
    for row in rows:
        trial.name(row)
    if trial.has_colors or wanted:
        return Shop(export, wanted, takes_titles=export.is_feed)
    # Such as `Frame colour`, which the rules for any table then find.
    others = [column for column in columns if column.values and column.key != export.title]
    may_be_names = any(headers.ends_in_color(c.header) or c.role == "name" for c in others)
    return None if may_be_names else Shop(export, wanted, takes_titles=True)


def _numbered_options(keys: Sequence[str]) -> list[tuple[str, str]]:
    """The keys of each option's title and value: two columns with one number in their headers."""
    by_number: dict[str, list[str]] = {}
    for key in keys:
        if len(numbers := re.findall(r"\d+", key)) == 1:
            by_number.setdefault(numbers[0], []).append(key)
    options = []
    for group in by_number.values():
        title = next(filter(headers.speaks_of_name, group), group[0])
        values = [*filter(_VALUE.search, group), *group[group.index(title) + 1 :]]
        options += [(title, value) for value in values[:1] if value != title]
    return options


@lru_cache(maxsize=4096)
def _likeness(title: str) -> int:
    """2 for an option called Colour, 1 for such as `Frame colour`, and 0 for any other."""
    if headers.role(title) in ("name or color", "color name"):
        return 2
    return headers.ends_in_color(title) or headers.header_key(title) in ("shade", "colorway")


def _unescaped(value: str) -> str:
    return value.replace("\\,", ",")
