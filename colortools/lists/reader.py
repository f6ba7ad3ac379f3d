"""Read any list, from a file, a stream or Python, as batches of records."""

import io
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any

from colortools.errors import ColortoolsError
from colortools.lists import forms, python_rows
from colortools.lists.archives import is_ready, unpack
from colortools.lists.decoding import codec_name
from colortools.lists.layout.shops import is_title
from colortools.lists.objects import object_records
from colortools.lists.options import ReadOptions
from colortools.lists.origin import Trip
from colortools.lists.reading import Numbered, Objects, Reading, Shape, Table
from colortools.lists.source import CHUNK_LINES, Source, unpacked
from colortools.lists.tables import table_records
from colortools.records.record import ROW, Batch, Overwrites, Record
from colortools.records.results import drop_results


class Reader:
    """Reads sources under one set of options. `counts` says what it nulled or passed over.

    A table in one of the forms of `trip` is remembered there, to be written back.
    """

    def __init__(
        self,
        options: ReadOptions | None = None,
        notify: Callable[[str], None] = lambda message: None,
        trip: Trip | None = None,
    ) -> None:
        self.options = options or ReadOptions()
        self.counts: Counter[str] = Counter()
        self.overwrites = Overwrites(notify)
        self._notify, self._trip = notify, trip or Trip()
        if self.options.encoding:
            codec_name(self.options.encoding)

    def read_file(self, path: str | os.PathLike[str]) -> Iterator[Batch]:
        with open(path, "rb") as stream:
            yield from self.read_stream(stream, os.fspath(path))

    def read_stream(self, stream: io.BufferedIOBase, name: str) -> Iterator[Batch]:
        """A batch ends when it is full or the producer pauses."""

        def shapes(reading: Reading) -> Sequence[Shape]:
            inner, inner_name = unpack(stream, name, stack)
            source = Source(inner, inner_name, self.options.encoding, reading.note)
            return forms.read(source, reading)

        with ExitStack() as stack:
            for batch in self._batches(name, shapes):
                batch.is_before_pause = not is_ready(stream)
                yield batch

    def read_names(self, names: Iterable[str]) -> Iterator[Batch]:
        """Names, or colours such as #c8a2c8, as typed after -n. No flag for lists applies."""
        options = ReadOptions(
            skip_bad=self.options.skip_bad,
            need_name=self.options.need_name,
            any_name=self.options.any_name,
            any_color=self.options.any_color,
        )
        return self._batches("-n", lambda r: python_rows.read(names, r, "name"), options)

    def read_rows(self, rows: Any) -> Iterator[Batch]:
        """From Python: a path, a name, names or records, a Series or a DataFrame."""
        if isinstance(rows, os.PathLike):
            return self.read_file(rows)
        return self._batches("rows", lambda reading: python_rows.read(rows, reading, "row"))

    def bad_row(self, batch: Batch, line: int, problem: str) -> None:
        """Stop at a row, or with `skip_bad` count it."""
        reading = Reading(self.options, self.counts, self.overwrites, self._notify)
        reading.unit = f"{batch.source}: {batch.unit}"
        reading.bad_row(line, problem)

    def _batches(
        self,
        name: str,
        read: Callable[[Reading], Sequence[Shape]],
        options: ReadOptions | None = None,
    ) -> Iterator[Batch]:
        def note(message: str) -> None:
            self._notify(f"{name}: {message}")

        reading = Reading(options or self.options, self.counts, self.overwrites, note)
        try:
            shapes = read(reading)
            for shape in shapes:
                if isinstance(shape, Table):
                    is_kept = len(shapes) == 1 and self._trip.wants(shape.forms)
                    chunks = table_records(shape, reading, self._trip if is_kept else None)
                else:
                    chunks = self._object_records(shape, reading)
                for chunk in chunks:
                    lines, records = [line for line, _ in chunk], [record for _, record in chunk]
                    batch = Batch(name, reading.unit, records, lines, is_title=is_title)
                    yield from batch.parts(CHUNK_LINES)
        except ColortoolsError as error:
            raise type(error)(f"{name}: {error}") from None
        except RecursionError:
            raise ColortoolsError(f"{name}: it is nested too deeply to be a list") from None

    def _object_records(self, objects: Objects, reading: Reading) -> Iterator[list[Numbered]]:
        document = objects.document
        if document and self._trip.wants([document.form]):
            self._trip.document = document
        for chunk in object_records(objects, reading):
            drop_results([record for _, record in chunk], reading.options.owner)
            if document and document is self._trip.document:
                for number, record in chunk:
                    document.numbers.append(number)
                    record[ROW] = number
            yield chunk


def read_cells(path: str | os.PathLike[str]) -> list[list[str]]:
    """The filled rows of a table, as they stand. There are none in a list in another form."""
    reading = Reading(ReadOptions(has_flags=False), Counter(), Overwrites(), lambda message: None)
    with unpacked(path) as stream:
        shapes = forms.read(Source(stream, os.fspath(path)), reading)
        chunks = (chunk for shape in shapes if isinstance(shape, Table) for chunk in shape.chunks)
        return [cells for chunk in chunks for _, cells, _ in chunk if any(cells)]


def read_records(
    path: str | os.PathLike[str], options: ReadOptions | None = None
) -> Iterator[Record]:
    """Every record of a list in any form. Raises ColortoolsError."""
    for batch in Reader(options).read_file(path):
        yield from batch.records
