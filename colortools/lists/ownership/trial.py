"""Read a table without its `name` or `hex`, to see whether those repeat its other columns."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from colortools.color.notation import six_digit_codes
from colortools.errors import ColortoolsError
from colortools.lists.layout import Layout, choose_layout
from colortools.lists.layout.columns import Cells, Column
from colortools.lists.options import ReadOptions

# The flag that chooses the column for each of the two fields.
FLAGS = {"name": "name_field", "hex": "color_field"}


class Trial:
    """One reading of a table. `hidden` has the key of the column left out for "name" or "hex".

    Raises ColortoolsError if the other columns cannot be read.
    """

    def __init__(
        self, columns: Sequence[Column], hidden: Mapping[str, str], options: ReadOptions
    ) -> None:
        self.hidden, self.options = hidden, options
        self._columns = [
            Column(each.key, each.header, each.cells, True) if each.key in hidden.values() else each
            for each in columns
        ]
        self._cells = {column.key: column.cells for column in columns}
        self.layout = self.choose_layout(lambda message: None)
        self.read = values_read(self.layout, self._cells)

    def choose_layout(self, note: Callable[[str], None]) -> Layout:
        """Make a new layout, since that of a shop remembers the rows that it has read."""
        return choose_layout(self._columns, self.options, note)

    def sources(self, field: str) -> list[Column]:
        keys = (self.layout.name_key,) if field == "name" else self.layout.color.keys
        return [column for column in self._columns if column.key in keys]

    def is_empty(self, field: str) -> bool:
        return not any(self._cells[self.hidden[field]])

    def has_source(self, field: str) -> bool:
        """Whether the field is read from columns that stand before the hidden one."""
        keys = list(self._cells)
        if places := [keys.index(source.key) for source in self.sources(field)]:
            return max(places) < keys.index(self.hidden[field])
        return any(self.read[field])

    def agreement(self, field: str) -> float:
        """The share of the hidden column's filled cells that equal what was read, from 0 to 1."""
        return _agreement(self._cells[self.hidden[field]], self.read[field])


def trials(
    columns: Sequence[Column], hidden: Mapping[str, str], options: ReadOptions
) -> Iterator[Trial]:
    """Yield the reading by the usual rules, and then by the columns that match the hidden ones.

    The second finds a column that a flag chose, or that the user has renamed.
    """
    with suppress(ColortoolsError):
        yield Trial(columns, hidden, options)
    twins = {
        FLAGS[field]: twin
        for field, key in hidden.items()
        if not getattr(options, FLAGS[field]) and (twin := _twin(columns, key, hidden))
    }
    if twins:
        with suppress(ColortoolsError):
            yield Trial(columns, hidden, replace(options, **twins, are_fields_known=True))  # type: ignore[arg-type]


def values_read(layout: Layout, cells: Cells) -> dict[str, Sequence[str]]:
    """The name and the hex code of each row, as our copies have them. Either may be empty."""
    names, texts = layout.read(cells)
    codes = six_digit_codes(texts, layout.color.notation) or layout.color.codes(texts)
    return {"name": names, "hex": [code or "" for code in codes]}


def as_flag(column: Column, columns: Sequence[Column]) -> str:
    """Name a column as --name-field would: by its header, or else by its number."""
    return column.key if column.header and "," not in column.key else str(columns.index(column) + 1)


def _twin(columns: Sequence[Column], key: str, hidden: Mapping[str, str]) -> str | None:
    """Find the user's column that matches a hidden one in the most rows, but for case and #."""
    loose = {each: [cell.lower().lstrip("#") for cell in each.cells] for each in columns}
    copy = next(cells for column, cells in loose.items() if column.key == key)
    others = [each for each in columns if not each.is_ours and each.key not in hidden.values()]
    best = max(others, key=lambda column: _agreement(copy, loose[column]), default=None)
    return as_flag(best, columns) if best and _agreement(copy, loose[best]) else None


def _agreement(copy: Sequence[str], source: Sequence[str]) -> float:
    same = [one == other for one, other in zip(copy, source, strict=True) if one]
    return sum(same) / max(len(same), 1)
