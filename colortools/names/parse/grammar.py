"""From English words to a name's colours: how many, their modifiers and finishes, and its kind."""

import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

from colortools.names.parse import tables
from colortools.names.parse.segments import AND, ASIDE, COMMA, HYPHEN, SLASH, WITH
from colortools.names.parse.tables import MATERIALS, MODIFIERS, PATTERNS, TERMS, TINGES

Kind = Literal["color", "multi", "clear", "none"]

# So many training tables have a name that is in common use, and one that every range has.
_SEVERAL, _MANY = 3, 6
# Shops set these side by side for goods of two colours.
_PLAIN_TERMS = frozenset({*tables.BASIC_TERMS, "navy", "cream"})
_TERMS = frozenset(TERMS)
_BLACK_AND_WHITE = frozenset({"black", "white"})
_SAYS_NOTHING = tables.PLACEHOLDERS | tables.FINISHES | tables.SIZES
_SAYS_CLEAR = _SAYS_NOTHING | MATERIALS | tables.CLEAR | tables.BESIDE_CLEAR
_BESIDE_COLOR = MATERIALS | tables.PRODUCTS
_LEADS = MODIFIERS | TINGES.keys() | {"off", "hi", "non", "semi"}
_PHRASES = sorted(entry for entry in _SAYS_CLEAR | PATTERNS if " " in entry)
_PHRASE = re.compile("|".join(rf"\b{each}\b".replace(" ", " (?:- )?") for each in _PHRASES))
_PHRASE_STARTS = frozenset(phrase.split()[0] for phrase in _PHRASES)
# The words that a rule of the grammar acts on.
_MARKED = frozenset().union(
    tables.SIZES, tables.FINISHES, _BESIDE_COLOR, tables.TRAILING_FINISHES, tables.CLEAR, PATTERNS,
    tables.COLORED_PATTERNS, _PHRASE_STARTS, (AND, WITH, HYPHEN, "ish"),
)  # fmt: skip


class Evidence(IntEnum):
    """How surely some words name a colour."""

    NONE = 0
    ANY_WORD = 1
    # Many lists have its last word as a name: "rust", "dark oatmeal".
    USUAL = 2
    TERM = 3


# What each side of a joint must show for the two to be different colours.
_APART = {
    SLASH: Evidence.ANY_WORD,
    AND: Evidence.USUAL,
    COMMA: Evidence.USUAL,
    HYPHEN: Evidence.TERM,
    WITH: Evidence.TERM,
    ASIDE: Evidence.TERM,
}


@dataclass
class Phrase:
    """English words, and the joint before them. `segments` number those that they come from.

    A phrase `is_doubtful` if its words were mended, or are numbered as items are: "Style 7".
    """

    separator: str
    words: list[str]
    segments: list[int] = field(default_factory=list)
    is_doubtful: bool = False
    finishes: list[str] = field(default_factory=list)

    def plus(self, other: "Phrase", *between: str) -> "Phrase":
        words, segments = [*self.words, *between, *other.words], self.segments + other.segments
        is_doubtful = self.is_doubtful or other.is_doubtful
        return Phrase(self.separator, words, [*dict.fromkeys(segments)], is_doubtful)


