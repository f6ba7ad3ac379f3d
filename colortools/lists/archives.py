"""Read the bytes of a list from a file or a pipe, also from inside gzip or zip."""

import gzip
import io
import lzma
import select
import tempfile
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import ExitStack
from typing import IO, Any

from colortools.errors import FAILURE_MARK, ColortoolsError
from colortools.records.record import MAX_RECORD, check_whole_size

BLOCK = 1 << 20
ZIP = (b"PK\x03\x04", b"PK\x05\x06")
MAGIC_SIZE = 5
# What a damaged archive raises.
DAMAGE: tuple[type[Exception], ...] = (gzip.BadGzipFile, zipfile.BadZipFile, lzma.LZMAError)
DAMAGE += (zlib.error, EOFError, NotImplementedError)
_PAUSE_SECONDS = 0.02
_DEEPEST = 3
_NOT_THE_LIST = ("readme", "license", "licence", ".")


def unpack(stream: Any, name: str, stack: ExitStack) -> tuple[io.BufferedReader, str]:
    """Give the list inside any archives, and its own file name. A workbook is not unpacked."""
    for _ in range(_DEEPEST + 1):
        is_file = isinstance(stream, io.BufferedReader) and stream.seekable()
        blocks: io.BufferedReader = io.BufferedReader(_Blocks(stream), BLOCK)
        magic = blocks.peek(MAGIC_SIZE)
        if magic.startswith(b"\x1f\x8b"):
            stream, name = gzip.GzipFile(fileobj=blocks, mode="rb"), name.removesuffix(".gz")
        elif magic.startswith(ZIP):
            whole = stream if is_file else stack.enter_context(spooled(iter(blocks.read1, b"")))
            if (member := _open_zip(whole, stack)) is None:
                whole.seek(0)
                return io.BufferedReader(_Blocks(whole), BLOCK), name
            stream, name = member, member.name
        elif magic.startswith(b"\xd0\xcf\x11\xe0"):
            raise ColortoolsError("this is an old or encrypted Excel file; save it as xlsx or CSV")
        else:
            return blocks, name
    raise ColortoolsError("archives are nested too deeply; unpack the list first")


def spooled(blocks: Iterable[bytes]) -> IO[bytes]:
    """Collect blocks in a file, so that input past the limit is refused before memory fills."""
    spool = tempfile.SpooledTemporaryFile(MAX_RECORD)  # noqa: SIM115
    for block in blocks:
        spool.write(block)
        check_whole_size(spool.tell())
    spool.seek(0)
    return spool


class _Blocks(io.RawIOBase):
    """Reads until the buffer is full or the producer pauses, and stops at a failed tool's mark."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream
        self._seen = 0
        self._tail = b"\n"

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = bytearray()
        while len(block) < len(buffer) and (not block or self._is_more_due(block)):
            try:
                piece = self._stream.read1(len(buffer) - len(block))
            except DAMAGE as error:
                raise _damaged(error) from None
            if not piece:
                break
            block += piece
        if FAILURE_MARK in self._tail + block:
            raise ColortoolsError("a tool further up the pipe failed; see to its message first")
        self._tail = (self._tail + block[-len(FAILURE_MARK) :])[-len(FAILURE_MARK) :]
        self._seen += len(block)
        buffer[: len(block)] = block
        return len(block)

    def _is_more_due(self, block: bytearray) -> bool:
        if self._seen + len(block) < MAGIC_SIZE and b"\n" not in block:
            return True
        return is_ready(self._stream, _PAUSE_SECONDS)


def is_ready(stream: Any, seconds: float = 0) -> bool:
    """Whether more bytes, or their end, arrive within that time."""
    try:
        return bool(select.select([stream], [], [], seconds)[0])
    except (OSError, ValueError, TypeError):  # not a pipe: a member of an archive, or memory
        return True


def _open_zip(stream: IO[bytes], stack: ExitStack) -> IO[bytes] | None:
    """Open the one list in a zip, or give None if the zip is a workbook."""
    faults: tuple[type[Exception], ...] = (*DAMAGE, ValueError, OSError)
    try:
        archive = stack.enter_context(zipfile.ZipFile(stream))
        if "xl/workbook.xml" not in archive.namelist():
            return stack.enter_context(archive.open(_only_list(archive.namelist())))
    except faults as error:
        raise _damaged(error) from None
    except RuntimeError as error:
        raise ColortoolsError(f"cannot open the zip ({error}); unpack it first") from None
    check_whole_size(sum(member.file_size for member in archive.infolist()))
    return None


def _only_list(members: list[str]) -> str:
    if "mimetype" in members or "[Content_Types].xml" in members:
        raise ColortoolsError("this is a document that cannot be read; save it as xlsx or CSV")
    files = [member for member in members if not member.endswith("/")]
    lists = [x for x in files if not x.rpartition("/")[2].lower().startswith(_NOT_THE_LIST)]
    if len(lists) != 1:
        shown = ", ".join(lists[:6]) or "none"
        raise ColortoolsError(
            f"the zip must hold one list, and holds {len(lists)} ({shown}); "
            "pipe in the one you mean with unzip -p"
        )
    return lists[0]


def _damaged(error: Exception) -> ColortoolsError:
    return ColortoolsError(f"the archive is truncated or damaged ({error}); get it again")
