"""Gather the rows of an export into products and their variants.

In Shopify and PrestaShop a product's rows share a handle or an id. A WooCommerce variation names
its parent, and a Magento parent lists its children. Any other row is a product of its own.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from colortools.lists.shops.export import Export, Option, export_of, text_of
from colortools.lists.shops.rows import RowReader, ShopRow, key_after_type
from colortools.records.record import Record

_MAGENTO_CHILD = re.compile(r"(?:^|[,|])sku=([^,|]+)")
_PARENT_TYPES = ("variable", "configurable")


class Variant(NamedTuple):
    """One thing that can be bought. `color_field` is the shop's own colour for it, if any."""

    record: Record
    sku: str
    options: tuple[Option, ...]
    color_field: Option | None = None


@dataclass
class Product:
    """`record` is the row that describes the product, and holds its tags.

    `title` is empty where the file has none, and `label` then falls back to a handle or SKU.
    `options` and `color_field` are those of a WooCommerce or Magento parent, which lists what its
    variants may be. `missing` says why `record` is only a variant's row: "parent" where the product
    is not in the file, and "reference" where the row does not say which product is its own.
    """

    record: Record
    title: str
    label: str
    variants: list[Variant] = field(default_factory=list)
    options: tuple[Option, ...] = ()
    color_field: Option | None = None
    missing: str = ""


def products_of(records: Iterable[Record]) -> Iterator[Product]:
    """The products of any list. Rows that may belong together are held until the list ends."""
    reader = RowReader()
    by_id: dict[str, Product] = {}
    typed: list[tuple[Export, ShopRow, Product]] = []
    for record in records:
        export = export_of(tuple(record))
        row = reader.read(export, record)
        product = _alone(export, row, record)
        if row.type:
            typed.append((export, row, product))
        elif export.has_first_rows:
            _join(by_id, row, product)
        else:
            yield product
    yield from by_id.values()
    yield from _linked(typed)


def _alone(export: Export, row: ShopRow, record: Record) -> Product:
    """The row as a product with itself for its one variant."""
    sku = text_of(record, export.sku or (key_after_type(export, record, 1) if row.type else ""))
    title = row.title
    # In a plain list, a column such as `Name` or `title` may hold the colour's own name.
    is_colors_name = title == record.get("name") and (record.get("hex") or not export.titles)
    if is_colors_name and not row.type:
        title = ""
    variants = [Variant(record, sku, row.options, row.color_field)] if row.is_variant else []
    return Product(record, title, title or row.product_id or sku, variants)


def _join(by_id: dict[str, Product], row: ShopRow, own: Product) -> None:
    """Add a row to the product that has its handle."""
    product = by_id.setdefault(row.product_id, own)
    if product is own:
        own.missing = "" if row.is_first else "parent"
    elif row.is_first:  # the file was sorted, and variants came before the product's own row
        own.variants = product.variants + own.variants
        by_id[row.product_id] = own
    else:
        product.variants += own.variants


def _linked(typed: Sequence[tuple[Export, ShopRow, Product]]) -> list[Product]:
    """Put each WooCommerce variation and each Magento child under its parent."""
    by_reference: dict[str, Product] = {}
    by_child_sku: dict[str, Product] = {}
    for export, row, product in typed:
        if row.type in _PARENT_TYPES:
            product.options, product.color_field = row.options, row.color_field
            record = product.record
            own_id = text_of(record, export.key("id") or key_after_type(export, record, -1))
            by_reference[f"id:{own_id}"] = by_reference[product.variants[0].sku] = product
            children = text_of(record, export.key("configurablevariations"))
            by_child_sku.update(dict.fromkeys(_MAGENTO_CHILD.findall(children), product))
    by_reference.pop("", None)
    # A SKU that two parents have does not say which of them is meant.
    skus = Counter(each.variants[0].sku for _, row, each in typed if row.type in _PARENT_TYPES)
    unclear = {sku for sku, count in skus.items() if count > 1}

    parent_key = _parent_key(typed, by_reference)
    products, children_of = [], dict[int, list[Variant]]()
    for _, row, product in typed:
        (variant,) = product.variants
        reference = text_of(product.record, parent_key)
        reference = "" if reference in unclear else reference
        is_variation = row.type == "variation"
        parent = by_reference.get(reference) if is_variation else by_child_sku.get(variant.sku)
        if parent and parent is not product:
            children_of.setdefault(id(parent), []).append(variant)
            continue
        if is_variation:
            product.missing = "parent" if reference else "reference"
        products.append(product)
    for product in products:
        # A parent with no variations in the file stays its own variant, with all that it lists.
        product.variants = children_of.get(id(product), product.variants)
    return products


def _parent_key(
    typed: Sequence[tuple[Export, ShopRow, Product]], by_reference: dict[str, Product]
) -> str:
    """Find WooCommerce's column Parent, whatever its header. The key is empty if there is none.

    Only variations fill it, each with its parent's SKU or with `id:` and its parent's id.
    """
    variations = [product.record for _, row, product in typed if row.type == "variation"]
    if not variations:
        return ""
    export = typed[0][0]
    if key := export.key("parent"):
        return key
    others = [product.record for _, row, product in typed if row.type != "variation"]
    found = {}
    for key in export.keys:
        if key != "name" and not any(text_of(record, key) for record in others):
            cells = [text_of(record, key) for record in variations]
            found[key] = sum(cell in by_reference or cell.startswith("id:") for cell in cells)
    # A stock count may equal a SKU by chance, but not in most rows.
    best = max(found, key=found.__getitem__, default="")
    return best if 2 * found.get(best, 0) >= len(variations) else ""