class Grammar:
    """`list_count` says how many lists have a name of these words."""

    def __init__(self, list_count: Callable[[Sequence[str]], int]) -> None:
        self._list_count = list_count

    def colors(self, segments: Sequence[Phrase], has_code: bool) -> tuple[list[Phrase], Kind]:
        """The name's colours, each with its modifiers first and without its finishes."""
        if len(segments) == 1 and is_plain(segments[0].words) and not segments[0].is_doubtful:
            return [*segments], "color"
        phrases = [phrase for segment in segments for phrase in _cut_at_separators(segment)]
        colors: list[Phrase] = []
        kinds = set()
        for joined in self._joined(phrases):
            kind = self._take_out_patterns(joined)
            if kind != "none" and joined.words:
                self._take_out_finishes(joined)
                if self._says_color(joined, is_alone=len(phrases) == 1 and not has_code):
                    colors += self._cut_between_terms(joined)
            kinds.add(kind)
        if "multi" in kinds or (colors and "clear" in kinds):
            return colors, "multi"
        return colors, "color" if colors else "clear" if "clear" in kinds else "none"

    def evidence(self, words: Sequence[str]) -> Evidence:
        if not TERMS.keys().isdisjoint(words):
            return Evidence.TERM
        said = [word for word in words if word not in _SAYS_NOTHING and word not in MATERIALS]
        if not said:
            return Evidence.NONE
        core = [word for word in said if word not in PATTERNS] or said
        is_pattern = core[-1] in PATTERNS or core[-1] in tables.COLORED_PATTERNS
        is_usual = is_pattern or self._list_count(core[-1:]) > _SEVERAL
        if is_usual or self._list_count(without_modifiers(words)) >= _SEVERAL:
            return Evidence.USUAL
        return Evidence.ANY_WORD

    def _joined(self, phrases: list[Phrase]) -> list[Phrase]:
        """With those that make one colour put together again, and those that say nothing gone."""
        joined: list[Phrase] = []
        is_colorway = False
        for phrase in phrases:
            last = joined[-1] if joined else None
            is_colorway |= bool(last) and phrase.separator == SLASH
            if (
                last
                and phrase.separator != SLASH
                and not self._are_apart(last, phrase, is_colorway)
            ):
                if phrase.separator == HYPHEN or self._adds_to(last, phrase):
                    joined[-1] = last.plus(phrase, *{phrase.separator} & {AND, WITH})
            elif phrase.separator == HYPHEN or not is_placeholder(phrase.words) or last is None:
                joined.append(phrase)
        return joined

    def _adds_to(self, last: Phrase, phrase: Phrase) -> bool:
        """Not "Pack of 2" or "with box"."""
        if is_placeholder(last.words):
            last.words.clear()
        is_degree = phrase.separator != WITH and MODIFIERS.issuperset(phrase.words)
        return is_degree or not is_placeholder(phrase.words)

    def _are_apart(self, first: Phrase, second: Phrase, is_colorway: bool) -> bool:
        separator, left, right = second.separator, first.words, second.words
        if not left or left[-1] in _LEADS - {"heather"} or MODIFIERS.issuperset(right):
            return False
        shown = min(self.evidence(left), self.evidence(right))
        if separator == HYPHEN:
            pair = [*without_modifiers(left), *right]
            may_blend = len(pair) == 2 or (len(right) == 1 and not is_colorway)
            if may_blend and left[-1] in TERMS and right[0] in TERMS:
                is_sharp = is_colorway or not _BLACK_AND_WHITE.isdisjoint(pair[-2:])
                return self._contrast(left[-1], right[0], is_sharp)
            # In "Black/White-University Red" a hyphen does what a slash does.
            if is_colorway:
                return shown >= Evidence.ANY_WORD and self._list_count(pair) < _SEVERAL
        # "Milk and Honey" is an idiom.
        is_idiom = shown < Evidence.TERM and self._list_count([*left, separator, *right]) > 0
        return shown >= _APART[separator] and not is_idiom

    def _contrast(self, first: str, second: str, is_sharp: bool = False) -> bool:
        """Whether two terms side by side are two colours, as "Navy Yellow" is, and not a blend."""
        if TERMS[first] == TERMS[second]:
            return is_sharp and TERMS[second] != second
        count = self._list_count([first, second])
        if is_sharp or _PLAIN_TERMS.issuperset([first, second]):
            return count < (_MANY if _BLACK_AND_WHITE & {first, second} else _SEVERAL)
        return first in _BLACK_AND_WHITE and not count

    def _cut_between_terms(self, phrase: Phrase) -> Iterator[Phrase]:
        """So that "Red White Black" is three colours."""
        words, start = phrase.words, 0
        terms = [place for place, word in enumerate(words) if word in TERMS]
        is_idiom = len(terms) < len(words) and len(terms) > 1 and self._list_count(words) > 0
        for left, right in () if is_idiom else itertools.pairwise(terms):
            if MODIFIERS.issuperset(words[left + 1 : right]) and self._contrast(
                words[left], words[right], is_sharp=len(terms) > 2 or right > left + 1
            ):
                yield self._with_modifiers_first(phrase, words[start : left + 1])
                start = left + 1
        yield self._with_modifiers_first(phrase, words[start:])

    def _with_modifiers_first(self, phrase: Phrase, words: list[str]) -> Phrase:
        """Thread makers write "Apricot Very Light". "Northern Light" is left as it is."""
        end = len(words)
        while end and words[end - 1] in MODIFIERS:
            end -= 1
        if 0 < end < len(words) and (len(words) - end > 1 or self._is_color_word(words[end - 1])):
            words = words[end:] + words[:end]
        return Phrase(phrase.separator, words, phrase.segments, phrase.is_doubtful, phrase.finishes)

    def _take_out_patterns(self, phrase: Phrase) -> Kind:
        """The other words stay if they name a colour: "Navy Stripe", but not "Summer Print"."""
        words = phrase.words
        if _SAYS_CLEAR.issuperset(words) and not tables.CLEAR.isdisjoint(words):
            words.clear()
            return "clear"
        rest = [word for word in words if word not in PATTERNS]
        if len(rest) == len(words) and tables.COLORED_PATTERNS.isdisjoint(words[-1:]):
            return "none" if is_placeholder(words) else "color"
        # "Rainbow Trout" and "Floral White" are one colour each.
        ends_in_pattern = words[-1] in PATTERNS or words[-1] in tables.COLORED_PATTERNS
        if not ends_in_pattern and not is_placeholder(rest) and self._list_count(words):
            return "color"
        phrase.words = rest if any(map(self._is_color_word, rest)) else []
        return "multi"

    def _take_out_finishes(self, phrase: Phrase) -> None:
        words = [word for word in phrase.words if word not in tables.FINISHES] or phrase.words
        rest = [word for word in words if word not in _BESIDE_COLOR]
        while len(rest) > 1 and rest[-1] in tables.TRAILING_FINISHES and rest[-2] in TERMS:
            rest.pop()
        if len(rest) < len(words):
            is_own_name = self._list_count(words) >= (_SEVERAL if TERMS.keys() & rest else 1)
            if not is_own_name and self.evidence(without_modifiers(rest)) >= Evidence.USUAL:
                words = rest
        phrase.finishes = [word for word in phrase.words if word not in words]
        phrase.words = words

    def _is_color_word(self, word: str) -> bool:
        is_sure = word in TERMS or word in tables.COLORED_PATTERNS
        return is_sure or (word not in MODIFIERS and self._list_count([word]) >= _MANY)

    def _says_color(self, phrase: Phrase, is_alone: bool) -> bool:
        """A material passes only as a whole name. Doubtful words must be those of colour names."""
        evidence = self.evidence(phrase.words)
        if evidence == Evidence.NONE:
            return is_alone and self._list_count(phrase.words) > 0
        if evidence == Evidence.ANY_WORD and phrase.is_doubtful:
            alone = (self._list_count([word]) for word in phrase.words)
            return self._list_count(phrase.words) > 0 or max(alone) > 1
        return True


