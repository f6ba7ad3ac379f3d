"""The words that a model knows, and how common each is."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from colortools.estimation.modelfile import Arrays, pack_texts, unpack_texts
from colortools.names.slips import SlipFinder
from colortools.names.words import words

_SPELLINGS = {"gray": "grey", "colour": "color", "grayish": "greyish", "grays": "greys"}
_PLURALS = (("s", ""), ("ies", "y"), ("ves", "f"), *((f"{c}es", c) for c in "hosxz"))

# A foreign word's meaning: word numbers, with weights that sum to 1.
Blend = tuple[tuple[int, float], ...]


def plain_word(word: str) -> str:
    return _SPELLINGS.get(word) or word.replace("'", "")


def plain_words(name: str) -> list[str]:
    return list(map(plain_word, words(name)))


def main_meaning(word: str) -> str:
    """The heaviest word of a blend, or any other word itself."""
    return word.partition("|")[0]


class Vocabulary:
    """`costs` are negative log frequencies, half in English and half in colour names.

    `uses` counts the training names that hold each word.
    """

    def __init__(self, known: Sequence[str], costs: Sequence[float], uses: Sequence[int]) -> None:
        self.words, self.costs, self.uses = known, costs, uses
        self.ids = dict(zip(known, range(len(known)), strict=True))
        # Numbered on from the last word.
        self.blends: list[Blend] = []

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Vocabulary":
        return cls(unpack_texts(arrays["words"]), arrays["costs"].tolist(), arrays["uses"].tolist())

    def arrays(self) -> Arrays:
        return {
            "words": pack_texts(self.words),
            "costs": np.array(self.costs, np.float32),
            "uses": np.array(self.uses, np.uint32),
        }

    def numbers(self, words: Sequence[str]) -> tuple[int, ...]:
        """Of the words that are known."""
        try:
            return tuple(map(self.ids.__getitem__, words))
        except KeyError:
            return tuple([number for number in map(self.find, words) if number is not None])

    def find(self, word: str) -> int | None:
        """The number of the word or, for a plural or possessive, of its singular."""
        number = self.ids.get(word)
        if number is not None or not word.endswith("s"):
            return number
        for ending, stem_end in _PLURALS:
            if word.endswith(ending) and len(word) > len(ending) + 2 - len(stem_end):
                number = self.ids.get(word.removesuffix(ending) + stem_end)
                if number is not None:
                    return number
        return None

    def uses_of(self, word: str) -> int:
        number = self.ids.get(word, len(self.words))
        return self.uses[number] if number < len(self.words) else 0

    def blended(self, meanings: Sequence[tuple[str, float]]) -> str | None:
        """A word for a weighted mean of English words, such as "dove|0.6|pigeon|0.4"."""
        found = [(word, weight) for word, weight in meanings if self.find(word) is not None]
        if len(found) < 2:
            return found[0][0] if found else None
        found.sort(key=lambda meaning: -meaning[1])
        label = "|".join(f"{word}|{weight:.2f}" for word, weight in found)
        if label not in self.ids:
            total = sum(round(weight, 2) for _, weight in found)
            self.ids[label] = len(self.words) + len(self.blends)
            self.blends.append(tuple((self.find(w) or 0, round(x, 2) / total) for w, x in found))
        return label

    @cached_property
    def slip_finder(self) -> SlipFinder:
        return SlipFinder(self.words)
