"""Which columns hold the colour, and how it is written. The first rule that finds any decides."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from colortools.color.notation import STATED
from colortools.color.parse import PLAIN, Notation, read_color
from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.cells import HEX_AS_NAME
from colortools.lists.layout.candidates import Candidate, joined
from colortools.lists.layout.color_rules import (
    RULES,
    headed_but_empty,
    keywords_and_codes,
    word_share,
)
from colortools.lists.layout.columns import Cells, Column, find_column, label
from colortools.lists.options import ReadOptions

_NESTED = re.compile(r"\w\.[^\W\d]")


class ColorColumns(NamedTuple):
    """One column, or one for each channel and perhaps alpha, or none.

    With `is_in_names` there is none, and a name that is a hex code is its row's colour.
    `advice` ends the message about a cell that is no colour.
    """

    keys: tuple[str, ...] = ()
    notation: Notation = PLAIN
    is_in_names: bool = False
    advice: str = ""

    def text(self, cells: Cells, name: str) -> str:
        if self.is_in_names:
            return name if HEX_AS_NAME.fullmatch(name) else ""
        if len(self.keys) == 1:
            return cells[self.keys[0]]
        return joined([cells[key].strip() for key in self.keys])

    def color(self, cells: Cells, name: str) -> str:
        """Empty where there is none."""
        text = self.text(cells, name)
        return (text and read_color(text, self.notation)) or ""


def choose_color(
    columns: Sequence[Column],
    free: Sequence[Column],
    options: ReadOptions,
    note: Callable[[str], None],
) -> tuple[ColorColumns, set[str]]:
    """The colour, and the keys of all that could be one. `free` leaves out a chosen name."""
    coded = [column for column in free if column.role not in ("id", *headers.SURELY_NAMING)]
    found = [rule(coded) for rule in RULES] + [headed_but_empty(free)]
    taken = {key for candidates in found for each in candidates for key in each.keys}
    if (options.color_field or "").lower() == "none":
        return ColorColumns(), taken
    if options.color_field:
        chosen = _given(columns, options.color_field)
    elif any(found):
        chosen = _only_one(next(filter(None, found)), options)
        _refuse_if_doubtful(chosen, options)
        if word_share(chosen.columns[0]) > 1 / 3 and not _headed(columns, *headers.SURELY_NAMING):
            _refuse_if_names(chosen, columns, options)
    elif (options.name_field or _headed(columns, *headers.SURELY_NAMING)) and (
        worded := keywords_and_codes(coded)
    ):
        chosen = _only_one(worded, options)
        _refuse_if_names(chosen, columns, options)
    else:
        return ColorColumns(is_in_names=True), taken
    if chosen.notation.model == "cmyk":
        note(f"the colours are from CMYK in {label(*chosen.columns)}, and so are approximate")
    color = ColorColumns(chosen.keys, chosen.notation, advice=_advice(chosen, options))
    return color, taken | set(chosen.keys)


def _given(columns: Sequence[Column], field: str) -> Candidate:
    """--color-field: COLUMN or R,G,B, perhaps after a model, as in hsl:2,3,4 or argb:Code."""
    stated, _, rest = field.lower().partition(":")
    is_header = any(column.key == field for column in columns)
    if is_header or not rest or stated not in STATED:
        stated = ""
    parts = [field] if is_header else field[len(stated) + bool(stated) :].split(",")
    chosen = [find_column(columns, part.strip(), "--color-field") for part in parts]
    sets = headers.channel_columns(tuple(column.header for column in chosen))
    return Candidate(chosen, stated or (sets[0][0] if sets else ""))


def _only_one(found: list[Candidate], options: ReadOptions) -> Candidate:
    """Columns that agree are one colour, and the fullest serves. Else one headed `hex` does."""
    if len(found) == 1:
        return found[0]
    own = [each for each in found if _is_headed_hex(each.columns[0])]
    # In a tree, an object's own colour goes before those of the objects inside it.
    own = own or [each for each in found if not _NESTED.search(each.keys[0])]
    first = (own or found)[0]
    agreeing = [each for each in found if each.agrees_with(first)]
    if len(agreeing) == len(found) or len(own) == 1:
        return max([first, *agreeing], key=Candidate.readable)
    shown = ", ".join(label(*each.columns) for each in found[:12])
    cure = options.cure("--color-field (and the name with --name-field)", "hex")
    raise ColortoolsError(f"several columns could be the colour: {shown}; {cure}")


def _is_headed_hex(column: Column) -> bool:
    """Also `hex.value`, in a tree."""
    return headers.header_key(column.header.partition(".")[0]) == "hex"


def _refuse_if_doubtful(chosen: Candidate, options: ReadOptions) -> None:
    first = chosen.columns[0]
    if len(chosen.columns) == 1:
        is_doubtful = first.role != "hex" and first.share(str.isdecimal) == 1
        is_doubtful &= not all(value == value[:2] * 3 for value in first.values)  # greys
        is_doubtful &= chosen.notation.model != "number"
    else:
        rows = [bytes.fromhex(color[1:]) for color in chosen.colors if color]
        is_dim = not first.header and max(map(max, rows), default=0) < 64
        # Red, green and blue that always add up to one are shares, as of votes.
        are_shares = all(abs(sum(row) - 255) < 4 for row in rows) and any(map(min, rows))
        is_doubtful = len(first.values) > 2 and (is_dim or are_shares)
    if is_doubtful:
        cure = options.cure("--color-field, or give --color-field none", "hex")
        raise ColortoolsError(
            f"{label(*chosen.columns)} could be colours, or numbers of another kind; {cure}"
        )


def _refuse_if_names(chosen: Candidate, columns: Sequence[Column], options: ReadOptions) -> None:
    """Many words under `Colour` may be the names, unless those are known to be elsewhere."""
    column = chosen.columns[0]
    if column.role == "name or color" and not (
        options.name_field or _headed(columns, "color name")
    ):
        raise ColortoolsError(
            f"{label(column)} holds both words and colour codes; if they are names, "
            f"{options.cure('--name-field', 'colour name')}, and if colours, "
            f"{options.cure('--color-field', 'hex')}"
        )


def _headed(columns: Sequence[Column], *roles: str) -> bool:
    return any(column.role in roles and column.values for column in columns)


def _advice(chosen: Candidate, options: ReadOptions) -> str:
    column = chosen.columns[0]
    words = word_share(column)
    if words < 0.1 or words * len(column.values) < 2:
        return ""
    return f"; if {label(column)} holds the names, {options.cure('--name-field', 'name')}"
