"""A path or a pipe, unpacked and decoded.

Whatever is decided here or from `head` rests on a fixed part of the input, never on how much of it
has arrived.
"""

import codecs
import io
import itertools
import os
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property

from colortools.errors import ColortoolsError, SettingError
from colortools.lists.archives import BLOCK, MAGIC_SIZE, spooled, unpack
from colortools.records.record import MAX_RECORD

CHUNK_LINES = 4096
_SAMPLE_SIZE = 1 << 16
_HELD_BACK = 1000
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "mac-roman", "cp1251", "gb18030", "cp932"),
)
_NOT_ASCII = re.compile(rb"[^\x01-\x7f]")
_FOREIGN_WORDS = re.compile(rb"(?<![ @-~])[ @-~]*+[\x80-\xff][ 0-9@-\xff]*+")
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
        # Until a byte says otherwise.
        self.encoding = "utf-8"
        self.has_byte_order_mark = False
        self._stream, self._given, self._note = stream, encoding, note
        self._pieces = self._decode()
        self._ahead = ""

    @cached_property
    def first_line(self) -> str:
        """The first that is not blank, trimmed. A slow producer need have sent no more."""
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
        lines = _split(self._ahead[:_SAMPLE_SIZE])
        return lines[:-1] if len(self._ahead) > _SAMPLE_SIZE and len(lines) > 1 else lines

    @property
    def head_is_all(self) -> bool:
        return sum(map(len, self.head)) == len(self._ahead)

    def data(self) -> bytes:
        with spooled(iter(lambda: self._stream.read1(BLOCK), b"")) as spool:
            return spool.read()

    def text(self) -> str:
        with spooled(map(str.encode, itertools.chain([self._ahead], self._pieces))) as spool:
            return spool.read().decode()

    def chunks(self) -> Iterator[list[str]]:
        """Lines with their ends, some at a time, as soon as they have arrived."""
        count, unfinished = 0, ""
        for piece in itertools.chain([self._ahead], self._pieces):
            if "\n" not in piece and "\r" not in piece and len(unfinished) <= MAX_RECORD:
                unfinished += piece
                continue
            lines = _split(unfinished + piece)
            if max(map(len, lines), default=0) > MAX_RECORD // 4:
                _check_sizes(lines, count)
            # A CR at the end may be half of a CRLF.
            unfinished = lines.pop() if lines and not lines[-1].endswith("\n") else ""
            count += len(lines)
            for start in range(0, len(lines), CHUNK_LINES):
                yield lines[start : start + CHUNK_LINES]
        if unfinished:
            _check_sizes(lines := _split(unfinished), count)
            yield lines

    def numbered(self) -> Iterator[list[tuple[int, str]]]:
        """Chunks of the lines that are not blank, trimmed, each with its number."""
        count = 1
        for lines in self.chunks():
            yield [pair for pair in enumerate(map(str.strip, lines), count) if pair[1]]
            count += len(lines)

    def _look_further(self) -> str | None:
        piece = next(self._pieces, None)
        self._ahead += piece or ""
        return piece

    def _decode(self) -> Iterator[str]:
        blocks = iter(lambda: self._stream.read1(BLOCK), b"")
        line, rest = 1, b""
        # ASCII is the same in every encoding, so the choice can wait for the first other byte.
        for block in () if self._given else blocks:
            rest += block
            other = None if rest.isascii() and b"\0" not in rest else _NOT_ASCII.search(rest)
            end = other.start() if other else len(rest)
            # The start of that byte's line is held back, to be part of the sample.
            cut = max(rest.rfind(b"\n", 0, end) + 1, end - _HELD_BACK)
            yield rest[:cut].decode()
            line, rest = line + rest.count(b"\n", 0, cut), rest[cut:]
            if other:
                break
        if self._given or _NOT_ASCII.search(rest):
            rest = self._choose_encoding(rest, blocks, line)
        yield from self._decode_rest(itertools.chain([rest], blocks, [b""]), line)

    def _choose_encoding(self, rest: bytes, blocks: Iterator[bytes], line: int) -> bytes:
        """Gives back `rest`, and what more had to be read."""
        # Of JSONL one record is enough, so that tools in a pipe do not wait for each other.
        is_record = self.start.startswith(b'{"')
        while len(rest) < (2 if self._given else _SAMPLE_SIZE):
            if (is_record and b"\n" in rest) or not (block := next(blocks, b"")):
                break
            rest += block
        sample = rest[:_SAMPLE_SIZE]
        name = self._given or _detect(sample.partition(b"\n")[0] if is_record else sample)
        if name is None:
            raise _not_text(line)
        self.encoding = codec_name(name).removesuffix("-sig")
        if self.encoding == "utf-16":
            self.encoding += "-be" if rest.startswith(codecs.BOM_UTF16_BE) else "-le"
        if not self._given and not self.encoding.startswith("utf"):
            self._note(f"read as {self.encoding}; if names look wrong, give --encoding")
        return rest

    def _decode_rest(self, blocks: Iterator[bytes], line: int) -> Iterator[str]:
        decoder = codecs.getincrementaldecoder(self.encoding)()
        is_start = True
        for block in blocks:
            try:
                piece = decoder.decode(block, final=not block)
            except UnicodeError as error:
                line += block[: getattr(error, "start", 0)].count(b"\n")
                raise ColortoolsError(
                    f"line {line}: the text is cut short or is not {self.encoding} throughout; "
                    "give --encoding, or save it as UTF-8"
                ) from None
            if "\0" in piece:
                raise _not_text(line + piece.count("\n", 0, piece.index("\0")))
            if is_start and piece:
                self.has_byte_order_mark, is_start = line == 1 and piece[0] == "\ufeff", False
            line += piece.count("\n")
            # Files joined with cat have marks further in.
            yield piece.replace("\ufeff", "")


