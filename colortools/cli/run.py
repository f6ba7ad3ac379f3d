"""One run of a tool: its input, output, progress and counts."""

import contextlib
import io
import itertools
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import methodcaller
from typing import Any, BinaryIO, Self, cast

import click

from colortools.cli import paths
from colortools.cli.messages import say
from colortools.cli.options import OutputPath
from colortools.cli.progress import Progress
from colortools.cli.shown import Shown, ShownFields
from colortools.errors import SettingError
from colortools.lists import forms
from colortools.lists.options import USER_OPTIONS, ReadOptions
from colortools.lists.reader import Reader
from colortools.lists.shapes import Objects
from colortools.lists.writer import FieldChooser, stream_writer
from colortools.records.record import Batch, Output, records_of
from colortools.tools.job import Input, Job

# These options may name a file, or something else such as a model on the hub.
_MAYBE_FILES = ("model", "vectors")
_WRITTEN_BACK = (*forms.TABLES, "tokens", "feed")
_FEED_ENDINGS = (".xml", ".rss", ".atom")


class Run:
    """Connects a tool's job to the command's files, pipes and terminal."""

    def __init__(self, tool: str, shared: Mapping[str, Any], context: click.Context) -> None:
        self._tool, self._shared, self._context = tool, shared, context
        self.names: Sequence[str] = shared.get("names", ())
        self.files: Sequence[str] = shared.get("files") or (() if self.names else ("-",))
        self.output: str = shared.get("output") or "-"
        self.prefix: str = shared.get("prefix", "")
        self.progress = Progress(tool, sys.stderr.isatty() and not shared["quiet"])
        reading = ReadOptions(**{key: shared[key] for key in USER_OPTIONS if key in shared})
        name = tool.removeprefix("ct-")
        self.job = Job(self._inputs(), reading, self.prefix, self.note, self.progress.show, name)
        self.job.may_fork = True
        self.job.progress_bar = self.progress.show_bar
        self._own_form: str | None = None
        self._fields = [
            key.strip() for key in (shared.get("fields") or "").split(",") if key.strip()
        ]

    @property
    def form(self) -> str:
        """The output's form: a key of FORMS, "table", or a tool's own extension."""
        return self._own_form or self._shared.get("output_format") or self._form_of_output()

    def __enter__(self) -> Self:
        if "files" in self._shared:
            if "-" in self.files and sys.stdin is None:
                raise SettingError("stdin is closed; give a file, or names with -n")
            if self.files == ("-",) and not self._shared["files"] and sys.stdin.isatty():
                click.echo(self._context.get_help(), err=True)
                sys.exit(2)
            paths.check_inputs(self._tool, self.files)
        if self.output == "-" and sys.stdout is None:
            raise SettingError("stdout is closed; name a file with -o")
        self._check_outputs()
        self.job.round_trip.forms.add(self.form)
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: Any) -> None:
        self.job.drafts.__exit__(kind, *details)
        self.progress.hide()
        if kind is None:
            for what, count in (+self.job.counts).items():
                self.note(f"{what}: {count:,}")

    def note(self, message: str) -> None:
        if not self._shared["quiet"]:
            say(f"{self._tool}: {message}")

    def write(
        self, outputs: Iterable[Output], columns: ShownFields = (), *, only_these: bool = False
    ) -> None:
        """Write the output. `columns` are the unprefixed fields that a terminal shows first."""
        with contextlib.ExitStack() as stack:
            # Closing a tool's generator makes it remove its unfinished side outputs at once.
            if hasattr(outputs, "close"):
                stack.callback(outputs.close)
            stream = stack.enter_context(self.open_output())
            # Side outputs are put in place first, since they may hold the rows that this one lacks.
            stack.enter_context(self.job.drafts)
            if self.job.is_editing:
                outputs = self._in_own_form(outputs)
            elif self.form == "feed":
                # This call raises the error for a feed, which only a tool that edits one can write.
                forms.form_of(self.output)
            outputs = self._noted(outputs)
            if self.form == "table":
                self._show(stream, outputs, columns, only_these)
                return
            context = replace(self.job.write_context(self.form, self.output), fields=self._fields)
            with stream_writer(stream, context) as write:
                for output in outputs:
                    write(output)

    def legend(self, text: str) -> None:
        """Tell a reader of the table on a terminal what they need to know."""
        if self.form == "table":
            self.note(text)

    def open_output(self) -> contextlib.AbstractContextManager[BinaryIO]:
        if self.output != "-":
            return self.job.replacing.file(self.output)
        if isinstance(sys.stdout.buffer, io.RawIOBase):
            # Under PYTHONUNBUFFERED, a write to stdout may silently take only some of its bytes.
            return open(sys.stdout.fileno(), "wb", closefd=False)
        return contextlib.nullcontext(sys.stdout.buffer)

    def _noted(self, outputs: Iterable[Output]) -> Iterator[Output]:
        for output in outputs:
            self.job.replacing.saw(output)
            yield output

    def _in_own_form(self, outputs: Iterable[Output]) -> Iterator[Output]:
        """Choose the input's form for the output, unless the user asked for another."""
        is_unsaid = self.output == "-" or self.output.lower().endswith((*_FEED_ENDINGS, ".txt"))
        is_unsaid &= not self._fields and not self._shared.get("output_format")
        round_trip = self.job.round_trip
        round_trip.forms.update(_WRITTEN_BACK if is_unsaid else ())
        # The input's form is known only once its first batch has been read.
        remaining = iter(outputs)
        start = list(itertools.islice(remaining, 1))
        if is_unsaid:
            self._own_form = round_trip.original.forms[0] if round_trip.original else "jsonl"
            if self.output.lower().endswith(_FEED_ENDINGS) and self._own_form != "feed":
                raise SettingError(f"only a feed in XML can be written to {self.output}")
        if isinstance(round_trip.original, Objects) and len(self.job.inputs) > 1:
            raise SettingError("a feed comes back whole, so give one at a time")
        return itertools.chain(start, remaining)

    def _show(
        self, stream: BinaryIO, outputs: Iterable[Output], columns: ShownFields, only: bool
    ) -> None:
        from colortools.cli.table import TerminalTable

        listed = [Shown(each) if isinstance(each, str) else each for each in columns]
        first = [shown for each in listed for shown in (each, each.with_prefix(self.prefix))]
        if self._fields:
            by_key = {shown.key: shown for shown in first}
            first = [by_key.get(key, Shown(key, places=None)) for key in self._fields]
        table = TerminalTable(stream, first, only or bool(self._fields))
        chooser = FieldChooser(self._fields)
        for output in outputs:
            self.progress.hide()
            table.show(records_of(chooser.choose(output)))
        chooser.finish()
        if note := table.note():
            self.note(note)

    def _form_of_output(self) -> str:
        if self.output.lower().endswith(tuple(getattr(self._context.command, "extensions", ()))):
            return self.output.lower().rpartition(".")[2]
        if "output_format" not in self._shared:
            return ""
        if self.output.lower().endswith(_FEED_ENDINGS):
            return "feed"
        on_terminal = self.output == "-" and sys.stdout.isatty()
        return "table" if on_terminal else forms.form_of(self.output)

    def _check_outputs(self) -> None:
        if self.form in ("xlsx", "ase") and self.output == "-" and sys.stdout.isatty():
            raise SettingError(f"{self.form} is not text; name a file with -o")
        inputs, outputs = list(self.files), ["-"]
        for parameter in self._context.command.params:
            given = self._context.params.get(parameter.name or "") or ()
            values = [given] if isinstance(given, str) else given
            if isinstance(parameter.type, OutputPath):
                outputs += [value for value in values if value != "-"]
            elif isinstance(parameter.type, click.Path) or parameter.name in _MAYBE_FILES:
                inputs += values
        paths.check_outputs(outputs, inputs)
        replacing = self.job.replacing
        replacing.inputs = inputs
        # One list may be written over itself, if it can come back with all that it had.
        can_be_whole = not self._fields and not self._shared.get("skip_bad")
        can_be_whole &= self.form in _WRITTEN_BACK or self.output.lower().endswith(".txt")
        if can_be_whole and len(self.files) == 1 and not self.names:
            replacing.own_input = self.files[0]
        if self.output != "-":
            replacing.protect(self.output)

    def _inputs(self) -> list[Input]:
        """List what is to be read: the names from -n, and then each file."""
        inputs: list[Input] = [methodcaller("read_names", self.names)] if self.names else []
        return inputs + [_stdin if p == "-" else methodcaller("read_file", p) for p in self.files]


def _stdin(reader: Reader) -> Iterator[Batch]:
    return reader.read_stream(cast(io.BufferedIOBase, sys.stdin.buffer), "stdin")
