"""Read an export row by row. A variant's row gets what only its product's first row says."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from colortools.lists.shops.export import Export, Option, text_of


class ShopRow(NamedTuple):
    """What a row of any platform says.

    `product_id` is shared by the rows of one product in Shopify and PrestaShop, and is empty
    elsewhere. `is_first` marks the row that describes the product. `is_variant` is false for a row
    that only adds a picture. `type` is WooCommerce's or Magento's word, such as `variation`.
    """

    title: str
    options: tuple[Option, ...]
    color_field: Option | None
    type: str = ""
    product_id: str = ""
    is_first: bool = True
    is_variant: bool = True


class RowReader:
    """Reads the rows of a list in order. It keeps a few cells of each product's first row."""

    def __init__(self) -> None:
        self._product_id = ""
        self._first_rows: dict[str, dict[str, Any]] = {}

    def read(self, export: Export, cells: Mapping[str, Any]) -> ShopRow:
        if export.has_first_rows:
            return self._with_first_row(export, cells)
        if not export.is_product(cells):
            return ShopRow(text_of(cells, export.title), (), None)
        product_type = export.product_type(cells)
        title = text_of(cells, _title_key(export, cells) if product_type else export.title)
        options, field = export.options(cells), export.color_field(cells)
        return ShopRow(title, options, field, product_type, is_first=product_type != "variation")

    def _with_first_row(self, export: Export, cells: Mapping[str, Any]) -> ShopRow:
        title_key = "".join(export.titles[:1])
        own_id = text_of(cells, export.product_id) or text_of(cells, title_key)
        product_id = self._product_id = own_id or self._product_id
        filled = {key: cells[key] for key in export.product_keys if text_of(cells, key)}
        # Only Shopify's first rows have a title. Without that column, an option's name tells.
        describes_product = title_key in filled if title_key else bool(filled)
        is_first = product_id not in self._first_rows and (
            describes_product or not export.is_shopify
        )
        if is_first:
            self._first_rows[product_id] = filled
        row = {**cells, **self._first_rows.get(product_id, {}), **filled}
        own_keys = [export.sku, *(value for _, value in export.numbered)]
        is_variant = is_first or not export.is_shopify or any(text_of(cells, k) for k in own_keys)
        options = export.options(row) if is_variant else ()
        title = "" if export.title == "name" else text_of(row, export.title)
        return ShopRow(
            title, options, export.color_field(row), "", product_id, is_first, is_variant
        )


def key_after_type(export: Export, cells: Mapping[str, Any], distance: int) -> str:
    """Give the key of the column that stands `distance` places after WooCommerce's Type.

    Its columns start with ID, Type, SKU and Name, whatever the language of their headers.
    """
    # Newer versions of WooCommerce put a GTIN column before Name, which must not be counted.
    keys = [key for key in export.keys if "GTIN" not in key]
    type_key = export.type_key(cells)
    place = keys.index(type_key) + distance if type_key in keys else -1
    return keys[place] if 0 <= place < len(keys) else ""


def _title_key(export: Export, cells: Mapping[str, Any]) -> str:
    """The column of titles, also where its header is in a language that we do not read."""
    # Magento's header is `name`. In WooCommerce's rows that is our own field.
    if export.title and not (export.title == "name" and export.numbered):
        return export.title
    key = key_after_type(export, cells, 2)
    return export.title if any(key in pair for pair in export.numbered) else key
