"""Tell what the text of a cell looks like: a colour, a number, a code or words."""

import re
from collections import Counter
from collections.abc import Sequence

from colortools.color.parse import is_marked_color

BARE_HEX = re.compile(r"[0-9a-fA-F]{6}(?:[0-9a-fA-F]{2})?")
HEX_CODE = re.compile(rf"#[0-9a-fA-F]{{3}}|(?:#|0x)?{BARE_HEX.pattern}")
HEX_IN_TEXT = re.compile(r"#[0-9a-fA-F]{6}\b")
# A name that is a hex code is its row's colour, but #310 is a maker's number.
HEX_AS_NAME = re.compile(r"#(?:[0-9a-fA-F]{6}|(?!\d{3})[0-9a-fA-F]{3})")
TRIPLE = re.compile(r"[(\[]?\s*\d{1,3}(?:[\s,;/-]+\d{1,3}){2}\s*[)\]]?")
BYTE = re.compile(r"(?:[01]?\d?\d|2[0-4]\d|25[0-5])(?:\.0+)?")
FRACTION = re.compile(r"[01]|0?[.,]\d+|1[.,]0+")
NUMBER = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?")
COMMENT = re.compile(r"#(?:[\s#]|$)|//|```")

_CODE = re.compile(r"[A-Za-z]{0,4}[\s#_.-]*\d[\dA-Z\s_./-]*[a-z]?|[A-Z\d_./-]*\d[A-Z\d_./-]*")
_HEX_DIGITS = re.compile(f"#?{BARE_HEX.pattern}")
_ROUND_COLOR = re.compile(r"(?:(.)\1|[8c]0)+|(..)\2\2", re.IGNORECASE)
_NUMBER_WITH_AFFIX = re.compile(r"[A-F]{0,3}\d+|\d+[A-F]{1,2}")
_NOT_WORDING = re.compile(r"https?://|[\[{]|\S+\.(?:png|jpe?g|gif|svg|webp)$|(?:true|false)$", re.I)


def is_mixed_hex(cell: str) -> bool:
    """Say whether a cell is hex with no #, and neither a number (104233) nor a word (Decade)."""
    is_word = cell.isalpha() and cell.istitle()
    return bool(BARE_HEX.fullmatch(cell)) and not cell.isdecimal() and not is_word


def are_product_numbers(codes: Sequence[str]) -> bool:
    """Whether codes that are valid hex look more like a maker's numbers, such as C00712.

    A colour has letters anywhere among its digits. Product numbers have them only at one end, or
    all in the same places.
    """
    distinct = {code.removeprefix("#") for code in codes if _HEX_DIGITS.fullmatch(code)}
    # Round colours, such as FF0000 and 008080, would pass for numbers.
    unround = [code for code in distinct if not _ROUND_COLOR.fullmatch(code)]
    if sum(bool(_NUMBER_WITH_AFFIX.fullmatch(code)) for code in unround) > len(distinct) / 2:
        return True
    shapes = Counter(tuple(map(str.isdigit, code)) for code in unround if not code.isalpha())
    return max(shapes.values(), default=0) > max(3, 0.7 * len(distinct))


def is_sure_color(cell: str) -> bool:
    cell = cell.strip()
    return is_marked_color(cell) or (is_mixed_hex(cell) and not cell.isalpha())


def holds_color(cells: Sequence[str]) -> bool:
    """Whether a row could be data with a colour in it."""
    run = 0
    for cell in map(str.strip, cells):
        run = run + 1 if BYTE.fullmatch(cell) or FRACTION.fullmatch(cell) else 0
        if run == 3 or is_marked_color(cell) or BARE_HEX.fullmatch(cell) or TRIPLE.fullmatch(cell):
            return True
    return False


def is_wording(cell: str) -> bool:
    """Whether a cell could be a name, rather than a code, an address or a colour."""
    return (
        any(map(str.isalpha, cell))
        and not _CODE.fullmatch(cell[:40])
        and not _NOT_WORDING.match(cell[:200])
        and not is_marked_color(cell)
    )