@contextmanager
def unpacked(path: str | os.PathLike[str]) -> Iterator[io.BufferedReader]:
    """A file's bytes, from inside any gzip or zip. Raises ColortoolsError."""
    with open(path, "rb") as file, ExitStack() as stack:
        yield unpack(file, os.fspath(path), stack)[0]


def read_lines(path: str | os.PathLike[str]) -> Iterator[str]:
    """A file's lines with their ends, unpacked and decoded. Raises ColortoolsError."""
    with unpacked(path) as stream:
        yield from itertools.chain.from_iterable(Source(stream, "").chunks())


def codec_name(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, UnicodeError):
        raise SettingError(
            f"--encoding {encoding!r} is not known; give one such as utf-8, cp1250 or shift_jis"
        ) from None
    return codecs.lookup(encoding).name


def _detect(sample: bytes) -> str | None:
    # UTF-16 is known by its zeros. Elsewhere codes would drown the few words that tell.
    if b"\0" not in sample:
        with suppress(UnicodeDecodeError):
            codecs.utf_8_decode(sample, "strict", len(sample) < _SAMPLE_SIZE)
            return "utf-8"  # as chardet would say, after a tenth of a second to load
        sample = b" ".join(_FOREIGN_WORDS.findall(sample))
    import chardet

    return chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)["encoding"]


def _not_text(line: int) -> ColortoolsError:
    return ColortoolsError(
        f"line {line}: this is binary data, not a list; save it as UTF-8 text or xlsx"
    )


def _check_sizes(lines: list[str], before: int) -> None:
    for number, line in enumerate(lines, before + 1):
        if len(line.rstrip("\r\n").encode()) > MAX_RECORD:
            raise ColortoolsError(
                f"line {number}: the record is over the limit of 16 MiB; shorten it"
            )


def _split(text: str) -> list[str]:
    # str.splitlines is faster, but also breaks at U+2028 and other characters that names may hold.
    if any(character in text for character in "\v\f\x1c\x1d\x1e\x85\u2028\u2029"):
        return io.StringIO(text, newline="").readlines()
    return text.splitlines(keepends=True)
