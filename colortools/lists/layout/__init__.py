"""Decide which columns are the name and the colour.

Each is decided once, from a sample, by a short list of rules. Where two readings are possible the
user is asked.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from colortools.errors import ColortoolsError
from colortools.lists.cell_kinds import HEX_AS_NAME
from colortools.lists.headers import header_key
from colortools.lists.layout import color_rules, colors, names, shops
from colortools.lists.layout.columns import Cells, Column, find_column, label
from colortools.lists.options import ReadOptions


class Layout(NamedTuple):
    """The names are in the column `name_key`, or `shop` finds them, or there are none."""

    name_key: str | None
    color: color_rules.ColorColumns
    shop: shops.Shop | None = None
    # Where no column holds colours, a name that is a hex code is its row's colour.
    is_color_in_names: bool = False

    @property
    def keys(self) -> set[str]:
        """The columns whose cells are read as the names and the colours."""
        names = self.shop.keys if self.shop else filter(None, [self.name_key])
        return {*names, *self.color.keys}

    def read(self, cells: Cells) -> tuple[list[str], Sequence[str]]:
        """Give the name and the colour's text of each row. Either may be empty."""
        empty = [""] * len(next(iter(cells.values())))
        found = self.shop.names(cells) if self.shop else cells.get(self.name_key or "", empty)
        found = list(map(str.strip, found))
        if self.is_color_in_names:
            return found, [x if "#" in x and HEX_AS_NAME.fullmatch(x) else "" for x in found]
        return found, self.color.texts(cells) or empty


def choose_layout(
    columns: Sequence[Column], options: ReadOptions, note: Callable[[str], None]
) -> Layout:
    """Choose the columns to read. Raises ColortoolsError, which names the possible readings."""
    if options.has_flags or options.are_fields_known:
        return _choose(columns, options, note)
    # The flags were given for another list. They count here by a header, or as the last resort.
    keys = {header_key(column.header) for column in columns} - {""}
    name, color = (
        field if field and keys.issuperset(map(header_key, field.split(","))) else None
        for field in (options.name_field, options.color_field)
    )
    option = options.option if shops.find_shop(columns, None, lambda message: None) else None
    own = replace(options, name_field=name, color_field=color, option=option)
    for tried in (own, options):
        with suppress(ColortoolsError):
            return _choose(columns, tried, note)
    # Neither choice worked. The first is repeated, since its error is the one to show.
    return _choose(columns, own, note)


def _choose(columns: Sequence[Column], options: ReadOptions, note: Callable[[str], None]) -> Layout:
    name = find_column(columns, options.name_field, "--name-field") if options.name_field else None
    free = [column for column in columns if column is not name and column.role != "result"]
    color, taken = colors.choose_color(columns, free, options, note)
    colors.tell_if_guessed(color, options, note)
    if color.notation.model == "cmyk":
        note(f"the colours are from CMYK in {label(*color.columns)}, and so are approximate")
    free = [column for column in free if column.key not in taken or not column.values]
    shop = None if name else shops.find_shop(free, options.option, note)
    if options.option and not shop:
        raise ColortoolsError(
            "--option is for a shop's export, with columns such as 'Option1 Name'; "
            "choose another list's names with --name-field alone"
        )
    if not name and not shop:
        free = [column for column in free if column.key not in taken]
        name = names.choose_name(free, bool(color.keys), options, note)
    is_in_names = not color.keys and not options.color_field
    return Layout(name.key if name else None, color, shop, is_in_names)
