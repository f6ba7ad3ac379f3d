"""Read and write lists in memory, for the tests of lists."""

import io
import re

import openpyxl

from colortools.lists.context import WriteContext
from colortools.lists.options import ReadOptions
from colortools.lists.reader import Reader
from colortools.lists.shapes import RoundTrip
from colortools.lists.writer import stream_writer
from colortools.records.record import Batch, Owner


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
    """The table after a tool has added fields, and `change` has dropped or moved rows.

    A table in text is given without its last column, the record.
    """
    round_trip, stream = RoundTrip({form}), io.BytesIO()
    round_trip.additions.owner = Owner("test")
    source = io.BytesIO(content.encode() if isinstance(content, str) else content)
    reader = Reader(ReadOptions(owner=Owner("test")), round_trip=round_trip)
    batch = Batch.joined(list(reader.read_stream(source, "stdin")))
    for record in batch.records:
        round_trip.additions.add_fields(record, added or {"n": 1})
    places = {id(record): place for place, record in enumerate(batch.records)}
    with stream_writer(stream, WriteContext(form, round_trip=round_trip, fields=fields)) as write:
        write(batch.select(places[id(record)] for record in change(batch.records)))
    if form == "xlsx":
        return stream.getvalue()
    decoder = getattr(round_trip.original, "decoder", None)
    encoding = decoder.encoding if decoder else "utf-8"
    return without_record(stream.getvalue().decode(encoding)).encode(encoding)


def without_record(text):
    """A table in text without the column that records whose the others are."""
    cell = r"(?:colortools(?: \([^()]*\))+|x[0-9a-f]{10,})"
    text = re.sub(r"(colortools \(.*\n.*) --- \|", r"\1", text)
    return re.sub(rf"[,;\t]{cell}(?=\r|\n)| {cell} \|", "", text)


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
