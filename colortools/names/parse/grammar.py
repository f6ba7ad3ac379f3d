"""Find a name's colours and its kind from its English words."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal, NamedTuple

from colortools.names.parse import descriptions, negation, tables
from colortools.names.parse.segments import AND, ASIDE, COMMA, HYPHEN, SLASH, WITH
from colortools.names.parse.tables import MATERIALS, MODIFIERS, PATTERNS, TERMS
from colortools.names.parse.usage import (
    MANY,
    PREFIXES,
    SAYS_NOTHING,
    SEVERAL,
    Evidence,
    Usage,
    is_placeholder,
    without_modifiers,
)

Kind = Literal["color", "multi", "clear", "vague", "none"]

# Shops set these side by side for goods of two colours.
_PLAIN_TERMS = frozenset({*tables.BASIC_TERMS, "navy", "cream"})
_TERMS = frozenset(TERMS)
_BLACK_AND_WHITE = frozenset({"black", "white"})
# A term beside one of these is more often a second colour than a tint.
_GROUNDS = _BLACK_AND_WHITE | {"navy"}
_SAYS_CLEAR = SAYS_NOTHING | MATERIALS | tables.CLEAR | tables.BESIDE_CLEAR
_BESIDE_COLOR = MATERIALS | tables.PRODUCTS
# Some of the tables' entries have several words, such as "tie dye".
# They are in reverse order, so that "one size fit all" is tried before "one size".
_LONG_ENTRIES = sorted((entry for entry in _SAYS_CLEAR | PATTERNS if " " in entry), reverse=True)
_LONG_ENTRY = re.compile(
    "|".join(rf"\b{each}\b".replace(" ", " (?:- )?") for each in _LONG_ENTRIES)
)
_ENTRY_ENDS = frozenset(phrase.split()[-1] for phrase in _LONG_ENTRIES)
_SAFE_TO_IGNORE = frozenset().union(
    _SAYS_CLEAR, PATTERNS, tables.SEVERAL_COLORS, tables.TRAILING_FINISHES, (HYPHEN, COMMA, ASIDE)
)
# These patterns show things, which a name may mention.
_MOTIFS = frozenset({"print", "printed", "aop", "pattern", "patterned", "floral", "ditsy", "toile"})
_DESCRIPTION_CUES = negation.CUES | descriptions.CUES
# These words list colours that do not blend: "Blue to Pink", "Red or Blue", "Black x White".
_LISTING_WORDS = frozenset({"to", "into", "or", "x"})
# Some rule of the grammar acts on each of these words.
_RULE_WORDS = frozenset().union(
    tables.SIZES, tables.FINISHES, _BESIDE_COLOR, tables.TRAILING_FINISHES, tables.CLEAR, PATTERNS,
    tables.COLORED_PATTERNS, tables.SEVERAL_COLORS, _ENTRY_ENDS, _DESCRIPTION_CUES, _LISTING_WORDS,
    (AND, WITH, HYPHEN, "ish"),
)  # fmt: skip

# A separator parts two colours only if both its sides are at least this surely colours.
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
    """Some English words of a name, and the separator before them.

    `segments` has the numbers of the segments that the words come from.
    """

    separator: str
    words: list[str]
    segments: list[int] = field(default_factory=list)
    # Whether the words were all mended, or are numbered as items are: "Style 7".
    is_doubtful: bool = False
    finishes: list[str] = field(default_factory=list)
    # Whether the phrase had a negator, or was rewritten from a free description.
    is_described: bool = False
    # Whether the phrase is known to be one colour, however many colour terms it has.
    is_one_color: bool = False
    # Whether translation turned the words round, as it does from French.
    is_reversed: bool = False

    def with_words(self, words: list[str], separator: str | None = None) -> "Phrase":
        """Copy the phrase with other words. `dataclasses.replace` takes five times as long."""
        return Phrase(
            separator or self.separator,
            words,
            self.segments,
            self.is_doubtful,
            self.finishes,
            self.is_described,
            self.is_one_color,
            self.is_reversed,
        )

    def in_typed_order(self, parts: list[list[str]]) -> list[list[str]]:
        """Put stretches of the words in the order in which they were typed."""
        return parts[::-1] if self.is_reversed else parts

    def plus(self, other: "Phrase") -> "Phrase":
        between = [other.separator] if other.separator in (AND, WITH) else []
        return Phrase(
            self.separator,
            [*self.words, *between, *other.words],
            [*dict.fromkeys(self.segments + other.segments)],
            self.is_doubtful or other.is_doubtful,
            is_described=self.is_described or other.is_described,
        )


class Colors(NamedTuple):
    """A name's colours, each with its modifiers first and without its finishes.

    `ignored` counts the words that are in none of them, and might have said something.
    """

    phrases: list[Phrase]
    kind: Kind
    ignored: int = 0


class Grammar:
    """Find the colours among a name's English words. Lists' `usage` settles what is ambiguous."""

    def __init__(self, usage: Usage) -> None:
        self._usage = usage
        self._are_two_colors = cache(self._are_two_colors_once)

    def colors(self, segments: Sequence[Phrase], has_code: bool) -> Colors:
        is_one_sure_phrase = len(segments) == 1 and not segments[0].is_doubtful
        if is_one_sure_phrase and _has_no_special_words(segments[0].words):
            # Most names need only these two rules.
            whole = segments[0]
            parts = whole.in_typed_order(self._cut_between_terms(whole.words))
            return Colors([whole.with_words(self._with_modifiers_first(p)) for p in parts], "color")
        segments = [each.with_words(_with_entries_joined(each.words)) for each in segments]
        if any(not _DESCRIPTION_CUES.isdisjoint(each.words) for each in segments):
            plain = (phrase for run in _between_slashes(segments) for phrase in self._plain(run))
            # A denial goes on past a slash: "not blue/green" is neither.
            segments = list(itertools.takewhile(_is_not_denied, plain))
        said = [word for segment in segments for word in segment.words]
        says_several = self._says_several_colors(said)
        phrases = [phrase for segment in segments for phrase in _cut_at_separators(segment)]
        colors: list[Phrase] = []
        kinds = set()
        for joined in self._joined(phrases):
            kind = self._take_out_patterns(joined)
            if kind != "none" and joined.words:
                self._take_out_finishes(joined)
                if self._names_a_color(joined, is_alone=len(phrases) == 1 and not has_code):
                    colors += self._cut_between_colors(joined, says_several and kind != "clear")
            kinds.add(kind)
        used = {word for color in colors for word in color.words}
        ignored = sum(word not in used and word not in _SAFE_TO_IGNORE for word in said)
        return Colors(colors, _kind_of_name(kinds, bool(colors)), ignored)

    def _plain(self, run: list[Phrase]) -> list[Phrase]:
        """Rewrite the segments between two slashes without their negations and descriptions."""
        words = [word for each in run for word in (each.separator, *each.words)][1:]
        if self._usage.list_count(words) >= SEVERAL:
            return run
        kept = negation.without_denied(words, self._usage)
        color = descriptions.as_one_color(kept, self._usage)
        if color is None and kept == words:
            return [replace(each, is_described=negation.has_negator(each.words)) for each in run]
        segments = [number for each in run for number in each.segments]
        phrase = Phrase(run[0].separator, color or kept, segments, is_described=True)
        return [replace(phrase, is_one_color=color is not None)]

    def _says_several_colors(self, words: Sequence[str]) -> bool:
        """Whether a word such as "two-tone" or "plaid" says that the colours do not blend."""
        if PATTERNS.isdisjoint(words) and tables.SEVERAL_COLORS.isdisjoint(words):
            return False
        # The daisy of "Green Daisy Print" is its motif, and no second colour.
        is_color = self._usage.is_color_word if _MOTIFS.isdisjoint(words) else _TERMS.__contains__
        if sum(map(is_color, words)) < 2:
            return False
        # "Violet Blue Mix" is a blend, and so is a name that lists have for one colour.
        return "mix" not in words and not self._usage.list_count(words)

    def _joined(self, phrases: list[Phrase]) -> list[Phrase]:
        """Put together again the phrases that make one colour, and drop those that say nothing."""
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
        """Whether two phrases are two colours. After a slash, the name is known to list several."""
        separator, left, right = second.separator, first.words, second.words
        if not left or left[-1] in PREFIXES - {"heather"} or MODIFIERS.issuperset(right):
            return False
        evidence = min(self._usage.evidence(left), self._usage.evidence(right))
        if separator == HYPHEN:
            both = [*without_modifiers(left), *right]
            may_blend = len(both) == 2 or (len(right) == 1 and not has_slash)
            if may_blend and left[-1] in TERMS and right[0] in TERMS:
                expect_two = has_slash or not _BLACK_AND_WHITE.isdisjoint(both[-2:])
                return self._are_two_colors(left[-1], right[0], expect_two)
            # In "Black/White-University Red" a hyphen does what a slash does.
            if has_slash:
                return evidence >= Evidence.ANY_WORD and self._usage.list_count(both) < SEVERAL
        # "Milk and Honey" is an idiom.
        is_idiom = (
            evidence < Evidence.TERM and self._usage.list_count([*left, separator, *right]) > 0
        )
        return evidence >= _EVIDENCE_TO_SPLIT[separator] and not is_idiom

    def _are_two_colors_once(self, first: str, second: str, expect_two: bool) -> bool:
        """Whether two terms side by side stay apart. "Navy Yellow" do, and "Blue Green" blend."""
        if TERMS[first] == TERMS[second]:
            return expect_two and second not in tables.BASIC_TERMS
        count = self._usage.list_count([first, second])
        if expect_two or _PLAIN_TERMS.issuperset([first, second]):
            return count < (MANY if _BLACK_AND_WHITE & {first, second} else SEVERAL)
        return not count and not _GROUNDS.isdisjoint([first, second])

    def _cut_between_colors(self, phrase: Phrase, says_several: bool) -> list[Phrase]:
        """Cut where nothing but words parts two colours: "Red White Black", "Red on White"."""
        parts = [phrase.words]
        if not phrase.is_one_color:
            cut = self._cut_unblended if says_several else self._cut_between_terms
            cuts = (phrase.in_typed_order(cut(listed)) for listed in self._listed(phrase.words))
            parts = list(itertools.chain.from_iterable(cuts))
        return [phrase.with_words(self._with_modifiers_first(part)) for part in parts]

    def _listed(self, words: list[str]) -> list[list[str]]:
        """Cut at "to" and "or", if a colour word comes before and another after."""
        if _LISTING_WORDS.isdisjoint(words):
            return [words]
        runs = itertools.groupby(words, _LISTING_WORDS.__contains__)
        parts = [list(run) for is_separator, run in runs if not is_separator]
        are_colors = all(self._is_short_color(part) for part in parts)
        return parts if len(parts) > 1 and are_colors and parts[0] != parts[1] else [words]

    def _is_short_color(self, words: Sequence[str]) -> bool:
        """Whether the words are like "sky blue" or "pink fading", and unlike "the bone"."""
        rest = [word for word in words if word not in tables.SEVERAL_COLORS]
        is_short = 0 < len(without_modifiers(rest)) <= 2 and tables.FILLERS.isdisjoint(rest)
        return is_short and self._usage.is_color_word(rest[-1])

    def _cut_between_terms(self, words: list[str]) -> list[list[str]]:
        """Cut between two colour terms, unless lists use them together for a blend."""
        start = 0
        terms = [place for place, word in enumerate(words) if word in TERMS]
        parts = []
        for left, right in itertools.pairwise(terms):
            between = words[left + 1 : right]
            is_on_ground = between[:1] == ["on"]
            if not MODIFIERS.issuperset(between[is_on_ground:]):
                continue
            if self._are_two_colors(words[left], words[right], len(terms) > 2 or bool(between)):
                parts.append(words[start : left + 1])
                start = left + 1 + is_on_ground
        is_idiom = parts and len(terms) < len(words) and self._usage.list_count(words) > 0
        return [words] if is_idiom else [*parts, words[start:]]

    def _cut_unblended(self, words: list[str]) -> list[list[str]]:
        """Cut after each colour word that does not go with the next, in a name of several."""
        colors = [word for word in words if word not in tables.SEVERAL_COLORS]
        places = [place for place, word in enumerate(colors) if self._usage.is_color_word(word)]
        parts = []
        start = 0
        for left, right in itertools.pairwise(places):
            if not self._is_a_shade_of(colors[left : right + 1]):
                parts.append(colors[start : left + 1])
                start = left + 1
        return [*parts, colors[start:] or words]

    def _is_a_shade_of(self, words: Sequence[str]) -> bool:
        """Whether the first word says which kind of the last is meant: "navy blue", "rose gold"."""
        first, last = words[0], words[-1]
        if first in TERMS and last in TERMS:
            return len(words) == 2 and TERMS[first] == last
        return self._usage.list_count(words) > (0 if last in tables.BASIC_TERMS else 1)

    def _with_modifiers_first(self, words: list[str]) -> list[str]:
        """Turn round a thread maker's "Apricot Very Light", but not "Northern Light"."""
        if len(words) < 2 or words[-1] not in MODIFIERS:
            return words
        follows_a_color = words[-2] in MODIFIERS or self._usage.is_color_word(words[-2])
        return trailing_modifiers_first(words) if follows_a_color else words

    def _take_out_patterns(self, phrase: Phrase) -> Kind:
        """Remove the words for patterns and for "clear" from the phrase, and give its kind.

        The other words stay if they name a colour, as in "Navy Stripe" but not in "Summer Print".
        """
        words = phrase.words
        if _SAYS_CLEAR.issuperset(words) and not tables.CLEAR.isdisjoint(words):
            words.clear()
            return "clear"
        rest = [word for word in words if word not in PATTERNS]
        if len(rest) == len(words) and tables.COLORED_PATTERNS.isdisjoint(words[-1:]):
            return "none" if is_placeholder(words) else "color"
        # "Rainbow Trout" and "Floral White" are one colour each.
        ends_in_pattern = words[-1] in PATTERNS or words[-1] in tables.COLORED_PATTERNS
        if not ends_in_pattern and not is_placeholder(rest) and self._usage.list_count(words):
            return "color"
        # "White with Print" would leave its "with".
        if rest[-1:] in ([WITH], [AND]):
            rest.pop()
        phrase.words = rest if any(map(self._usage.is_color_word, rest)) else []
        return "multi"

    def _take_out_finishes(self, phrase: Phrase) -> None:
        """Set aside finishes and materials, as in "Black Leather", but not in "Cotton Candy"."""
        words = [word for word in phrase.words if word not in tables.FINISHES] or phrase.words
        rest = [word for word in words if word not in _BESIDE_COLOR]
        while len(rest) > 1 and rest[-1] in tables.TRAILING_FINISHES and rest[-2] in TERMS:
            rest.pop()
        if len(rest) < len(words):
            is_own_name = self._usage.list_count(words) >= (SEVERAL if TERMS.keys() & rest else 1)
            if not is_own_name and self._usage.evidence(without_modifiers(rest)) >= Evidence.USUAL:
                words = rest
        phrase.finishes = [word for word in phrase.words if word not in words]
        phrase.words = words

    def _names_a_color(self, phrase: Phrase, is_alone: bool) -> bool:
        """Whether the phrase is worth estimating.

        A material counts only as the whole name, and doubtful words only if lists have them.
        """
        evidence = self._usage.evidence(phrase.words)
        if evidence == Evidence.NONE:
            return is_alone and self._usage.list_count(phrase.words) > 0
        if evidence == Evidence.ANY_WORD and phrase.is_doubtful:
            alone = (self._usage.list_count([word]) for word in phrase.words)
            is_scale = phrase.words[-1] in tables.GREY_SCALES
            return is_scale or self._usage.list_count(phrase.words) > 0 or max(alone) > 1
        return True


