"""How much a string looks like a word of a language, by its runs of three letters."""

import itertools
import math
from collections import Counter
from functools import cache

from colortools.names.languages import Language

_COMMON_WORDS = 30_000
_MOST_LETTERS = 33
_SMOOTHING = 0.1


class Letters:
    """Counted over the language's common words, each once. Words are folded."""

    def __init__(self, language: Language) -> None:
        common = filter(str.isalpha, itertools.islice(language.frequencies, _COMMON_WORDS))
        self._triples = Counter(itertools.chain.from_iterable(map(_triples, common)))
        self._pairs: Counter[str] = Counter()
        singles: Counter[str] = Counter()
        for triple, count in self._triples.items():
            self._pairs[triple[:2]] += count
            singles[triple[2]] += count
        del singles[">"]
        self.alphabet = "".join(letter for letter, _ in singles.most_common(_MOST_LETTERS))

    def likelihood(self, word: str) -> float:
        """log10 of the chance that a new word is spelled so."""
        spread = _SMOOTHING * len(self.alphabet)
        return sum(
            math.log10((self._triples[triple] + _SMOOTHING) / (self._pairs[triple[:2]] + spread))
            for triple in _triples(word)
        )

    def odd_share(self, word: str) -> float:
        """The share of the word's triples that no common word has."""
        return sum(triple not in self._triples for triple in _triples(word)) / len(word)


@cache
def letters_of(language: Language) -> Letters:
    return Letters(language)


def _triples(word: str) -> list[str]:
    marked = f"<<{word}>"
    return [marked[start : start + 3] for start in range(len(word) + 1)]
