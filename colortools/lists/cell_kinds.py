"""What the text of a cell looks like."""

import re
from collections.abc import Sequence

from colortools.color.parse import is_marked_color

BARE_HEX = re.compile(r"[0-9a-fA-F]{6}(?:[0-9a-fA-F]{2})?")
HEX_CODE = re.compile(rf"#[0-9a-fA-F]{{3}}|(?:#|0x)?{BARE_HEX.pattern}")
HEX_IN_TEXT = re.compile(r"#[0-9a-fA-F]{6}\b")
# Among names, #310 is a maker's number.
HEX_AS_NAME = re.compile(r"#(?:[0-9a-fA-F]{6}|(?!\d{3})[0-9a-fA-F]{3})")
TRIPLE = re.compile(r"[(\[]?\s*\d{1,3}(?:[\s,;/-]+\d{1,3}){2}\s*[)\]]?")
BYTE = re.compile(r"(?:[01]?\d?\d|2[0-4]\d|25[0-5])(?:\.0+)?")
FRACTION = re.compile(r"[01]|0?[.,]\d+|1[.,]0+")
NUMBER = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?")
COMMENT = re.compile(r"#(?:[\s#]|$)|//|```")

_CODE = re.compile(r"[A-Za-z]{0,4}[\s#_.-]*\d[\dA-Z\s_./-]*[a-z]?|[A-Z\d_./-]*\d[A-Z\d_./-]*")
_NOT_WORDING = re.compile(r"https?://|[\[{]|\S+\.(?:png|jpe?g|gif|svg|webp)$|(?:true|false)$", re.I)


def is_mixed_hex(cell: str) -> bool:
    """Hex without # that is neither a number, such as 104233, nor a word, such as Decade."""
    is_word = cell.isalpha() and cell.istitle()
    return bool(BARE_HEX.fullmatch(cell)) and not cell.isdecimal() and not is_word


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
