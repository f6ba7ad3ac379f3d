"""What a form makes of a source, and what every step of reading one source shares."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from colortools.color.parse import PLAIN, NoSingleColor, Notation, Placeholder, parse_color
from colortools.errors import ColortoolsError
from colortools.lists.layout import Layout
from colortools.lists.layout.candidates import is_close
from colortools.lists.layout.columns import Cells
from colortools.lists.options import ReadOptions
from colortools.lists.source import CHUNK_LINES
from colortools.records.jsontext import cell_text
from colortools.records.record import BAD_COLOR, GIVEN_COLOR, MAX_NAME, Overwrites, Record

Item = TypeVar("Item")
# A row's line, its cells, and its text as it stood. Text outside the table has no cells.
Row: TypeAlias = tuple[int, list[str], str]
Numbered: TypeAlias = tuple[int, Record]

_MOST_BAD_ROWS_NAMED = 10


class Unknown(str):
    """A colour that a file refers to and does not give, such as an alias into another file."""

    counted_as = "colours that the file only refers to, read as null"


@dataclass
class Table:
    """Rows of cells, in chunks. `forms` are those that it can be written back in, with `dialect`.

    `faults` says, by line and then by place, why a cell cannot serve as a name or a colour.
    With `is_headed`, the form itself says that the first row is the header.
    """

    chunks: Iterable[list[Row]]
    forms: tuple[str, ...] = ()
    dialect: Any = None
    faults: Mapping[int, Mapping[int, str]] = field(default_factory=dict)
    is_headed: bool = False


@dataclass
class Document:
    """A file that `form` can write back whole. A record's `ROW` is then its item's number."""

    form: str
    content: Any
    # Whether the content is all that the file says. Comments are lost from a tree.
    is_exact: bool = True
    numbers: list[int] = field(default_factory=list)


@dataclass
class Objects:
    """Numbered objects, in chunks. One with a `name` and a canonical `hex` is a record already."""

    chunks: Iterable[list[Numbered]]
    document: Document | None = None


Shape: TypeAlias = Table | Objects


@dataclass
class Reading:
    """`unit` is what the numbers of rows count. A form that does not number lines sets it."""

    options: ReadOptions
    counts: Counter[str]
    overwrites: Overwrites
    note: Callable[[str], None]
    unit: str = "line"

    def bad_row(self, line: int, problem: str) -> None:
        """Stop at a row, or with `skip_bad` count it and name the first few."""
        if not self.options.skip_bad:
            raise ColortoolsError(f"{self.unit} {line}: {problem} (--skip-bad skips such rows)")
        self.counts["bad rows skipped"] += 1
        if self.counts["bad rows skipped"] <= _MOST_BAD_ROWS_NAMED:
            self.note(f"{self.unit} {line} skipped: {problem}")

    def swatch(
        self, line: int, name: str | None, text: str, notation: Notation = PLAIN, group: str = ""
    ) -> list[Numbered]:
        """The record of a name and a colour's text, or none for a bad row that is skipped."""
        record: Record = {"name": name or None, "hex": None}
        try:
            record["hex"] = self._color(text, notation, record)
        except ValueError as error:
            self.bad_row(line, str(error))
            if not self.options.any_color:
                return []
            record[BAD_COLOR] = str(error)
        if "cmyk" in text:
            self.counts["colours from CMYK, and so approximate"] += 1
        if group:
            record["group"] = group
        return [(line, record)]

    def complete(self, line: int, record: Record, cells: Cells, layout: Layout) -> bool:
        """Add `name` and `hex` to a row's own fields. False for a bad row that is skipped."""
        name, more = layout.name(cells).strip(), dict[str, str]()
        try:
            color = self._color(layout.color.text(cells, name), layout.color.notation, more)
        except ValueError as error:
            self.bad_row(line, f"{error}{layout.color.advice}")
            if not self.options.any_color:
                return False
            color, more[BAD_COLOR] = None, str(error)
        if layout.rival and not is_close(layout.rival.color(cells, name), color or ""):
            raise ColortoolsError(
                f"{self.unit} {line}: 'hex' and {','.join(layout.rival.keys)!r} differ, and either "
                "may be the one that was edited; choose with --color-field"
            )
        old = record.get("name")
        if old != name and old is not None and cell_text(old).strip() not in ("", name):
            record[self.overwrites.source_key(record, "name")] = old
        old = record.get("hex")
        if old != color and old is not None and not _spells(old, color):
            record[self.overwrites.source_key(record, "hex")] = old
        record["name"], record["hex"] = name, color
        for key, value in more.items():
            record.setdefault(key, value)
        return 0 < len(name) <= MAX_NAME or self.accepts_name(line, record)

    def accepts_name(self, line: int, record: Record) -> bool:
        """For a trimmed name that is empty, null or long."""
        if not record["name"]:
            record["name"] = None
            self.counts["rows without a name"] += self.options.need_name
        elif len(record["name"]) > MAX_NAME and not self.options.any_name:
            self.bad_row(line, "the name is over the limit of 1,000 characters; shorten it")
            return False
        return True

    def _color(self, text: str, notation: Notation, fields: Record) -> str | None:
        """A colour that one hex code cannot hold goes into `fields`, as it was given."""
        try:
            if isinstance(text, Unknown):
                self.counts[text.counted_as] += 1
            else:
                return parse_color(text, notation) if text.strip() else None
        except NoSingleColor as reason:
            self.counts[reason.counted_as] += 1
            if isinstance(reason, Placeholder):
                return None
        fields[GIVEN_COLOR] = str(text)
        return None


def are_tidy(names: list[str]) -> bool:
    """Whether none is empty or too long."""
    return all(names) and max(map(len, names), default=0) <= MAX_NAME


def in_chunks(items: Iterable[Item]) -> Iterator[list[Item]]:
    remaining = iter(items)
    while chunk := list(itertools.islice(remaining, CHUNK_LINES)):
        yield chunk


def numbered_matches(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match with its line."""
    line, place = 1, 0
    for match in pattern.finditer(text):
        line, place = line + text.count("\n", place, match.start()), match.start()
        yield line, match


def _spells(old: object, color: str | None) -> bool:
    """Whether a `hex` field is empty, or that same code in another case or without its #."""
    digits = cell_text(old).strip().lower().removeprefix("#")
    doubled = "".join(digit * 2 for digit in digits[:4])
    return not digits or (color is not None and color[1:] in (digits, doubled))
