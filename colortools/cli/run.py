"""One run of a tool: its input, output, progress and counts."""

import contextlib
import io
import itertools
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import methodcaller
from typing import Any, BinaryIO, Self, TypeAlias, cast

import click

from colortools.cli import paths, sheets
from colortools.cli.messages import say
from colortools.cli.options import OutputPath
from colortools.cli.progress import Progress
from colortools.cli.shown import Shown, ShownFields
from colortools.errors import SettingError
from colortools.files import whole_file
from colortools.lists import forms
from colortools.lists.context import WriteContext
from colortools.lists.options import USER_OPTIONS, ReadOptions
from colortools.lists.reader import Reader
from colortools.lists.shapes import Objects
from colortools.lists.writer import FieldChooser, stream_writer
from colortools.records.record import ROW, Batch, Output, Record, records_of, without_rows
from colortools.tools.job import Input, Job

Batches: TypeAlias = Iterable[Sequence[Record]]

# Options that name a file or something else, such as a model on the hub.
_MAYBE_FILES = ("model", "vectors")
# The form of the input, which is known only once that has been read.
_OWN_FORM = "own"
_WRITTEN_BACK = (*forms.TABLES, "tokens", "feed")
_FEED_ENDINGS = (".xml", ".rss", ".atom")


class Run:
    """`form` is that of the output: a key of FORMS, "table", or a tool's own extension."""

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
        self._is_for_shop = bool(shared.get("fill")) or shared.get("tags") is not None
        self.form: str = shared.get("output_format") or ""
        self._fields = [
            key.strip() for key in (shared.get("fields") or "").split(",") if key.strip()
        ]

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
        self.form = self.form or self._form_of_output()
        self._check_outputs()
        self.job.round_trip.forms.update(_WRITTEN_BACK if self.form == _OWN_FORM else [self.form])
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
        """`columns` are the fields that a terminal shows first, without the prefix."""
        with contextlib.ExitStack() as stack:
            batches: Batches = map(records_of, outputs)
            if hasattr(outputs, "close"):  # so that a tool's side outputs are cleared up at once
                stack.callback(outputs.close)
            stream = stack.enter_context(self.open_output())
            # Side outputs are put in place first, since they may hold the rows that this one lacks.
            stack.enter_context(self.job.drafts)
            if self._is_for_shop:
                batches = self._for_shop(batches)
            if self.form == "table":
                self._show(stream, batches, columns, only_these)
                return
            job = self.job
            context = replace(job.write_context(self.form, self.output), fields=self._fields)
            with stream_writer(stream, context) as write:
                for records in self._only_if_whole(batches, context) if job.in_place else batches:
                    write(records)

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

    def _for_shop(self, batches: Batches) -> Batches:
        from colortools.tools import shop_files

        # The input's form is known only once its first batch has been read.
        remaining = iter(batches)
        batches = itertools.chain(list(itertools.islice(remaining, 1)), remaining)
        original = self.job.round_trip.original
        if self.form == _OWN_FORM:
            self.form = original.forms[0] if original else "jsonl"
            if self.output.lower().endswith(_FEED_ENDINGS) and self.form != "feed":
                raise SettingError(f"only a feed in XML can be written to {self.output}")
        if isinstance(original, Objects) and len(self.job.inputs) > 1:
            raise SettingError("a feed comes back whole, so give one at a time")
        is_table = self.form in forms.TABLES and not self._fields
        if self._shared.get("fill"):
            return shop_files.filled(self.job, batches, is_table)
        return shop_files.tagged(self.job, batches, self._shared["tags"], is_table)

    def _show(self, stream: BinaryIO, batches: Batches, columns: ShownFields, only: bool) -> None:
        from colortools.cli.table import TerminalTable

        listed = [Shown(each) if isinstance(each, str) else each for each in columns]
        first = [shown for each in listed for shown in (each, each.with_prefix(self.prefix))]
        if self._fields:
            by_key = {shown.key: shown for shown in first}
            first = [by_key.get(key, Shown(key, places=None)) for key in self._fields]
        table = TerminalTable(stream, first, only or bool(self._fields))
        chooser = FieldChooser(self._fields)
        for records in batches:
            self.progress.hide()
            table.show(without_rows(chooser.choose(records)))
        chooser.finish()
        if note := table.note():
            self.note(note)

    def _form_of_output(self) -> str:
        if self.output.lower().endswith(tuple(getattr(self._context.command, "extensions", ()))):
            return self.output.lower().rpartition(".")[2]
        if "output_format" not in self._shared:
            return ""
        is_unsaid = self.output == "-" or self.output.lower().endswith((*_FEED_ENDINGS, ".txt"))
        if self._is_for_shop and is_unsaid and not self._fields:
            return _OWN_FORM
        on_terminal = self.output == "-" and sys.stdout.isatty()
        return "table" if on_terminal else forms.form_of(self.output)

    def _check_outputs(self) -> None:
        if self.form in ("xlsx", "ase") and self.output == "-" and sys.stdout.isatty():
            raise SettingError(f"{self.form} is not text; name a file with -o")
        if self._shared.get("fill") and self._shared.get("tags") is not None:
            raise SettingError("--fill is for a feed, and --tags for a shop's export; give one")
        inputs, outputs = list(self.files), ["-"]
        for parameter in self._context.command.params:
            given = self._context.params.get(parameter.name or "") or ()
            values = [given] if isinstance(given, str) else given
            if isinstance(parameter.type, OutputPath):
                outputs += [value for value in values if value != "-"]
            elif isinstance(parameter.type, click.Path) or parameter.name in _MAYBE_FILES:
                inputs += values
        # One list may be written over itself, if it comes back with all that it had.
        is_whole = self.form in (*_WRITTEN_BACK, _OWN_FORM)
        is_whole &= not self._fields and not self._shared.get("skip_bad")
        is_alone = len(self.files) == 1 and not self.names and self.output != "-"
        if is_whole and is_alone and paths.is_same(self.files[0], self.output):
            self.job.in_place = self.output
        replaced, settings = self.job.in_place, self._context.params
        if settings.get("distinct") and sheets.check_sheet(self.output, settings["known"]):
            replaced = None if self._fields else self.output
        paths.check_outputs(outputs, inputs, replaced)

    def _only_if_whole(self, batches: Batches, context: WriteContext) -> Iterator[Sequence[Record]]:
        """For a file that is written over: refuses totals, or a few of its rows, in its place."""
        count, numbers = 0, []
        for records in batches:
            if not all(ROW in record for record in records):
                raise paths.also_an_input(self.output)
            count += len(records)
            numbers += [record[ROW] for record in records if context.objects]
            yield records
        is_filter = "rejects" in self._context.params  # to drop rows is its job
        if context.objects:
            is_whole = numbers == context.objects.numbers and not context.objects.has_lost_comments
        else:
            is_whole = bool(context.table and (is_filter or count >= context.table.row_count))
        if not is_whole:
            raise paths.also_an_input(self.output)

    def _inputs(self) -> list[Input]:
        """Names from -n, then each file."""
        inputs: list[Input] = [methodcaller("read_names", self.names)] if self.names else []
        return inputs + [_stdin if p == "-" else methodcaller("read_file", p) for p in self.files]


def _stdin(reader: Reader) -> Iterator[Batch]:
    return reader.read_stream(cast(io.BufferedIOBase, sys.stdin.buffer), "stdin")
