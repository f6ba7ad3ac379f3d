"""Read any list, from a file, a stream or Python, as batches of records."""

import functools
import io
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from colortools.errors import ColortoolsError
from colortools.lists import forms, python_rows
from colortools.lists.archives import is_ready, unpack
from colortools.lists.context import SKIPPED, ReadContext
from colortools.lists.decoding import codec_name
from colortools.lists.objects import object_batches
from colortools.lists.options import ReadOptions
from colortools.lists.shapes import CHUNK_LINES, RoundTrip, Shape, Table
from colortools.lists.shops import is_title
from colortools.lists.source import Source, unpacked
from colortools.lists.tables import table_batches
from colortools.records.record import Batch, Record


class Reader:
    """Reads lists under one set of options. `counts` says what it nulled or passed over."""

    def __init__(
        self,
        options: ReadOptions | None = None,
        notify: Callable[[str], None] = lambda message: None,
        round_trip: RoundTrip | None = None,
    ) -> None:
        self.options = options or ReadOptions()
        self.counts: Counter[str] = Counter()
        self._notify = functools.cache(notify)  # what holds for many rows is said once
        self._round_trip = round_trip or RoundTrip()
        if self.options.encoding:
            codec_name(self.options.encoding)

    def read_file(self, path: str | os.PathLike[str]) -> Iterator[Batch]:
        with open(path, "rb") as stream:
            yield from self.read_stream(stream, os.fspath(path))

    def read_stream(self, stream: io.BufferedIOBase, name: str) -> Iterator[Batch]:
        """Read a list from a stream. A batch ends when it is full or the producer pauses."""

        def shapes(context: ReadContext) -> Sequence[Shape]:
            inner, inner_name = unpack(stream, name, stack)
            source = Source(inner, inner_name, self.options.encoding, context.note)
            if not self.options.has_flags:
                source.decoder.cure = self.options.cure("--encoding")
            return forms.read(source, context)

        with ExitStack() as stack:
            for batch in self._batches(shapes, self._context(name)):
                batch.is_before_pause = not is_ready(stream)
                yield batch

    def read_names(self, names: Iterable[str]) -> Iterator[Batch]:
        """Read the names or colours that were typed after -n. They have no columns to choose."""
        context = self._context("-n", "name")
        context.options = replace(self.options, name_field=None, color_field=None, option=None)
        return self._batches(functools.partial(python_rows.read, names), context)

    def read_rows(self, rows: Any) -> Iterator[Batch]:
        """Read what Python gives: a path, a name, names or records, a Series or a DataFrame."""
        if isinstance(rows, os.PathLike):
            return self.read_file(rows)
        context = self._context("rows", "row")
        return self._batches(functools.partial(python_rows.read, rows), context)

    def bad_row(self, batch: Batch, line: int, problem: str) -> None:
        """Stop at a row, or with `skip_bad` count it."""
        try:
            self._context(batch.source, batch.unit).bad_row(line, problem)
        except ColortoolsError as error:
            raise ColortoolsError(f"{batch.source}: {error}") from None

    def _context(self, name: str, unit: str = "line") -> ReadContext:
        return ReadContext(
            self.options, self.counts, self._notify, name, unit, round_trip=self._round_trip
        )

    def _batches(
        self, read: Callable[[ReadContext], Sequence[Shape]], context: ReadContext
    ) -> Iterator[Batch]:
        name = context.file_name
        skipped_before, has_rows = self.counts[SKIPPED], False
        try:
            for shape in read(context):
                is_tied = self._round_trip.remember(shape)
                if isinstance(shape, Table):
                    batches = table_batches(shape, context, is_tied)
                else:
                    batches = object_batches(shape, context, is_tied)
                for batch in batches:
                    batch.is_title = is_title
                    has_rows |= bool(batch.records)
                    yield from batch.parts(CHUNK_LINES)
            if self.counts[SKIPPED] > skipped_before and not has_rows:
                raise ColortoolsError("every row is bad, so nothing was read; mend the rows")
            context.finish()
        except ColortoolsError as error:
            raise type(error)(f"{name}: {error}") from None
        except RecursionError:
            raise ColortoolsError(f"{name}: it is nested too deeply to be a list") from None


def read_cells(path: str | os.PathLike[str]) -> list[list[str]]:
    """Read the filled rows of a table as they stand. A list in another form has none."""
    context = ReadContext(ReadOptions(has_flags=False), Counter(), lambda message: None, "")
    with unpacked(path) as stream:
        shapes = forms.read(Source(stream, os.fspath(path)), context)
        chunks = (chunk for shape in shapes if isinstance(shape, Table) for chunk in shape.chunks)
        return [cells for chunk in chunks for _, cells, _ in chunk if any(cells)]


def read_records(
    path: str | os.PathLike[str], options: ReadOptions | None = None
) -> Iterator[Record]:
    """Yield every record of a list in any form. Raises ColortoolsError."""
    for batch in Reader(options).read_file(path):
        yield from batch.records
