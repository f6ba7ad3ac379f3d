"""Divide rows by a field: into bins of a number, or by category."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.errors import ColortoolsError
from colortools.records.jsontext import cell_text
from colortools.records.record import Record, as_number

MOST_SEGMENTS = 100
UNRATED = "unrated"
# Fixed scales, so that the bins of two lists compare.
_SCALES = {"concreteness": (1.0, 5.0), "subjectivity": (0.0, 1.0)}
_FEW_INTEGERS = 12


@dataclass(frozen=True)
class Segmenting:
    by: str | None = None
    bins: int | None = None
    binning: str = "width"
    merge_unrated: bool = False


@dataclass
class Segment:
    """`reason` says why a segment is too small to score."""

    label: str
    rows: Ints
    available: int
    reason: str | None = None


class Segmenter:
    """Takes the rows one by one, then cuts them into segments."""

    def __init__(self, segmenting: Segmenting) -> None:
        self._settings = segmenting
        self._values: list[float | str | None] = []
        self._categories: dict[str, str] = {}
        self._has_text = self._has_field = False
        self._fields: list[str] = []

    def add(self, record: Record) -> None:
        by = self._settings.by
        self._fields = self._fields or list(record)
        self._has_field |= by in record
        value = record.get(by or "")
        uncovered = as_number(record.get(f"{by}_coverage")) == 0
        if value in (None, "") or (uncovered and not self._settings.merge_unrated):
            self._values.append(None)
            return
        number, text = as_number(value), cell_text(value).strip()
        self._has_text |= number is None
        if len(self._categories) <= MOST_SEGMENTS:
            self._categories.setdefault(text, text)
        if self._has_text and len(self._categories) > MOST_SEGMENTS:
            raise self._too_many()
        self._values.append(self._categories.get(text, number))

    def segments(self, least: int, most: int | None, equal: bool, seed: int) -> list[Segment]:
        """Each holds a sorted, seeded sample of its rows: as many as the smallest, if `equal`."""
        groups = self._groups()
        sizes = [len(rows) for rows in groups.values() if len(rows) >= least]
        size = min([*(sizes if equal else []), most or len(self._values)])
        random = np.random.default_rng(seed)
        return [
            Segment(label, np.sort(random.permutation(rows)[:size]), len(rows))
            if len(rows) >= least
            else Segment(label, rows[:0], len(rows), f"under --min-n {least}")
            for label, rows in groups.items()
        ]

    def _groups(self) -> dict[str, Ints]:
        by = self._settings.by
        if by is None:
            return {"all": np.arange(len(self._values))}
        if not self._has_field:
            cure = "pipe the rows through ct-score" if by in _SCALES else "choose another"
            raise ColortoolsError(f"no field {by!r} among {', '.join(self._fields[:20])}; {cure}")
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
                raise self._too_many()
            members = defaultdict(list)
            for row, value in zip(rows.tolist(), values, strict=True):
                members[str(value)].append(row)
            order = sorted(members, key=lambda label: (as_number(label) or 0, label))
            groups = {label: np.array(members[label]) for label in order}
        if not rated.all():
            groups[UNRATED] = np.append(groups.get(UNRATED, rows[:0]), np.flatnonzero(~rated))
        return groups

    def _is_scale(self, numbers: Floats) -> bool:
        by = self._settings.by or ""
        if self._settings.bins or by in _SCALES:
            return True
        is_code = by.endswith("cluster") or len(self._categories) <= _FEW_INTEGERS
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
        start, end = _SCALES.get(self._settings.by or "", (low, high))
        if not start <= low <= high <= end:
            start, end = low, high
        # Rounded, so that 0.6 falls in the bin that is labelled from 0.6.
        even = np.linspace(start, end, count + 1 if end > start else 2)
        return np.array([float(f"{edge:.12g}") for edge in even])

    def _too_many(self) -> ColortoolsError:
        return ColortoolsError(
            f"--by {self._settings.by} gives over {MOST_SEGMENTS} segments; choose a coarser field"
        )


def _labels(edges: Floats) -> list[str]:
    for digits in range(4, 18):
        shown = [f"{edge:.{digits}g}" for edge in edges]
        if len(set(shown)) == len(set(edges)):
            break
    ends = [")"] * (len(edges) - 2) + ["]"]
    return [f"[{low}, {high}{end}" for low, high, end in zip(shown, shown[1:], ends, strict=False)]
