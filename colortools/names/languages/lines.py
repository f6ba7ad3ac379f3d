"""A long text as a list of its lines. Splitting it would take 20 ms and 15 MB for each language."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

import numpy as np

_BLOCK = 64


class Lines:
    def __init__(self, text: bytes) -> None:
        self._text = b"\n" + text + b"\n"
        # The break before each line, and one after the last.
        breaks = np.flatnonzero(np.frombuffer(self._text, np.uint8) == ord("\n"))
        self._breaks = breaks.astype(np.int32).data

    def __len__(self) -> int:
        return len(self._breaks) - 1

    def __getitem__(self, row: int) -> str:
        return self._text[self._breaks[row] + 1 : self._breaks[row + 1]].decode()

    def __iter__(self) -> Iterator[str]:
        return iter(self._text[1:-1].decode().split("\n"))


class SortedLines(Lines):
    """Searched by blocks of lines. In UTF-8, bytes sort as their characters do."""

    @cached_property
    def _edges(self) -> list[int]:
        return [*self._breaks[:-1:_BLOCK].tolist(), self._breaks[-1]]

    @cached_property
    def _firsts(self) -> list[bytes]:
        """The first line of each block after the first."""
        starts, ends = self._breaks[_BLOCK:-1:_BLOCK], self._breaks[_BLOCK + 1 :: _BLOCK]
        return [self._text[start + 1 : end] for start, end in zip(starts, ends, strict=True)]

    def place(self, line: str) -> int:
        """The row that the line has, or would have."""
        wanted = line.encode(errors="surrogatepass")
        number = bisect_right(self._firsts, wanted)
        block = self._text[self._edges[number] + 1 : self._edges[number + 1]]
        return number * _BLOCK + bisect_left(block.split(b"\n"), wanted)

    def find(self, line: str) -> int | None:
        wanted = line.encode(errors="surrogatepass")
        number = bisect_right(self._firsts, wanted)
        start = self._edges[number]
        found = self._text.find(b"\n" + wanted + b"\n", start, self._edges[number + 1] + 1)
        return None if found < 0 else number * _BLOCK + self._text.count(b"\n", start, found)
