"""Read a catalogue's short forms (Blk, Ylw, Turq) as the common words of colour names."""

import math
from collections import defaultdict
from functools import cached_property, lru_cache

from colortools.estimation.lexicon import catalogue
from colortools.estimation.lexicon.modifiers import INTENSIFIERS, MOVES
from colortools.estimation.lexicon.vocabulary import Vocabulary
from colortools.names.colorwords import COLOR_WORDS

_VOWELS = frozenset("aeiou")
_LONGEST, _LONGEST_CUT = 7, 5
# A full word scores the log of the training names that hold it, and needs so many at least.
_LEAST_USES = 25
# These are what catalogues shorten most, and score more.
_STAPLES = COLOR_WORDS | catalogue.FLECKED | {*MOVES, *INTENSIFIERS, "medium", "natural", "clear"}
_STAPLE_BONUS = 1.7
# Taken off for each letter left out. People drop vowels freely, and letters that are not heard.
_VOWEL_COST, _SILENT_COST, _CONSONANT_COST, _CUT_COST = 0.15, 0.5, 2.2, 1.6
# The score to beat, by length. Two letters could be anything.
_SURE = {2: 5.9, 3: 2.6}
_SURE_OF_LONGER = 1.8
# A word in its own right, such as "char", gives way only to one that scores this much more.
_GIVES_WAY_BY = 1.3
# Words of running text are never short forms: "sky" is not "smoky".
_EVERYDAY_COST = 11.0


class Abbreviations:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.expand = lru_cache(maxsize=1 << 14)(self._expand)

    @cached_property
    def _by_initial(self) -> dict[str, list[tuple[str, frozenset[str], float]]]:
        groups = defaultdict(list)
        for word, uses in zip(self._vocabulary.words, self._vocabulary.uses, strict=True):
            if uses >= _LEAST_USES:
                score = math.log(uses) + _STAPLE_BONUS * (word in _STAPLES)
                groups[word[0]].append((word, frozenset(word), score))
        return groups

    def _expand(self, word: str) -> str:
        """The word in full, or as it is. Vowels are left out (Brwn), or the end is (Burg)."""
        number, is_cut = self._vocabulary.ids.get(word), not lacks_vowels(word)
        if not 1 + is_cut < len(word) <= (_LONGEST_CUT if is_cut else _LONGEST):
            return word
        least = _SURE.get(len(word), _SURE_OF_LONGER)
        if number is not None and (is_cut or word[0] in _VOWELS or "y" in word[1:]):
            if len(word) > 4 or self._vocabulary.costs[number] < _EVERYDAY_COST:
                return word
            least = max(least, math.log(self._vocabulary.uses[number] + 1) + _GIVES_WAY_BY)
        letters = frozenset(word)
        options = [
            (score - _shortening_cost(full, word), full)
            for full, held, score in self._by_initial.get(word[0], ())
            if score > least and letters <= held and len(full) > len(word)
            if not is_cut or number is None or (full.startswith(word) and len(full) > len(word) + 2)
        ]
        score, full = max(options, default=(-math.inf, word))
        return full if score > least else word


def lacks_vowels(word: str) -> bool:
    return _VOWELS.isdisjoint(word[1:])


def _shortening_cost(full: str, short: str) -> float:
    """Of the cheapest way to leave letters out of `full`, and perhaps cut off its end."""
    costs = [0.0] + [math.inf] * len(short)
    cheapest = math.inf
    for place, letter in enumerate(full):
        skip = _skipping_cost(full, place) if place else math.inf
        for kept in range(len(short), -1, -1):
            taken = costs[kept - 1] if kept and short[kept - 1] == letter else math.inf
            costs[kept] = min(taken, costs[kept] + skip)
        cheapest = min(cheapest, costs[-1] + _CUT_COST)
    return min(cheapest, costs[-1])


def _skipping_cost(word: str, place: int) -> float:
    before, letter, after = word[place - 1], word[place], word[place + 1 : place + 2]
    if letter in _VOWELS or letter == before:
        return _VOWEL_COST
    is_silent = letter == "h" or letter + after in ("gh", "ck")
    is_faint = letter in "rwyl" and (before in _VOWELS or after in _VOWELS)
    return _SILENT_COST if is_silent else 2 * _SILENT_COST if is_faint else _CONSONANT_COST
