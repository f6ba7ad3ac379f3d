"""A column of a sample, as the rules see it."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from colortools.errors import ColortoolsError
from colortools.lists import headers

# Some rows of a table, as the cells under each key.
Cells: TypeAlias = Mapping[str, Sequence[str]]

# The layout is judged by this many rows, or fewer if they hold more than this many characters.
SAMPLE_ROWS, SAMPLE_SIZE = 2000, 8 << 20
_TESTED = 200
_MOST_SHOWN = 12


class Column:
    """`key` is its field in a record. `header` is as typed, and empty where there is none.

    A column that an earlier run added (`is_ours`) is read only if a flag names it.
    """

    def __init__(self, key: str, header: str, cells: Sequence[str], is_ours: bool = False) -> None:
        self.key, self.header, self.is_ours = key, header.strip(), is_ours
        self.role = "result" if is_ours else headers.role(self.header)
        self.cells = [cell.strip() for cell in cells]
        self.values = [cell for cell in self.cells if cell]
        self._tested = self.values[:: len(self.values) // _TESTED + 1]

    def share(self, test: Callable[[str], object]) -> float:
        """Give the share of the filled cells that pass, from 0 to 1, judged by an even sample."""
        return sum(map(bool, map(test, self._tested))) / max(len(self._tested), 1)


def find_column(columns: Sequence[Column], field: str, flag: str) -> Column:
    """Find a column by its header, as typed or loosely, or by its number from 1."""
    exact = [column for column in columns if column.header and column.key == field]
    key = headers.header_key(field)
    loose = [column for column in columns if key and headers.header_key(column.header) == key]
    if exact or len(loose) == 1:
        return (exact or loose)[0]
    if field.isdecimal() and len(field) < 9 and 1 <= int(field) <= len(columns):
        return columns[int(field) - 1]
    raise ColortoolsError(f"no column {field!r} for {flag}; the columns are {listing(columns)}")


def label(*columns: Column) -> str:
    """Name columns as a flag would. Where that is by number, an example of a cell is added."""
    if all(column.header for column in columns):
        return repr(",".join(column.key for column in columns))
    numbers = ",".join(column.key.removeprefix("column_") for column in columns)
    example = ",".join("".join(column.values[:1]) for column in columns)
    return f"{numbers} ({example[:24]!r})"


def listing(columns: Sequence[Column]) -> str:
    more = ", ..." if len(columns) > _MOST_SHOWN else ""
    return ", ".join(map(label, columns[:_MOST_SHOWN])) + more
