"""Shops' exports and feeds, read into one shape: products, their variants, and options.

export.py    which columns of a file hold titles, options and the shop's own colour field
rows.py      what each row says, with what it takes from its product's first row
products.py  the rows gathered into products
choice.py    which option is the colour
names.py     the names that stand for a variant's colour
"""

from colortools.lists.shops.export import Export, Option, export_of, is_shop_row
from colortools.lists.shops.names import ColorFinder, TitleFallback, VariantColors, is_title
from colortools.lists.shops.products import Product, Variant, products_of

__all__ = [
    "ColorFinder",
    "Export",
    "Option",
    "Product",
    "TitleFallback",
    "Variant",
    "VariantColors",
    "export_of",
    "is_shop_row",
    "is_title",
    "products_of",
]
