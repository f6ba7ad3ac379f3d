"""Judge from the training lists how surely some English words name a colour."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import lru_cache

from colortools.names.parse import tables
from colortools.names.parse.tables import MATERIALS, MODIFIERS, PATTERNS, TERMS, TINGES

# A name in SEVERAL training lists is in common use. One in MANY is in nearly every range.
SEVERAL, MANY = 3, 6
SAYS_NOTHING = tables.PLACEHOLDERS | tables.FINISHES | tables.SIZES
# These words stand before a colour and change it.
PREFIXES = MODIFIERS | TINGES.keys() | {"off", "hi", "non", "semi"}


class Evidence(IntEnum):
    """How surely some words name a colour."""

    NONE = 0
    ANY_WORD = 1
    # Many lists have its last word as a name: "rust", "dark oatmeal".
    USUAL = 2
    TERM = 3


class Usage:
    """`list_count` says how many training lists have a name of the given words."""

    def __init__(self, list_count: Callable[[Sequence[str]], int]) -> None:
        self.list_count = list_count
        self.is_color_word = lru_cache(maxsize=1 << 16)(self._is_color_word)

    def _is_color_word(self, word: str) -> bool:
        """Whether the word is a colour term, or a thing that nearly every range has, like rust."""
        is_sure = word in TERMS or word in tables.COLORED_PATTERNS
        return is_sure or (word not in MODIFIERS and self.list_count([word]) >= MANY)

    def says_color(self, words: Sequence[str]) -> bool:
        """Whether any of the words is a colour word, or a form of one such as "reddish"."""
        return any(word in TINGES or self.is_color_word(word) for word in words)

    def evidence(self, words: Sequence[str]) -> Evidence:
        if not TERMS.keys().isdisjoint(words):
            return Evidence.TERM
        said = [word for word in words if word not in SAYS_NOTHING and word not in MATERIALS]
        if not said:
            return Evidence.NONE
        head = ([word for word in said if word not in PATTERNS] or said)[-1]
        is_pattern = head in PATTERNS or head in tables.COLORED_PATTERNS
        is_usual = is_pattern or self.list_count([head]) > SEVERAL
        if is_usual or self.list_count(without_modifiers(words)) >= SEVERAL:
            return Evidence.USUAL
        return Evidence.ANY_WORD


def is_placeholder(words: Sequence[str]) -> bool:
    return SAYS_NOTHING.issuperset(words)


def without_modifiers(words: Sequence[str]) -> Sequence[str]:
    """Return the words from the first that is no modifier."""
    start = next((place for place, word in enumerate(words) if word not in PREFIXES), len(words))
    return words[start:]
