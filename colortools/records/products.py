"""Which product a row belongs to.

A Shopify variant follows its product's first row, which alone has the title, vendor and tags.
A WooCommerce variation names its parent. Any other row is a product of its own.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Protocol

from colortools.records.jsontext import cell_text
from colortools.records.record import Record

# As WooCommerce translates the header, without case or spaces.
_PARENT = ("parent", "übergeordnetesprodukt", "superior", "genitore", "hoofd", "родительский")


class ShopHeaders(Hashable, Protocol):
    """What is used here of `Export`, in lists/layout/shops.py."""

    title: str
    handle: str
    is_shopify: bool

    def key(self, *wanted: str) -> str: ...

    def product_type(self, row: Record) -> str: ...


class Products:
    """Give it every row in order, with `export_of` from lists/layout/shops.py for the headers.

    It keeps one row for each product that may have variants.
    """

    def __init__(self, export_of: Callable[[tuple[str, ...]], ShopHeaders]) -> None:
        self._export_of = export_of
        self._by_id: dict[str, Record] = {}
        self._previous: Record | None = None

    def main_row(self, record: Record) -> Record | None:
        """The row that describes the product, which may be this one. None if it has not come."""
        headers = self._export_of(tuple(record))
        if headers.is_shopify:
            self._previous = self._first_row(record, headers)
            return self._previous
        product_type = headers.product_type(record)
        if product_type == "variation":
            parent = _text(record, headers.key(*_PARENT))
            return self._by_id.get(parent) if parent else self._previous
        if product_type == "variable":
            # Translated exports keep the order of their first columns: ID, type, SKU.
            first, _, third, *_ = map(cell_text, record.values())
            self._by_id["id:" + (_text(record, headers.key("id")) or first)] = record
            self._by_id[_text(record, headers.key("sku")) or third] = record
        self._previous = record
        return record

    def main_rows(self, records: Sequence[Record]) -> list[int | None]:
        """The place of each row's `main_row` in a whole table, where it may also come later."""
        for record in records:
            self.main_row(record)
        self._previous = None
        places = {id(record): place for place, record in enumerate(records)}
        return [places.get(id(self.main_row(record))) for record in records]

    def title(self, record: Record) -> str:
        """The product's title, or else its handle or SKU. Empty in a plain list of colours."""
        return self.own_title(self.main_row(record) or record)

    def own_title(self, row: Record) -> str:
        """`title`, from this row alone."""
        headers = self._export_of(tuple(row))
        keys = _title_keys(headers)
        # Magento calls a product's title `name`, which the reader has moved aside.
        if "source_name" in row and headers.product_type(row):
            keys = ("source_name", *keys)
        for key in keys:
            if (text := _text(row, key)) not in ("", row.get("name")):
                return text
        return ""

    def _first_row(self, record: Record, headers: ShopHeaders) -> Record | None:
        # Without a column of titles, `headers.title` is our own copy of the colour's name.
        has_titles = headers.title not in ("", "name")
        title = _text(record, headers.title) if has_titles else ""
        handle = _text(record, headers.handle) or title
        if not handle:
            return self._previous
        if title or not has_titles:
            self._by_id.setdefault(handle, record)
        return self._by_id.get(handle)


@lru_cache(maxsize=256)
def _title_keys(headers: ShopHeaders) -> tuple[str, ...]:
    keys = (headers.title, headers.handle, headers.key("sku", "variantsku"))
    return tuple(key for key in keys if key not in ("", "name"))


def _text(record: Record, key: str) -> str:
    return cell_text(record.get(key)).strip()
