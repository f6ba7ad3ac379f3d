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

# A name in this many training lists is in common use. One in `_MANY` is in nearly every range.
_SEVERAL, _MANY = 3, 6
# Shops set these side by side for goods of two colours.
_PLAIN_TERMS = frozenset({*tables.BASIC_TERMS, "navy", "cream"})
_TERMS = frozenset(TERMS)
_BLACK_AND_WHITE = frozenset({"black", "white"})
# A term beside one of these is more often a second colour than a tint.
_GROUNDS = _BLACK_AND_WHITE | {"navy"}
_SAYS_NOTHING = tables.PLACEHOLDERS | tables.FINISHES | tables.SIZES
_SAYS_CLEAR = _SAYS_NOTHING | MATERIALS | tables.CLEAR | tables.BESIDE_CLEAR
_BESIDE_COLOR = MATERIALS | tables.PRODUCTS
_PREFIXES = MODIFIERS | TINGES.keys() | {"off", "hi", "non", "semi"}
# The tables' entries of several words, such as "tie dye".
_LONG_ENTRIES = sorted(entry for entry in _SAYS_CLEAR | PATTERNS if " " in entry)
_LONG_ENTRY = re.compile(
    "|".join(rf"\b{each}\b".replace(" ", " (?:- )?") for each in _LONG_ENTRIES)
)
_ENTRY_STARTS = frozenset(phrase.split()[0] for phrase in _LONG_ENTRIES)
_SAFE_TO_IGNORE = frozenset().union(_SAYS_CLEAR, PATTERNS, tables.TRAILING_FINISHES, (HYPHEN,))
# The words that a rule of the grammar acts on.
_RULE_WORDS = frozenset().union(
    tables.SIZES, tables.FINISHES, _BESIDE_COLOR, tables.TRAILING_FINISHES, tables.CLEAR, PATTERNS,
    tables.COLORED_PATTERNS, _ENTRY_STARTS, (AND, WITH, HYPHEN, "ish"),
)  # fmt: skip


class Evidence(IntEnum):
    """How surely some words name a colour."""

    NONE = 0
    ANY_WORD = 1
    # Many lists have its last word as a name: "rust", "dark oatmeal".
    USUAL = 2
    TERM = 3


# What both sides of a separator need, to be two colours and not one.
_EVIDENCE_TO_SPLIT = {
    SLASH: Evidence.ANY_WORD,
    AND: Evidence.USUAL,
    COMMA: Evidence.USUAL,
    HYPHEN: Evidence.TERM,
    WITH: Evidence.TERM,
    ASIDE: Evidence.TERM,
}


@dataclass
class Phrase:
    """English words, after their separator. `segments` number those that they come from.

    A phrase `is_doubtful` if its words were mended, or are numbered as items are: "Style 7".
    """

    separator: str
    words: list[str]
    segments: list[int] = field(default_factory=list)
    is_doubtful: bool = False
    finishes: list[str] = field(default_factory=list)

    def plus(self, other: "Phrase") -> "Phrase":
        between = [other.separator] if other.separator in (AND, WITH) else []
        words, segments = [*self.words, *between, *other.words], self.segments + other.segments
        is_doubtful = self.is_doubtful or other.is_doubtful
        return Phrase(self.separator, words, [*dict.fromkeys(segments)], is_doubtful)


