"""The text or the bytes of a list, after it has been unpacked.

Whatever is decided here or from `head` rests on a fixed part of the input, never on how much of it
has arrived.
"""

import io
import itertools
import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property

from colortools.errors import ColortoolsError
from colortools.lists.archives import BLOCK, MAGIC_SIZE, spooled, unpack
from colortools.lists.decoding import Decoder
from colortools.lists.shapes import Numbered, in_chunks
from colortools.records.record import MAX_RECORD

_SAMPLE_SIZE = 1 << 16
_WHOLE_LINE = re.compile(r"\s*+[^\r\n]++[\r\n]")


class Source:
    """`start`, `first_line` and `head` look ahead. `data`, `text` or `chunks` then gives it all."""

    def __init__(
        self,
        stream: io.BufferedReader,
        name: str,
        encoding: str | None = None,
        note: Callable[[str], None] = lambda message: None,
    ) -> None:
        self.suffix = os.path.splitext(name)[1].lower()
        self.start = stream.peek(MAGIC_SIZE)[:MAGIC_SIZE]
        self.decoder = Decoder(encoding, self.start.startswith(b'{"'), note)
        self._blocks = iter(lambda: stream.read1(BLOCK), b"")
        self._pieces = self.decoder.pieces(self._blocks)
        self._ahead = ""

    @cached_property
    def first_line(self) -> str:
        """The first line that is not blank, trimmed. A slow producer need have sent no more."""
        while len(self._ahead) <= MAX_RECORD and (piece := self._look_further()) is not None:
            if ("\n" in piece or "\r" in piece) and _WHOLE_LINE.match(self._ahead):
                break
        start = self._ahead.lstrip()[: MAX_RECORD + 1]
        return start.partition("\n")[0].partition("\r")[0].rstrip()

    @cached_property
    def head(self) -> list[str]:
        """The lines at the start, with their ends."""
        while len(self._ahead) <= _SAMPLE_SIZE and self._look_further() is not None:
            pass
        lines = _lines(self._ahead[:_SAMPLE_SIZE])
        return lines[:-1] if len(self._ahead) > _SAMPLE_SIZE and len(lines) > 1 else lines

    def data(self) -> bytes:
        with spooled(self._blocks) as spool:
            return spool.read()

    def text(self) -> str:
        with spooled(map(str.encode, itertools.chain([self._ahead], self._pieces))) as spool:
            return spool.read().decode()

    def chunks(self) -> Iterator[list[str]]:
        """Yield lines with their ends, some at a time, as soon as they have arrived."""
        count, unfinished = 0, ""
        for piece in itertools.chain([self._ahead], self._pieces):
            if "\n" not in piece and "\r" not in piece and len(unfinished) <= MAX_RECORD:
                unfinished += piece
                continue
            lines = _lines(unfinished + piece, count)
            # A CR at the end may be half of a CRLF.
            unfinished = lines.pop() if lines and not lines[-1].endswith("\n") else ""
            count += len(lines)
            yield from in_chunks(lines)
        yield from in_chunks(_lines(unfinished, count))

    def each_line(self, read: Callable[[int, str], list[Numbered]]) -> Iterator[list[Numbered]]:
        """Yield in chunks what `read` makes of the number and text of each filled line."""
        count = 1
        for lines in self.chunks():
            texts = enumerate(map(str.strip, lines), count)
            yield [row for line, text in texts if text for row in read(line, text)]
            count += len(lines)

    def _look_further(self) -> str | None:
        piece = next(self._pieces, None)
        self._ahead += piece or ""
        return piece


@contextmanager
def unpacked(path: str | os.PathLike[str]) -> Iterator[io.BufferedReader]:
    """Open a file's bytes, from inside any gzip or zip. Raises ColortoolsError."""
    with open(path, "rb") as file, ExitStack() as stack:
        yield unpack(file, os.fspath(path), stack)[0]


def read_lines(path: str | os.PathLike[str]) -> Iterator[str]:
    """Yield a file's lines with their ends, unpacked and decoded. Raises ColortoolsError."""
    with unpacked(path) as stream:
        yield from itertools.chain.from_iterable(Source(stream, "").chunks())


def _lines(text: str, before: int = 0) -> list[str]:
    """Split text into lines. str.splitlines also breaks at U+2028, which a name may hold."""
    lines = io.StringIO(text, newline="").readlines()
    for number, line in enumerate(lines if len(text) > MAX_RECORD // 4 else (), before + 1):
        if len(line.rstrip("\r\n").encode()) > MAX_RECORD:
            raise ColortoolsError(
                f"line {number}: the record is over the limit of 16 MiB; shorten it"
            )
    return lines


def numbered_matches(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Yield each match with the number of its line."""
    line, place = 1, 0
    for match in pattern.finditer(text):
        line, place = line + text.count("\n", place, match.start()), match.start()
        yield line, match
