"""Bytes as text. chardet names the encoding; this module only says which bytes it is shown.

ASCII reads the same in every encoding, so it flows on at once, and the sample starts just before
the first line with any other byte. It has a fixed size, whatever has arrived by then.
"""

import codecs
import itertools
import re
from collections.abc import Callable, Iterator

from colortools.errors import ColortoolsError, SettingError

_ENCODINGS = (
    *("utf-8", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "mac-roman", "cp1251", "gb18030", "cp932"),
)
_SAMPLE_SIZE = 1 << 16
# How much of the ASCII before that line is in the sample, and at most how much of a line waits.
_BEFORE = 1000
# A zero is half of a character of UTF-16.
_NOT_ASCII = re.compile(rb"[^\x01-\x7f]")


class Decoder:
    """`encoding` and `has_byte_order_mark` are as needed to write the same bytes again.

    With `is_jsonl` one record is the sample, so that tools in a pipe do not wait for each other.
    """

    def __init__(self, given: str | None, is_jsonl: bool, note: Callable[[str], None]) -> None:
        self.encoding = "utf-8"
        self.has_byte_order_mark = False
        self._given, self._is_jsonl, self._note = given, is_jsonl, note
        self._line = 1

    def pieces(self, blocks: Iterator[bytes]) -> Iterator[str]:
        """Raises ColortoolsError."""
        before = held = b""
        for block in blocks:
            held += block
            if self._given:
                break
            other = None if held.isascii() and b"\0" not in held else _NOT_ASCII.search(held)
            end = other.start() if other else len(held)
            cut = max(held.rfind(b"\n", 0, end) + 1, end - _BEFORE)
            yield held[:cut].decode()
            self._line += held.count(b"\n", 0, cut)
            before, held = (before + held[:cut])[-_BEFORE:], held[cut:]
            if other:
                break
        else:
            yield held.decode()
            return
        while not self._is_enough(held) and (block := next(blocks, b"")):
            held += block
        sample = held.partition(b"\n")[0] if self._is_jsonl else before + held
        self.encoding = _with_byte_order(codec_name(self._given or self._detect(sample)), held)
        yield from self._decode(itertools.chain([held], blocks, [b""]))

    def _is_enough(self, held: bytes) -> bool:
        if self._given:
            return len(held) >= len(codecs.BOM_UTF16)
        return len(held) > _SAMPLE_SIZE or (self._is_jsonl and b"\n" in held)

    def _detect(self, sample: bytes) -> str:
        import chardet

        name = chardet.detect(
            sample,
            max_bytes=_SAMPLE_SIZE,
            include_encodings=_ENCODINGS,
            compat_names=False,
        )["encoding"]
        if name is None:
            raise _not_text(self._line)
        if not name.startswith("utf"):
            self._note(f"read as {name}; if names look wrong, give --encoding")
        return name

    def _decode(self, blocks: Iterator[bytes]) -> Iterator[str]:
        decoder = codecs.getincrementaldecoder(self.encoding)()
        is_start = self._line == 1
        for block in blocks:
            try:
                piece = decoder.decode(block, final=not block)
            except UnicodeError as error:
                line = self._line + block[: getattr(error, "start", 0)].count(b"\n")
                raise ColortoolsError(
                    f"line {line}: the text is cut short or is not {self.encoding} throughout; "
                    "give --encoding, or save it as UTF-8"
                ) from None
            if "\0" in piece:
                raise _not_text(self._line + piece.count("\n", 0, piece.index("\0")))
            if is_start and piece:
                self.has_byte_order_mark, is_start = piece[0] == "\ufeff", False
            self._line += piece.count("\n")
            # Files joined with cat have marks further in.
            yield piece.replace("\ufeff", "")


def codec_name(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, UnicodeError):
        raise SettingError(
            f"--encoding {encoding!r} is not known; give one such as utf-8, cp1250 or shift_jis"
        ) from None
    return codecs.lookup(encoding).name


def _with_byte_order(codec: str, start: bytes) -> str:
    """The codec that neither takes nor adds a mark, so that a table is written back as it was."""
    if codec == "utf-16":
        return "utf-16-be" if start.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
    return codec.removesuffix("-sig")


def _not_text(line: int) -> ColortoolsError:
    return ColortoolsError(
        f"line {line}: this is binary data, not a list; save it as UTF-8 text or xlsx"
    )