def no_rule_applies(words: Sequence[str]) -> bool:
    """Whether the words are one colour as they stand, as those of most names are."""
    return (
        _has_no_special_words(words)
        and words[-1] not in MODIFIERS
        and len(_TERMS.intersection(words)) < 2
    )


def _has_no_special_words(words: Sequence[str]) -> bool:
    """Whether the words say something, and none is a finish, a separator or the like."""
    return _RULE_WORDS.isdisjoint(words) and not SAYS_NOTHING.issuperset(words)


def _kind_of_name(kinds_of_phrases: set[Kind], has_colors: bool) -> Kind:
    is_clear = "clear" in kinds_of_phrases
    if "multi" in kinds_of_phrases or (has_colors and is_clear):
        return "multi"
    if has_colors:
        return "color"
    return "clear" if is_clear else "none"


def _is_not_denied(phrase: Phrase) -> bool:
    return bool(phrase.words) or not phrase.is_described


def _between_slashes(segments: Sequence[Phrase]) -> list[list[Phrase]]:
    runs: list[list[Phrase]] = []
    for segment in segments:
        if segment.separator == SLASH or not runs:
            runs.append([])
        runs[-1].append(segment)
    return runs


def trailing_modifiers_first(words: list[str]) -> list[str]:
    end = len(words)
    while end and words[end - 1] in MODIFIERS:
        end -= 1
    return words[end:] + words[:end]


def _cut_at_separators(segment: Phrase) -> Iterator[Phrase]:
    """Cut at "and", "with" and the other separators among the words. Sizes are left out."""
    phrase = segment.with_words([])
    for word in segment.words:
        if word in _EVIDENCE_TO_SPLIT:
            if phrase.words:
                yield phrase
            phrase = segment.with_words([], word)
        elif word not in tables.SIZES:
            phrase.words.append(word)
    if phrase.words:
        yield phrase


def _with_entries_joined(words: list[str]) -> list[str]:
    """Make one word of "tie dye" and the like, and of "green-ish". Unhyphenate "red-to-blue"."""
    if "ish" not in words and "to" not in words and _ENTRY_ENDS.isdisjoint(words):
        return words
    text = " ".join(words).replace(" - to - ", " to ")
    text = re.sub(r"e? (?:- )?ish\b", "ish", text).replace("redish", "reddish")
    text = _LONG_ENTRY.sub(lambda phrase: re.sub(" (?:- )?", "_", phrase[0]), text)
    return [word.replace("_", " ") for word in text.split()]
