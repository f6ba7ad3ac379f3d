"""One run of a tool: its input, output, progress and counts."""

import contextlib
import io
import sys
from collections.abc import Iterable, Mapping, Sequence
from operator import methodcaller
from typing import Any, BinaryIO, Self, cast

import click

from colortools.cli import paths
from colortools.cli.messages import say
from colortools.cli.options import OutputPath
from colortools.cli.progress import Progress
from colortools.files import whole_file
from colortools.lists.options import ReadOptions
from colortools.lists.writers import WRITERS, form_of
from colortools.records.record import Record
from colortools.tools.job import Input, Job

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
        self.progress = Progress(tool, sys.stderr.isatty() and not shared["quiet"])
        reading = ReadOptions(**{key: shared[key] for key in _READ_OPTIONS if key in shared})
        self.job = Job(self._inputs(), reading, self.prefix, self.note, self.progress.show)
        self.form: str = shared.get("output_format") or ""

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
        own = getattr(self._context.command, "extensions", ())
        if not self.form and self.output.lower().endswith(tuple(own)):
            self.form = self.output.lower().rpartition(".")[2]
        if "output_format" in self._shared and not self.form:
            on_terminal = self.output == "-" and sys.stdout.isatty()
            self.form = "table" if on_terminal else form_of(self.output)
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        self.progress.hide()
        if kind is None:
            for what, count in (+self.job.counts).items():
                self.note(f"{what}: {count:,}")

    def note(self, message: str) -> None:
        if not self._shared["quiet"]:
            say(f"{self._tool}: {message}")

    def write(
        self,
        batches: Iterable[Sequence[Record]],
        columns: Sequence[str] = (),
        *,
        only_these: bool = False,
    ) -> None:
        """`columns` are the fields that a table shows first, without the prefix."""
        with self.open_output() as stream:
            if self.form != "table":
                with WRITERS[self.form](stream) as write:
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
        if self.form == "table":
            self.note(text)

    def open_output(self) -> contextlib.AbstractContextManager[BinaryIO]:
        if self.output != "-":
            return whole_file(self.output)
        if isinstance(sys.stdout.buffer, io.RawIOBase):
            # Under PYTHONUNBUFFERED a write may take only a part, and say nothing.
            return open(sys.stdout.fileno(), "wb", closefd=False)
        return contextlib.nullcontext(sys.stdout.buffer)

    def _inputs(self) -> list[Input]:
        """Names from -n, then each file."""
        inputs: list[Input] = [methodcaller("read_names", self.names)] if self.names else []
        for path in self.files:
            if path == "-":
                inputs.append(
                    lambda r: r.read_stream(cast(io.BufferedIOBase, sys.stdin.buffer), "stdin")
                )
            else:
                inputs.append(methodcaller("read_file", path))
        return inputs
