"""Read the names of design tokens: the step of "red-500", and the role of "bg-primary"."""

import re
from collections.abc import Sequence

from colortools.names.parse.tables import (
    BESIDE_ROLES,
    GREY_SCALES,
    INTERFACE_WORDS,
    MODIFIERS,
    RESPELLINGS,
    ROLES,
    SCALE_HUES,
    TERMS,
)
from colortools.names.parse.tokens import Token
from colortools.names.parse.usage import SAYS_NOTHING, SEVERAL, Usage, without_modifiers

# The scale of Tailwind and Material Design, from the lightest step to the darkest. Some design
# systems add steps between these.
_STEPS = frozenset({25, 75, *range(50, 1000, 50)})
# A number at the end of a name, which is not part of a longer code such as "A200" or "12-500".
_LAST_NUMBER = re.compile(r"(?:[^\W\d_]{3}|[^\W\d_][ ./_-]+)([1-9]\d{1,2})$")
# A number with a unit is a size: "Red 10oz".
_AMOUNT = re.compile(r"[\d.,/]+[^\W\d_]+")
# Programs write a name without spaces and with a small first letter: "text-muted", "bgColor".
_IDENTIFIER = re.compile(r"[-$@]*[a-z][\w./-]*")
_DIGITS = "0123456789"
_IN_FRONT = frozenset({"foreground", "fg", "contrast", "text"})

_SURE_WORDS = ROLES | INTERFACE_WORDS
_TOKEN_WORDS = ROLES | INTERFACE_WORDS | BESIDE_ROLES
_NO_COLOR = _TOKEN_WORDS | MODIFIERS | SAYS_NOTHING | {"neutral"}


def may_have_role(words: Sequence[str]) -> bool:
    """Whether `without_roles` could change a name of these words with spaces between them."""
    return not (_TOKEN_WORDS if len(words) == 1 else _SURE_WORDS).isdisjoint(words)


def without_roles(name: str, tokens: list[Token], usage: Usage) -> list[Token]:
    """Return the tokens of a design token's colour: none for "bg-primary", "white" for "bg-white".

    Any other name keeps its tokens, though it may share a word with roles: "Border Town".
    """
    words = [token.word.rstrip(_DIGITS) for token in tokens]
    said = list(filter(None, words))
    if _is_for_text_on_a_color(name, said):
        return []
    if _TOKEN_WORDS.isdisjoint(words) or not _is_design_token(name, said, usage):
        return tokens
    others = [word for word in words if word and word not in _NO_COLOR]
    if not any(word in GREY_SCALES or usage.is_color_word(word) for word in others):
        return []
    kept = [token for token, word in zip(tokens, words, strict=True) if word not in _TOKEN_WORDS]
    # The marks between an identifier's words do not part two colours.
    return [token._replace(before=" ") for token in kept]


def _is_for_text_on_a_color(name: str, words: list[str]) -> bool:
    """Whether the token's colour word names what lies behind it: "on-red", "blue-foreground"."""
    places = [place for place, word in enumerate(words) if word in TERMS]
    if not places or not _IDENTIFIER.fullmatch(name):
        return False
    before, after = words[: places[0]], words[places[-1] + 1 :]
    return "on" in before or not _IN_FRONT.isdisjoint(after)


def _is_design_token(name: str, words: list[str], usage: Usage) -> bool:
    if not INTERFACE_WORDS.isdisjoint(words):
        # Alone and in capitals, BG is short for beige.
        return name != "BG"
    has_role = not ROLES.isdisjoint(words)
    is_identifier = bool(_IDENTIFIER.fullmatch(name))
    if not _NO_COLOR.issuperset(words):
        return is_identifier and (has_role or name[-1].isdigit())
    # Many ranges have a Shadow or a Canvas, in whatever case it is typed.
    return has_role or (is_identifier and usage.list_count(words) < SEVERAL)


def step_of(name: str, typed: Sequence[str], code: Sequence[str]) -> int | None:
    """Give the step from 50 to 950 that ends the name, if that is its only code.

    `typed` are the colour's words. A name with spaces has a step only after a design system's hue.
    """
    found = _LAST_NUMBER.search(name)
    if not found or len(code) != 1 or int(found[1]) not in _STEPS:
        return None
    hue = " ".join(RESPELLINGS.get(word, word) for word in typed)
    return int(found[1]) if " " not in name or hue in SCALE_HUES else None


def has_number(code: Sequence[str]) -> bool:
    """Whether the codes hold a number that may be a place on some scale of lightness."""
    return any(not part.isalpha() and not _AMOUNT.fullmatch(part) for part in code)


def has_shades(words: Sequence[str], usage: Usage) -> bool:
    """Whether the words are a plain colour that a design system could give a scale."""
    core = without_modifiers(words)
    if not 0 < len(core) <= 2 or core[-1] in ("black", "white"):
        return False
    return all(word in GREY_SCALES or usage.is_color_word(word) for word in core)
