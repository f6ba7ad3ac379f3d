"""The rules that find the columns that could hold a colour, from the surest evidence down."""

import re
from collections.abc import Sequence
from functools import cached_property

from colortools.color import parse
from colortools.color.notation import notation_of
from colortools.lists import cell_kinds as kinds
from colortools.lists import headers
from colortools.lists.layout.columns import Cells, Column
from colortools.lists.shops import is_shop_row

_UNTIDY_HEX = re.compile(r"\W{0,3}# ?[0-9a-fA-F]{6}(?:\W{0,3}|(?:\W{1,3}[0-9a-fA-F]{6})+)")
_SHORT_HEX = re.compile(r"[0-9a-fA-F]{3}")
_CODE_OR_WORD = re.compile(r"[A-Z]\d\d|\d+|[A-Z][a-z]+")
_DATE = re.compile(r"[0-3]?\d[/-][0-3]?\d[/-]\d\d")


class ColorColumns:
    """The columns that hold one colour: a single one, or one for each channel, or none.

    Alpha may follow the channels. `model` is a colour model such as "hsl", where one was stated.
    """

    def __init__(self, columns: Sequence[Column], model: str = "") -> None:
        self.columns, self.keys = columns, tuple(column.key for column in columns)
        self.model = model or (headers.stated_model(columns[0].header) if columns else "")
        self._sample = {column.key: column.cells for column in columns}

    @cached_property
    def notation(self) -> parse.Notation:
        return notation_of(list(filter(None, self.texts(self._sample))), self.model or "rgb")

    @cached_property
    def sample(self) -> list[str | None]:
        """The colour in each row of the sample, or None where there is none that can be read."""
        texts = self.texts(self._sample)
        return [parse.read_color(text, self.notation) if text else None for text in texts]

    @property
    def is_unlike_hex(self) -> bool:
        """Tell whether the colour is written in another way than as hex codes, such as R,G,B.

        People keep a `hex` column of their own beside such a colour, but not beside hex codes.
        """
        others = [c for c in self.columns if c.values and c.share(kinds.HEX_CODE.fullmatch) < 0.5]
        return len(self.columns) > 1 or bool(others)

    def readable(self) -> int:
        return len(self.sample) - self.sample.count(None)

    def texts(self, cells: Cells) -> Sequence[str]:
        """Give each row's colour as one text, in which channels are joined by semicolons.

        A channel may have a decimal comma, and alpha may be empty.
        """
        if len(self.keys) == 1:
            return cells[self.keys[0]]
        rows = zip(*(map(str.strip, cells[key]) for key in self.keys), strict=True)
        return [";".join(row).replace(",", ".").rstrip(";") if any(row[:3]) else "" for row in rows]

    def codes(self, texts: Sequence[str]) -> list[str]:
        """Give the hex code of each text, or an empty text where it has none."""
        return [text and (parse.read_color(text, self.notation) or "") for text in texts]


def apply_rules(free: Sequence[Column]) -> list[list[ColorColumns]]:
    """List what each rule finds, the surest rule first. The first that finds any decides."""
    columns = [column for column in free if column.role not in ("id", *headers.SURELY_NAMING)]
    empty = _headed_but_empty(free)
    return [
        _headed_as_color(columns),
        [ColorColumns([column]) for column in columns if column.share(_is_marked) >= 0.5],
        # Only the first counts, since such numbers are rounded too coarsely to be compared.
        _in_models(columns, ("lab", "hsl", "hsb", "hsv"))[:1],
        # In a shop's export, or beside an empty column for colours, 10420A is an item's number.
        [] if empty or _is_shops(free) else _bare_hex(columns),
        _in_models(columns, ("cmyk",)),
        _unheaded_channels(columns),
        empty,
    ]


def word_share(column: Column) -> float:
    """Measure the share of words among a column's words and colour codes, from 0 to 1.

    `teal` is a word, and `N/A` is neither.
    """
    words = column.share(_is_word)
    return words and words / (words + column.share(_is_code))


def is_mixed(column: Column) -> bool:
    """Say whether a column is headed `Colour` and has at least one code such as #1b2a49."""
    return column.role == "name or color" and column.share(_is_marked) > 0


def _headed_as_color(columns: Sequence[Column]) -> list[ColorColumns]:
    """Find columns headed `Hex` or `R,G,B`, and one headed `Colour` that is not mostly words."""
    several = _over_several(columns, ("rgb",))
    channel_keys = {key for each in several for key in each.keys}
    found = [
        ColorColumns([column])
        for column in columns
        if column.key not in channel_keys and _is_color_by_header(column)
    ]
    return found + several


def _is_color_by_header(column: Column) -> bool:
    if column.role == "hex" and column.values:
        return True
    if column.role in ("name or color", "value") and _holds_codes(column):
        return True
    if is_mixed(column) and word_share(column) <= 0.5:
        return True
    return headers.stated_model(column.header) in ("rgb", "rgba", "argb") and _is_coded(column)


def _bare_hex(columns: Sequence[Column]) -> list[ColorColumns]:
    """Find hex codes with no #, such as 9CAF88, under any header.

    A column of digits alone holds product numbers, and one of letters alone may hold words.
    """
    return [
        ColorColumns([column])
        for column in columns
        if column.share(kinds.BARE_HEX.fullmatch) >= 0.5
        and column.share(kinds.is_mixed_hex)
        and (column.share(str.isalpha) < 1 or len(columns) > 1)
    ]