def is_plain(words: Sequence[str]) -> bool:
    """Whether the words are one colour as they stand, as those of most names are."""
    return (
        _MARKED.isdisjoint(words)
        and not _SAYS_NOTHING.issuperset(words)
        and words[-1] not in MODIFIERS
        and len(_TERMS.intersection(words)) < 2
    )


def is_placeholder(words: Sequence[str]) -> bool:
    return _SAYS_NOTHING.issuperset(words)


def without_modifiers(words: Sequence[str]) -> Sequence[str]:
    """Without those that lead it."""
    start = next((place for place, word in enumerate(words) if word not in _LEADS), len(words))
    return words[start:]


def trailing_modifiers_first(words: list[str]) -> list[str]:
    end = len(words)
    while end and words[end - 1] in MODIFIERS:
        end -= 1
    return words[end:] + words[:end]


def _cut_at_separators(segment: Phrase) -> Iterator[Phrase]:
    """At "and", "with" and hyphens. Sizes are left out."""
    phrase = Phrase(segment.separator, [], segment.segments, segment.is_doubtful)
    for word in _with_phrases_joined(segment.words):
        if word in (AND, WITH, HYPHEN):
            if phrase.words:
                yield phrase
            phrase = Phrase(word, [], segment.segments, segment.is_doubtful)
        elif word not in tables.SIZES:
            phrase.words.append(word)
    if phrase.words:
        yield phrase


def _with_phrases_joined(words: list[str]) -> list[str]:
    """With "tie dye" and the like as one word, and "green-ish" too."""
    if "ish" not in words and _PHRASE_STARTS.isdisjoint(words):
        return words
    text = re.sub(r"e? (?:- )?ish\b", "ish", " ".join(words)).replace("redish", "reddish")
    text = _PHRASE.sub(lambda phrase: re.sub(" (?:- )?", "_", phrase[0]), text)
    return [word.replace("_", " ") for word in text.split()]
