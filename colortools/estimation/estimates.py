"""The answers of ct-estimate for a batch of rows, held as one list for each field."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from colortools.records.record import Columns, Record, set_columns

_ON_EVERY_ROW = (
    "estimate",
    "family",
    "confidence",
    "spread",
    "kind",
    "basis",
    "language",
    "unknown_words",
    "read_as",
    "other_estimates",
    "other_families",
)
_ON_ROWS_WITH_A_COLOR = ("color_family", "delta_e", "fit")


@dataclass
class Estimates:
    """Each list has a value for every row. Most are the output fields of the same name.

    A record has `color_family`, `delta_e` and `fit` only if its row has a colour of its own, and
    `color_text` only if its name is a product's title.
    """

    estimate: list[str | None]
    family: list[str | None]
    confidence: list[float | None]
    spread: list[float | None]
    kind: list[str | None]
    basis: list[str | None]
    language: list[str | None]
    unknown_words: list[list[str]]
    read_as: list[str | None]
    other_estimates: list[list[str]]
    other_families: list[list[str]]
    color_family: list[str | None]
    delta_e: list[float | None]
    fit: list[float | None]
    color_text: list[str | None]
    is_title: list[bool]
    # This is false for a title whose colour is too doubtful to be written into a shop's file.
    is_sure: list[bool]
    # The fields that flags ask for, which a record has before and after the usual ones.
    leading: Columns = field(default_factory=dict)
    trailing: Columns = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.estimate)

    def select(self, rows: Sequence[int]) -> "Estimates":
        """Keep only these rows, in this order."""
        return _combined([self], lambda lists: [lists[0][row] for row in rows])

    @staticmethod
    def joined(parts: Sequence["Estimates"]) -> "Estimates":
        return _combined(parts, lambda lists: [value for each in lists for value in each])

    def records(self) -> list[Record]:
        """Make a new record for each row."""
        records: list[Record] = [{} for _ in range(len(self))]
        for rows, columns in self.by_fields():
            set_columns([records[row] for row in rows], columns)
        return records

    def by_fields(self) -> Iterator[tuple[list[int], Columns]]:
        """Yield each set of rows whose records have the same fields, and those rows' columns."""
        rows_by_shape = defaultdict(list)
        for row, shape in enumerate(zip(map(bool, self.color_family), self.is_title, strict=True)):
            rows_by_shape[shape].append(row)
        for (has_color, is_title), rows in rows_by_shape.items():
            columns = self._columns(has_color, is_title)
            if len(rows) < len(self):
                columns = {key: [values[row] for row in rows] for key, values in columns.items()}
            yield rows, columns

    def _columns(self, has_color: bool, is_title: bool) -> Columns:
        keys = [*_ON_EVERY_ROW]
        if has_color:
            keys += _ON_ROWS_WITH_A_COLOR
        if is_title:
            keys.append("color_text")
        return self.leading | {key: getattr(self, key) for key in keys} | self.trailing


def _combined(
    parts: Sequence[Estimates], combine: Callable[[list[list[Any]]], list[Any]]
) -> Estimates:
    """Make each column from the list of that column in each part."""
    attributes: dict[str, Any] = {}
    for name, first in vars(parts[0]).items():
        values = [getattr(part, name) for part in parts]
        if isinstance(first, dict):
            attributes[name] = {key: combine([each[key] for each in values]) for key in first}
        else:
            attributes[name] = combine(values)
    return Estimates(**attributes)
