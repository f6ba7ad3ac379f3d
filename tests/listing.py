"""Read and write lists in memory, for the tests of lists."""

import io

import openpyxl

from colortools.lists.options import ReadOptions
from colortools.lists.origin import Trip
from colortools.lists.reader import Reader
from colortools.lists.writer import Writing, stream_writer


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
    trip, stream = Trip({form}), io.BytesIO()
    reader = Reader(trip=trip)
    rows = [reader.overwrites.add(row, added or {"n": 1}) for row in read(content, reader=reader)]
    with stream_writer(stream, Writing(form, trip=trip, fields=fields)) as write:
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
