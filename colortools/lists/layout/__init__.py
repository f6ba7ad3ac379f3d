"""Which row is the header, and which columns are the name and the colour.

Each is decided once, from a sample, by a short list of rules. Where two readings are possible the
user is asked.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from colortools.errors import ColortoolsError
from colortools.lists.headers import header_key
from colortools.lists.layout import colors, names, shops
from colortools.lists.layout.columns import Cells, Column, find_column
from colortools.lists.options import ReadOptions


class Layout(NamedTuple):
    """`name` takes a row's cells by key. `name_key` is None where no one column holds it.

    `rival` is another reading of the colour, which must agree with the first in every row.
    """

    name: Callable[[Cells], str]
    name_key: str | None
    color: colors.ColorColumns
    shop: shops.Shop | None = None
    rival: colors.ColorColumns | None = None

    @property
    def keys(self) -> set[str]:
        title = self.shop.export.title if self.shop and self.shop.takes_titles else None
        return {key for key in (self.name_key, title, *self.color.keys) if key}


def choose_layout(
    columns: Sequence[Column], options: ReadOptions, note: Callable[[str], None]
) -> Layout:
    """Raises ColortoolsError with the possible readings."""
    if options.has_flags:
        return _choose(columns, options, note)
    # The flags were given for another list. They count here by a header, or as the last resort.
    keys = {header_key(column.header) for column in columns} - {""}
    name, color = (
        field if field and keys.issuperset(map(header_key, field.split(","))) else None
        for field in (options.name_field, options.color_field)
    )
    option = options.option if shops.find_shop(columns, None) else None
    try:
        own = replace(options, name_field=name, color_field=color, option=option)
        return _choose(columns, own, note)
    except ColortoolsError as error:
        with suppress(ColortoolsError):
            return _choose(columns, options, note)
        raise error


def _choose(columns: Sequence[Column], options: ReadOptions, note: Callable[[str], None]) -> Layout:
    name = find_column(columns, options.name_field, "--name-field") if options.name_field else None
    free = [column for column in columns if column is not name and column.role != "result"]
    color, taken = colors.choose_color(columns, free, options, note)
    free = [column for column in free if column.key not in taken or not column.values]
    if not name and (shop := shops.find_shop(free, options.option)):
        return Layout(shop.name, None, color, shop)
    if options.option:
        raise ColortoolsError(
            "--option is for a shop's export, with columns such as 'Option1 Name'; "
            "choose another list's names with --name-field alone"
        )
    if name is None:
        free = [column for column in free if column.key not in taken]
        name = names.choose_name(free, bool(color.keys), options, note)
    if name is None:
        return Layout(lambda cells: "", None, color)
    return Layout(itemgetter(name.key), name.key, color)
