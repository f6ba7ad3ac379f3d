"""The rules that find columns of colours, from the surest evidence down."""

import re
from collections.abc import Sequence

from colortools.color.notation import notation_of
from colortools.color.parse import is_marked_color, is_placeholder, split_numbers
from colortools.lists import headers
from colortools.lists.cells import (
    BARE_HEX,
    BYTE,
    FRACTION,
    NUMBER,
    TRIPLE,
    is_mixed_hex,
    is_wording,
)
from colortools.lists.layout.candidates import Candidate
from colortools.lists.layout.columns import Column

_UNTIDY_HEX = re.compile(r"\W{0,3}# ?[0-9a-fA-F]{6}(?:\W{0,3}|(?:\W{1,3}[0-9a-fA-F]{6})+)")
_SHORT_HEX = re.compile(r"[0-9a-fA-F]{3}")
_DATE = re.compile(r"[0-3]?\d[/-][0-3]?\d[/-]\d\d")
_CODES = ("hex", "name or color", "value")


def _headed_as_color(columns: Sequence[Column]) -> list[Candidate]:
    """`Hex`, `R,G,B`, and `Colour` where that is not mostly words."""
    spanning = _under_one_header(columns, ("rgb",))
    found = [
        Candidate([column])
        for column in columns
        if (column.role == "hex" and column.values)
        or (column.role in _CODES and _holds_codes(column))
        or (_is_color_with_codes(column) and word_share(column) <= 0.5)
        or (headers.stated_model(column.header) in ("rgb", "rgba", "argb") and _is_coded(column))
    ]
    found = [each for each in found if not any(each.keys[0] in other.keys for other in spanning)]
    return found + spanning + _headed_channels(columns, ("rgb",))


def _marked_as_color(columns: Sequence[Column]) -> list[Candidate]:
    """#9caf88 under any header, or none."""
    return [Candidate([column]) for column in columns if column.share(_is_meant_as_color) >= 0.5]


def _headed_hue_or_lab(columns: Sequence[Column]) -> list[Candidate]:
    """The first only, since such numbers are rounded too coarsely to be compared."""
    return _in_models(columns, ("lab", "hsl", "hsb", "hsv"))[:1]


def _bare_hex(columns: Sequence[Column]) -> list[Candidate]:
    """9CAF88 under any header. Digits alone are a product number, and letters alone a word."""
    return [
        Candidate([column])
        for column in columns
        if column.share(BARE_HEX.fullmatch) >= 0.5
        and column.share(is_mixed_hex)
        and (column.share(str.isalpha) < 1 or len(columns) > 1)
    ]


def _headed_cmyk(columns: Sequence[Column]) -> list[Candidate]:
    return _in_models(columns, ("cmyk",))


def _unheaded_channels(columns: Sequence[Column]) -> list[Candidate]:
    """Without a header: three columns of numbers side by side, or one of triples or of `f80`."""
    if any(column.header for column in columns) or len(columns) < 2:
        return []
    numeric = [_is_channel(column) for column in columns]
    found = [
        Candidate(columns[start : start + 3])
        for start in range(len(columns) - 2)
        if all(numeric[start : start + 3])
    ]
    if len(found) == 2 and max(found[1].columns[-1].share(v.__eq__) for v in ("255", "1")) > 0.5:
        found = [Candidate([*found[0].columns, found[1].columns[-1]])]
    return found or [
        Candidate([column])
        for column in columns
        if (column.share(_is_triple) >= 0.8 and column.share(_DATE.fullmatch) < 1)
        or (column.share(_SHORT_HEX.fullmatch) == 1 and column.share(_is_no_code_or_word))
    ]


def headed_but_empty(columns: Sequence[Column]) -> list[Candidate]:
    """Rows after the sample may fill it. `Colour` is to hold the names, unless those are known."""
    empty = [column for column in columns if not column.values]
    is_named = any(column.role in headers.SURELY_NAMING for column in columns)
    roles = ("value", "name or color") if is_named else ("value",)
    found = [c for c in empty if c.role == "hex"]
    found = found or [c for c in empty if c.role in roles and headers.starts_with_color(c.header)]
    return [Candidate([column]) for column in found]


