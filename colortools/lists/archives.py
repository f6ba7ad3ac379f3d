"""Take a list out of gzip or zip."""

import io
import tempfile
from contextlib import ExitStack
from pathlib import PurePosixPath
from typing import cast

from colortools.errors import ColortoolsError
from colortools.records.record import check_whole_size

_DEEPEST = 3
_NOT_THE_LIST = ("readme", "license", "licence", ".")


def unpack(
    stream: io.BufferedIOBase, name: str, stack: ExitStack
) -> tuple[io.BufferedIOBase, str, bool]:
    """The list inside any wrappers, its own file name, and whether it is an xlsx workbook."""
    for _ in range(_DEEPEST + 1):
        if not hasattr(stream, "peek"):
            stream = io.BufferedReader(cast(io.RawIOBase, stream))
        magic = cast(io.BufferedReader, stream).peek(4)[:4]
        if magic.startswith(b"\x1f\x8b"):
            import gzip

            stream = stack.enter_context(gzip.GzipFile(fileobj=stream, mode="rb"))
            name = name.removesuffix(".gz")
        elif magic in (b"PK\x03\x04", b"PK\x05\x06"):
            import zipfile

            stream = _seekable(stream, stack)
            archive = stack.enter_context(zipfile.ZipFile(stream))
            if "xl/workbook.xml" in archive.namelist():
                check_whole_size(sum(member.file_size for member in archive.infolist()))
                return stream, name, True
            name = _only_list(archive.namelist())
            try:
                stream = cast(io.BufferedIOBase, stack.enter_context(archive.open(name)))
            except RuntimeError as error:
                raise ColortoolsError(f"cannot open the zip ({error}); unpack it first") from None
        elif magic == b"\xd0\xcf\x11\xe0":
            raise ColortoolsError("this is an old or encrypted Excel file; save it as xlsx or CSV")
        else:
            return stream, name, False
    raise ColortoolsError("archives are nested too deeply; unpack the list first")


def _seekable(stream: io.BufferedIOBase, stack: ExitStack) -> io.BufferedIOBase:
    if isinstance(stream, io.BufferedReader) and stream.seekable():
        return stream
    spool = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    while block := stream.read(1 << 20):
        spool.write(block)
        check_whole_size(spool.tell())
    return spool


def _only_list(members: list[str]) -> str:
    lists = [
        member
        for member in members
        if not member.endswith("/")
        and not PurePosixPath(member).name.lower().startswith(_NOT_THE_LIST)
    ]
    if len(lists) != 1:
        shown = ", ".join(lists[:6]) or "none"
        raise ColortoolsError(
            f"the zip must hold one list, and holds {len(lists)} ({shown}); "
            "pipe in the one you mean with unzip -p"
        )
    return lists[0]
