"""Read any list, from a file or a stream, as batches of records."""

import io
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from colortools.errors import ColortoolsError
from colortools.lists import delimited, headers, jsonlists, linewise, stylesheets
from colortools.lists.archives import unpack
from colortools.lists.building import Builder, Item
from colortools.lists.options import ReadOptions
from colortools.lists.tables import read_table
from colortools.lists.text import HEAD_SIZE, Text
from colortools.lists.workbook import sheet_rows
from colortools.records import jsontext
from colortools.records.record import Batch, Overwrites, Record

_SEPARATORS = ("\t", ",", ";", "|", delimited.ALIGNED)
_BURIED_JSON = re.compile(r'\A[^"]*^[ \t]*(?:\[\s*[{"]|\{\s*"[^"]*"\s*:)', re.MULTILINE)
_BATCH_ROWS = 4096
_BATCH_CHARACTERS = 8 << 20


class Reader:
    """Reads sources under one set of options. `counts` says what it nulled or passed over."""

    def __init__(
        self,
        options: ReadOptions | None = None,
        notify: Callable[[str], None] = lambda message: None,
    ) -> None:
        self.options = options or ReadOptions()
        self.counts: Counter[str] = Counter()
        self.overwrites = Overwrites(notify)
        self._notify = notify

    def read_file(self, path: str | Path) -> Iterator[Batch]:
        with open(path, "rb") as stream:
            yield from self.read_stream(stream, str(path))

    def read_stream(self, stream: io.BufferedIOBase, source: str) -> Iterator[Batch]:
        """A batch ends when it is full or the producer pauses."""
        builder = self._builder(source)
        with ExitStack() as stack:
            try:
                stream, inner_name, is_workbook = unpack(stream, source, stack)
                if is_workbook:
                    rows = sheet_rows(stream, self.options.sheet)
                    yield from self._batches(read_table(rows, builder), source, "row")
                    return
                text = Text(stream)
                suffix = Path(inner_name).suffix.lower()
                form = self.options.input_format or _guess_form(text, suffix)
                items = self._items(text, form, suffix, builder)
                yield from self._batches(items, source, "item" if form == "json" else "line", text)
            except _Located:
                raise
            except ColortoolsError as error:
                raise ColortoolsError(f"{source}: {error}") from None
            except Exception as error:
                if not _is_damaged_archive(error):
                    raise
                raise ColortoolsError(
                    f"{source}: the archive is truncated or damaged ({error}); get it again"
                ) from None

    def read_names(self, names: Iterable[str]) -> Iterator[Batch]:
        builder = self._builder("-n")
        items = (
            builder.checked(number, {"name": name.strip(), "hex": None})
            for number, name in enumerate(names, 1)
        )
        return self._batches(items, "-n", "name")

    def read_rows(self, rows: Iterable[Any]) -> Iterator[Batch]:
        """A name, or names or records, from Python."""
        given = [rows] if isinstance(rows, str) else rows
        records = [{"name": row} if isinstance(row, str) else row for row in given]
        return self.read_stream(io.BytesIO(jsontext.dump_lines(records)), "rows")

    def bad_row(self, batch: Batch, line: int, problem: str) -> None:
        """Stop at a row, or with `skip_bad` count it."""
        if not self.options.skip_bad:
            raise _Located(f"{batch.place(line)}: {problem} (--skip-bad skips such rows)")
        self.counts["bad rows skipped"] += 1

    def _builder(self, source: str) -> Builder:
        return Builder(
            self.options, self.overwrites, self.counts, lambda m: self._notify(f"{source}: {m}")
        )

    def _items(self, text: Text, form: str, suffix: str, builder: Builder) -> Iterator[Item]:
        head = text.head_lines()
        match form:
            case "jsonl":
                return jsonlists.read_jsonl(text.lines(), head, builder)
            case "json":
                return jsonlists.read_document(text.whole(), builder)
            case "css" | "scss":
                return stylesheets.read_stylesheet(text.whole(), builder)
            case "x11" | "gpl":
                return linewise.read_rgb_text(text.lines(), builder)
            case "xlsx":
                raise ColortoolsError("this is not an xlsx workbook; leave out --input-format")
        among = {"csv": ",;|", "tsv": "\t", "xkcd": "\t", "lines": ""}.get(form, _SEPARATORS)
        separator = delimited.find_separator(head, among) if among else None
        if separator is None and form in ("csv", "tsv") and any(among[0] in line for line in head):
            separator = among[0]
        if separator is None or (separator == delimited.ALIGNED and linewise.is_paired(head)):
            is_csv = form == "csv" or suffix == ".csv"
            return linewise.read_names(
                text.lines(), head, builder, is_csv=is_csv, verbatim=form == "lines"
            )
        return read_table(delimited.split_rows(text.lines(), separator, head), builder)

    def _batches(
        self, items: Iterable[Item], source: str, unit: str, text: Text | None = None
    ) -> Iterator[Batch]:
        batch, full_at = Batch(source, unit), _BATCH_CHARACTERS
        for item in items:
            if isinstance(item, tuple):
                batch.lines.append(item[0])
                batch.records.append(item[1])
                if len(batch.lines) < _BATCH_ROWS and not (text and text.size > full_at):
                    continue
            elif item is not None:
                self.bad_row(batch, item.line, item.problem)
                continue
            if batch.records:
                yield batch
                batch, full_at = Batch(source, unit), _BATCH_CHARACTERS + (text.size if text else 0)
        if batch.records:
            yield batch