class Grammar:
    """`list_count` says how many lists have a name of these words."""

    def __init__(self, list_count: Callable[[Sequence[str]], int]) -> None:
        self._list_count = list_count

    def colors(self, segments: Sequence[Phrase], has_code: bool) -> tuple[list[Phrase], Kind]:
        """The name's colours, each with its modifiers first and without its finishes."""
        is_one_sure_phrase = len(segments) == 1 and not segments[0].is_doubtful
        if is_one_sure_phrase and no_rule_applies(segments[0].words):
            return [*segments], "color"
        phrases = [phrase for segment in segments for phrase in _cut_at_separators(segment)]
        colors: list[Phrase] = []
        kinds = set()
        for joined in self._joined(phrases):
            kind = self._take_out_patterns(joined)
            if kind != "none" and joined.words:
                self._take_out_finishes(joined)
                if self._names_a_color(joined, is_alone=len(phrases) == 1 and not has_code):
                    colors += self._cut_between_terms(joined)
            kinds.add(kind)
        if "multi" in kinds or (colors and "clear" in kinds):
            return colors, "multi"
        return colors, "color" if colors else "clear" if "clear" in kinds else "none"

    def has_shades(self, words: Sequence[str]) -> bool:
        """Whether the words are a plain colour that a design system could give a scale."""
        core = without_modifiers(words)
        is_plain = 0 < len(core) <= 2 and all(map(self._is_color_word, core))
        return is_plain and core[-1] not in _BLACK_AND_WHITE

    def _evidence(self, words: Sequence[str]) -> Evidence:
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
        joined, has_slash = phrases[:1], False
        for phrase in phrases[1:]:
            last, separator = joined[-1], phrase.separator
            has_slash |= separator == SLASH
            # "Pack of 2" and "with box" say nothing.
            is_kept = separator == HYPHEN or not is_placeholder(phrase.words)
            if separator == SLASH or self._are_apart(last, phrase, has_slash):
                if is_kept:
                    joined.append(phrase)
                continue
            if separator != HYPHEN and is_placeholder(last.words):
                last.words.clear()
            if is_kept or (separator != WITH and MODIFIERS.issuperset(phrase.words)):
                joined[-1] = last.plus(phrase)
        return joined

    def _are_apart(self, first: Phrase, second: Phrase, has_slash: bool) -> bool:
        """Whether they are two colours. After a slash, the name is known to list several."""
        separator, left, right = second.separator, first.words, second.words
        if not left or left[-1] in _PREFIXES - {"heather"} or MODIFIERS.issuperset(right):
            return False
        evidence = min(self._evidence(left), self._evidence(right))
        if separator == HYPHEN:
            both = [*without_modifiers(left), *right]
            may_blend = len(both) == 2 or (len(right) == 1 and not has_slash)
            if may_blend and left[-1] in TERMS and right[0] in TERMS:
                expect_two = has_slash or not _BLACK_AND_WHITE.isdisjoint(both[-2:])
                return self._are_two_colors(left[-1], right[0], expect_two)
            # In "Black/White-University Red" a hyphen does what a slash does.
            if has_slash:
                return evidence >= Evidence.ANY_WORD and self._list_count(both) < _SEVERAL
        # "Milk and Honey" is an idiom.
        is_idiom = evidence < Evidence.TERM and self._list_count([*left, separator, *right]) > 0
        return evidence >= _EVIDENCE_TO_SPLIT[separator] and not is_idiom

    def _are_two_colors(self, first: str, second: str, expect_two: bool) -> bool:
        """Of two terms side by side: "Navy Yellow" is two colours, and "Blue Green" one."""
        if TERMS[first] == TERMS[second]:
            return expect_two and second not in tables.BASIC_TERMS
        count = self._list_count([first, second])
        if expect_two or _PLAIN_TERMS.issuperset([first, second]):
            return count < (_MANY if _BLACK_AND_WHITE & {first, second} else _SEVERAL)
        return not count and not _GROUNDS.isdisjoint([first, second])

    def _cut_between_terms(self, phrase: Phrase) -> Iterator[Phrase]:
        """So that "Red White Black" is three colours, and "Red on White" two."""
        words, start = phrase.words, 0
        terms = [place for place, word in enumerate(words) if word in TERMS]
        is_idiom = 1 < len(terms) < len(words) and self._list_count(words) > 0
        for left, right in itertools.pairwise([] if is_idiom else terms):
            between = words[left + 1 : right]
            is_on_ground = between[:1] == ["on"]
            if not MODIFIERS.issuperset(between[is_on_ground:]):
                continue
            if self._are_two_colors(words[left], words[right], len(terms) > 2 or bool(between)):
                yield self._with_modifiers_first(phrase, words[start : left + 1])
                start = left + 1 + is_on_ground
        yield self._with_modifiers_first(phrase, words[start:])

    def _with_modifiers_first(self, phrase: Phrase, words: list[str]) -> Phrase:
        """Thread makers write "Apricot Very Light". "Northern Light" is left as it is."""
        if len(words) > 1 and words[-1] in MODIFIERS:
            is_moved = words[-2] in MODIFIERS or self._is_color_word(words[-2])
            words = trailing_modifiers_first(words) if is_moved else words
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
        """Materials go too, as in "Black Leather", but not from a name such as "Cotton Candy"."""
        words = [word for word in phrase.words if word not in tables.FINISHES] or phrase.words
        rest = [word for word in words if word not in _BESIDE_COLOR]
        while len(rest) > 1 and rest[-1] in tables.TRAILING_FINISHES and rest[-2] in TERMS:
            rest.pop()
        if len(rest) < len(words):
            is_own_name = self._list_count(words) >= (_SEVERAL if TERMS.keys() & rest else 1)
            if not is_own_name and self._evidence(without_modifiers(rest)) >= Evidence.USUAL:
                words = rest
        phrase.finishes = [word for word in phrase.words if word not in words]
        phrase.words = words

    def _is_color_word(self, word: str) -> bool:
        is_sure = word in TERMS or word in tables.COLORED_PATTERNS
        return is_sure or (word not in MODIFIERS and self._list_count([word]) >= _MANY)

    def _names_a_color(self, phrase: Phrase, is_alone: bool) -> bool:
        """A material counts only as the whole name, and doubtful words only if lists have them."""
        evidence = self._evidence(phrase.words)
        if evidence == Evidence.NONE:
            return is_alone and self._list_count(phrase.words) > 0
        if evidence == Evidence.ANY_WORD and phrase.is_doubtful:
            alone = (self._list_count([word]) for word in phrase.words)
            return self._list_count(phrase.words) > 0 or max(alone) > 1
        return True


