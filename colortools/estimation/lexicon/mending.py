"""Read a word that the vocabulary lacks as a derived form, words run together, or a typo."""

import re
from collections.abc import Iterator
from functools import lru_cache

from colortools.estimation.lexicon.vocabulary import Vocabulary, plain_word

_ENDINGS = ("ish", "y", "ey", "ed", "er", "est", "ing", "ness", "ly", "iest", "ier", "iness", "ful")
_JOINING_WORDS = frozenset({"of", "in", "on", "my", "to"})
DRAWN_OUT = re.compile(r"(.)\1{2,}")
_LONGEST_PART = 16
_LONGEST_MENDED = 40
# In nats, like a word's own cost. These keep a rare but real word ahead of a far-fetched mending.
_TYPO_COST, _ENDING_COST, _JOINT_COST = 9.0, 4.0, 0.5
# Any string splits into rare three-letter words, so those do not count as parts.
_COMMON_SHORT_WORD = 10.5

# A cost, and the words.
_Option = tuple[float, tuple[str, ...]]


class Mender:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._ids, self._costs = vocabulary, vocabulary.ids, vocabulary.costs
        self.mend = lru_cache(maxsize=1 << 16)(self._mend)

    def _mend(self, word: str) -> tuple[str, ...]:
        """The likeliest reading as known words, or none."""
        if not (word.isascii() and word.isalpha()) or len(word) > _LONGEST_MENDED:
            return ()
        options = [*self._derived(word), *self._split(word), *self._respelled(word)]
        return tuple(map(plain_word, min(options)[1] if options else self._longest_part(word)))

    def _derived(self, word: str) -> Iterator[_Option]:
        for ending in _ENDINGS if word.endswith(_ENDINGS) else ():
            stem = word.removesuffix(ending)
            if stem != word and (len(stem) > 3 or (ending in ("y", "ish") and len(stem) == 3)):
                undoubled = stem[:-1] if stem[-1] == stem[-2] else stem
                for form in {stem, stem + "e", undoubled, stem + "y" * (ending[0] == "i")}:
                    yield from self._priced(form, _ENDING_COST)

    def _respelled(self, word: str) -> Iterator[_Option]:
        if DRAWN_OUT.search(word):  # "reeeed", "greeeen"
            for kept in (r"\1", r"\1\1"):
                form = DRAWN_OUT.sub(kept, word)
                yield from self._priced(form, 0) if len(set(form)) > 2 else ()
        if not 3 < len(word) <= _LONGEST_PART + 4:
            return
        for meant, kind, place in self._vocabulary.slip_finder.slips(word):
            cost = self._costs[self._ids[meant]]
            # Nearly every short string is one slip from some word, so that must be likely.
            is_likely = len(word) > 5 or cost < 2.3 * len(word) - 1.5
            # The first letter is seldom the wrong one.
            if is_likely and (place or kind == "swapped"):
                yield cost + _TYPO_COST, (meant,)

    def _split(self, word: str) -> Iterator[_Option]:
        best: dict[int, _Option] = {0: (0.0, ())}
        for start in range(len(word) - 1):
            if start not in best:
                continue
            cost, parts = best[start]
            for end in range(start + 2, min(len(word), start + _LONGEST_PART) + 1):
                part = word[start:end]
                if (part in self._ids or part[-1] == "s") and (price := self._part_cost(part)):
                    option = (cost + price + _JOINT_COST, (*parts, part))
                    best[end] = min(option, best.get(end, option))
        if len(word) in best:
            yield best[len(word)]

    def _part_cost(self, part: str) -> float | None:
        number = self._vocabulary.find(part)
        if number is None or (len(part) == 2 and part not in _JOINING_WORDS):
            return None
        cost = self._costs[number]
        return cost if len(part) > 3 or cost < _COMMON_SHORT_WORD else None

    def _longest_part(self, word: str) -> tuple[str, ...]:
        """A known word at either end of a coinage, such as "grapetastic"."""
        options = [
            (self._costs[self._ids[part]] - 1.5 * length, part)
            for length in range(max(4, -(-len(word) // 3)), min(len(word), _LONGEST_PART + 1))
            for part in (word[:length], word[-length:])
            if part in self._ids
        ]
        return (min(options)[1],) if options and min(options)[0] < 4 else ()

    def _priced(self, form: str, extra: float) -> Iterator[_Option]:
        if (number := self._ids.get(form)) is not None:
            yield self._costs[number] + extra, (form,)
