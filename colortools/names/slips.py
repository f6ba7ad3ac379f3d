"""Find the words that one slip of the keys would turn into a typed one."""

import itertools
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple


class Slip(NamedTuple):
    """`place` is the first at which the typed word differs from the `meant` one."""

    meant: str
    kind: Literal["dropped", "doubled", "added", "wrong", "swapped"]
    place: int


class _Third(NamedTuple):
    """`words` holds those of one length, with spaces between, by so many first and last letters."""

    before: int
    after: int
    words: dict[str, str]


class SlipFinder:
    """A slip spoils only a third of a word, so words are filed under what each third leaves."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_length: dict[int, list[str]] = defaultdict(list)
        for word in filter(str.isalpha, words):
            self._by_length[len(word)].append(word)
        self._thirds: dict[int, list[_Third]] = {}

    def slips(self, typed: str) -> list[Slip]:
        near, size = [], len(typed)
        for length in (size - 1, size, size + 1):
            for before, after, words in self._thirds.get(length) or self._file(length):
                if found := words.get(typed[:before] + typed[size - after :]):
                    near += found.split()
        # A slip brings in one letter at most, which rules out most of them quickly.
        letters = set(typed)
        hopeful = {word for word in near if len(letters.difference(word)) < 2}
        return [slip for word in hopeful if (slip := _slip(typed, word))]

    def _file(self, length: int) -> list[_Third]:
        # Neighbouring thirds share a letter, so that any two swapped letters are in one.
        edges = [part * (length - 1) // 3 for part in range(4)]
        thirds = [_Third(start, length - 1 - end, {}) for start, end in itertools.pairwise(edges)]
        for before, after, words in thirds:
            for word in self._by_length.get(length, ()):
                rest = word[:before] + word[length - after :]
                words[rest] = f"{words[rest]} {word}" if rest in words else word
        self._thirds[length] = thirds
        return thirds


def shared_start(first: str, second: str) -> int:
    """How many letters the two have in common at their start."""
    for place, (one, other) in enumerate(zip(first, second, strict=False)):
        if one != other:
            return place
    return min(len(first), len(second))


def _slip(typed: str, meant: str) -> Slip | None:
    place = shared_start(typed, meant)
    rest, meant_rest = typed[place:], meant[place:]
    if not (rest or meant_rest):
        return None
    if rest == meant_rest[1:]:
        return Slip(meant, "dropped", place)
    if rest[1:] == meant_rest:
        return Slip(meant, "doubled" if typed[:place].endswith(rest[0]) else "added", place)
    if rest[1:] == meant_rest[1:]:
        return Slip(meant, "wrong", place)
    return Slip(meant, "swapped", place) if rest[1::-1] + rest[2:] == meant_rest else None