def no_rule_applies(words: Sequence[str]) -> bool:
    """Whether the words are one colour as they stand, as those of most names are."""
    return (
        _RULE_WORDS.isdisjoint(words)
        and not _SAYS_NOTHING.issuperset(words)
        and words[-1] not in MODIFIERS
        and len(_TERMS.intersection(words)) < 2
    )


def ignored_words(segments: Sequence[Sequence[str]], colors: Sequence[Phrase]) -> int:
    """Count the words that are in none of the colours, and might have said something."""
    used = {word for color in colors for word in color.words}
    said = [word for words in segments for word in _with_entries_joined(list(words))]
    return sum(word not in used and word not in _SAFE_TO_IGNORE for word in said)


def is_placeholder(words: Sequence[str]) -> bool:
    return _SAYS_NOTHING.issuperset(words)


def without_modifiers(words: Sequence[str]) -> Sequence[str]:
    """Without those at the start."""
    start = next((place for place, word in enumerate(words) if word not in _PREFIXES), len(words))
    return words[start:]


def trailing_modifiers_first(words: list[str]) -> list[str]:
    end = len(words)
    while end and words[end - 1] in MODIFIERS:
        end -= 1
    return words[end:] + words[:end]


def _cut_at_separators(segment: Phrase) -> Iterator[Phrase]:
    """At "and", "with" and hyphens. Sizes are left out."""
    phrase = Phrase(segment.separator, [], segment.segments, segment.is_doubtful)
    for word in _with_entries_joined(segment.words):
        if word in (AND, WITH, HYPHEN):
            if phrase.words:
                yield phrase
            phrase = Phrase(word, [], segment.segments, segment.is_doubtful)
        elif word not in tables.SIZES:
            phrase.words.append(word)
    if phrase.words:
        yield phrase


def _with_entries_joined(words: list[str]) -> list[str]:
    """With "tie dye" and the like as one word, and "green-ish" too."""
    if "ish" not in words and _ENTRY_STARTS.isdisjoint(words):
        return words
    text = re.sub(r"e? (?:- )?ish\b", "ish", " ".join(words)).replace("redish", "reddish")
    text = _LONG_ENTRY.sub(lambda phrase: re.sub(" (?:- )?", "_", phrase[0]), text)
    return [word.replace("_", " ") for word in text.split()]