def read_records(path: str | Path, options: ReadOptions | None = None) -> Iterator[Record]:
    """Every record of a list in any form. Raises ColortoolsError."""
    for batch in Reader(options).read_file(path):
        yield from batch.records


class _Located(ColortoolsError):
    """The message already names the source."""


def _guess_form(text: Text, suffix: str) -> str:
    while not text.ended and len(text.head) < HEAD_SIZE and _only_heading(text.head_lines()):
        text.extend_head()
    head, start = text.head_lines(), text.head[:HEAD_SIZE].lstrip()
    if suffix in (".jsonl", ".ndjson") and not start.startswith("["):
        return "jsonl"
    if re.match(r'\{\s*["}]', start) or (suffix == ".json" and start.startswith("{")):
        return "json" if jsonlists.is_document(head, text.ended) else "jsonl"
    if re.match(r'\[\s*(?:[\[{"\]]|$)', start) or (suffix == ".json" and start.startswith("[")):
        return "json"
    if _BURIED_JSON.search(text.head[:2000]) and suffix not in (".csv", ".tsv"):
        raise ColortoolsError("line 1: JSON has a title, comment or fence above it; remove that")
    if start.lower().startswith(("<?xml", "<!doctype", "<html")):
        raise ColortoolsError("line 1: this is XML or a web page; save the list as CSV or JSON")
    if start.lower().startswith("gimp palette"):
        return "gpl"
    if suffix in (".css", ".scss", ".sass", ".less") or any(
        text.head[match.end() :].startswith((";", "}"))
        for match in stylesheets.DECLARATION.finditer(text.head[:HEAD_SIZE])
        if suffix not in (".csv", ".tsv")
    ):
        return "css"
    return "x11" if linewise.is_rgb_text(head) else "table"


def _only_heading(head: list[str]) -> bool:
    """Whether a slow producer has so far sent nothing but comments, or a header."""
    lines = [line.strip() for line in head if line.strip() and not line.startswith(("# ", "//"))]
    return not lines or lines[-1] in ("[", "{") or bool(headers.header_strength(lines[-1:]))


def _is_damaged_archive(error: Exception) -> bool:
    import gzip
    import lzma
    import zipfile

    kinds = (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile, lzma.LZMAError)
    return isinstance(error, (*kinds, NotImplementedError))
