"""Turn one source's rows into records with `name` and `hex`."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from colortools.color.parse import TranslucentColor
from colortools.lists.columns import Columns
from colortools.lists.options import ReadOptions
from colortools.records.record import MAX_NAME, BadRow, Overwrites, Record

# A numbered record, a fault that the next row does not share, or None for a pause in the input.
Item: TypeAlias = tuple[int, Record] | BadRow | None

TRANSLUCENT = "translucent colours read as null"


@dataclass
class Builder:
    options: ReadOptions
    overwrites: Overwrites
    counts: Counter[str]
    notify: Callable[[str], None]

    def build(self, line: int, record: Record, cells: Sequence[str], columns: Columns) -> Item:
        """Add `name` and `hex` to a row's own fields."""
        name = None if columns.name is None else cells[columns.name].strip()
        try:
            color = columns.read_color(cells)
        except TranslucentColor:
            color = None
            self.counts[TRANSLUCENT] += 1
        except ValueError as error:
            return BadRow(line, str(error))
        if name is not None:
            old = record.get("name")
            if old is not None and str(old).strip() not in ("", name):
                self.overwrites.move_aside(record, "name")
            record["name"] = name
        old = record.get("hex")
        if old not in (None, "", color) and not _spells(old, color):
            self.overwrites.move_aside(record, "hex")
        record["hex"] = color
        return self.checked(line, record)

    def checked(self, line: int, record: Record) -> Item:
        name = record["name"] = record.get("name") or None
        if name is None:
            self.counts["rows without a name"] += self.options.need_name
        elif len(name) > MAX_NAME and not self.options.any_name:
            return BadRow(line, "the name is over the limit of 1,000 characters; shorten it")
        return line, record


def _spells(old: object, color: str | None) -> bool:
    """Whether a `hex` cell is that same code in another case, or without its #."""
    digits = str(old).strip().lower().removeprefix("#")
    if color is None:
        return not digits
    return color[1:] in (digits, "".join(digit * 2 for digit in digits[:4]))