RULES = (
    _headed_as_color,
    _marked_as_color,
    _headed_hue_or_lab,
    _bare_hex,
    _headed_cmyk,
    _unheaded_channels,
)


def word_share(column: Column) -> float:
    """The words among a column's words and codes, from 0 to 1. `teal` is a word, `N/A` neither."""
    words = column.share(_is_word)
    return words and words / (words + column.share(_is_code))


def keywords_and_codes(columns: Sequence[Column]) -> list[Candidate]:
    """`Colour` over teal, navy and #1b2a49: mostly words, which can also be read as colours."""
    found = [Candidate([column]) for column in columns if _is_color_with_codes(column)]
    return [each for each in found if each.readable() >= 0.8 * len(each.columns[0].values)]


def _headed_channels(columns: Sequence[Column], models: Sequence[str]) -> list[Candidate]:
    sets = headers.channel_columns(tuple(column.header for column in columns))
    return [
        Candidate([columns[place] for place in places], model)
        for model, places in sets
        if model in models and all(_is_numeric_or_empty(columns[place]) for place in places[:3])
    ]


def _in_models(columns: Sequence[Column], models: Sequence[str]) -> list[Candidate]:
    single = [c for c in columns if headers.stated_model(c.header) in models and _is_coded(c)]
    several = _under_one_header(columns, models) + _headed_channels(columns, models)
    return [Candidate([column]) for column in single] + several


def _under_one_header(columns: Sequence[Column], models: Sequence[str]) -> list[Candidate]:
    """`RGB` or `CMYK` in a merged cell, over a column for each of its letters."""
    spans = (
        columns[start : start + len(model)]
        for start, column in enumerate(columns)
        if (model := headers.stated_model(column.header)) in models
    )
    return [
        Candidate(span)
        for span in spans
        if len(span) >= 3
        and not any(column.header for column in span[1:])
        and all(column.share(_is_number) > 0.5 for column in span)
    ]


def _holds_codes(column: Column) -> bool:
    """`Code` may hold a maker's own numbers, so it needs more proof than `Colour`."""
    if column.role == "value" and not headers.ends_in_color(" ".join(column.header.split()[:1])):
        if column.share(str.isdecimal) == 1 or column.share(_DATE.fullmatch) == 1:
            return False
    elif column.share(_SHORT_HEX.fullmatch) == 1 and column.share(_is_no_code_or_word):
        return True
    is_integers = column.share(str.isdecimal) == 1 and notation_of(column.values).model == "number"
    return is_integers or (_is_coded(column) and column.share(str.istitle) < 1)


def _is_color_with_codes(column: Column) -> bool:
    return column.role == "name or color" and column.share(_is_meant_as_color) > 0


def _is_word(cell: str) -> bool:
    return is_wording(cell) and not _is_code(cell) and not is_placeholder(cell)


def _is_coded(column: Column) -> bool:
    return column.share(_is_code) >= 0.5


def _is_code(cell: str) -> bool:
    return bool(BARE_HEX.fullmatch(cell) or _is_meant_as_color(cell) or split_numbers(cell))


def _is_meant_as_color(cell: str) -> bool:
    return is_marked_color(cell) or bool(_UNTIDY_HEX.fullmatch(cell))


def _is_numeric_or_empty(column: Column) -> bool:
    return column.share(_is_number) > 0.5 or not column.values


def _is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell.rstrip("%° ")))


def _is_triple(cell: str) -> bool:
    return bool(TRIPLE.fullmatch(cell) or (cell.startswith(("[", "(")) and split_numbers(cell)))


def _is_no_code_or_word(cell: str) -> bool:
    return not re.fullmatch(r"[A-Z]\d\d|\d+|[A-Z][a-z]+", cell)


def _is_channel(column: Column) -> bool:
    is_counter = len(column.values) > 2 and column.values in (
        [str(number) for number in range(first, first + len(column.values))] for first in (0, 1)
    )
    return not is_counter and max(map(column.share, (BYTE.fullmatch, FRACTION.fullmatch))) > 0.8
