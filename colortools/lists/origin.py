"""What a reader remembers of a table, so that a writer can give it back as it was."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from colortools.lists.reading import Row, Table
from colortools.records.record import ROW, Record


@dataclass
class Origin:
    """`keys` are the columns' fields, and `read` those that gave the name and the colour.

    `others` are the rows that are not data: titles, the header, empty rows and comments.
    The data starts at `first_line`, and the table ends at `last_line`.
    """

    table: Table
    keys: list[str]
    header: list[str] | None
    others: list[Row]
    read: set[str] = field(default_factory=set)
    row_count: int = 0
    first_line: int = 0
    last_line: int = 0
    line_end: str = "\n"


@dataclass
class Trip:
    """Shared by a job's reader and writers. The first table in one of `forms` becomes `origin`."""

    forms: set[str] = field(default_factory=set)
    origin: Origin | None = None

    def wants(self, table: Table) -> bool:
        return self.origin is None and not self.forms.isdisjoint(table.forms)

    def untied(self, records: Sequence[Record]) -> Sequence[Record]:
        """The records without the key that ties each to its row."""
        if self.origin is None:
            return records
        return [{key: value for key, value in each.items() if key != ROW} for each in records]


def unique_keys(header: Sequence[str]) -> list[str]:
    """A field for each column. One with no header, or a repeated one, gets its number."""
    keys: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        key = cell.strip() or f"column_{position}"
        while key in keys:
            key = f"{key}_{position}"
        keys[key] = None
    return list(keys)
