"""Divide rows by fields: into bins of a number, or by category. Several fields are crossed."""

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.errors import ColortoolsError
from colortools.records.jsontext import cell_text
from colortools.records.record import Record, as_number

Binning = Literal["width", "quantile"]

# Groups hold the label and the row numbers of each segment.
Groups = list[tuple[str, Ints]]

MOST_SEGMENTS = 100
UNRATED = "unrated"
_CROSS = " × "
# These fields have fixed scales, so that the bins of two lists can be compared.
_SCALES = {"concreteness": (1.0, 5.0), "subjectivity": (0.0, 1.0)}
_FEW_INTEGERS = 12


@dataclass(frozen=True)
class Segmenting:
    """How to divide rows. `by` is a field, or several to cross. None gives one segment, `all`."""

    by: str | Sequence[str] | None = None
    bins: int | None = None
    binning: Binning = "width"
    merge_unrated: bool = False

    @property
    def fields(self) -> list[str]:
        return [self.by] if isinstance(self.by, str) else list(dict.fromkeys(self.by or ()))

    @property
    def label(self) -> str | None:
        """What a result gives as its `by`, such as "concreteness × color_word"."""
        return _CROSS.join(self.fields) or None

    def needed(self, record: Record) -> Record:
        """Cut a record down to what a Segmenter reads, to save memory where many are held."""
        if any(field not in record for field in self.fields):
            # The message for a wrong field lists the ones that there are.
            return dict.fromkeys(record) | {f: record[f] for f in self.fields if f in record}
        keys = (key for field in self.fields for key in (field, f"{field}_coverage"))
        return {key: record[key] for key in keys if key in record}


@dataclass
class Segment:
    """The rows that were drawn from one group, which has `available` rows in all.

    `rows` numbers the records in the order that they were added. If the group is too small, `rows`
    is empty and `reason` says so.
    """

    label: str
    rows: Ints
    available: int
    reason: str | None = None


class Segmenter:
    """Takes the rows one by one, then gives their groups."""

    def __init__(self, segmenting: Segmenting) -> None:
        self._label = segmenting.label
        self._columns = [_FieldValues(field, segmenting) for field in segmenting.fields]
        self._count = 0

    def add(self, record: Record) -> None:
        self._count += 1
        for column in self._columns:
            column.add(record)

    def groups(self) -> Groups:
        if not self._columns:
            return [("all", np.arange(self._count))]
        each = [column.groups() for column in self._columns]
        if len(each) > 1 and math.prod(map(len, each)) > MOST_SEGMENTS:
            raise _too_many(self._label)
        crossed = []
        for parts in itertools.product(*(groups.items() for groups in each)):
            labels, members = zip(*parts, strict=True)
            crossed.append((_CROSS.join(labels), functools.reduce(np.intersect1d, members)))
        return crossed


def cut(groups: Groups, least: int, most: int | None, equal: bool, seed: int) -> list[Segment]:
    """Draw a segment of at most `most` random rows from each group. `equal` makes all one size.

    A group of fewer than `least` rows gives an empty segment.
    """
    limits = [len(rows) for _, rows in groups if equal and len(rows) >= least]
    size = min([*limits, most] if most else limits, default=None)
    random = np.random.default_rng(seed)
    return [
        Segment(label, np.sort(random.permutation(rows)[:size]), len(rows))
        if len(rows) >= least
        else Segment(label, rows[:0], len(rows), f"under --min-n {least}")
        for label, rows in groups
    ]


