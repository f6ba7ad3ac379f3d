"""Which columns hold the colour, and how it is written. The first rule that finds any decides."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from colortools.color.channels import FULL_SCALES
from colortools.color.notation import STATED, notation_of
from colortools.color.parse import (
    PLAIN,
    NoSingleColor,
    Notation,
    is_marked_color,
    parse_color,
    split_numbers,
)
from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.cells import BARE_HEX, BYTE, FRACTION, NUMBER, TRIPLE, is_mixed_hex
from colortools.lists.layout.columns import Cells, Column, find_column, label
from colortools.lists.options import ReadOptions

_UNTIDY_HEX = re.compile(r"\W{0,3}# ?[0-9a-fA-F]{6}(?:\W{0,3}|(?:\W{1,3}[0-9a-fA-F]{6})+)")
_SHORT_HEX = re.compile(r"[0-9a-fA-F]{3}")
_DATE = re.compile(r"[0-3]?\d[/-][0-3]?\d[/-]\d\d")
_CODES = ("hex", "name or color", "value")
# Two columns that were rounded apart, in steps of 255.
_ROUNDING = 3


class ColorColumns(NamedTuple):
    """One column, or one for each channel and perhaps alpha, or none."""

    keys: tuple[str, ...] = ()
    notation: Notation = PLAIN

    def text(self, cells: Cells) -> str:
        if len(self.keys) == 1:
            return cells[self.keys[0]]
        return _joined([cells[key].strip() for key in self.keys])


class _Candidate:
    def __init__(self, columns: Sequence[Column], stated: str = "") -> None:
        self.columns = columns
        self.keys = tuple(column.key for column in columns)
        self.stated = stated or headers.stated_model(columns[0].header) or "rgb"

    @cached_property
    def texts(self) -> list[str]:
        if len(self.columns) == 1:
            return self.columns[0].cells
        return list(map(_joined, zip(*(column.cells for column in self.columns), strict=True)))

    @cached_property
    def notation(self) -> Notation:
        return notation_of([text for text in self.texts if text], self.stated)

    @cached_property
    def colors(self) -> list[bytes | None]:
        """Empty for a row that rightly has no colour, and None where none can be read."""
        return [_read(text, self.notation) if text else None for text in self.texts]

    def readable(self) -> int:
        return len(self.colors) - self.colors.count(None)

    def agrees_with(self, other: "_Candidate") -> bool:
        """On most rows: a list that gives both hex and channels has a slip or two."""
        pairs = [(a, b) for a, b in zip(self.colors, other.colors, strict=True) if a and b]
        close = sum(max(abs(a[i] - b[i]) for i in range(3)) <= _ROUNDING for a, b in pairs)
        return close >= 0.9 * len(pairs)


def choose_color(
    columns: Sequence[Column],
    free: Sequence[Column],
    options: ReadOptions,
    note: Callable[[str], None],
) -> tuple[ColorColumns, set[str]]:
    """The colour, and the keys of all that could be one. `free` leaves out a chosen name."""
    free = [column for column in _before_our_fields(free) if _may_hold_color(column)]
    found = [rule(free) for rule in _RULES]
    taken = {key for candidates in found for each in candidates for key in each.keys}
    if (options.color_field or "").lower() == "none":
        return ColorColumns(), taken
    if options.color_field:
        chosen = _given(columns, options.color_field)
    elif any(found):
        chosen = _only_one(next(filter(None, found)), options)
        _refuse_if_doubtful(chosen, options)
    else:
        return ColorColumns(), taken
    if chosen.notation.model == "cmyk":
        note(f"the colours are from CMYK in {label(*chosen.columns)}, and so are approximate")
    return ColorColumns(chosen.keys, chosen.notation), taken | set(chosen.keys)


def _headed_as_color(columns: Sequence[Column]) -> list[_Candidate]:
    """`Hex`, `R,G,B`, and `Colour` where that holds no words."""
    found = [
        _Candidate([column])
        for column in columns
        if (column.role == "hex" and column.values)
        or (column.role in _CODES and _holds_codes(column))
        or (column.role == "name or color" and column.share(_is_meant_as_color))
        or (headers.stated_model(column.header) in ("rgb", "rgba", "argb") and _is_coded(column))
    ]
    return found + _headed_channels(columns, ("rgb",))


def _marked_as_color(columns: Sequence[Column]) -> list[_Candidate]:
    """#9caf88 under any header, or none."""
    return [_Candidate([column]) for column in columns if column.share(_is_meant_as_color) >= 0.5]


def _headed_hue_or_lab(columns: Sequence[Column]) -> list[_Candidate]:
    """The first only, since such numbers are rounded too coarsely to be compared."""
    return _in_models(columns, ("lab", "hsl", "hsb", "hsv"))[:1]


def _bare_hex(columns: Sequence[Column]) -> list[_Candidate]:
    """9CAF88 under any header. Digits alone are a product number, and letters alone a word."""
    return [
        _Candidate([column])
        for column in columns
        if column.share(BARE_HEX.fullmatch) >= 0.5
        and column.share(is_mixed_hex)
        and (column.share(str.isalpha) < 1 or len(columns) > 1)
    ]


def _headed_cmyk(columns: Sequence[Column]) -> list[_Candidate]:
    return _in_models(columns, ("cmyk",))


def _unheaded_channels(columns: Sequence[Column]) -> list[_Candidate]:
    """Without a header: three columns of numbers side by side, or one of triples or of `f80`."""
    if any(column.header for column in columns) or len(columns) < 2:
        return []
    numeric = [_is_channel(column) for column in columns]
    found = [
        _Candidate(columns[start : start + 3])
        for start in range(len(columns) - 2)
        if all(numeric[start : start + 3])
    ]
    if len(found) == 2 and max(found[1].columns[-1].share(v.__eq__) for v in ("255", "1")) > 0.5:
        found = [_Candidate([*found[0].columns, found[1].columns[-1]])]
    return found or [
        _Candidate([column])
        for column in columns
        if (column.share(_is_triple) >= 0.8 and column.share(_DATE.fullmatch) < 1)
        or (column.share(_SHORT_HEX.fullmatch) == 1 and column.share(_is_no_code_or_word))
    ]


