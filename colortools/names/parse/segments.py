"""Cut a name's tokens at its punctuation, and set its codes aside."""

import re
from typing import NamedTuple

from colortools.names.languages import english
from colortools.names.parse.analysis import is_everyday_term
from colortools.names.parse.tables import CODE_LABELS, GREY_SCALES, SHORT_FORMS, TERMS
from colortools.names.parse.tokens import Token

# The separators, from the surest sign of a second colour to the least sure. An ASIDE is a bracket,
# a colon or a dash.
SLASH, AND, COMMA, HYPHEN, WITH, ASIDE = "/", "and", ",", "-", "with", "()"

_SEPARATOR_MARKS = {
    SLASH: re.compile(r"[/|／\\]"),
    AND: re.compile(r"[&+＋]"),
    COMMA: re.compile(r"[,;，、；]"),
    ASIDE: re.compile(r"[:：=()\[\]（）【】–—]|\s-|-\s"),
}
_COUNTS = {"2": "two", "3": "three"}
_HEX = re.compile(r"[0-9a-f]{6}")
_LETTERS = re.compile(r"[^\W\d_]{3,}")
# Beside a number, a word this short is a maker's initials, unless colour names often use it.
_LONGEST_INITIALS = 3
_FAMILIAR_COST = 3.8


class NameSegment(NamedTuple):
    """The tokens between two separators. `separator` is the one before them, or SLASH at first.

    `code` holds the words of a product code, and `hex` a colour that was written among them.
    """

    separator: str
    tokens: list[Token]
    code: list[str]
    hex: str | None
    ends_in_number: bool = False


def segment(tokens: list[Token]) -> list[NameSegment]:
    groups: list[tuple[str, list[Token]]] = []
    for previous, token in zip([None, *tokens], tokens, strict=False):
        separator = _separator(previous, token) if previous else SLASH
        if separator:
            groups.append((separator, []))
        groups[-1][1].append(token)
    return [_without_codes(separator, group) for separator, group in groups]


def _separator(previous: Token, token: Token) -> str | None:
    """Give the separator between two tokens. Of a space or a hyphen only the words can tell."""
    gap = token.before
    if gap == " " or (gap in ("/", ",") and previous.word.isdigit() and token.word.isdigit()):
        return None
    if previous.word == "w" and gap.startswith("/"):
        return WITH
    return next((kind for kind, marks in _SEPARATOR_MARKS.items() if marks.search(gap)), None)


def _without_codes(separator: str, tokens: list[Token]) -> NameSegment:
    kept: list[Token] = []
    code: list[str] = []
    written = None
    has_digit = [any(map(str.isdecimal, token.typed)) for token in tokens]
    if not any(has_digit) and not any("#" in token.before for token in tokens):
        return NameSegment(separator, tokens, code, None)
    for place, token in enumerate(tokens):
        if count := _count_of_colors(tokens[place : place + 2]):
            kept.append(token._replace(word=count, typed=count))
            continue
        if token.before.endswith("#") and _HEX.fullmatch(token.word):
            written = f"#{token.word}"
        if has_digit[place] or written == f"#{token.word}":
            is_fraction = place > 0 and has_digit[place - 1] and token.before in (".", ",", "/")
            code.append(code.pop() + token.before + token.word if is_fraction else token.word)
            # A code may hold a colour, as "Gray4223D" does.
            runs = [] if written else _LETTERS.findall(token.word)
            runs = [run for run in runs if _is_familiar(run) or _may_be_word(run, token)]
            kept += [token._replace(word=run, typed=run) for run in runs]
            continue
        follows_number = place > 0 and has_digit[place - 1]
        precedes_number = place + 1 < len(tokens) and has_digit[place + 1]
        gaps = [token.before] if follows_number else []
        gaps += [token.after] if precedes_number else []
        if _is_part_of_code(token, gaps) or (precedes_number and token.word in CODE_LABELS):
            code.append(token.word)
        else:
            kept.append(token)
    return NameSegment(separator, kept, code, written, has_digit[-1] and not written)


def _count_of_colors(pair: list[Token]) -> str | None:
    """Give the first token as a word, if the two are like "2-Tone" or "3 Color"."""
    if pair[0].word == "2tone":
        return "twotone"
    is_counted = len(pair) == 2 and pair[1].word in ("tone", "toned", "color", "colour")
    return _COUNTS.get(pair[0].word) if is_counted else None


def _is_part_of_code(token: Token, gaps_to_numbers: list[str]) -> bool:
    """Whether letters belong to the number beside them: "SW 7008" and "BLK-12", not "12 Blk"."""
    word = token.word
    if not gaps_to_numbers or not token.typed.isascii() or _is_familiar(word):
        return False
    # "Mor 12" is purple in Turkish, but "DO 12" is a code.
    if len(word) >= _LONGEST_INITIALS and is_everyday_term(word):
        return False
    is_attached = any(" " not in gap for gap in gaps_to_numbers)
    if word in SHORT_FORMS:
        return is_attached
    return len(word) <= (_LONGEST_INITIALS + 1 if is_attached else _LONGEST_INITIALS)


def _may_be_word(run: str, token: Token) -> bool:
    looks_like_code = token.typed.isupper() or _HEX.fullmatch(token.word)
    return len(run) > _LONGEST_INITIALS and not looks_like_code


def _is_familiar(word: str) -> bool:
    """Whether colour names use the word often, and not only in codes."""
    language = english()
    if word in TERMS or word in GREY_SCALES:
        return True
    return bool(language.meaning(word)) and language.cost(word) < _FAMILIAR_COST
