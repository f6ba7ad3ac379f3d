"""Write records in any form."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO

from colortools.errors import SettingError
from colortools.files import whole_file
from colortools.lists import forms
from colortools.lists.context import WriteContext
from colortools.lists.grid import Grid
from colortools.lists.palettes import Palette
from colortools.records.jsontext import dump_lines
from colortools.records.record import Batch, Output, Write, records_of


@contextmanager
def record_file(path: str, context: WriteContext | None = None) -> Iterator[Write]:
    """Write batches to a file, whole or not at all, by default in the form that its name says."""
    context = context or WriteContext(forms.form_of(path), title_of(path))
    with whole_file(path) as stream, stream_writer(stream, context) as write:
        yield write


@contextmanager
def stream_writer(stream: BinaryIO, form: WriteContext | str) -> Iterator[Write]:
    context = WriteContext(form) if isinstance(form, str) else form
    if context.form not in forms.WRITTEN and not context.objects:
        choices = ", ".join(forms.WRITTEN)
        raise SettingError(f"--format cannot be {context.form!r}; give one of {choices}")
    chooser = FieldChooser(context.fields)
    with _writer(stream, context) as write:
        yield lambda output: write(chooser.choose(output))
        chooser.finish()
    stream.flush()


@contextmanager
def _writer(stream: BinaryIO, context: WriteContext) -> Iterator[Write]:
    if context.form in ("jsonl", "json"):
        yield from _write_json(stream, is_array=context.form == "json")
        return
    module = forms.load(forms.FORMS[context.form].writer)
    if context.form in forms.TABLES:
        with tempfile.TemporaryFile() as spool:
            yield (grid := Grid(context, spool)).add
            module.write_table(stream, grid)
    else:
        palette, held = Palette(context), list[Output]()
        yield (
            lambda output: (
                held.append(output) if context.objects else palette.add(records_of(output))
            )
        )
        records = [record for output in held for record in records_of(output)]
        if objects := context.objects:
            numbers = [n for each in held if isinstance(each, Batch) for n in each.rows or ()]
            objects.is_given_back = numbers == objects.numbers and len(numbers) == len(records)
            if objects.is_given_back:
                stream.write(module.write_document(objects, records, context))
                return
            context.note("as the rows are not the file's own, a new file of the colours is written")
        palette.add(records)
        palette.finish()
        stream.write(module.write_palette(palette))


def _write_json(stream: BinaryIO, is_array: bool) -> Iterator[Write]:
    """Write JSONL or a JSON array, in either case with a record on each line."""
    before = b"[\n"

    def write(output: Output) -> None:
        nonlocal before
        lines = dump_lines(records_of(output))
        if is_array and lines:
            lines, before = before + lines[:-1].replace(b"\n", b",\n"), b",\n"
        stream.write(lines)
        # Flushing lets the next tool in a pipe start on these rows.
        stream.flush()

    yield write
    if is_array:
        stream.write(b"[]\n" if before == b"[\n" else b"\n]\n")


def title_of(path: str | os.PathLike[str]) -> str:
    return os.path.basename(path).partition(".")[0].strip("-") or "colortools"


class FieldChooser:
    """Keeps the fields of --fields, if any. A field that no record has is a mistake."""

    def __init__(self, fields: Sequence[str]) -> None:
        self._fields, self._unseen = fields, list(fields)
        self._example: list[str] = []

    def choose(self, output: Output) -> Output:
        records = records_of(output)
        if not self._fields or not records:
            return output
        self._unseen = [key for key in self._unseen if not any(key in each for each in records)]
        self._example = self._example or list(records[0])
        return [{key: record.get(key) for key in self._fields} for record in records]

    def finish(self) -> None:
        if self._unseen and self._example:
            raise SettingError(
                f"no record has the field {self._unseen[0]!r} of --fields; "
                f"choose among {', '.join(self._example[-40:])}"
            )
