"""Write records as JSONL or CSV."""

import contextlib
import csv
import io
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from typing import BinaryIO, TypeAlias

from colortools.errors import SettingError
from colortools.files import whole_file
from colortools.lists import formulas
from colortools.records import jsontext
from colortools.records.record import Record

Write: TypeAlias = Callable[[Sequence[Record]], None]

# Unquoted, a reader would drop the space, or take the row for a comment or for other columns.
_NEEDS_QUOTES = re.compile(r"^ |[\r\n\t;|]")
_NOT_WRITTEN = (".xlsx", ".xls", ".tsv", ".gz", ".zip")


def form_of(path: str) -> str:
    if path.lower().endswith(_NOT_WRITTEN):
        raise SettingError(f"{path}: records are written as JSONL or CSV; name it .jsonl or .csv")
    return "csv" if path.lower().endswith(".csv") else "jsonl"


@contextlib.contextmanager
def record_file(path: str) -> Iterator[Write]:
    """Write batches to a file, whole or not at all, in the form that its name says."""
    form = form_of(path)
    with whole_file(path) as stream, WRITERS[form](stream) as write:
        yield write


@contextlib.contextmanager
def jsonl_writer(stream: BinaryIO) -> Iterator[Write]:
    """Each batch is flushed, so that the next tool in a pipe can start on it."""

    def write(records: Sequence[Record]) -> None:
        stream.write(jsontext.dump_lines(records))
        stream.flush()

    yield write


@contextlib.contextmanager
def csv_writer(stream: BinaryIO) -> Iterator[Write]:
    """Rows wait in a temporary file, because the last one may still bring a new column."""
    header: dict[str, None] = {}

    def write(records: Sequence[Record]) -> None:
        for record in records:
            if not record.keys() <= header.keys():
                header.update(dict.fromkeys(record))
            cells = [jsontext.cell_text(record.get(key)) for key in header]
            spool.write(jsontext.dump(cells) + b"\n")

    with tempfile.TemporaryFile() as spool:
        yield write
        if not header:
            return
        spool.seek(0)
        stream.write(_csv_line(list(header)))
        for line in spool:
            cells = jsontext.parse_record(line.decode())
            stream.write(_csv_line(cells + [""] * (len(header) - len(cells))))
        stream.flush()


WRITERS = {"jsonl": jsonl_writer, "csv": csv_writer}


def _csv_line(cells: Sequence[str]) -> bytes:
    line = io.StringIO()
    quote_all = any(map(_NEEDS_QUOTES.search, cells))
    csv.writer(
        line, lineterminator="\n", quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    ).writerow(map(formulas.escape, cells))
    return line.getvalue().encode()
