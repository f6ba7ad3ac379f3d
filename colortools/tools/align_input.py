"""The input of ct-align: vectors from the rows, a matrix or a second list; and ratings."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any, BinaryIO

import numpy as np

from colortools.alignment.ratings import Ratings
from colortools.alignment.rows import Gathering
from colortools.arrays import Floats
from colortools.errors import ColortoolsError
from colortools.lists.reader import read_cells
from colortools.records.embeddings import WIDEST, EmbeddingReader, Origin, Spool
from colortools.records.jsontext import cell_text
from colortools.records.record import Record
from colortools.records.vectors import read_vector
from colortools.tools.embedded import with_vectors
from colortools.tools.job import Job, ListGiven

_MOST_ORIGINS = 500
# A row's vector in each model and layer. None stands for a null embedding.
Found = list[tuple[Origin, Floats | None]]


class OwnVectors:
    """The `embedding` of each row, whichever model and layer it is from."""

    def __init__(self) -> None:
        self._readers: dict[Origin, EmbeddingReader] = defaultdict(EmbeddingReader)

    def find(self, record: Record, place: int) -> Found:
        origin = Origin.of(record)
        return [(origin, self._readers[origin].read(record))]


class Matrix:
    """(rows, width) or (rows, layers, width), with a row for each row of the input. NaN is null."""

    def __init__(self, given: Any, flag: str) -> None:
        is_file = isinstance(given, str | os.PathLike)
        self.label = file_name(given)
        self._title = f"{flag} {self.label}"
        try:
            self._array = np.lib.format.open_memmap(given, "r") if is_file else np.asarray(given)
        except ValueError:
            raise self._fault(
                "is not one whole array of numbers; write it with numpy.save"
            ) from None
        if self._array.dtype.kind not in "fiub" or self._array.ndim not in (2, 3):
            raise self._fault(
                f"holds {self._array.dtype} in the shape {self._array.shape}; "
                "give numbers, as (rows, width) or (rows, layers, width)"
            )
        if not 1 <= self._array.shape[-1] <= WIDEST:
            raise self._fault(
                f"is {self._array.shape[-1]:,} wide; give 1 to {WIDEST:,} values a row"
            )
        self.has_layers = self._array.ndim == 3

    def find(self, record: Record, place: int) -> Found:
        if place >= len(self._array):
            # Told by check_rows, once the rows are counted.
            return []
        layers = enumerate(self._array[place]) if self.has_layers else [(None, self._array[place])]
        return [
            (Origin(self.label, None, layer), None if np.isnan(row).all() else read_vector(row))
            for layer, row in layers
        ]

    def check_rows(self, count: int) -> None:
        if count != len(self._array):
            raise self._fault(
                f"has {len(self._array):,} rows, and the list {count:,}; "
                "give a row for each, in the list's order"
            )

    def _fault(self, problem: str) -> ColortoolsError:
        return ColortoolsError(f"{self._title} {problem}")


class SecondList:
    """The embeddings of another list, found by name and colour, so its rows may be in any order."""

    def __init__(self, job: Job, given: ListGiven, file: BinaryIO) -> None:
        reader, self._spool = EmbeddingReader(), Spool(file)
        self._rows: dict[tuple[str, str], list[int | None]] = defaultdict(list)
        self._by_name: dict[str, list[int | None]] = {}
        self._asked: Counter[tuple[Origin, str, str]] = Counter()
        for batch in job.side_batches(given):
            vectors: list[Floats] = []
            for record, vector in with_vectors(job, batch, reader):
                rows = self._rows[record["name"], record["hex"]]
                rows.append(None if vector is None else len(self._spool) + len(vectors))
                self._by_name.setdefault(record["name"], rows)
                if vector is not None:
                    vectors.append(vector)
            self._spool.append(vectors)
        self.label = str(Origin(reader.origin.model or file_name(given), None, reader.origin.layer))

    def find(self, record: Record, place: int) -> Found:
        """Rows that are alike take the vectors of their like in turn."""
        name, color = record["name"], record["hex"]
        rows = self._rows.get((name, color)) or (name and self._by_name.get(name))
        if not rows:
            raise ValueError(
                f"--versus has no row for {name or color!r}; embed the same list twice"
            )
        key = Origin.of(record), name, color
        row = rows[self._asked[key] % len(rows)]
        self._asked[key] += 1
        return [(Origin(), None if row is None else self._spool[np.array([row])][0])]


def open_versus(job: Job, given: Any, file: BinaryIO) -> Matrix | SecondList:
    is_file = isinstance(given, str | os.PathLike)
    if not (
        os.fspath(given).lower().endswith(".npy") if is_file else isinstance(given, np.ndarray)
    ):
        return SecondList(job, given, file)
    matrix = Matrix(given, "--versus")
    if matrix.has_layers:
        raise ColortoolsError(f"--versus {matrix.label} holds several layers; give one")
    return matrix


def gather(
    job: Job,
    first: OwnVectors | Matrix,
    second: Matrix | SecondList | None,
    ratings: Ratings | None,
    start: Callable[[], Gathering],
) -> dict[Origin, Gathering]:
    """The usable rows of each model and layer."""
    gathered: dict[Origin, Gathering] = defaultdict(start)
    # A matrix has a row for each row of the list, which comes once for each model and layer.
    places: Counter[Origin] = Counter()
    for batch in job.batches(need_name=False):
        kept: dict[Origin, list[tuple[Record, list[Floats]]]] = {}
        for line, record in batch:
            counted = Origin.of(record) if isinstance(first, OwnVectors) else Origin()
            place = places[counted]
            places[counted] += 1
            if (ratings.number(record) if ratings else record["hex"]) is None:
                job.counts[f"rows without a {'rating' if ratings else 'colour'}, left out"] += 1
                continue
            try:
                found, others = (
                    first.find(record, place),
                    second.find(record, place) if second else [],
                )
            except ValueError as error:
                job.bad_row(batch, line, str(error))
                continue
            for origin, vector in found:
                sides = [v for v in (vector, *(v for _, v in others)) if v is not None]
                is_whole = len(sides) == (2 if second else 1)
                job.counts["rows with a null embedding, left out"] += not is_whole
                kept.setdefault(origin, []).extend([(record, sides)] if is_whole else [])
        for origin, rows in kept.items():
            gathered[origin].add(rows)
        if len(gathered) > _MOST_ORIGINS:
            raise ColortoolsError(f"over {_MOST_ORIGINS} models and layers; give fewer at a time")
    for source in (first, second):
        if isinstance(source, Matrix):
            for count in places.values():
                source.check_rows(count)
    return gathered


def read_ratings(job: Job, given: ListGiven) -> Ratings:
    """From a table, or from records of name, other and similarity."""
    table = read_cells(given) if isinstance(given, str | os.PathLike) else []
    if not table:
        table = [["name", "other", "similarity"]]
        for batch in job.side_batches(given):
            table += [[cell_text(record.get(key)) for key in table[0]] for record in batch.records]
    try:
        return Ratings(table)
    except ColortoolsError as error:
        raise ColortoolsError(f"--similarity {file_name(given)}: {error}") from None


def file_name(given: object) -> str:
    """Or for what came from Python, its type."""
    return os.path.basename(given) if isinstance(given, str | os.PathLike) else type(given).__name__
