"""Write records in any form."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO

from colortools.errors import SettingError
from colortools.files import whole_file
from colortools.lists import forms
from colortools.lists.grid import Grid
from colortools.lists.origin import Write, Writing
from colortools.lists.palettes import Palette
from colortools.records.record import ROW, Record

__all__ = ["Chooser", "Write", "Writing", "record_file", "stream_writer", "title_of"]


@contextmanager
def record_file(path: str | os.PathLike[str], writing: Writing | None = None) -> Iterator[Write]:
    """Write batches to a file, whole or not at all, by default in the form that its name says."""
    writing = writing or Writing(forms.form_of(os.fspath(path)), title_of(path))
    with whole_file(os.fspath(path)) as stream, stream_writer(stream, writing) as write:
        yield write


@contextmanager
def stream_writer(stream: BinaryIO, writing: Writing | str) -> Iterator[Write]:
    """`writing` may be just the name of a form."""
    settings = Writing(writing) if isinstance(writing, str) else writing
    if settings.form not in forms.WRITTEN and not settings.document:
        raise SettingError(
            f"--format cannot be {settings.form!r}; give one of {', '.join(forms.WRITTEN)}"
        )
    chooser = Chooser(settings.fields)
    with _writer(stream, settings) as write:
        yield (lambda records: write(chooser.choose(records))) if settings.fields else write
        chooser.finish()
    stream.flush()


@contextmanager
def _writer(stream: BinaryIO, writing: Writing) -> Iterator[Write]:
    module = forms.FORMS[writing.form].load()
    if writing.form in forms.TABLES:
        with Grid(writing) as grid:
            yield grid.add
            module.write_table(stream, grid)
    elif hasattr(module, "write_records"):
        with module.write_records(stream) as write:
            yield lambda records: write(writing.trip.untied(records))
    else:
        palette, held = Palette(writing), list[Record]()
        yield lambda records: (held.extend if writing.document else palette.add)(records)
        document = writing.document
        if document and [record.get(ROW) for record in held] == document.numbers:
            stream.write(module.write_document(document, held))
            return
        if document:
            writing.note("as rows were dropped or moved, a new file of the colours is written")
        palette.add(held)
        palette.finish()
        stream.write(module.write_palette(palette))


def title_of(path: str | os.PathLike[str]) -> str:
    return os.path.basename(path).partition(".")[0].strip("-") or "colortools"


class Chooser:
    """Keeps the fields of --fields. One that no record has is taken for a mistake."""

    def __init__(self, fields: Sequence[str]) -> None:
        self._fields = fields
        self._unseen = list(fields)
        self._example: list[str] = []

    def choose(self, records: Sequence[Record]) -> list[Record]:
        self._unseen = [key for key in self._unseen if not any(key in each for each in records)]
        if records and not self._example:
            self._example = [key for key in records[0] if key != ROW]
        return [{key: record.get(key) for key in self._fields} for record in records]

    def finish(self) -> None:
        if self._unseen and self._example:
            raise SettingError(
                f"no record has the field {self._unseen[0]!r} of --fields; "
                f"choose among {', '.join(self._example[-40:])}"
            )
