"""One run of a tool: its input, output, progress and counts."""

import contextlib
import io
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, BinaryIO, Self, cast

import click

from colortools.cli import paths
from colortools.cli.messages import say
from colortools.cli.options import OutputPath
from colortools.cli.progress import Progress
from colortools.files import whole_file
from colortools.lists.options import ReadOptions
from colortools.lists.reader import Reader
from colortools.lists.records import Batch, Overwrites, Record
from colortools.lists.writers import WRITERS, form_of

_READ_OPTIONS = ("name_field", "color_field", "input_format", "sheet", "skip_bad")
# Options that name a file or something else, such as a model on the hub.
_MAYBE_FILES = ("model", "vectors")


class Run:
    def __init__(self, tool: str, shared: Mapping[str, Any], context: click.Context) -> None:
        self._tool, self._shared, self._context = tool, shared, context
        self.names: Sequence[str] = shared.get("names", ())
        self.files: Sequence[str] = shared.get("files") or (() if self.names else ("-",))
        self.output: str = shared.get("output") or "-"
        self.prefix: str = shared.get("prefix", "")
        # What was left out or nulled, to be told at the end.
        self.counts: Counter[str] = Counter()
        self.progress = Progress(tool, sys.stderr.isatty() and not shared["quiet"])
        self.overwrites = Overwrites(self.note)
        self._reader = Reader()
        self._form: str = shared.get("output_format") or ""

    def __enter__(self) -> Self:
        if "files" in self._shared:
            if self.files == ("-",) and not self._shared["files"] and sys.stdin.isatty():
                click.echo(self._context.get_help(), err=True)
                sys.exit(2)
            paths.check_inputs(self._tool, self.files)
        inputs, outputs = list(self.files), ["-"]
        for parameter in self._context.command.params:
            given = self._context.params.get(parameter.name or "") or ()
            values = [given] if isinstance(given, str) else given
            if isinstance(parameter.type, OutputPath):
                outputs += [value for value in values if value != "-"]
            elif isinstance(parameter.type, click.Path) or parameter.name in _MAYBE_FILES:
                inputs += values
        paths.check_outputs(outputs, inputs)
        if "output_format" in self._shared and not self._form:
            on_terminal = self.output == "-" and sys.stdout.isatty()
            self._form = "table" if on_terminal else form_of(self.output)
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        self.progress.hide()
        if kind is None:
            for what, count in (+self.counts).items():
                self.note(f"{what}: {count:,}")

    def note(self, message: str) -> None:
        if not self._shared["quiet"]:
            say(f"{self._tool}: {message}")

    def batches(self, *, need_name: bool = True, any_name: bool = False) -> Iterator[Batch]:
        """The input: names from -n, then each file."""
        chosen = {key: self._shared[key] for key in _READ_OPTIONS}
        reader = self._open(ReadOptions(**chosen, need_name=need_name, any_name=any_name))
        sources = [reader.read_names(self.names)] + [
            reader.read_stream(cast(io.BufferedIOBase, sys.stdin.buffer), "stdin")
            if path == "-"
            else reader.read_file(path)
            for path in self.files
        ]
        rows = 0
        for source in sources:
            for batch in source:
                yield batch
                rows += len(batch.lines)
                self.progress.show(f"{rows:,} rows")

    def colored_batches(self, *, need_name: bool = True) -> Iterator[Batch]:
        """The rows that have a colour. The others are counted."""
        for batch in self.batches(need_name=need_name):
            kept = [(line, record) for line, record in batch if record["hex"]]
            self.counts["rows without a colour, left out"] += len(batch.lines) - len(kept)
            batch.lines, batch.records = [line for line, _ in kept], [record for _, record in kept]
            yield batch

    def side_batches(self, path: str, *, same_columns: bool = False) -> Iterator[Batch]:
        """A list that an option names."""
        keys = _READ_OPTIONS if same_columns else ("skip_bad",)
        return self._open(ReadOptions(**{key: self._shared[key] for key in keys})).read_file(path)

    def bad_row(self, batch: Batch, line: int, problem: str) -> None:
        """Stop at a row, or with --skip-bad count it."""
        self._reader.bad_row(batch, line, problem)

    def add(self, record: Record, fields: Mapping[str, Any]) -> Record:
        if self.prefix:
            fields = {self.prefix + key: value for key, value in fields.items()}
        return self.overwrites.add(record, fields)

    def write(
        self,
        batches: Iterable[Sequence[Record]],
        columns: Sequence[str] = (),
        *,
        only_these: bool = False,
    ) -> None:
        """`columns` are the fields that a table shows first, without the prefix."""
        with self.open_output() as stream:
            if self._form != "table":
                with WRITERS[self._form](stream) as write:
                    for records in batches:
                        write(records)
                return
            from colortools.cli.table import Tables

            first = [key for column in columns for key in (column, self.prefix + column)]
            tables = Tables(stream, first, only_these)
            for records in batches:
                self.progress.hide()
                tables.show(records)
        if tables.hidden:
            self.note(f"not shown: {', '.join(tables.hidden)} (see --format jsonl)")

    def legend(self, text: str) -> None:
        """What a reader of the table needs to know."""
        if self._form == "table":
            self.note(text)

    def open_output(self) -> contextlib.AbstractContextManager[BinaryIO]:
        if self.output != "-":
            return whole_file(self.output)
        if isinstance(sys.stdout.buffer, io.RawIOBase):
            # Under PYTHONUNBUFFERED a write may take only a part, and say nothing.
            return open(sys.stdout.fileno(), "wb", closefd=False)
        return contextlib.nullcontext(sys.stdout.buffer)

    def _open(self, options: ReadOptions) -> Reader:
        self._reader = Reader(options, self.note)
        self._reader.counts = self.counts
        return self._reader
