"""What a reader remembers of a list, so that a writer can give it back as it was."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from colortools.lists.reading import Document, Row, Table
from colortools.records.record import ROW, Record

Write: TypeAlias = Callable[[Sequence[Record]], None]


@dataclass
class Origin:
    """A table that was read. `keys` are its columns' fields, and `header` is None if it has none.

    `others` are the rows that are not data: titles, the header, empty rows and comments.
    The data starts at `first_line`, and the table ends at `last_line`.
    """

    table: Table
    keys: list[str]
    header: list[str] | None
    others: list[Row]
    # The columns that gave the name and the colour, and those that an earlier run added.
    read: set[str] = field(default_factory=set)
    ours: set[str] = field(default_factory=set)
    # The user's columns in which a record's value takes the place of the cell.
    changed: set[str] = field(default_factory=set)
    # Whether a copy of the colour, right after these columns, would pass for one of them.
    may_own_hex: bool = False
    row_count: int = 0
    first_line: int = 0
    last_line: int = 0
    line_end: str = "\n"


@dataclass
class Trip:
    """Shared by a job's reader and writers. The first list in one of `forms` is remembered."""

    forms: set[str] = field(default_factory=set)
    origin: Origin | None = None
    document: Document | None = None

    @property
    def form(self) -> str | None:
        """That of the list that is remembered."""
        if self.document:
            return self.document.form
        return self.origin.table.forms[0] if self.origin else None

    def wants(self, forms: Sequence[str]) -> bool:
        return self.form is None and not self.forms.isdisjoint(forms)

    def untied(self, records: Sequence[Record]) -> Sequence[Record]:
        """The records without the key that ties each to its row."""
        if self.form is None:
            return records
        return [{key: value for key, value in each.items() if key != ROW} for each in records]


@dataclass
class Writing:
    """What every form's writer is given.

    `title` names a palette. `prefix` is that of the tool's fields, and `fields` are those kept.
    `choices` has the values to offer for some fields, where a form can offer any.
    """

    form: str
    title: str = "colortools"
    prefix: str = ""
    fields: Sequence[str] = ()
    trip: Trip = field(default_factory=Trip)
    counts: Counter[str] = field(default_factory=Counter)
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    is_in_place: bool = False
    note: Callable[[str], None] = lambda message: None

    @property
    def origin(self) -> Origin | None:
        """The table that was read, if it is of this form."""
        origin = self.trip.origin
        return origin if origin and self.form in origin.table.forms else None

    @property
    def document(self) -> Document | None:
        return self.trip.document if self.trip.form == self.form else None

    @property
    def dialect(self) -> Any:
        return self.origin.table.dialect if self.origin else None


def unique_keys(header: Sequence[str]) -> list[str]:
    """A field for each column. One with no header, or a repeated one, gets its number."""
    keys: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        key = cell.strip() or f"column_{position}"
        while key in keys:
            key = f"{key}_{position}"
        keys[key] = None
    return list(keys)
