"""The words that a lexicon model has vectors for, and their numbers."""

import itertools
from collections.abc import Sequence

import numpy as np

from colortools.estimation.lexicon.numpy_network import WordNumbers
from colortools.estimation.modelfile import Arrays

# In a model's table, this word stands for any word that the table lacks.
UNKNOWN_WORD = "?"
LACKING = -1
# Indexing every word costs as much as about this many searches, and would slow a short run.
_MOST_SEARCHES = 40


class _Numbers(dict[str, int]):
    """Maps each word to its line number in a text, or to LACKING.

    The first few words are found by searching the text. After that, all words are indexed.
    """

    def __init__(self, text: str) -> None:
        self._text, self._searches, self._is_complete = f"\n{text}\n", 0, False

    def __missing__(self, word: str) -> int:
        self._searches += 1
        if self._searches <= _MOST_SEARCHES:
            place = self._text.find(f"\n{word}\n")
            self[word] = LACKING if place < 0 else self._text.count("\n", 0, place)
        elif not self._is_complete:
            self.update(zip(self._text[1:-1].split("\n"), itertools.count()))
            self._is_complete = True
        return self.get(word, LACKING)


class Vocabulary:
    """`number(word)` is the word's row in the model's table, or LACKING."""

    def __init__(self, arrays: Arrays) -> None:
        self.number = _Numbers(arrays["words"].tobytes().decode()).__getitem__
        # The array "mute" numbers the words that say nothing of colour, such as "invoice". The
        # extra place at the end is the one that LACKING points to.
        is_informative = np.ones(len(arrays["table"]) + 1, bool)
        is_informative[arrays["mute"]] = is_informative[LACKING] = False
        self._is_informative = is_informative.tobytes()

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.number(word) != LACKING

    def informative_count(self, words: Sequence[str]) -> int:
        """Count the words that say something of colour."""
        count = 0
        for word in words:
            count += self._is_informative[self.number(word)]
        return count

    def numbers(self, names: Sequence[Sequence[str]]) -> WordNumbers:
        """Number the words of many names. A word that the model lacks has the number LACKING."""
        words = itertools.chain.from_iterable(names)
        lengths = np.fromiter(map(len, names), np.intp)
        return WordNumbers(np.fromiter(map(self.number, words), np.intp), lengths)

    def for_the_network(self, words: WordNumbers) -> WordNumbers:
        """Replace each lacking word by UNKNOWN_WORD, or drop it if the model has no such row."""
        is_lacking = words.numbers == LACKING
        if UNKNOWN_WORD in self:
            numbers = np.where(is_lacking, self.number(UNKNOWN_WORD), words.numbers)
            return WordNumbers(numbers, words.lengths)
        return WordNumbers(words.numbers[~is_lacking], words.counts(~is_lacking))
