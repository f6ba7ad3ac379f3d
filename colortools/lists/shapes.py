"""What a form makes of a file: a table of cells, or objects.

A shape that can be written back says in which `forms`, and keeps what their writers need.
"""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias, TypeVar

from colortools.lists.decoding import Decoder
from colortools.lists.ownership.provenance import Provenance
from colortools.records.jsontext import cell_text
from colortools.records.record import Record
from colortools.records.results import Additions

Item = TypeVar("Item")
# A row's line, its cells, and its text as it stood. Text outside the table has no cells.
Row: TypeAlias = tuple[int, list[str], str]
Numbered: TypeAlias = tuple[int, Record]

CHUNK_LINES = 4096


class UnknownColor(str):
    """A colour that a file refers to and does not give, such as an alias into another file."""


class TypedCell(NamedTuple):
    """A cell that a person typed into one of our columns, and whether this run passes it on."""

    line: int
    header: str
    text: str
    is_kept: bool


@dataclass
class Table:
    """A list in rows and columns. `forms` are those in which it can be written back."""

    chunks: Iterable[list[Row]]
    forms: tuple[str, ...] = ()
    # What the form's writer needs: a separator, or a sheet. `decoder` is that of a table in text.
    dialect: Any = None
    decoder: Decoder | None = None
    # Why a cell cannot serve as a name or a colour, by its line and then its column.
    faults: Mapping[int, Mapping[int, str]] = field(default_factory=dict)
    # Whether the form itself says that the first row is the header.
    is_headed: bool = False
    # Rows from Python are never empty lines or comments, and each must get its record.
    keeps_every_row: bool = False

    # The rest is filled in as the rows are read. `keys` are the columns' fields.
    keys: list[str] = field(default_factory=list)
    header: list[str] | None = None
    # The rows that are no data: titles, the header, empty rows and comments.
    others: list[Row] = field(default_factory=list)
    # The columns that gave the name and the colour, and those that an earlier run added.
    read: set[str] = field(default_factory=set)
    ours: set[str] = field(default_factory=set)
    # The user's columns in which a record's value is to take the place of the cell.
    changed: set[str] = field(default_factory=set)
    # The user's columns that are to be headed by their key, since a kept result has their header.
    retitled: set[str] = field(default_factory=set)
    # For a table that is written over: the sum of the hashes of the cells in each of the user's
    # columns, and what was typed into ours.
    tally: Counter[str] = field(default_factory=Counter)
    typed: Mapping[str, TypedCell] = field(default_factory=dict)
    has_decimal_commas: bool = False
    # The rows of data, and the line that they start at.
    row_count: int = 0
    first_line: int = 0
    line_end: str = "\n"


@dataclass
class Objects:
    """A list of objects. An object with a `name` and a canonical `hex` is a record already."""

    chunks: Iterable[list[Numbered]]
    forms: tuple[str, ...] = ()
    # The parsed file of tokens or feed. It holds all of the file, unless comments were lost.
    document: Any = None
    has_lost_comments: bool = False
    # Whether the objects are the rows of a DataFrame.
    is_frame: bool = False
    # The numbers of the items that were read, to show whether any were dropped or moved.
    numbers: list[int] = field(default_factory=list)
    is_given_back: bool = False


Shape: TypeAlias = Table | Objects


@dataclass
class RoundTrip:
    """What a job's reader and writers share. `original` is the first list in one of `forms`.

    With `is_only_input`, each batch carries its rows, or the numbers of its items. The rows of
    several lists make a new table, which takes only its dialect from the first.
    """

    forms: set[str] = field(default_factory=set)
    is_only_input: bool = True
    original: Shape | None = None
    is_in_place: bool = False
    # The reader of a table notes here what to record of it, and the columns that it read.
    earlier: Provenance | None = None
    read_keys: set[str] = field(default_factory=set)
    # What the tool has declared. By default it adds columns to the input's rows.
    is_new_table: bool = False
    drops_rows: bool = False
    additions: Additions = field(default_factory=Additions)

    def remember(self, shape: Shape) -> bool:
        """Keep the first list that can be written back, and say whether this is that one."""
        if self.original is None and not self.forms.isdisjoint(shape.forms):
            self.original = shape
        return self.original is shape and self.is_only_input


def in_chunks(items: Iterable[Item], size: int = CHUNK_LINES) -> Iterator[list[Item]]:
    remaining = iter(items)
    while chunk := list(itertools.islice(remaining, size)):
        yield chunk


def table_of(rows: Iterable[Sequence[Any]]) -> Table:
    return Table(in_chunks((n, list(map(cell_text, row)), "") for n, row in enumerate(rows, 1)))


def unique_keys(header: Sequence[str]) -> list[str]:
    """Make a key for each column. A missing or repeated header gets its number."""
    keys: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        key = cell.strip() or f"column_{position}"
        while key in keys:
            key = f"{key}_{position}"
        keys[key] = None
    return list(keys)
