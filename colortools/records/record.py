"""Records, the batches that they travel in, and adding fields without losing any."""

import itertools
import math
import re
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from colortools.errors import ColortoolsError

Record: TypeAlias = dict[str, Any]
# Columns hold the same fields of several records, as a list of values for each field.
Columns: TypeAlias = dict[str, list[Any]]

_MAY_BE_THOUSANDS = re.compile(r"\s*[+-]?[1-9]\d{0,2},\d{3}\s*")
MAX_NAME = 1000
MAX_COLUMNS = 16_384
MAX_RECORD = 16 << 20
MAX_WHOLE = 2 << 30
# A tool can ask for the rows whose colour could not be read. This key then holds the reason.
BAD_COLOR = "\0bad color"
# This key holds a colour's text where `hex` is null although the row has a colour, such as a
# translucent one.
GIVEN_COLOR = "source_hex"


class Owner(NamedTuple):
    """The tool that added a field, such as "estimate", and the prefix that it was given."""

    tool: str
    prefix: str = ""

    @property
    def can_go_stale(self) -> bool:
        """Whether an edit of the row can make the tool's fields wrong.

        The fields of ct-filter say why a row was dropped, which stays true after an edit.
        """
        return self.tool != "filter"


@dataclass
class Batch:
    """Consecutive records of one source. In a JSON document `lines` numbers the items.

    `is_before_pause` says that the producer has sent no more yet, and may be waiting for an answer.
    `is_title` is the reader's test of whether a record's name is a product's title.
    """

    source: str
    unit: str = "line"
    records: list[Record] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    is_before_pause: bool = False
    is_title: Callable[[Record], bool] = lambda record: False
    # These are the source's own rows, one for each record. They are kept only when the source is to
    # be written back in its own form.
    rows: list[Any] | None = None

    def __iter__(self) -> Iterator[tuple[int, Record]]:
        return zip(self.lines, self.records, strict=True)

    @property
    def names(self) -> list[str]:
        """Each row's name, which is empty where the row has none."""
        return [record["name"] or "" for record in self.records]

    @property
    def colors(self) -> list[str | None]:
        return [record["hex"] for record in self.records]

    @cached_property
    def titles(self) -> list[bool]:
        """Whether each name is a product's whole title, and not the name of a colour."""
        return list(map(self.is_title, self.records))

    def parts(self, size: int) -> Iterator["Batch"]:
        for start in range(0, len(self.lines), size):
            part = slice(start, start + size)
            pauses = self.is_before_pause and start + size >= len(self.lines)
            yield replace(
                self,
                records=self.records[part],
                lines=self.lines[part],
                rows=self.rows and self.rows[part],
                is_before_pause=pauses,
            )

    def select(self, places: Iterable[int]) -> "Batch":
        """Make a batch of the records at these places, which may repeat or change their order."""
        places = list(places)
        return replace(
            self,
            records=[self.records[place] for place in places],
            lines=[self.lines[place] for place in places],
            rows=self.rows and [self.rows[place] for place in places],
        )

    @staticmethod
    def joined(batches: Sequence["Batch"]) -> "Batch":
        """Make one batch of several. It names the source of the first."""
        return replace(
            batches[0] if batches else Batch(""),
            records=[record for batch in batches for record in batch.records],
            lines=[line for batch in batches for line in batch.lines],
            rows=[row for batch in batches for row in batch.rows or ()] or None,
        )

    def place(self, line: int) -> str:
        return f"{self.source}: {self.unit} {line}"


# A tool yields batches of its input's rows, or lists of records that make a new table.
Output: TypeAlias = Batch | Sequence[Record]
Write: TypeAlias = Callable[[Output], None]


def records_of(output: Output) -> Sequence[Record]:
    return output.records if isinstance(output, Batch) else output


def make_room(
    records: Sequence[Record], keys: Collection[str], tell: Callable[[str], None]
) -> dict[str, str]:
    """Rename each field that has one of these keys to `source_<key>`, in place.

    Returns a map from the new keys to the old ones.
    """
    old_keys: dict[str, str] = {}
    for record in records:
        if moved := {key: key_aside(record, key, tell) for key in keys if key in record}:
            members = [(moved.get(key, key), value) for key, value in record.items()]
            record.clear()
            record.update(members)
            old_keys.update((new, old) for old, new in moved.items())
    return old_keys


def set_columns(records: Sequence[Record], columns: Mapping[str, Iterable[Any]]) -> None:
    for key, values in columns.items():
        for record, value in zip(records, values, strict=True):
            record[key] = value


def key_aside(record: Record, key: str, tell: Callable[[str], None]) -> str:
    """Choose the key that the input's own field `key` moves to, and tell the user."""
    target = free_source_key(key, record)
    tell(f"the input's own '{key}' is kept as '{target}'")
    return target


def free_source_key(key: str, taken: Container[str]) -> str:
    numbered = (f"source_{key}_{number}" for number in itertools.count(2))
    return next(each for each in itertools.chain([f"source_{key}"], numbered) if each not in taken)


def check_whole_size(size: int) -> None:
    if size > MAX_WHOLE:
        raise ColortoolsError(
            "over 2 GiB unpacked, the limit for a form that is read whole; use JSONL or CSV"
        )


def with_decimal_comma(number: str) -> str:
    """Write a decimal comma. 4.305 becomes 4,3050, which `as_number` cannot take for thousands."""
    text = number.replace(".", ",")
    return text + "0" if _MAY_BE_THOUSANDS.fullmatch(text) else text


def as_number(value: object) -> float | None:
    """Read a field as a finite number, also if it came through CSV as text, or give None."""
    if value is None or isinstance(value, bool):
        return None
    if isinstance(value, str) and "," in value and not _MAY_BE_THOUSANDS.fullmatch(value):
        value = value.replace(",", ".")
    try:
        number = float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None
