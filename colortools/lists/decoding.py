"""Decode bytes. chardet names the encoding; this module only says which bytes it is shown.

ASCII reads the same in every encoding, so it flows on at once. The sample is a fixed stretch around
the first other byte, so the result does not depend on how the bytes arrive.
"""

import codecs
import itertools
from collections.abc import Callable, Iterator

from colortools.errors import ColortoolsError, SettingError
from colortools.lists.ownership.provenance import recorded_encoding

_ENCODINGS = (
    *("utf-8", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "mac-roman", "cp1251", "gb18030", "cp932"),
)
# The sample's size, and how much of it may be the ASCII before the first other byte.
_SAMPLE_SIZE, _BEFORE = 1 << 16, 1000
# A zero is half of a character of UTF-16.
_ASCII = bytes(range(1, 128))


class Decoder:
    """Decodes one list. `encoding` and `has_byte_order_mark` serve to write it back alike.

    With `is_jsonl` one record is the sample, so that tools in a pipe do not wait for each other.
    """

    def __init__(self, given: str | None, is_jsonl: bool, note: Callable[[str], None]) -> None:
        self.encoding = "utf-8"
        self.has_byte_order_mark = False
        # How the user can choose the encoding of this list.
        self.cure = "give --encoding"
        self._given, self._is_jsonl, self._note = given, is_jsonl, note
        self._line, self._start = 1, b""

    def pieces(self, blocks: Iterator[bytes]) -> Iterator[str]:
        """Yield the text of the blocks as they arrive. Raises ColortoolsError."""
        before = b""
        for held in blocks:
            self._start += held[: _SAMPLE_SIZE - len(self._start)]
            if self._given or not held.isascii() or b"\0" in held:
                break
            yield held.decode()
            before, self._line = (before + held)[-_BEFORE:], self._line + held.count(b"\n")
        else:
            return
        encoding = self._given
        if not encoding:
            first = len(held) - len(held.lstrip(_ASCII))
            while not self._is_enough(held[first:]) and (block := next(blocks, b"")):
                held += block
            after = held[first:].partition(b"\n")[0] if self._is_jsonl else held[first:]
            encoding = self._detect(((before + held[:first])[-_BEFORE:] + after)[:_SAMPLE_SIZE])
        self.encoding = _with_byte_order(codec_name(encoding), held)
        yield from self._decode(itertools.chain([held], blocks, [b""]))

    def _is_enough(self, sample: bytes) -> bool:
        return len(sample) > _SAMPLE_SIZE or (self._is_jsonl and b"\n" in sample)

    def _detect(self, sample: bytes) -> str:
        import chardet

        name = chardet.detect(sample, include_encodings=_ENCODINGS, compat_names=False)["encoding"]
        # A table may have been saved as UTF-8 since it got its record.
        recorded = recorded_encoding(self._start)
        if recorded and not (name or "").startswith("utf") and _fits(recorded, sample):
            name = recorded
        if name is None:
            raise _not_text(self._line)
        if not name.startswith("utf"):
            self._note(f"read as {name}; if names look wrong, {self.cure}")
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
                    f"{self.cure}, or save it as UTF-8"
                ) from None
            if "\0" in piece:
                raise _not_text(self._line + piece.count("\n", 0, piece.index("\0")))
            if is_start and piece:
                self.has_byte_order_mark, is_start = piece[0] == "\ufeff", False
            self._line += piece.count("\n")
            # Files joined with cat have marks further in.
            yield piece.replace("\ufeff", "")


def _fits(encoding: str, sample: bytes) -> bool:
    """Whether the sample, which may end within a character, is text in this encoding."""
    try:
        codecs.getincrementaldecoder(codec_name(encoding))().decode(sample)
    except (SettingError, UnicodeError):
        return False
    return True


def codec_name(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, UnicodeError):
        raise SettingError(
            f"--encoding {encoding!r} is not known; give one such as utf-8, cp1250 or shift_jis"
        ) from None
    return codecs.lookup(encoding).name


def _with_byte_order(codec: str, start: bytes) -> str:
    """Name the codec that neither takes nor adds a mark, so that a table comes back as it was."""
    if codec == "utf-16":
        return "utf-16-be" if start.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
    return codec.removesuffix("-sig")


def _not_text(line: int) -> ColortoolsError:
    return ColortoolsError(f"line {line}: this is binary data; save the list as UTF-8 text or xlsx")
