"""Read a name as words of a vocabulary, mending plurals, typos and run-together words."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from string import ascii_lowercase

from colortools.estimation.prediction import Reading
from colortools.names.words import words

_SPELLINGS = {"gray": "grey", "colour": "color", "grayish": "greyish", "grays": "greys"}
_INFLECTIONS = (("s", ""), ("ies", "y"), ("ves", "f"), *((f"{c}es", c) for c in "hosxz"))
_ENDINGS = ("ish", "y", "ey", "ed", "er", "est", "ing", "ness", "ly", "iest", "ier", "iness", "ful")
_JOINING_WORDS = frozenset({"of", "in", "on", "my", "to"})
_LONGEST_PART = 16
_LONGEST_MENDED = 40
# In nats, like a word's own cost. These keep a rare but real word ahead of a far-fetched mending.
_TYPO_COST, _ENDING_COST, _JOINT_COST = 9.0, 4.0, 0.5
# Any string splits into rare three-letter words, so those do not count as parts.
_COMMON_SHORT_WORD = 10.5


def plain_words(name: str) -> list[str]:
    return [_SPELLINGS.get(word, word.replace("'", "")) for word in words(name)]


class Vocabulary:
    """`costs` are negative log frequencies."""

    def __init__(self, known: Sequence[str], costs: Sequence[float]) -> None:
        self.words = known
        self._ids = dict(zip(known, range(len(known)), strict=True))
        self._costs = costs
        self._mend = lru_cache(maxsize=1 << 16)(self._mended)

    def read(self, name: str) -> Reading:
        typed = words(name)
        ids: list[int] = []
        unknown, was_mended = [], False
        for word in typed:
            number = self._ids.get(_SPELLINGS.get(word, word))
            if number is not None:
                ids.append(number)
            elif found := self._mend(word):
                ids += found
                was_mended |= found != (self._inflected(word.removesuffix("'s")),)
            else:
                unknown.append(word)
        # Stray letters, as in "N/A" or "SW 7008", say nothing of a colour.
        if not ids or (len(self.words[ids[0]]) < 3 and self._are_stray(ids, unknown)):
            return Reading((), typed)
        return Reading(ids, unknown, " ".join(self.words[i] for i in ids) if was_mended else None)

    def _are_stray(self, ids: Sequence[int], unknown: Sequence[str]) -> bool:
        return all(len(self.words[number]) < (3 if unknown else 2) for number in ids)

    def _mended(self, word: str) -> tuple[int, ...]:
        if not word.isascii() or len(word) > _LONGEST_MENDED:
            return ()
        word = word.removesuffix("'s").replace("'", "")
        if not word.isalpha():
            if re.fullmatch("[0-9a-f]+", word):
                return ()
            return tuple(i for part in re.findall("[a-z]{3,}", word) for i in self._mend(part))
        if (number := self._inflected(word)) is not None:
            return (number,)
        options = [*self._derived(word), *self._split(word), *self._respelled(word)]
        return min(options)[1] if options else self._longest_part(word)

    def _inflected(self, word: str) -> int | None:
        forms = [_SPELLINGS.get(word, word)] + [
            word.removesuffix(ending) + stem_end
            for ending, stem_end in _INFLECTIONS
            if word.endswith(ending) and len(word) > len(ending) + 2 - len(stem_end)
        ]
        return next((self._ids[form] for form in forms if form in self._ids), None)

    def _derived(self, word: str) -> Iterator[tuple[float, tuple[int, ...]]]:
        for ending in _ENDINGS:
            stem = word.removesuffix(ending)
            if stem != word and (len(stem) > 3 or (ending in ("y", "ish") and len(stem) == 3)):
                undoubled = stem[:-1] if stem[-1] == stem[-2] else stem
                for form in {stem, stem + "e", undoubled, stem + "y" * (ending[0] == "i")}:
                    yield from self._priced(form, _ENDING_COST)

    def _respelled(self, word: str) -> Iterator[tuple[float, tuple[int, ...]]]:
        if re.search(r"(.)\1\1", word):  # "reeeed", "greeeen"
            for kept in (r"\1", r"\1\1"):
                form = re.sub(r"(.)\1{2,}", kept, word)
                yield from self._priced(form, 0) if len(set(form)) > 2 else ()
        for cut in range(len(word) + 1):
            head, tail = word[:cut], word[cut:]
            forms = [head + tail[1:2] + tail[:1] + tail[2:]]
            # The first letter is seldom the wrong one.
            if cut:
                forms.append(head + tail[1:])
                forms += [head + c + rest for rest in (tail, tail[1:]) for c in ascii_lowercase]
            for form in self._ids.keys() & forms:
                cost = self._costs[self._ids[form]]
                # Nearly every short string is one slip from some word, so that must be likely.
                if len(word) > 5 or (len(word) > 3 and cost < 2.3 * len(word) - 1.5):
                    yield cost + _TYPO_COST, (self._ids[form],)

    def _split(self, word: str) -> Iterator[tuple[float, tuple[int, ...]]]:
        best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, ())}
        for end in range(2, len(word) + 1):
            options = []
            for start in range(max(0, end - _LONGEST_PART), end - 1):
                if start in best and (number := self._part(word[start:end])) is not None:
                    cost, ids = best[start]
                    options.append((cost + self._costs[number] + _JOINT_COST, (*ids, number)))
            if options:
                best[end] = min(options)
        if len(word) in best:
            yield best[len(word)]

    def _part(self, part: str) -> int | None:
        number = self._inflected(part)
        if number is None or (len(part) == 2 and part not in _JOINING_WORDS):
            return None
        return number if len(part) > 3 or self._costs[number] < _COMMON_SHORT_WORD else None

    def _longest_part(self, word: str) -> tuple[int, ...]:
        """A known word at either end of a coinage, such as "grapetastic"."""
        options = [
            (self._costs[number] - 1.5 * length, number)
            for length in range(4, min(len(word), _LONGEST_PART + 1))
            for part in (word[:length], word[-length:])
            if (number := self._ids.get(part)) is not None and length >= len(word) / 3
        ]
        return (min(options)[1],) if options and min(options)[0] < 4 else ()

    def _priced(self, form: str, extra: float) -> Iterator[tuple[float, tuple[int, ...]]]:
        if (number := self._ids.get(form)) is not None:
            yield self._costs[number] + extra, (number,)
