"""The input of ct-align: vectors from the rows, a matrix or a second list; and ratings."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any, BinaryIO

import numpy as np

from colortools.alignment.ratings import Ratings
from colortools.alignment.rows import RowCollector
from colortools.arrays import Floats
from colortools.errors import ColortoolsError
from colortools.lists.reader import read_cells
from colortools.records.embeddings import MOST_DIMENSIONS, DiskMatrix, EmbeddingReader, Provenance
from colortools.records.jsontext import cell_text
from colortools.records.record import Record
from colortools.records.vectors import read_vector
from colortools.tools.embedded import with_vectors
from colortools.tools.job import Job, ListGiven

_MOST_MODELS = 500
# `Found` holds a row's vector in each model and layer. None stands for a null embedding.
Found = list[tuple[Provenance, Floats | None]]


class OwnVectors:
    """The `embedding` of each row, whichever model and layer it is from."""

    def __init__(self) -> None:
        self._readers: dict[Provenance, EmbeddingReader] = defaultdict(EmbeddingReader)

    def find(self, record: Record, place: int) -> Found:
        if place == 0 and "embedding" not in record:
            # Most likely no row has one, and then --skip-bad would be no cure.
            raise ColortoolsError("the list has no embedding; pipe it through ct-embed")
        provenance = Provenance.of(record)
        return [(provenance, self._readers[provenance].read(record))]


class MatrixVectors:
    """Vectors from a matrix that has a row for each row of the input.

    Its shape is (rows, width) or (rows, layers, width), and a row of NaN is a null embedding.
    """

    def __init__(self, given: Any, flag: str) -> None:
        is_file = isinstance(given, str | os.PathLike)
        self.label = file_name(given)
        self._title = f"{flag} {self.label}"
        try:
            self._array = np.lib.format.open_memmap(given, "r") if is_file else np.asarray(given)
        except ValueError:
            raise self._error(
                "is not one whole array of numbers; write it with numpy.save"
            ) from None
        if self._array.dtype.kind not in "fiub" or self._array.ndim not in (2, 3):
            raise self._error(
                f"holds {self._array.dtype} in the shape {self._array.shape}; "
                "give numbers, as (rows, width) or (rows, layers, width)"
            )
        if not 1 <= self._array.shape[-1] <= MOST_DIMENSIONS:
            raise self._error(
                f"is {self._array.shape[-1]:,} wide; give 1 to {MOST_DIMENSIONS:,} values a row"
            )
        self.has_layers = self._array.ndim == 3

    def find(self, record: Record, place: int) -> Found:
        if place >= len(self._array):
            # check_rows reports this, once the rows are counted.
            return []
        layers = enumerate(self._array[place]) if self.has_layers else [(None, self._array[place])]
        return [
            (Provenance(self.label, None, layer), None if np.isnan(row).all() else read_vector(row))
            for layer, row in layers
        ]

    def check_rows(self, count: int) -> None:
        if count != len(self._array):
            raise self._error(
                f"has {len(self._array):,} rows, and the list {count:,}; "
                "give a row for each, in the list's order"
            )

    def _error(self, problem: str) -> ColortoolsError:
        return ColortoolsError(f"{self._title} {problem}")


class ListVectors:
    """The embeddings of another list, found by name and colour, so its rows may be in any order."""

    def __init__(self, job: Job, given: ListGiven, file: BinaryIO) -> None:
        reader, self._matrix = EmbeddingReader(), DiskMatrix(file)
        self._rows: dict[tuple[str, str], list[int | None]] = defaultdict(list)
        self._by_name: dict[str, list[int | None]] = {}
        self._asked: Counter[tuple[Provenance, str, str]] = Counter()
        for batch in job.side_batches(given):
            vectors: list[Floats] = []
            for record, vector in with_vectors(job, batch, reader):
                rows = self._rows[record["name"], record["hex"]]
                rows.append(None if vector is None else len(self._matrix) + len(vectors))
                self._by_name.setdefault(record["name"], rows)
                if vector is not None:
                    vectors.append(vector)
            self._matrix.append(vectors)
        self.label = str(
            Provenance(reader.provenance.model or file_name(given), None, reader.provenance.layer)
        )

    def find(self, record: Record, place: int) -> Found:
        """Find a row's vector. Rows of the same name and colour take their vectors in turn."""
        name, color = record["name"], record["hex"]
        rows = self._rows.get((name, color)) or (name and self._by_name.get(name))
        if not rows:
            raise ValueError(
                f"--versus has no row for {name or color!r}; embed the same list twice"
            )
        key = Provenance.of(record), name, color
        row = rows[self._asked[key] % len(rows)]
        self._asked[key] += 1
        return [(Provenance(), None if row is None else self._matrix[np.array([row])][0])]


def open_versus(job: Job, given: Any, file: BinaryIO) -> MatrixVectors | ListVectors:
    is_file = isinstance(given, str | os.PathLike)
    is_matrix_file = is_file and os.fspath(given).lower().endswith(".npy")
    if not is_matrix_file and not isinstance(given, np.ndarray):
        return ListVectors(job, given, file)
    matrix = MatrixVectors(given, "--versus")
    if matrix.has_layers:
        raise ColortoolsError(f"--versus {matrix.label} holds several layers; give one")
    return matrix


def collect(
    job: Job,
    first: OwnVectors | MatrixVectors,
    second: MatrixVectors | ListVectors | None,
    ratings: Ratings | None,
    start: Callable[[], RowCollector],
) -> dict[Provenance, RowCollector]:
    """Gather the usable rows of each model and layer."""
    collected: dict[Provenance, RowCollector] = defaultdict(start)
    # A matrix has one row for each row of the list. An embedded input repeats the list for each
    # model and layer, so the rows are counted separately for each of those.
    places: Counter[Provenance] = Counter()
    for batch in job.batches(need_name=False):
        kept: dict[Provenance, list[tuple[Record, list[Floats]]]] = {}
        for line, record in batch:
            counted = Provenance.of(record) if isinstance(first, OwnVectors) else Provenance()
            place = places[counted]
            places[counted] += 1
            if (ratings.number(record) if ratings else record["hex"]) is None:
                job.counts[f"rows without a {'rating' if ratings else 'colour'}, left out"] += 1
                continue
            try:
                found = first.find(record, place)
                others = [vector for _, vector in second.find(record, place)] if second else []
            except ValueError as error:
                job.bad_row(batch, line, str(error))
                continue
            for provenance, vector in found:
                vectors = [v for v in (vector, *others) if v is not None]
                is_whole = len(vectors) == (2 if second else 1)
                job.counts["rows with a null embedding, left out"] += not is_whole
                kept.setdefault(provenance, []).extend([(record, vectors)] if is_whole else [])
        for provenance, rows in kept.items():
            collected[provenance].add(rows)
        if len(collected) > _MOST_MODELS:
            raise ColortoolsError(f"over {_MOST_MODELS} models and layers; give fewer at a time")
    for source in (first, second):
        if isinstance(source, MatrixVectors):
            for count in places.values():
                source.check_rows(count)
    return collected


def read_ratings(job: Job, given: ListGiven) -> Ratings:
    """Read the ratings from a table, or from records of name, other and similarity."""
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
    """Name an input in a message: by its file's name, or by its type if it came from Python."""
    return os.path.basename(given) if isinstance(given, str | os.PathLike) else type(given).__name__
