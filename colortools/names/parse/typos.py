"""Find the word that was meant, among those that are one edit away from a typed one.

An edit is a letter dropped, added, changed, or moved by one or two places.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from colortools.names.languages import Language

# The cost of an easy slip: dropping, doubling or swapping letters.
_EDIT_COST = 2.7
# A wrong letter, an edit of the first letter, and three letters out of order each cost more.
_WRONG_LETTER_COST, _FIRST_LETTER_COST, _JUMBLE_COST = 1.5, 0.5, 0.5
SHORTEST_WORD = 3


class TypoFix(NamedTuple):
    """A mended word. `cost` adds the cost of the edit to that of the word in a colour name."""

    cost: float
    word: str


class Typos:
    """Mends into words that cost under `most_cost`, and into `own_words`, given with costs."""

    def __init__(
        self, language: Language, most_cost: float, own_words: dict[str, float] | None = None
    ) -> None:
        self._costs = language.words_under(most_cost)
        for word, cost in (own_words or {}).items():
            self._costs[word] = min(cost, self._costs.get(word, cost))
        self._index = EditIndex(word for word in self._costs if len(word) >= SHORTEST_WORD)

    def cost(self, word: str) -> float:
        return self._costs[word]

    def likeliest(self, typed: str) -> TypoFix | None:
        corrections = (
            TypoFix(self._costs[word] + cost, word)
            for word in self._index.candidates(typed)
            if (cost := edit_cost(typed, word))
        )
        jumbled = (
            TypoFix(self._costs[word] + _EDIT_COST + _JUMBLE_COST, word)
            for word in _jumbles(typed)
            if word in self._costs and word != typed
        )
        return min([*corrections, *jumbled], default=None)


def _jumbles(word: str) -> Iterator[str]:
    """Yield the word with three letters reordered, as in "scartel". The first letter stays."""
    for place in range(1, len(word) - 2) if len(word) > 4 else ():
        head, tail = word[:place], word[place + 3 :]
        a, b, c = word[place], word[place + 1], word[place + 2]
        yield from (head + c + b + a + tail, head + b + c + a + tail, head + c + a + b + tail)


def edit_cost(typed: str, meant: str) -> float | None:
    """Return the cost of the one edit between two words, or None if it takes none or several."""
    place = shared_start(typed, meant)
    rest, meant_rest = typed[place:], meant[place:]
    cost = _EDIT_COST + (_FIRST_LETTER_COST if place == 0 else 0)
    if rest == meant_rest:
        return None
    is_doubled = rest[1:] == meant_rest and typed[:place].endswith(rest[0])
    is_dropped = meant_rest[1:] == rest
    is_swapped = meant_rest == rest[1::-1] + rest[2:]
    if is_doubled or is_dropped or is_swapped:
        return cost
    is_added, is_changed = rest[1:] == meant_rest, rest[1:] == meant_rest[1:]
    return cost + _WRONG_LETTER_COST if is_added or is_changed else None


def shared_start(first: str, second: str) -> int:
    """Count the letters that two words have in common at their start."""
    for place, (one, other) in enumerate(zip(first, second, strict=False)):
        if one != other:
            return place
    return min(len(first), len(second))


class EditIndex:
    """Finds the words that may be one edit from a typed one, without trying every edit.

    An edit spoils at most one third of a word, so each word is filed three times: under the letters
    that are left when a third is cut out. Each length is filed when it is first needed.
    """

    def __init__(self, words: Iterable[str]) -> None:
        self._by_length: dict[int, list[str]] = defaultdict(list)
        for word in words:
            self._by_length[len(word)].append(word)
        self._thirds = cache(self._file)

    def candidates(self, typed: str) -> set[str]:
        size, letters = len(typed), set(typed)
        return {
            word
            for length in (size - 1, size, size + 1)
            for head, tail, words in self._thirds(length)
            for word in words.get(typed[:head] + typed[size - tail :], ())
            # An edit brings in one letter at most, which rules out most of them quickly.
            if len(letters.difference(word)) < 2
        }

    def _file(self, length: int) -> list[tuple[int, int, dict[str, list[str]]]]:
        """File the words of one length, once for each third.

        Each third gives how many letters are before and after it, and the words by those letters.
        """
        # Neighbouring thirds share a letter, so that any two swapped letters are in one.
        edges, thirds = [part * (length - 1) // 3 for part in range(4)], []
        for head, last in itertools.pairwise(edges):
            tail = length - 1 - last
            words: dict[str, list[str]] = defaultdict(list)
            for word in self._by_length.get(length, ()):
                words[word[:head] + word[length - tail :]].append(word)
            thirds.append((head, tail, words))
        return thirds
