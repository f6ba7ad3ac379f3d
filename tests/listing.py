"""Read and write lists in memory, for the tests of lists."""

import io

import openpyxl

from colortools.lists.context import WriteContext
from colortools.lists.options import ReadOptions
from colortools.lists.reader import Reader
from colortools.lists.shapes import RoundTrip
from colortools.lists.writer import stream_writer
from colortools.records.record import make_room


def read(content, source="stdin", reader=None, **options):
    stream = io.BytesIO(content.encode() if isinstance(content, str) else content)
    batches = (reader or Reader(ReadOptions(**options))).read_stream(stream, source)
    return [record for batch in batches for record in batch.records]


def pairs(content, **options):
    return [(record["name"], record["hex"]) for record in read(content, **options)]


def told(content):
    """The reader's notes and counts."""
    notes = []
    reader = Reader(None, notes.append)
    read(content, reader=reader)
    return "\n".join([*notes, *(f"{what}: {count}" for what, count in (+reader.counts).items())])


def written(records, form):
    stream = io.BytesIO()
    with stream_writer(stream, form) as write:
        write(records)
    return stream.getvalue()


def back(content, form="csv", change=lambda rows: rows, fields=(), **added):
    """The table after a tool has added fields, and `change` has dropped or moved rows."""
    round_trip, stream = RoundTrip({form}), io.BytesIO()
    reader = Reader(round_trip=round_trip)
    added = added or {"n": 1}
    rows = read(content, reader=reader)
    make_room(rows, added, lambda message: None)
    rows = [row | added for row in rows]
    with stream_writer(stream, WriteContext(form, round_trip=round_trip, fields=fields)) as write:
        write(change(rows))
    return stream.getvalue()


def workbook(*sheets, change=lambda book: None):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sheet {number}")
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(stream)
    return stream.getvalue()
