"""What the page shows of a shop's products: each row's title, and each variant's options."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from colortools.lists.shops import Variant, products_of
from colortools.records.jsontext import cell_text
from colortools.records.record import Record


@dataclass
class ProductRows:
    """The rows of a list, without those of a Shopify export that only add a picture.

    `titles` and `options` have a text for each of `records`, which is empty in a plain list.
    `main_rows` gives a variant's row the row that describes its product. `parents` are the rows
    that describe a product and are no variant themselves. `sku_key` is the column of SKUs, if any.
    """

    records: list[Record] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    main_rows: dict[int, int] = field(default_factory=dict)
    parents: list[int] = field(default_factory=list)
    sku_key: str = ""
    pictures_left_out: int = 0


def product_rows(records: Sequence[Record]) -> ProductRows:
    """Find each row's product. Rows are told apart by identity, since two may be equal."""
    products = list(products_of(records))
    product_of = {id(product.record): product for product in products}
    variant_of: dict[int, Variant] = {}
    for product in products:
        for variant in product.variants:
            product_of[id(variant.record)], variant_of[id(variant.record)] = product, variant

    found = ProductRows([record for record in records if id(record) in product_of])
    found.pictures_left_out = len(records) - len(found.records)
    row_of = {id(record): row for row, record in enumerate(found.records)}
    for row, record in enumerate(found.records):
        product, own = product_of[id(record)], variant_of.get(id(record))
        found.titles.append("" if product.label == record.get("name") else product.label)
        found.options.append(_options_text(own) if own else "")
        if product.record is not record:
            found.main_rows[row] = row_of[id(product.record)]
        if own is None:
            found.parents.append(row)
        elif own.sku and not found.sku_key:
            found.sku_key = _sku_key(own)
    return found


def _options_text(variant: Variant) -> str:
    return ", ".join(f"{each.name}: {each.text}" for each in variant.options if each.text)


def _sku_key(variant: Variant) -> str:
    """Find the column by its cell, since its header may be in any language."""
    keys = [key for key, cell in variant.record.items() if cell_text(cell).strip() == variant.sku]
    return next((key for key in keys if "sku" in key.lower()), keys[0])
