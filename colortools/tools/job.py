"""One use of a tool: its input, its counts, and what it has to tell the user."""

import functools
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from typing import Any, TypeAlias, TypeVar

from colortools.lists.context import WriteContext
from colortools.lists.forms import form_of
from colortools.lists.options import ReadOptions
from colortools.lists.reader import Reader
from colortools.lists.shapes import RoundTrip, Table
from colortools.lists.writer import stream_writer, title_of
from colortools.records.record import (
    Batch,
    Columns,
    Output,
    Owner,
    Record,
    Write,
    records_of,
)
from colortools.records.results import Additions
from colortools.tools.replacing import Replacing

# A list that an option names: its path, or from Python its names or records.
ListGiven: TypeAlias = str | os.PathLike[str] | Iterable[Any]
Input: TypeAlias = Callable[[Reader], Iterable[Batch]]
# A file to write rows to, or from Python a list to add them to.
Destination: TypeAlias = str | os.PathLike[str] | list[Record]
Rows = TypeVar("Rows", bound=Output)


class Job:
    """`note` takes a line for the user, and `progress` the state of a long step.

    `tool` is a name such as "estimate". A tool adds columns to the batches that it reads, through
    the methods that start with `add`, unless it calls `writes_new_table`, `drops_rows` or
    `edits_cells`. What it adds is recorded, and replaces what it added in an earlier run.
    """

    def __init__(
        self,
        inputs: Sequence[Input],
        options: ReadOptions,
        prefix: str = "",
        note: Callable[[str], None] = lambda message: None,
        progress: Callable[[str], None] = lambda status: None,
        tool: str = "",
    ) -> None:
        self.inputs, self.prefix, self.note, self.progress = inputs, prefix, note, progress
        self.options, self._owner = options, Owner(tool, prefix)
        self.progress_bar: Callable[[str, int, int], None] = lambda what, done, total: None
        self.is_editing = False
        # These count what was left out or nulled, which the user is told at the end.
        self.counts: Counter[str] = Counter()
        # A tool sets this when its --check does not pass.
        self.failed = False
        # Only a command may fork workers. A Python function leaves its caller's process alone.
        self.may_fork = False
        # A spreadsheet offers these values in a drop-down, for each of these fields.
        self.choices: dict[str, Sequence[str]] = {}
        # This holds the side outputs open. The job's runner closes it when the main one succeeds.
        self.drafts = ExitStack()
        self.round_trip = RoundTrip(is_only_input=len(inputs) == 1)
        self._additions = self.round_trip.additions = Additions(self._owner, functools.cache(note))
        self.replacing = Replacing(self.round_trip)

    def writes_new_table(self) -> None:
        """Declare that the output is not the input's rows, as totals and review sheets are not."""
        self.round_trip.is_new_table = True
        self.replacing.refuse_new_table()

    def edits_cells(self) -> None:
        """Declare that the input comes back in its own form, with none of our columns."""
        self.is_editing = True

    def edits_column(self, key: str) -> None:
        """Name a column, perhaps a new one, whose cells are to be taken from the records."""
        if isinstance(table := self.round_trip.original, Table):
            table.changed.add(key)

    @contextmanager
    def drops_rows(self, rejects: Destination | None) -> Iterator[Callable[[Batch], None]]:
        """Declare that the tool drops rows. Gives the function that takes the dropped ones."""
        self.round_trip.drops_rows = True
        with ExitStack() as stack:
            write = None
            if isinstance(rejects, str | os.PathLike):
                write = stack.enter_context(self.side_output(rejects, is_for_rejects=True))

            def reject(batch: Batch) -> None:
                self.replacing.saw(batch, is_dropped=True)
                if isinstance(rejects, list):
                    rejects.extend(batch.records)
                elif write:
                    write(batch)

            yield reject

    def batches(
        self, *, need_name: bool = True, any_name: bool = False, any_color: bool = False
    ) -> Iterator[Batch]:
        options = replace(self.options, need_name=need_name, any_name=any_name, any_color=any_color)
        reader = self._open(replace(options, owner=self._owner), self.round_trip)
        rows = 0
        for read in self.inputs:
            for batch in read(reader):
                yield batch
                rows += len(batch.lines)
                self.progress(f"{rows:,} rows")

    def colored_batches(self, *, need_name: bool = True) -> Iterator[Batch]:
        """Yield the rows that have a colour, and with `need_name` a name. Count the others."""
        for batch in self.batches(need_name=need_name):
            kept = [place for place, color in enumerate(batch.colors) if color]
            self.counts["rows without a colour, left out"] += len(batch.lines) - len(kept)
            yield batch.select(i for i in kept if batch.records[i]["name"] or not need_name)

    def side_batches(self, given: ListGiven, *, same_columns: bool = False) -> Iterator[Batch]:
        """Read a list that an option names. With `same_columns`, fitting flags count."""
        options = ReadOptions(skip_bad=self.options.skip_bad, has_flags=False)
        if same_columns:
            options = replace(self.options, input_format=None, encoding=None, has_flags=False)
        reader = self._open(options)
        return reader.read_file(given) if isinstance(given, str) else reader.read_rows(given)

    def side_names(self, given: ListGiven | None) -> list[str]:
        batches = () if given is None else self.side_batches(given)
        return [name for batch in batches for name in batch.names]

    def side_output(
        self, path: str | os.PathLike[str], *, is_for_rejects: bool = False
    ) -> AbstractContextManager[Write]:
        """Open a file that an option names, in the form that its name says."""
        context = self.write_context(form_of(os.fspath(path)), path)
        context.is_for_rejects = is_for_rejects
        draft = self.replacing.file(os.fspath(path), is_for_rejects=is_for_rejects)
        return stream_writer(self.drafts.enter_context(draft), context)

    def write_context(self, form: str, path: str | os.PathLike[str]) -> WriteContext:
        """Say how to write an output. Call this before reading, to keep the input's form."""
        self.round_trip.forms.add(form)
        return WriteContext(
            form,
            title_of(path),
            self.prefix,
            round_trip=self.round_trip,
            counts=self.counts,
            choices=self.choices,
            is_in_place=self.replacing.is_in_place(os.fspath(path)),
            is_editing=self.is_editing,
            note=self.note,
        )

    def bad_row(self, batch: Batch, line: int, problem: str) -> None:
        """Stop at a row, or with --skip-bad count it."""
        self._open(self.options).bad_row(batch, line, problem)

    def add_columns(self, rows: Rows, columns: Columns) -> Rows:
        """Add the tool's fields to the rows, from a list of values for each field."""
        self._additions.add_columns(records_of(rows), columns)
        return rows

    def add_all(self, rows: Rows, fields: Sequence[Mapping[str, Any]]) -> Rows:
        """Add the tool's fields to the rows, from a mapping for each row."""
        for record, each in zip(records_of(rows), fields, strict=True):
            self._additions.add_fields(record, each)
        return rows

    def add(self, record: Record, fields: Mapping[str, Any]) -> Record:
        self._additions.add_fields(record, fields)
        return record

    def _open(self, options: ReadOptions, round_trip: RoundTrip | None = None) -> Reader:
        reader = Reader(options, self.note, round_trip)
        reader.counts = self.counts
        return reader
