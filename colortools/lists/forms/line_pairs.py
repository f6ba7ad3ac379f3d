"""Split a line into a name and its colour, where no separator makes columns."""

import re
from collections.abc import Sequence

from colortools.color.parse import MARKED
from colortools.lists.cell_kinds import are_product_numbers
from colortools.records.record import MAX_NAME

_MARKED_FIRST = re.compile(rf"""[`"']?({MARKED.pattern})[`"']?(?:[\s:=,;|]+(.*))?""", re.I)
_MARKED_LAST = re.compile(rf"""[\s:=,;|][(\["'`]?({MARKED.pattern})[)\]"'`]?[,;]?$""", re.I)
# A colour with no mark, such as bare hex or three numbers, counts only where most lines have one in
# the same place.
_HEX = r"""["']?(?P<color>[0-9a-f]{6}(?:[0-9a-f]{2})?)["']?"""
_CHANNELS = r"(?P<color>[(\[]?\d{1,3}(?:[, ]+\d{1,3}){2}[)\]]?)"
_UNMARKED = [
    re.compile(pattern, re.I)
    for color in (_HEX, _CHANNELS)
    for pattern in (rf"(?P<name>.*[^\s:=-])[\s:=-]+{color},?", rf"{color}[\s:=-]+(?P<name>.+)")
] + [re.compile(rf"{_HEX}(?P<name>)", re.I)]
_IN_QUOTES = re.compile(r"""(["'`]|\*\*)((?:(?!\1).)+)\1""")


class Splitter:
    """Cuts lines into a name and a colour, in the way that most of `sample` can be cut."""

    def __init__(self, sample: Sequence[str]) -> None:
        codes = [pair[1] for pair in map(_marked, sample) if pair]
        # "Pencil #123" among plain names is a name, and so is each of "DMC #310" and "DMC #321".
        self._takes_short = len(codes) >= len(sample) / 2 and not _are_makers_numbers(codes)
        self._unmarked = next((form for form in _UNMARKED if _fits(form, sample)), None)
        self.is_paired = bool(sample) and (self._takes_short or self._unmarked is not None)

    def split(self, text: str) -> tuple[str, str]:
        """Give the line's name and its colour's text, which is empty where it has none."""
        pair = _marked(text)
        if pair and (self._takes_short or len(pair[1]) > 6):
            return pair
        match = self._unmarked and len(text) < MAX_NAME + 20 and self._unmarked.fullmatch(text)
        return (unquoted(match["name"]), match["color"]) if match else (text, "")


def unquoted(name: str) -> str:
    match = _IN_QUOTES.fullmatch(name) if name.startswith(('"', "'", "`", "*")) else None
    return match[2].removesuffix(":") if match else name


def _marked(text: str) -> tuple[str, str] | None:
    if match := _MARKED_LAST.search(text, max(len(text) - 120, 0)):
        return unquoted(text[: match.start()].rstrip(" \t:=,;|-–—")), match[1]
    if match := _MARKED_FIRST.fullmatch(text):
        return unquoted(re.sub(r"^[-–—] |,$", "", match[2] or "")), match[1]
    return None


def _are_makers_numbers(codes: Sequence[str]) -> bool:
    """Say whether all codes are like #310: short, of digits alone, and not all greys like #333."""
    is_short_number = re.compile(r"#\d{3,4}").fullmatch
    return all(map(is_short_number, codes)) and any(len(set(code[1:])) > 1 for code in codes)


def _fits(form: re.Pattern[str], sample: Sequence[str]) -> bool:
    """Say whether most lines have a colour in this form.

    Six digits alone are a product number, and six letters a word such as "facade".
    """
    codes = [match["color"] for text in sample if (match := form.fullmatch(text[:200]))]
    are_unmixed = all(code.isdigit() or code.isalpha() for code in codes)
    are_others = are_unmixed or are_product_numbers(codes)
    return len(codes) > 0.8 * len(sample) and not are_others
