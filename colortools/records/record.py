"""Records, the batches that they travel in, and adding fields without losing any."""

import itertools
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from colortools.errors import ColortoolsError
from colortools.records.jsontext import cell_text, dump

Record: TypeAlias = dict[str, Any]
# The same fields of several records: a list of values for each.
Columns: TypeAlias = dict[str, list[Any]]

_MAY_BE_THOUSANDS = re.compile(r"\s*[+-]?[1-9]\d{0,2},\d{3}\s*")
MAX_NAME = 1000
MAX_COLUMNS = 16_384
MAX_RECORD = 16 << 20
MAX_WHOLE = 2 << 30
# The key that ties a record to its row, while a table is on its way back into its own form.
ROW = "\0row"
# The key that says why a record's colour could not be read, for a tool that asks for such rows.
BAD_COLOR = "\0bad color"


@dataclass
class Batch:
    """Consecutive records of one source. In a JSON document `lines` numbers the items.

    With `is_before_pause`, the producer has sent no more yet, and may be waiting for an answer.
    `is_title` is the reader's test for `titles`.
    """

    source: str
    unit: str = "line"
    records: list[Record] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    is_before_pause: bool = False
    is_title: Callable[[Record], bool] = lambda record: False

    def __iter__(self) -> Iterator[tuple[int, Record]]:
        return zip(self.lines, self.records, strict=True)

    @property
    def names(self) -> list[str]:
        """Empty where a row has no name."""
        return [record["name"] or "" for record in self.records]

    @property
    def colors(self) -> list[str | None]:
        return [record["hex"] for record in self.records]

    @property
    def titles(self) -> list[bool]:
        """Whether each name is a product's whole title, and not the name of a colour."""
        return list(map(self.is_title, self.records))

    def parts(self, size: int) -> Iterator["Batch"]:
        for start in range(0, len(self.lines), size):
            part = slice(start, start + size)
            pauses = self.is_before_pause and start + size >= len(self.lines)
            yield replace(
                self, records=self.records[part], lines=self.lines[part], is_before_pause=pauses
            )

    def place(self, line: int) -> str:
        return f"{self.source}: {self.unit} {line}"


class Overwrites:
    """Sets fields on records. A different value in the way moves to `source_<key>`."""

    def __init__(self, notify: Callable[[str], None] = lambda message: None) -> None:
        self._notify = notify
        self._told: set[str] = set()

    def add(self, record: Record, fields: Mapping[str, Any]) -> Record:
        if not record.keys().isdisjoint(fields):
            for key, value in fields.items():
                old = record.get(key)
                if not is_empty(old) and not is_same(old, value):
                    self.move_aside(record, key)
        record.update(fields)
        return record

    def add_columns(self, records: Sequence[Record], columns: Columns) -> None:
        """`add` for each record, but several times as fast."""
        in_the_way = set().union(*records)
        for key, values in columns.items():
            if key in in_the_way:
                for record, value in zip(records, values, strict=True):
                    self.add(record, {key: value})
            else:
                for record, value in zip(records, values, strict=True):
                    record[key] = value

    def move_aside(self, record: Record, key: str) -> None:
        # An empty cell of a column that CSV output made for other rows is free.
        target = next(free for free in source_keys(key) if record.get(free, "") == "")
        record[target] = record[key]
        if key not in self._told:
            self._told.add(key)
            self._notify(f"the input's own '{key}' is kept as '{target}' where it differs")


def source_keys(key: str) -> Iterator[str]:
    """The keys that a value in the way may move to, without end."""
    yield f"source_{key}"
    yield from (f"source_{key}_{number}" for number in itertools.count(2))


def is_empty(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def is_same(old: object, new: object) -> bool:
    """Whether two values are one, also if the old has been through CSV or a spreadsheet."""
    old_text, new_text = cell_text(old).strip(), cell_text(new).strip()
    if old_text == new_text:
        return True
    if isinstance(new, bool):
        return old_text.lower() == new_text
    if isinstance(new, int | float):
        return as_number(old_text.replace(",", ".")) == new
    return isinstance(new, list) and old_text == dump(new).decode()


def check_whole_size(size: int) -> None:
    if size > MAX_WHOLE:
        raise ColortoolsError(
            "over 2 GiB unpacked, the limit for a form that is read whole; use JSONL or CSV"
        )


def with_decimal_comma(number: str) -> str:
    """4.305 becomes 4,3050, which `as_number` cannot take for thousands."""
    text = number.replace(".", ",")
    return text + "0" if _MAY_BE_THOUSANDS.fullmatch(text) else text


def as_number(value: object) -> float | None:
    """A field as a finite number, also when it came through CSV as text; else None."""
    if value is None or isinstance(value, bool):
        return None
    if isinstance(value, str) and "," in value and not _MAY_BE_THOUSANDS.fullmatch(value):
        value = value.replace(",", ".")
    try:
        number = float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None