def _is_shops(columns: Sequence[Column]) -> bool:
    first_row = {column.key: "".join(column.cells[:1]) for column in columns if column.header}
    return is_shop_row(first_row)


def _unheaded_channels(columns: Sequence[Column]) -> list[ColorColumns]:
    """Find the colours of a table that has no header, where they are not plainly hex codes.

    They are three columns of numbers side by side, or one column of triples or of codes like `f80`.
    """
    if any(column.header for column in columns) or len(columns) < 2:
        return []
    numeric = list(map(_is_channel, columns))
    starts = [start for start in range(len(columns) - 2) if all(numeric[start : start + 3])]
    if len(starts) == 2 and columns[starts[1] + 2].share(lambda cell: cell in ("255", "1")) > 0.5:
        return [ColorColumns([*columns[starts[0] :][:3], columns[starts[1] + 2]])]  # with alpha
    return [ColorColumns(columns[start : start + 3]) for start in starts] or [
        ColorColumns([column])
        for column in columns
        if (column.share(_is_triple) >= 0.8 and column.share(_DATE.fullmatch) < 1)
        or _is_short_hex(column)
    ]


def _headed_but_empty(columns: Sequence[Column]) -> list[ColorColumns]:
    """Find a column that is headed as a colour, but that only rows after the sample may fill.

    A column headed `Colour` is left for the names, unless another surely holds those.
    """
    empty = [column for column in columns if not column.values]
    is_named = any(column.role in headers.SURELY_NAMING for column in columns)
    roles = ("value", "name or color") if is_named else ("value",)
    found = [c for c in empty if c.role == "hex"]
    found = found or [c for c in empty if c.role in roles and headers.starts_with_color(c.header)]
    return [ColorColumns([column]) for column in found]


def _in_models(columns: Sequence[Column], models: Sequence[str]) -> list[ColorColumns]:
    """Find the colours that are written in one of these models, in one column or in several."""
    single = [c for c in columns if headers.stated_model(c.header) in models and _is_coded(c)]
    return [ColorColumns([column]) for column in single] + _over_several(columns, models)


def _over_several(columns: Sequence[Column], models: Sequence[str]) -> list[ColorColumns]:
    """Find a column for each channel: under `R`, `G` and `B`, or under a merged cell `RGB`."""
    found = []
    for start, column in enumerate(columns):
        span = columns[start : start + len(model := headers.stated_model(column.header))]
        is_merged = len(span) >= 3 and not any(each.header for each in span[1:])
        if model in models and is_merged and all(each.share(_is_number) > 0.5 for each in span):
            found.append(ColorColumns(span))
    for model, places in headers.channel_columns(tuple(column.header for column in columns)):
        span = [columns[place] for place in places]
        if model in models and all(c.share(_is_number) > 0.5 or not c.values for c in span[:3]):
            found.append(ColorColumns(span, model))
    return found


def _holds_codes(column: Column) -> bool:
    """Say whether a column headed `Colour` or `Code` holds colour codes.

    `Code` may hold a maker's own numbers, so it needs more proof.
    """
    if column.role == "value" and not headers.ends_in_color(" ".join(column.header.split()[:1])):
        if column.share(str.isdecimal) == 1 or column.share(_DATE.fullmatch) == 1:
            return False
    elif _is_short_hex(column):
        return True
    is_integers = column.share(str.isdecimal) == 1 and notation_of(column.values).model == "number"
    return is_integers or (_is_coded(column) and column.share(str.istitle) < 1)


def _is_short_hex(column: Column) -> bool:
    """Say whether a column holds hex codes of three digits, such as f80.

    It does not if every cell could be a maker's code or a word, as A12, 310 and Bee could.
    """
    return column.share(_SHORT_HEX.fullmatch) == 1 and column.share(_CODE_OR_WORD.fullmatch) < 1


def _is_channel(column: Column) -> bool:
    counters = ([str(n) for n in range(first, first + len(column.values))] for first in (0, 1))
    is_counter = len(column.values) > 2 and column.values in counters
    share = max(column.share(kinds.BYTE.fullmatch), column.share(kinds.FRACTION.fullmatch))
    return share > 0.8 and not is_counter


def _is_coded(column: Column) -> bool:
    return column.share(_is_code) >= 0.5


def _is_word(cell: str) -> bool:
    return kinds.is_wording(cell) and not _is_code(cell) and not parse.is_placeholder(cell)


def _is_code(cell: str) -> bool:
    return bool(kinds.BARE_HEX.fullmatch(cell) or _is_marked(cell) or parse.split_numbers(cell))


def _is_marked(cell: str) -> bool:
    """Say whether a cell can only be meant as a colour, even if mistyped, as (# 9caf88) is."""
    return parse.is_marked_color(cell) or bool(_UNTIDY_HEX.fullmatch(cell))


def _is_number(cell: str) -> bool:
    return bool(kinds.NUMBER.fullmatch(cell.rstrip("%° ")))


def _is_triple(cell: str) -> bool:
    return bool(kinds.TRIPLE.fullmatch(cell) or (cell[0] in "[(" and parse.split_numbers(cell)))
