"""Name a variant's colour by its option, else by the shop's own field, else by its title."""

from collections.abc import Sequence
from typing import NamedTuple

from colortools.lists import headers
from colortools.lists.shops.choice import OptionChoice, usual_rank
from colortools.lists.shops.export import Option, export_of, is_shop_row, text_of
from colortools.lists.shops.products import Product, Variant
from colortools.lists.shops.rows import RowReader
from colortools.records.record import Batch, Record


def joined_text(options: Sequence[Option]) -> str:
    """The name of a row whose colour is in these options. There are several only by --option."""
    return "/".join(option.text for option in options if option.text)


def is_title(record: Record) -> bool:
    """Whether a record's name is a product's title. Its own fields show that, also after a pipe."""
    name, export = record["name"], export_of(tuple(record))
    if not name or (export.is_plain and not export.titles):
        return False
    is_product = export.is_product(record)
    if not (export.titles or is_product):
        return False
    texts = [option.text for option in export.options(record)]
    texts += [text_of(record, key) for key in export.color_fields]
    if name in texts or _is_joined(name, texts):
        return False
    if is_product and not record["hex"]:
        # A later row of a Shopify product may have taken the colour field from the first.
        if export.is_shopify and export.color_fields:
            return bool(name == text_of(record, export.title))
        return not any(record[key] == name for key in record if headers.ends_in_color(key))
    # A palette, too, may have its names under `title`.
    titles = [key for key in export.titles if not record["hex"] or key.lower() != "title"]
    return name in (text_of(record, key) for key in titles)


class VariantColors(NamedTuple):
    """The name of each colour that a variant is offered in, or with `is_title` its title.

    There is no text where its colour option is blank or was passed over.
    """

    texts: tuple[str, ...]
    is_title: bool = False


class ColorFinder:
    """`wanted` is what --option names, and `titles` is --titles, --no-titles or None."""

    def __init__(self, wanted: str | Sequence[str] | None, titles: bool | None = None) -> None:
        self._choice, self._titles = OptionChoice(wanted), titles

    def colors(self, product: Product, variant: Variant) -> VariantColors:
        record = variant.record
        name = record["name"]
        own = [option for option in (*variant.options, variant.color_field) if option]
        # The reader's name goes first, as an earlier tool in the pipe may have been given --option.
        if named := next((option for option in own if option.text == name), None):
            return VariantColors(named.values)
        if name and not (is_title(record) if self._titles is None else self._titles):
            return VariantColors((name,))
        # A variation "for any colour" leaves the value blank, and has all that its parent lists.
        if values := self._values(variant, product.label) or self._values(product, product.label):
            return VariantColors(values)
        if name and record is product.record:
            return VariantColors((name,), is_title=True)
        has_option = _has_color_option((*variant.options, *product.options), self._choice)
        title = product.title or name
        if has_option or not title or self._titles is False or not is_shop_row(record):
            return VariantColors(())
        return VariantColors((title,), is_title=True)

    def listed(self, product: Product) -> VariantColors:
        """The colours that a WooCommerce parent lists, whether or not a variation has them."""
        return VariantColors(self._values(product, product.label))

    def passed_over(self, product: Product) -> list[Option]:
        """Find the options of a product and its variants that are not read as its colour."""
        sources: list[Product | Variant] = [product, *product.variants]
        names = {variant.record["name"] for variant in product.variants}
        return [
            option
            for source in sources
            for option in source.options
            if option.text not in names
            and option not in self._choice.choose(source.options, source.color_field, product.label)
        ]

    def has_sure_source(self, product: Product) -> bool:
        """Tell whether the colour is in an option or field that is plainly the product's own.

        A title is no such source, and neither is an option such as "Leg color".
        """
        sources: list[Product | Variant] = [product, *product.variants]
        own = [option for each in sources for option in (*each.options, each.color_field) if option]
        return any(map(self._choice.is_sure, own))

    def _values(self, source: Product | Variant, label: str) -> tuple[str, ...]:
        options = self._choice.choose(source.options, source.color_field, label)
        return tuple(value for option in options for value in option.values)


class TitleFallback:
    """Gives the title of a product that has no colour option, in an export where others have one.

    Such a row's `name` is null. Give it the batches in order. `wanted` is what --option names.
    """

    def __init__(self, wanted: str | Sequence[str] | None) -> None:
        self._choice = OptionChoice(wanted)
        self._reader = RowReader()

    def texts(self, batch: Batch) -> tuple[list[str], list[bool]]:
        """The text to estimate for each row, and whether that is a title."""
        names, are_titles = batch.names, list(batch.titles)
        export = export_of(tuple(batch.records[0])) if batch.records else None
        if not export or not export.is_product(batch.records[0]):
            return names, are_titles
        for place, record in enumerate(batch.records):
            if names[place] and not export.has_first_rows:
                continue
            row = self._reader.read(export, record)
            has_color = row.color_field or _has_color_option(row.options, self._choice)
            if not names[place] and row.title and row.is_variant and not has_color:
                names[place], are_titles[place] = row.title, True
        return names, are_titles


def _has_color_option(options: Sequence[Option], choice: OptionChoice) -> bool:
    """An option whose name is not known, as its product's first row is gone, may be one too."""
    return any(usual_rank(each) or choice.rank(each) or not each.name for each in options)


def _is_joined(name: str, texts: Sequence[str]) -> bool:
    parts = {part for text in texts for part in text.split("/")}
    return "/" in name and parts.issuperset(name.split("/"))
