"""People's ratings of how alike two names or two colours are, to stand for colour distance."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.color.parse import is_placeholder, parse_color
from colortools.errors import ColortoolsError
from colortools.names.parse.tokens import name_key
from colortools.records.record import Record, as_number

_MOST_RATED = 5000
_COLUMNS = ({"name"}, {"other"}, {"similarity", "rating"})
_FORMS = (
    "give a square table with the same labels along its top and its side, "
    "or the columns name, other and similarity"
)
# A rating is two labels and how alike they are.
_Rating = tuple[str, str, float]


class Ratings:
    """The ratings in a table. A label is a name or a #hex colour; a higher rating is more alike.

    Several ratings of one pair, in either order, are averaged.
    """

    def __init__(self, table: Iterable[Sequence[str]]) -> None:
        rated = list(_ratings([[cell.strip() for cell in row] for row in table]))
        labels = [label for first, second, _ in rated for label in (first, second)]
        keys = {label: _key(label) for label in dict.fromkeys(labels)}
        self._labels = list({key: label for label, key in keys.items()}.values())
        self._numbers = {keys[label]: number for number, label in enumerate(self._labels)}
        if not rated:
            raise ColortoolsError(f"there are no ratings; {_FORMS}")
        if len(self._labels) > _MOST_RATED:
            raise ColortoolsError(f"over {_MOST_RATED:,} things are rated; give fewer")
        numbers = np.array([self._numbers[keys[label]] for label in labels])
        firsts, seconds = numbers[::2], numbers[1::2]
        values = np.array([value for _, _, value in rated])
        is_self = firsts == seconds
        if is_self.any() and values[is_self].mean() < values.mean():
            raise ColortoolsError(
                "things are rated less like themselves than like others; if these are distances, "
                "negate them, or else leave the diagonal empty"
            )
        sums, counts = np.zeros((2, len(self._labels), len(self._labels)))
        for pair in ((firsts, seconds), (seconds, firsts)):
            np.add.at(sums, pair, values.max() - values)
            np.add.at(counts, pair, 1)
        self._distances = sums / np.maximum(counts, 1)
        np.fill_diagonal(self._distances, 0)
        self._unrated = (counts == 0) & ~np.eye(len(counts), dtype=bool)

    def number(self, record: Record) -> int | None:
        """Find which of the rated things a row is, by its name or else by its colour."""
        by_name = self._numbers.get(name_key(record["name"])) if record["name"] else None
        return self._numbers.get(record["hex"]) if by_name is None else by_name

    def points(self, numbers: Ints) -> Floats:
        """Make one-hot points, of shape (rows, rated things), to stand for the rows' colours."""
        used = np.unique(numbers)
        missing = used[np.argwhere(self._unrated[np.ix_(used, used)])]
        if len(missing):
            first, second = (self._labels[number] for number in missing[0])
            raise ColortoolsError(
                f"--similarity lacks {len(missing) // 2:,} of the pairs, such as {first!r} and "
                f"{second!r}; rate every pair, or leave such rows out"
            )
        return np.eye(len(self._labels), dtype=np.float32)[numbers]

    def metric(self, points: Floats) -> tuple[Floats, Floats]:
        """Act as a `Metric`. A pair's distance is the highest of all ratings minus the pair's."""
        return points @ self._distances, points.astype(np.float64)


def _key(label: str) -> str:
    try:
        return (label.startswith("#") and parse_color(label)) or name_key(label)
    except ValueError:
        return name_key(label)


def _ratings(table: list[list[str]]) -> Iterator[_Rating]:
    # The table starts at the first row of three cells or more, so a title above it is passed over.
    rows = list(itertools.dropwhile(lambda row: sum(map(bool, row)) < 3, table))
    if not rows:
        return
    header, *body = rows
    if _is_square(header, body):
        for row in body:
            for other, cell in zip(header[1:], row[1:], strict=False):
                yield from _rating(row[0], other, cell)
        return
    columns = _pair_columns(header)
    has_header = _number(header[columns[2]]) is None
    for row in body if has_header else rows:
        yield from _rating(*(row[i] if i < len(row) else "" for i in columns))


def _is_square(header: list[str], body: list[list[str]]) -> bool:
    top = {_key(cell): cell for cell in header[1:] if cell}
    side = {_key(row[0]): row[0] for row in body}
    if len(top.keys() & side.keys()) < 3:
        return False
    for key, label in (top | side).items():
        if key not in top or key not in side:
            raise ColortoolsError(f"{label[:40]!r} is on only one edge of the table; {_FORMS}")
    return True


def _pair_columns(header: list[str]) -> list[int]:
    titles = [cell.casefold() for cell in header]
    named = [i for wanted in _COLUMNS for i, title in enumerate(titles) if title in wanted]
    if len(named) == 3:
        return named
    if sum(map(bool, header)) != 3:
        raise ColortoolsError(f"cannot tell which columns hold the pairs; {_FORMS}")
    if titles[2].startswith(("dis", "diff")):
        raise ColortoolsError(f"{header[2]!r} is no similarity; negate it, and head it similarity")
    return [0, 1, 2]


def _rating(first: str, second: str, cell: str) -> Iterator[_Rating]:
    """Yield the rating in a cell, or nothing if the cell is empty."""
    if not cell or is_placeholder(cell):
        return
    value = _number(cell)
    if value is None or not first or not second:
        found = ", ".join(repr(each[:40]) for each in (first, second, cell))
        raise ColortoolsError(f"{found} is not two labels and a number; mend or delete it")
    yield first, second, value


def _number(cell: str) -> float | None:
    return as_number(cell.replace(",", "."))