class _FieldValues:
    """The values of one field."""

    def __init__(self, field: str, segmenting: Segmenting) -> None:
        self._field, self._settings = field, segmenting
        self._values: list[float | str | None] = []
        self._categories: dict[str, str] = {}
        self._has_text = self._has_field = False
        self._first_fields: list[str] = []

    def add(self, record: Record) -> None:
        self._first_fields = self._first_fields or list(record)
        self._has_field |= self._field in record
        value = record.get(self._field)
        uncovered = as_number(record.get(f"{self._field}_coverage")) == 0
        if value in (None, "") or (uncovered and not self._settings.merge_unrated):
            self._values.append(None)
            return
        number, text = as_number(value), cell_text(value).strip()
        self._has_text |= number is None
        if len(self._categories) <= MOST_SEGMENTS:
            self._categories.setdefault(text, text)
        if self._has_text and len(self._categories) > MOST_SEGMENTS:
            raise _too_many(self._field)
        self._values.append(self._categories.get(text, number))

    def groups(self) -> dict[str, Ints]:
        if not self._has_field:
            among = ", ".join(self._first_fields[:20])
            cure = "pipe the rows through ct-score" if self._field in _SCALES else "choose another"
            raise ColortoolsError(f"no field {self._field!r} among {among}; {cure}")
        rated = np.array([value is not None for value in self._values], bool)
        values = [value for value in self._values if value is not None]
        rows = np.flatnonzero(rated)
        numbers = np.array([] if self._has_text else values, float)
        if len(numbers) and self._is_scale(numbers):
            edges = self._edges(numbers)
            bins = np.searchsorted(edges[1:-1], numbers, side="right")
            groups = {label: rows[bins == i] for i, label in enumerate(_labels(edges))}
        else:
            if len(self._categories) > MOST_SEGMENTS:
                raise _too_many(self._field)
            members = defaultdict(list)
            for row, value in zip(rows.tolist(), values, strict=True):
                members[str(value)].append(row)
            order = sorted(members, key=lambda label: (as_number(label) or 0, label))
            groups = {label: np.array(members[label]) for label in order}
        if not rated.all():
            groups[UNRATED] = np.append(groups.get(UNRATED, rows[:0]), np.flatnonzero(~rated))
        return groups

    def _is_scale(self, numbers: Floats) -> bool:
        """Tell whether the numbers are to be binned, and are not categories.

        Whole numbers are taken for categories if they number clusters, or have few values.
        """
        if self._settings.bins or self._field in _SCALES:
            return True
        is_code = self._field.endswith("cluster") or len(self._categories) <= _FEW_INTEGERS
        return not (is_code and np.array_equal(numbers, numbers.round()))

    def _edges(self, numbers: Floats) -> Floats:
        count, low, high = self._settings.bins or 5, numbers.min(), numbers.max()
        if self._settings.binning == "quantile":
            # Tied values stay together, and the rest share the remaining bins evenly.
            edges, rest = [low], np.sort(numbers)
            for left in range(count, 1, -1):
                above = np.searchsorted(rest, rest[max(len(rest) // left - 1, 0)], side="right")
                if above == len(rest):
                    above = np.searchsorted(rest, high)
                if above == 0:
                    break
                rest = rest[above:]
                edges.append(rest[0])
            return np.array([*edges, high])
        start, end = _SCALES.get(self._field, (low, high))
        if not start <= low <= high <= end:
            start, end = low, high
        # The edges are rounded, so that 0.6 falls in the bin whose label starts at 0.6.
        even = np.linspace(start, end, count + 1 if end > start else 2)
        return np.array([float(f"{edge:.12g}") for edge in even])


def _too_many(by: str | None) -> ColortoolsError:
    return ColortoolsError(f"--by {by} gives over {MOST_SEGMENTS} segments; choose a coarser field")


def _labels(edges: Floats) -> list[str]:
    """Label each bin, as in "[1, 1.8)", with enough digits to tell the edges apart."""
    for digits in range(4, 18):
        shown = [f"{edge:.{digits}g}" for edge in edges]
        if len(set(shown)) == len(set(edges)):
            break
    ends = [")"] * (len(edges) - 2) + ["]"]
    return [f"[{low}, {high}{end}" for low, high, end in zip(shown, shown[1:], ends, strict=False)]
