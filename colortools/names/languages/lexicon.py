"""A language's words, and how likely a string is to be one of them, inflected, joined or mistyped.

Everything is counted in costs: minus the log10 of a probability, so that they add up.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from colortools.names.languages.files import NEVER, STEPS, LanguageFile
from colortools.names.languages.lines import Lines, SortedLines
from colortools.names.slips import SlipFinder, shared_start

LONGEST_WORD = 40
_INFLECTION_COST = 1.0
_TYPO_COST = 2.7
# A typo is looked for only among words that cost less than this.
_TYPO_TARGET_COST = 4.5
# A word that costs less than this needs no other explanation.
_COMMON_COST = 5.0
_COMMONEST_COST = 2.6
_COINAGE_COST, _UNSEEN_TRIGRAM_COST = 2.0, 3.0
_UNKNOWN_CHARACTER_COST = 10.0
# Any string is made of short rare words, so a short part of a compound may cost this at most.
_MOST_FOR_LENGTH = {3: 3.8, 4: 5.2}


@dataclass(frozen=True)
class Grammar:
    # Colour first and its modifiers after it, as in "bleu canard foncé".
    head_first: bool = False
    # With spaces between its words, unlike Chinese.
    spaced: bool = True
    # What it costs to write two words as one: little in German, much in French.
    joint_cost: float = 2.0
    # Pairs of an ending and the one that the dictionary form has in its place.
    endings: tuple[tuple[str, str], ...] = ()

    @property
    def compounds(self) -> bool:
        return self.joint_cost < Grammar.joint_cost


class Analysis(NamedTuple):
    """A string read as these words."""

    cost: float
    words: tuple[str, ...]


class Lexicon:
    def __init__(self, file: LanguageFile, grammar: Grammar) -> None:
        self._file, self.grammar = file, grammar
        self.words = SortedLines(file.read("words"))
        self.find = self.words.find
        self._endings = tuple(ending for ending, _ in grammar.endings)
        self._longest_ending = max(map(len, self._endings), default=0)

    @cached_property
    def text_costs(self) -> bytes:
        return self._file.read("text_costs")

    @cached_property
    def name_costs(self) -> bytes:
        return self._file.read("name_costs")

    def starting_with(self, start: str) -> range:
        return range(self.words.place(start), self.words.place(start + "\U0010ffff"))

    def cost(self, row: int) -> float:
        """Of meeting the word in a colour name."""
        in_names, guessed = self.name_costs[row] / STEPS, _GUESSED_COSTS[self.text_costs[row]]
        return in_names if in_names < guessed else guessed

    def forms(self, word: str) -> Iterator[tuple[float, int]]:
        """The cost and row of the word itself, and of each word that it may be a form of."""
        if (row := self.find(word)) is not None:
            yield self.cost(row), row
        for ending, stem_ending in self.grammar.endings if word.endswith(self._endings) else ():
            if word.endswith(ending) and len(word) > len(ending) + 2:
                row = self.find(word.removesuffix(ending) + stem_ending)
                if row is not None:
                    yield self.cost(row) + _INFLECTION_COST, row

    @cached_property
    def _stems(self) -> Lines:
        return Lines(self._file.read("stems"))

    def stem(self, word: str) -> str:
        """The dictionary form of a word, or the word itself where that is unknown."""
        for _, row in self.forms(word):
            return self._stems[row] or self.words[row]
        return word

    def split(self, text: str, surcharge: float = math.inf) -> Analysis | None:
        """The likeliest reading as one or more words, each perhaps inflected.

        The surcharge falls on words that colour names are not known to use, which in a foreign
        language are those with no meaning. By default it rules them out.
        """
        joint_cost = self.grammar.joint_cost
        best = {0: Analysis(-joint_cost, ())}
        for start in range(len(text)):
            if start not in best:
                continue
            for end, cost, word in self._parts_from(text, start, surcharge):
                total = best[start].cost + joint_cost + cost
                if end not in best or total < best[end].cost:
                    best[end] = Analysis(total, (*best[start].words, word))
        return best.get(len(text))

    def _parts_from(
        self, text: str, start: int, surcharge: float
    ) -> Iterator[tuple[int, float, str]]:
        """The end, cost and dictionary form of each word that may begin here."""
        spaced = self.grammar.spaced
        if not spaced:
            yield start + 1, _UNKNOWN_CHARACTER_COST, text[start]
        shortest = 3 if spaced else 1
        listed_end = start + self._listed_start(text[start : start + LONGEST_WORD])
        for end in range(start + shortest, min(listed_end + self._longest_ending, len(text)) + 1):
            if 0 < len(text) - end < shortest:
                continue
            if end > listed_end and not text.endswith(self._endings, start, end):
                continue
            most = _MOST_FOR_LENGTH.get(end - start if spaced else 0, math.inf)
            for cost, row in self.forms(text[start:end]):
                extra = surcharge if self.name_costs[row] == NEVER else 0
                if self.cost(row) + extra < most:
                    yield end, cost + extra, self.words[row]

    def _listed_start(self, text: str) -> int:
        """The length of the longest start of the text that some word has too."""
        row, last = self.words.place(text), len(self.words) - 1
        before, after = self.words[max(row - 1, 0)], self.words[min(row, last)]
        return max(shared_start(text, before), shared_start(text, after))

    def mend(self, word: str) -> Analysis | None:
        """The likeliest word that is one slip away."""
        if len(word) < 4 or not self.grammar.spaced:
            return None
        options = [
            Analysis(self.whole_cost(meant) + _TYPO_COST, (meant,))
            for meant, _, _ in self._typo_targets.slips(word)
            # A letter too many at the start makes another word: a tamarillo is not amarillo.
            if meant != word[1:]
        ]
        return min(options, default=None)

    @cached_property
    def _typo_targets(self) -> SlipFinder:
        return SlipFinder(self._words_under(_TYPO_TARGET_COST))

    def _words_under(self, cost: float) -> Iterator[str]:
        rows = np.flatnonzero(np.frombuffer(self.name_costs, np.uint8) < cost * STEPS)
        return map(self.words.__getitem__, rows.tolist())

    def letters_cost(self, word: str) -> float:
        """Of a new word's being spelled so."""
        return letters_cost(word, self.trigram_costs)

    @cached_property
    def trigram_costs(self) -> dict[str, float]:
        return self._file.numbers("trigrams")

    def whole_cost(self, word: str, surcharge: float = 0) -> float:
        """Of the string as a word of its own: a listed one, or else one coined letter by letter.

        The surcharge falls on a word that colour names are not known to use.
        """
        row = self.find(word)
        if row is None:
            return _COINAGE_COST + self.letters_cost(word) + surcharge
        return self.cost(row) + (surcharge if self.name_costs[row] == NEVER else 0)

    def least_cost(self, word: str, surcharge: float) -> float:
        """By its likeliest explanation: as it stands, inflected, joined or mistyped."""
        costs = [self.whole_cost(word, surcharge)]
        if costs[0] < _COMMON_COST:
            return costs[0]
        # A language that seldom joins words does so only after its commonest: "azulmarino".
        if not self.grammar.compounds and not word.startswith(self.commonest):
            costs += [cost + surcharge for cost, _ in self.forms(word)]
        elif split := self.split(word, surcharge):
            costs.append(split.cost)
        if mended := self.mend(word):
            costs.append(mended.cost + surcharge)
        return min(costs)

    def known_cost(self, word: str) -> float | None:
        """Of a word that colour names use: as it stands, inflected, or joined to a common one."""
        costs = [cost for cost, row in self.forms(word) if self.name_costs[row] != NEVER]
        may_be_joined = word.startswith(self.commonest) or word.endswith(self.commonest)
        if may_be_joined and (split := self.split(word)):
            costs.append(split.cost)
        return min(costs, default=None)

    @cached_property
    def commonest(self) -> tuple[str, ...]:
        return tuple(word for word in self._words_under(_COMMONEST_COST) if len(word) > 3)


def guessed_cost(text_cost: float) -> float:
    """In a name, of a word known only from text. Names use rare words far more than text does."""
    return 2.8 + 0.55 * text_cost


_GUESSED_COSTS = [guessed_cost(byte / STEPS) for byte in range(256)]


def letters_cost(word: str, trigram_costs: dict[str, float]) -> float:
    return sum(map(trigram_costs.get, trigrams(word), repeat(_UNSEEN_TRIGRAM_COST)))


@lru_cache(maxsize=1)  # one word is asked of each language in turn
def trigrams(word: str) -> list[str]:
    marked = f"<<{word}>"
    return [marked[start : start + 3] for start in range(len(word) + 1)]