def _headed_but_empty(columns: Sequence[Column]) -> list[_Candidate]:
    """Rows after the sample may fill it."""
    named = any(column.role in headers.NAMING[:2] for column in columns)
    roles = ("hex", "name or color") if named else ("hex",)
    return [_Candidate([c]) for c in columns if c.role in roles and not c.values]


_RULES = (
    _headed_as_color,
    _marked_as_color,
    _headed_hue_or_lab,
    _bare_hex,
    _headed_cmyk,
    _unheaded_channels,
    _headed_but_empty,
)


def _given(columns: Sequence[Column], field: str) -> _Candidate:
    """--color-field: COLUMN or R,G,B, perhaps after a model, as in hsl:2,3,4 or argb:Code."""
    stated, _, rest = field.lower().partition(":")
    is_header = any(column.key == field for column in columns)
    if is_header or not rest or stated not in STATED:
        stated = ""
    parts = [field] if is_header else field[len(stated) + bool(stated) :].split(",")
    chosen = [find_column(columns, part.strip(), "--color-field") for part in parts]
    sets = headers.channel_columns(tuple(column.header for column in chosen))
    return _Candidate(chosen, stated or (sets[0][0] if sets else ""))


def _only_one(found: list[_Candidate], options: ReadOptions) -> _Candidate:
    """Columns that agree are one colour, and the fullest serves. Else one headed `hex` does."""
    if len(found) == 1:
        return found[0]
    own = [each for each in found if headers.header_key(each.columns[0].header) == "hex"]
    first = (own or found)[0]
    agreeing = [each for each in found if each.agrees_with(first)]
    if len(agreeing) == len(found) or len(own) == 1:
        return max([first, *agreeing], key=_Candidate.readable)
    shown = ", ".join(label(*each.columns) for each in found[:12])
    cure = options.cure("--color-field (and the name with --name-field)", "hex")
    raise ColortoolsError(f"several columns could be the colour: {shown}; {cure}")


def _refuse_if_doubtful(chosen: _Candidate, options: ReadOptions) -> None:
    first = chosen.columns[0]
    if len(chosen.columns) == 1:
        is_doubtful = first.role != "hex" and first.share(str.isdecimal) == 1
        is_doubtful &= not all(value == value[:2] * 3 for value in first.values)  # greys
        is_doubtful &= chosen.notation.model != "number"
    else:
        brightest = max((max(color) for color in chosen.colors if color), default=0)
        is_doubtful = not first.header and len(first.values) > 2 and brightest < 64
    if is_doubtful:
        cure = options.cure("--color-field, or give --color-field none", "hex")
        raise ColortoolsError(
            f"{label(*chosen.columns)} could be colours, or numbers of another kind; {cure}"
        )


def _before_our_fields(columns: Sequence[Column]) -> Sequence[Column]:
    """In our own output, what follows `name` and an empty `hex` is a tool's results."""
    keys = [column.key for column in columns]
    if "hex" in keys and "name" in keys and not columns[keys.index("hex")].values:
        return columns[: max(keys.index("hex"), keys.index("name")) + 1]
    return columns


def _may_hold_color(column: Column) -> bool:
    return column.role not in ("result", "id", "name", "color name")


def _headed_channels(columns: Sequence[Column], models: Sequence[str]) -> list[_Candidate]:
    sets = headers.channel_columns(tuple(column.header for column in columns))
    return [
        _Candidate([columns[place] for place in places], model)
        for model, places in sets
        if model in models and all(columns[place].share(_is_number) > 0.5 for place in places[:3])
    ]


def _in_models(columns: Sequence[Column], models: Sequence[str]) -> list[_Candidate]:
    single = [c for c in columns if headers.stated_model(c.header) in models and _is_coded(c)]
    return [_Candidate([column]) for column in single] + _headed_channels(columns, models)


def _holds_codes(column: Column) -> bool:
    """`Code` may hold a maker's own numbers, so it needs more proof than `Colour`."""
    if column.role == "value" and not headers.ends_in_color(" ".join(column.header.split()[:1])):
        if column.share(str.isdecimal) == 1 or column.share(_DATE.fullmatch) == 1:
            return False
    elif column.share(_SHORT_HEX.fullmatch) == 1 and column.share(_is_no_code_or_word):
        return True
    is_integers = column.share(str.isdecimal) == 1 and notation_of(column.values).model == "number"
    return is_integers or (_is_coded(column) and column.share(str.istitle) < 1)


def _is_coded(column: Column) -> bool:
    return column.share(_is_code) >= 0.5


def _is_code(cell: str) -> bool:
    return bool(BARE_HEX.fullmatch(cell) or _is_meant_as_color(cell) or split_numbers(cell))


def _is_meant_as_color(cell: str) -> bool:
    return is_marked_color(cell) or bool(_UNTIDY_HEX.fullmatch(cell))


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


def _joined(channels: Sequence[str]) -> str:
    """Separate columns may have a decimal comma, and an empty alpha."""
    if not any(channels[: len(FULL_SCALES["rgb"])]):
        return ""
    return ";".join(channels).replace(",", ".").rstrip(";")


def _read(text: str, notation: Notation) -> bytes | None:
    try:
        return bytes.fromhex(parse_color(text, notation)[1:])
    except NoSingleColor:
        return b""
    except ValueError:
        return None
