"""Read a file's cells as they are stored, with no search for names or colours."""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from colortools.errors import ColortoolsError, SettingError
from colortools.lists import forms, header_row
from colortools.lists.context import ReadContext
from colortools.lists.options import ReadOptions
from colortools.lists.ownership.migration import RESULTS_FOR
from colortools.lists.ownership.provenance import find_provenance
from colortools.lists.shapes import Shape, Table, unique_keys
from colortools.lists.source import Source, unpacked
from colortools.records.jsontext import cell_text
from colortools.records.old_results import find_results
from colortools.records.record import Owner

# Enough rows to find a header, and to tell a review sheet or a file of rejects.
_FIRST_ROWS = 50
FORMS_WITH_CELLS = (*forms.TABLES, "jsonl", "json")


class Stored(NamedTuple):
    """A table, or one sheet of a workbook. `start` has its first rows."""

    path: str
    options: ReadOptions
    start: Sequence[dict[str, str]] = ()

    def rows(self) -> Iterator[dict[str, str]]:
        """Yield the texts of each row by header, or of each JSON record by key."""
        for shape in shapes_in(self.path, self.options):
            if isinstance(shape, Table):
                yield from _table_rows(shape, self.options)
            else:
                for _, record in itertools.chain.from_iterable(shape.chunks):
                    yield {key: cell_text(value) for key, value in record.items()}


def shapes_in(path: str, options: ReadOptions) -> Iterator[Shape]:
    """Yield the file's tables or objects, each while the file is open."""
    context = ReadContext(options, Counter(), lambda message: None, path)
    with unpacked(path) as stream:
        yield from forms.read(Source(stream, path, options.encoding), context)


def stored_tables(path: str) -> list[Stored]:
    """Find the tables in a file. There are none in a picture, a model or a damaged file."""
    found = []
    for sheet in _sheet_titles(path):
        stored = Stored(path, ReadOptions(sheet=sheet, skip_bad=True))
        try:
            found.append(stored._replace(start=list(itertools.islice(stored.rows(), _FIRST_ROWS))))
        except (ColortoolsError, RecursionError):
            continue
    return [each for each in found if each.start]


def our_columns(row: Mapping[str, str]) -> dict[str, Owner]:
    """Find the columns that we added, by the table's record or else by their run."""
    keys = tuple(row)
    if found := find_provenance(keys):
        return {**found[1].columns, keys[found[0]]: Owner("")}
    results = find_results(keys, lambda place: [row[keys[place]]])
    return {keys[place]: owner for place, owner in results.items()} | {RESULTS_FOR: Owner("")}


def has_additions(stored: Stored) -> bool:
    """Tell whether the file is a workbook with added sheets, formulas, comments or pictures."""
    if stored.options.sheet is None:
        return False
    from colortools.lists.forms.xlsx import new_books, parts

    with open(stored.path, "rb") as file:
        return new_books.has_additions(parts.Worksheet(file.read(), stored.options.sheet))


def _form_by_name(path: str) -> str | None:
    """Give the form that a file of this name is written in, or None if it is no list's name."""
    try:
        return forms.form_of(path)
    except SettingError:
        return None


def _sheet_titles(path: str) -> Sequence[str | None]:
    """List a workbook's sheets. Another file gives [None] if it may hold cells, and else []."""
    form = _form_by_name(path)
    if form != "xlsx":
        return [None] if form in FORMS_WITH_CELLS else []
    import python_calamine

    try:
        with python_calamine.CalamineWorkbook.from_path(path) as book:
            return book.sheet_names
    except python_calamine.CalamineError:
        return [None]


def _table_rows(table: Table, options: ReadOptions) -> Iterator[dict[str, str]]:
    rows = (cells for chunk in table.chunks for _, cells, _ in chunk)
    start = list(itertools.islice(rows, _FIRST_ROWS))
    place, first = header_row.find_header(start, options, table.is_headed) if start else (None, 0)
    header = [] if place is None else start[place]
    keys: list[str] = []
    for cells in itertools.chain(start[first:], rows):
        if len(keys) < max(len(cells), len(header)):
            keys = unique_keys(header + [""] * (len(cells) - len(header)))
        if any(cells) and cells != header:
            yield dict(itertools.zip_longest(keys, cells, fillvalue=""))
