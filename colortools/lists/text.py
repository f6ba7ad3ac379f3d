"""A stream of bytes as chunks and lines of text, delivered as soon as they arrive."""

import codecs
import io
import itertools
import select
import tempfile
from collections.abc import Iterator

from colortools.records.record import MAX_RECORD, BadRow, check_whole_size

# Stands in a stream of chunks or lines where the producer has gone quiet.
PAUSE = ""
HEAD_SIZE = 1 << 16
_BLOCK = 1 << 18
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_HEAD_PATIENCE, _ROW_PATIENCE = 0.5, 0.02


class Text:
    """Decoded input. `head` is its start, to tell the form by; `lines` or `whole` gives it all."""

    def __init__(self, stream: io.BufferedIOBase) -> None:
        self._stream = stream
        self._patience = _HEAD_PATIENCE
        self._line = 1
        self.size = 0
        self._chunks = self._decode()
        self.head = ""
        self.ended = self._paused = False
        self.extend_head()

    def extend_head(self) -> None:
        """Read until the head is large enough, or the producer pauses after a new line."""
        self._patience = _HEAD_PATIENCE
        start = len(self.head)
        for chunk in self._chunks:
            self.head += chunk
            self._paused = chunk == PAUSE
            new = self.head[start:]
            if len(new) >= HEAD_SIZE or (chunk == PAUSE and "\n" in new.lstrip()):
                break
        else:
            self.ended = True
        self._patience = _ROW_PATIENCE

    def head_lines(self) -> list[str]:
        """The whole lines at the start, with their endings."""
        lines = _split(self.head[:HEAD_SIZE])
        complete = self.ended and len(self.head) <= HEAD_SIZE
        if not complete and len(lines) > 1 and not lines[-1].endswith(("\n", "\r")):
            lines.pop()
        return lines

    def lines(self) -> Iterator[str]:
        """Every line with its ending, and PAUSE where the next is not ready."""
        count = size = 0
        pieces: list[str] = []
        for chunk in itertools.chain([self.head], [PAUSE] * self._paused, self._chunks):
            if chunk == PAUSE:
                yield PAUSE
                continue
            lines = _split(chunk)
            size += len(lines[0].rstrip("\r\n").encode())
            if size > MAX_RECORD:
                raise BadRow(count + 1, "the record is over the limit of 16 MiB; shorten it")
            unfinished = None if lines[-1].endswith(("\n", "\r")) else lines.pop()
            if lines:
                lines[0] = "".join([*pieces, lines[0]])
                pieces, size = [], len((unfinished or "").encode())
                count += len(lines)
                yield from lines
            if unfinished:
                pieces.append(unfinished)
        if pieces:
            yield "".join(pieces)

    def whole(self) -> str:
        # Through a file, so that input past the limit is refused before it fills the memory.
        with tempfile.SpooledTemporaryFile(MAX_RECORD) as spool:
            for chunk in itertools.chain([self.head], self._chunks):
                spool.write(chunk.encode())
                check_whole_size(spool.tell())
            spool.seek(0)
            return spool.read().decode()

    def _decode(self) -> Iterator[str]:
        decoder: codecs.IncrementalDecoder | None = None
        held = ""
        for block in self._blocks():
            if not block:
                yield PAUSE
                continue
            if decoder is None and not block.isascii():
                block += self._stream.readline(_BLOCK) if not block.endswith(b"\n") else b""
                decoder = codecs.getincrementaldecoder(self._encoding_of(block))()
            chunk = held + self._checked(block, decoder)
            # A CR at the end may be half of a CRLF.
            chunk, held = (chunk[:-1], "\r") if chunk.endswith("\r") else (chunk, "")
            if chunk:
                yield chunk
        if rest := held + self._checked(b"", decoder):
            yield rest

    def _checked(self, block: bytes, decoder: codecs.IncrementalDecoder | None) -> str:
        try:
            chunk = decoder.decode(block, final=not block) if decoder else block.decode()
        except UnicodeError as error:
            before = block[: getattr(error, "start", 0)].count(b"\n")
            raise BadRow(
                self._line + before, "the text is cut short or mixes encodings; save it as UTF-8"
            ) from None
        if "\0" in chunk:
            raise self._not_text()
        self._line += chunk.count("\n")
        self.size += len(chunk)
        return chunk.removeprefix("\ufeff")

    def _encoding_of(self, block: bytes) -> str:
        from charset_normalizer import from_bytes

        if len(block) % 2:
            block = block.removesuffix(b"\n")  # in UTF-16 that byte is half a character
        # Names are too odd for the library's ranking, which reads a UTF-8 "MoS₂" as Windows-1252.
        matches = from_bytes(block, cp_isolation=_ENCODINGS, threshold=float("inf"))
        possible = {name for match in matches for name in match.could_be_from_charset}
        if not possible:
            raise self._not_text()
        return min(possible, key=_ENCODINGS.index)

    def _not_text(self) -> BadRow:
        return BadRow(self._line, "this is binary data, not a list; save it as UTF-8 text or xlsx")

    def _blocks(self) -> Iterator[bytes]:
        while True:
            if not self._ready():
                yield b""
            block = self._stream.read1(_BLOCK)
            if not block:
                return
            yield block

    def _ready(self) -> bool:
        try:
            return bool(select.select([self._stream], [], [], self._patience)[0])
        except (OSError, ValueError):  # not a pipe: a member of an archive, or memory
            return True


def _split(text: str) -> list[str]:
    # Not str.splitlines, which also breaks at U+2028 and other characters that names may hold.
    return io.StringIO(text, newline="").readlines()
