"""Write records as JSONL or CSV."""

import csv
import io
import re
import tempfile
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from colortools.lists import formulas, jsontext
from colortools.lists.records import Record

# Unquoted, a reader would drop the space, or take the row for a comment or for other columns.
_NEEDS_QUOTES = re.compile(r"^ |[\r\n\t;|]")


def write_jsonl(batches: Iterable[Sequence[Record]], stream: BinaryIO) -> None:
    """Each batch is flushed, so that the next tool in a pipe can start on it."""
    for records in batches:
        stream.write(b"\n".join([*map(jsontext.dump, records), b""]))
        stream.flush()


def write_csv(batches: Iterable[Sequence[Record]], stream: BinaryIO) -> None:
    """Rows wait in a temporary file, because the last one may still bring a new column."""
    header: dict[str, None] = {}
    with tempfile.TemporaryFile() as spool:
        for records in batches:
            for record in records:
                if not record.keys() <= header.keys():
                    header.update(dict.fromkeys(record))
                cells = [jsontext.cell_text(record.get(key)) for key in header]
                spool.write(jsontext.dump(cells) + b"\n")
        if not header:
            return
        spool.seek(0)
        stream.write(_csv_line(list(header)))
        for line in spool:
            cells = jsontext.parse_record(line.decode())
            stream.write(_csv_line(cells + [""] * (len(header) - len(cells))))
        stream.flush()


def _csv_line(cells: Sequence[str]) -> bytes:
    line = io.StringIO()
    quote_all = any(map(_NEEDS_QUOTES.search, cells))
    csv.writer(
        line, lineterminator="\n", quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    ).writerow(map(formulas.escape, cells))
    return line.getvalue().encode()
