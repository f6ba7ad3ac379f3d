"""A long text as a list of its lines, which is ready at once."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

_BLOCK = 128


class Lines:
    """Splitting a whole language takes 20 ms, so each block of lines is split when first used."""

    def __init__(self, text: bytes) -> None:
        import numpy as np

        self._text = text + b"\n"
        ends = np.flatnonzero(np.frombuffer(self._text, np.uint8) == ord("\n")) + 1
        self._count = len(ends)
        self._starts: list[int] = [0, *ends[_BLOCK - 1 : -1 : _BLOCK].tolist(), len(self._text)]
        self._blocks: list[list[str]] = [[] for _ in self._starts[1:]]

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, row: int) -> str:
        number = row // _BLOCK
        return (self._blocks[number] or self._split(number))[row % _BLOCK]

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(self._count))

    def _split(self, number: int) -> list[str]:
        text = self._text[self._starts[number] : self._starts[number + 1] - 1]
        self._blocks[number] = text.decode().split("\n")
        return self._blocks[number]


class SortedLines(Lines):
    @cached_property
    def _firsts(self) -> list[str]:
        """The first line of each block after the first."""
        text = self._text
        return [text[start : text.index(b"\n", start)].decode() for start in self._starts[1:-1]]

    def place(self, line: str) -> int:
        """The row that the line has, or would have."""
        number = bisect_right(self._firsts, line)
        return number * _BLOCK + bisect_left(self._blocks[number] or self._split(number), line)

    def find(self, line: str) -> int | None:
        number = bisect_right(self._firsts, line)
        block = self._blocks[number] or self._split(number)
        row = bisect_left(block, line)
        return number * _BLOCK + row if row < len(block) and block[row] == line else None
