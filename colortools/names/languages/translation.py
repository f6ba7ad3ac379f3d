"""Put a name into English word by word, in the order that English names have.

A meaning is written as terms with spaces between them. A term is one English word, or a blend
with weights: "dark blue", "dove:6|pigeon:4". A word with nothing to say, such as "couleur", has
the meaning "-".
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from colortools.names.languages.lexicon import LONGEST_WORD, Lexicon
from colortools.names.languages.lines import Lines

Term = tuple[tuple[str, float], ...]

SILENT = "-"
LONGEST_PHRASE = 4
# English puts these first, and in this order, wherever another language has them.
_INTENSIFIERS = ("very", "slightly")
_MODIFIERS = (
    "light", "dark", "pale", "deep", "bright", "medium", "dull", "pastel", "neon", "vivid", "soft",
    "dusty", "dirty", "faded", "muted", "old", "antique", "hot", "warm", "cool", "matte", "glossy",
    "metallic", "transparent", "pure", "electric", "rich", "burnt",
)  # fmt: skip
_CONJUNCTIONS = ("and", "or", "with")
_SHORTEST_ROOT, _LONGEST_SUFFIX = 5, 5
# A compound is taken apart even where it is this much likelier as one word, which has no meaning.
_SPLIT_ALLOWANCE = 3.0
_COMMON_COST, _COMMON_SHORT_COST = 3.4, 2.2


@dataclass
class Translation:
    """`terms` are in English order, head last, and the weights of each sum to 1.

    `listed` is the colour that the language's own list gives this very name, and `mended` the
    name as it was read, if it had a typo.
    """

    terms: list[Term] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    listed: str | None = None
    mended: str | None = None


class _Reading(NamedTuple):
    """Of one typed word: its parts that have meanings, and what is left of it."""

    words: tuple[str, ...]
    mended: str | None = None
    unknown: str | None = None


class Translator:
    def __init__(self, lexicon: Lexicon, meanings: Lines) -> None:
        self._lexicon, self._meanings = lexicon, meanings
        remembered = lru_cache(maxsize=1 << 16)
        self._read, self._stem = remembered(self._read_word), remembered(lexicon.stem)
        self._meaning = remembered(self._listed_meaning)

    def translate(self, words: list[str]) -> Translation:
        typed = list(self._with_phrases(words))
        readings = [self._read(word) for word in typed]
        meanings = [self._meaning(word) for reading in readings for word in reading.words]
        translation = Translation(unknown=[found.unknown for found in readings if found.unknown])
        for part in _between_conjunctions([found for found in meanings if found != SILENT]):
            ordered = _in_english_order(part, self._lexicon.grammar.head_first)
            translation.terms += map(_term, ordered)
        if any(reading.mended for reading in readings):
            pairs = zip(readings, typed, strict=True)
            translation.mended = " ".join(reading.mended or word for reading, word in pairs)
        return translation

    def _listed_meaning(self, word: str) -> str:
        row = self._lexicon.find(word)
        return "" if row is None else self._meanings[row]

    def _with_phrases(self, words: list[str]) -> Iterator[str]:
        """The words, with each run that is a fixed phrase ("terre de Sienne") as one."""
        stems = list(map(self._stem, words))
        start = 0
        while start < len(words):
            for end in range(min(start + LONGEST_PHRASE, len(words)), start + 1, -1):
                spellings = (" ".join(words[start:end]), " ".join(stems[start:end]))
                if phrase := next(filter(self._meaning, spellings), None):
                    yield phrase
                    start = end
                    break
            else:
                yield words[start]
                start += 1

    def _read_word(self, word: str) -> _Reading:
        lexicon = self._lexicon
        if self._meaning(word):
            return _Reading((word,))
        if len(word) > LONGEST_WORD or not word.isalpha() or not lexicon.grammar.spaced:
            return _Reading((), unknown=word)
        split, mended = lexicon.split(word), lexicon.mend(word)
        whole_cost = lexicon.whole_cost(word)
        if mended and mended.cost < min(whole_cost, split.cost if split else math.inf):
            return _Reading(mended.words, mended=mended.words[0])
        if split and split.cost < whole_cost + _SPLIT_ALLOWANCE:
            return _Reading(split.words)
        if relative := self._relative(word):
            return _Reading((relative,))
        return self._read_from_an_end(word)

    def _relative(self, word: str) -> str | None:
        """A word of the same root, as "брусника" is of "брусничный"."""
        lexicon = self._lexicon
        for length in range(len(word), max(_SHORTEST_ROOT, len(word) - _LONGEST_SUFFIX) - 1, -1):
            rows = [
                row
                for row in lexicon.starting_with(word[:length])
                if self._meanings[row] and len(lexicon.words[row]) <= length + 2
            ]
            if rows:
                return lexicon.words[min(rows, key=lexicon.cost)]
        return None

    def _read_from_an_end(self, word: str) -> _Reading:
        """A common word at either end, as in "Xyzblau" or "dunkelblua", and then the rest."""
        for length in range(len(word) - 3, 2, -1):
            first, last = word[:length], word[-length:]
            if self._is_common(last):
                rest = self._read(word[:-length])
                return _Reading(
                    (*rest.words, last), rest.mended and rest.mended + last, rest.unknown
                )
            if self._is_common(first) and length > 3:
                rest = self._read(word[length:])
                return _Reading(
                    (first, *rest.words), rest.mended and first + rest.mended, rest.unknown
                )
        return _Reading((), unknown=word)

    def _is_common(self, word: str) -> bool:
        """The shorter a word, the commoner it must be, or it is there by chance."""
        if self._meaning(word) in ("", SILENT):
            return False
        cost = self._lexicon.whole_cost(self._lexicon.stem(word))
        return cost < (_COMMON_COST if len(word) > 3 else _COMMON_SHORT_COST)


def _between_conjunctions(meanings: list[str]) -> Iterator[list[str]]:
    """Each colour of "noir et blanc" keeps its place, so the parts are ordered one by one."""
    part: list[str] = []
    for meaning in meanings:
        if meaning in _CONJUNCTIONS:
            yield part
            yield [meaning]
            part = []
        else:
            part.append(meaning)
    yield part


def _in_english_order(meanings: list[str], head_first: bool) -> list[str]:
    """The terms, each once: "rouge coquelicot" is not "poppy red red"."""
    ordered = sorted(
        reversed(meanings) if head_first else meanings,
        key=lambda meaning: (meaning not in _INTENSIFIERS, meaning not in _MODIFIERS),
    )
    backwards = reversed(" ".join(ordered).split())
    return list(dict.fromkeys(backwards))[::-1]


@lru_cache(maxsize=1 << 16)
def _term(written: str) -> Term:
    options = [option.partition(":") for option in written.split("|")]
    weights = [float(weight or 1) for _, _, weight in options]
    return tuple((option[0], w / sum(weights)) for option, w in zip(options, weights, strict=True))
