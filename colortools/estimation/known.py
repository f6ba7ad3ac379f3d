"""Colours that are looked up and not estimated: the user's own, and the keywords of CSS and X11."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from colortools.estimation.product_details import product_details
from colortools.names.parse.grammar import is_placeholder
from colortools.names.parse.parser import Color, ParsedName
from colortools.names.parse.segments import segment
from colortools.names.parse.tables import BASIC_TERMS, MODIFIERS, TINGES
from colortools.names.parse.tokens import name_key, tokenize
from colortools.records.record import Record


class KnownColors:
    """Rows with a name and a colour, found by the name or by the maker's code. A later row wins."""

    def __init__(self, rows: Sequence[Record]) -> None:
        self._by_name = {name_key(row["name"]): row["hex"] for row in rows if row["name"]}
        by_code = defaultdict(set)
        for row, details in zip(rows, product_details(rows), strict=True):
            segments = segment(tokenize(row["name"] or ""))
            words = [token.word for each in segments for token in each.tokens]
            in_name = " ".join(code for each in segments for code in each.code)
            # The 1.5 of "Grey 1.5" is part of a name, and no code of the range.
            codes = [details.get("code"), in_name if len(name_key(in_name)) > 3 else None]
            for code in filter(None, codes):
                by_code[name_key(str(code))].add((row["hex"], frozenset(words)))
        # A code that two different rows have tells nothing.
        self._by_code = {code: rows.pop() for code, rows in by_code.items() if len(rows) == 1}

    def applied(self, name: str, parsed: ParsedName) -> ParsedName:
        """With the hex of each colour that is known."""
        if color := self._by_name.get(name_key(name)) or self._by_its_code(parsed):
            return ParsedName((Color((), color, basis="known"),), language=parsed.language)
        return self.applied_to_parts(parsed)

    def applied_to_parts(self, parsed: ParsedName) -> ParsedName:
        colors = tuple(map(self._with_hex, parsed.colors))
        if colors == parsed.colors:
            return parsed
        still_read = {word for color in colors for word in color.words}
        unknown = tuple(word for word in parsed.unknown if word in still_read)
        return parsed._replace(colors=colors, unknown=unknown)

    def _by_its_code(self, parsed: ParsedName) -> str | None:
        """With or without the maker's initials, unless the name's words contradict the row's."""
        if len(parsed.colors) > 1:
            return None
        typed = {word for color in parsed.colors for word in color.typed}
        for start, part in enumerate(parsed.code):
            if found := self._by_code.get(name_key(" ".join(parsed.code[start:]))):
                color, words = found
                return color if typed <= words or is_placeholder([*typed]) else None
            if not part.isalpha():
                break
        return None

    def _with_hex(self, color: Color) -> Color:
        for modifiers, rest in _ways_to_read(color):
            if found := self._by_name.get(name_key(" ".join(rest))):
                return Color(tuple(modifiers), found, color.finishes, basis="known")
        return color


def _ways_to_read(color: Color) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
    """Modifiers, and the name that they may modify. The most literal comes first."""
    if color.code and color.typed:
        yield (), color.typed + color.code
        yield (), color.code + color.typed
    for words in (color.typed, color.words):
        for start, word in enumerate(words):
            # Light Blue is a colour of its own, whatever a shop means by Blue.
            is_modified_basic_term = 0 < start == len(words) - 1 and word in BASIC_TERMS
            if not is_modified_basic_term:
                yield words[:start], words[start:]
            if word not in MODIFIERS and word not in TINGES:
                break


@cache
def keywords() -> dict[str, str]:
    """Those that only CSS or X11 has, such as papayawhip and grey37, with their values."""
    cells = (Path(__file__).parent.parent / "data" / "keywords.txt").read_text("ascii").split()
    return dict(zip(cells[::2], cells[1::2], strict=True))
