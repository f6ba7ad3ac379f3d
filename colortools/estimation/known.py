"""What is looked up and not estimated: the user's own names, and the keywords of CSS and X11."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import cast

from colortools.names.parse.grammar import Kind
from colortools.names.parse.parser import Color, ParsedName
from colortools.names.parse.segments import segment
from colortools.names.parse.tables import BASIC_TERMS, MODIFIERS, TINGES
from colortools.names.parse.tokens import name_key, tokenize
from colortools.names.parse.usage import is_placeholder
from colortools.records.record import Record

# These marks part two colours, except between digits as in "1/2" and "1,5".
_BETWEEN_COLORS = re.compile(r"(?<!\d)[/\\|,;+／、，]|[/\\|,;+／、，](?!\d)")


def known_key(name: str) -> str:
    """Return a key that is equal for the ways of typing one name, as `name_key` is.

    Unlike that key, it tells the one colour "Blue-Green" from the two colours "Blue/Green".
    """
    parts = [part for part in _BETWEEN_COLORS.split(name) if part.strip()]
    return "/".join(map(name_key, parts)) if len(parts) > 1 else name_key(name)


class KnownNames:
    """All that --known says. `rows` have a colour, and a name or a maker's code. A later row wins.

    Other corrections are added with `correct`.
    """

    def __init__(self, rows: Sequence[Record]) -> None:
        self.is_empty = not rows
        self._by_name = {known_key(row["name"]): row["hex"] for row in rows if row["name"]}
        self._by_code = _colors_by_code(rows) if rows else {}
        self._corrections: dict[str, dict[str, str]] = {}

    def correct(self, name: str, fields: Mapping[str, str]) -> None:
        """Set a name's `kind`, `family` or `other_estimates`, or a title's `color_text`.

        The other estimates are hex codes with spaces between them.
        """
        self._corrections.setdefault(known_key(name), {}).update(fields)
        self.is_empty = False

    def __contains__(self, name: str) -> bool:
        if self.is_empty:
            return False
        key = known_key(name)
        return key in self._by_name or key in self._corrections

    def color_text(self, title: str) -> str | None:
        """Return the words that the user has given as a title's colour, if any."""
        return self._corrections.get(known_key(title), {}).get("color_text")

    def applied(self, name: str, parsed: ParsedName, title: str = "") -> ParsedName:
        """Write what is known of a name into its parsed form.

        If the name was found in a product's `title`, what is known of the whole title wins.
        """
        whole_color = self._by_its_code(parsed)
        fields: dict[str, str] = {}
        for key in map(known_key, filter(None, (name, title))):
            whole_color = self._by_name.get(key, whole_color)
            fields |= self._corrections.get(key, {})
        parsed = self._applied_to_parts(parsed)
        if whole_color:
            # A known colour stands for the whole name, unless that is said to have several.
            others = parsed.colors[1:] if fields.get("kind") == "multi" else ()
            family = parsed.colors[0].family if len(parsed.colors) == 1 else None
            first = Color((), whole_color, basis="known", family=family)
            parsed = ParsedName((first, *others), language=parsed.language)
        return _with_family(_with_kind(parsed, fields), fields.get("family")) if fields else parsed

    def _applied_to_parts(self, parsed: ParsedName) -> ParsedName:
        colors = tuple(map(self._applied_to_color, parsed.colors))
        if colors == parsed.colors:
            return parsed
        still_read = {word for color in colors for word in color.words}
        unknown = tuple(word for word in parsed.unknown if word in still_read)
        return parsed._replace(colors=colors, unknown=unknown)

    def _by_its_code(self, parsed: ParsedName) -> str | None:
        """Find a colour by the name's code, with or without the maker's initials.

        There is none if the name's words contradict those of the code's row.
        """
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

    def _applied_to_color(self, color: Color) -> Color:
        """A known colour or family follows into names that are built on it, as "Dark Mustard"."""
        family = None
        for modifiers, rest in _ways_to_read(color):
            key = name_key(" ".join(rest))
            family = family or self._corrections.get(key, {}).get("family")
            if code := self._by_name.get(key):
                return Color(tuple(modifiers), code, color.finishes, basis="known", family=family)
        return color._replace(family=family) if family else color


def _colors_by_code(rows: Sequence[Record]) -> dict[str, tuple[str, frozenset[str]]]:
    """For each maker's code, return its row's colour and the words of its row's name."""
    from colortools.estimation.product_details import product_details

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
    return {code: found.pop() for code, found in by_code.items() if len(found) == 1}


def _with_kind(parsed: ParsedName, fields: Mapping[str, str]) -> ParsedName:
    """Apply a corrected kind, and corrected colours after the first."""
    codes = fields.get("other_estimates", "").split()
    others = tuple(Color((), code, basis="known") for code in codes)
    kind = cast(Kind, fields.get("kind", "multi" if others else None))
    first = parsed.colors[:1]
    if not kind:
        return parsed
    if kind == "color":
        # With this basis the colour keeps its swatch, however vague the model finds it.
        colors = tuple(color._replace(basis="known") for color in first)
        return parsed._replace(colors=colors, kind=kind, is_patterned=False)
    if kind == "multi":
        is_first_known = bool(first) and first[0].basis == "known"
        # The model's one swatch for a name is dropped when the name is said to be a pattern.
        kept = parsed.colors if parsed.kind == "multi" or is_first_known else ()
        colors = first + others if others else kept
        return parsed._replace(colors=colors, kind=kind, is_patterned=True)
    # An empty family keeps a name that is said to be no colour out of every group.
    return parsed._replace(colors=(), kind=kind, family=None if kind == "clear" else "")


def _with_family(parsed: ParsedName, family: str | None) -> ParsedName:
    """A corrected family is that of the whole name, and of its first colour."""
    if not family:
        return parsed
    first = tuple(color._replace(family=family) for color in parsed.colors[:1])
    return parsed._replace(colors=first + parsed.colors[1:], family=family)


def _ways_to_read(color: Color) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
    """Yield each way to cut a colour into modifiers and a name. The most literal comes first."""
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
    """Return the values of the names that only CSS or X11 has, such as papayawhip and grey37."""
    cells = (Path(__file__).parent.parent / "data" / "keywords.txt").read_text("ascii").split()
    return dict(zip(cells[::2], cells[1::2], strict=True))
