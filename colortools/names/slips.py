"""Find the words that one slip of the keys would turn into a typed one."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

_Groups = dict[str, list[str]]


class Slip(NamedTuple):
    """`place` is the first at which the typed word differs from the `meant` one."""

    meant: str
    kind: Literal["dropped", "doubled", "added", "wrong", "swapped"]
    place: int


class SlipFinder:
    """A slip leaves a word's first or last half whole, so only words that share one are tried."""

    def __init__(self, words: Iterable[str]) -> None:
        self._by_length: dict[int, list[str]] = defaultdict(list)
        for word in filter(str.isalpha, words):
            self._by_length[len(word)].append(word)
        self._halves: dict[int, tuple[int, _Groups, _Groups]] = {}

    def slips(self, typed: str) -> list[Slip]:
        near: list[str] = []
        for length in (len(typed) - 1, len(typed), len(typed) + 1):
            half, by_start, by_end = self._halves.get(length) or self._group(length)
            near += by_start.get(typed[:half], ())
            near += by_end.get(typed[len(typed) - half :], ())
        if not near:
            return []
        import rapidfuzz

        found = rapidfuzz.process.extract_iter(
            typed, near, scorer=rapidfuzz.distance.OSA.distance, score_cutoff=1
        )
        return [_slip(typed, word) for word in {word for word, slips, _ in found if slips}]

    def _group(self, length: int) -> tuple[int, _Groups, _Groups]:
        # A letter stays between the halves, or a swap in the middle would spoil both.
        half = max(length - 1, 0) // 2
        by_start, by_end = defaultdict(list), defaultdict(list)
        for word in self._by_length.get(length, ()):
            by_start[word[:half]].append(word)
            by_end[word[length - half :]].append(word)
        self._halves[length] = half, by_start, by_end
        return self._halves[length]


def shared_start(first: str, second: str) -> int:
    """How many letters the two have in common at their start."""
    for place, (one, other) in enumerate(zip(first, second, strict=False)):
        if one != other:
            return place
    return min(len(first), len(second))


def _slip(typed: str, meant: str) -> Slip:
    place = shared_start(typed, meant)
    if len(typed) < len(meant):
        return Slip(meant, "dropped", place)
    if len(typed) > len(meant):
        return Slip(meant, "doubled" if typed[:place].endswith(typed[place]) else "added", place)
    return Slip(meant, "wrong" if typed[place + 1 :] == meant[place + 1 :] else "swapped", place)
