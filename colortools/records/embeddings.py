"""The embeddings of a stream of rows: checked to be of one kind, and kept on disk."""

import os
from array import array
from collections.abc import Sequence
from typing import BinaryIO, NamedTuple

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.errors import ColortoolsError
from colortools.records.record import Record, as_number
from colortools.records.vectors import read_vector

# The lasso holds several matrices of this size squared.
MOST_DIMENSIONS = 8192


class MixedModels(ColortoolsError):
    """Rows from two models. --skip-bad does not apply, since neither row is at fault."""


class Provenance(NamedTuple):
    """The model, revision and layer of an embedding. Vectors compare only if these are equal."""

    model: str | None = None
    revision: str | None = None
    layer: int | None = None

    @classmethod
    def of(cls, record: Record) -> "Provenance":
        model, revision = (record.get(key) for key in ("embedding_model", "embedding_revision"))
        layer = as_number(record.get("layer"))
        return cls(
            str(model) if model else None,
            str(revision) if revision else None,
            None if layer is None else int(layer),
        )

    def __str__(self) -> str:
        revision = f" at {self.revision[:7]}" if self.revision else ""
        layer = "" if self.layer is None else f" layer {self.layer}"
        return f"{self.model or 'a model with no name'}{revision}{layer}"


class EmbeddingReader:
    """Reads embeddings that must all have one provenance and one width."""

    def __init__(self) -> None:
        self.provenance = Provenance()
        self.width = 0

    def read(self, record: Record) -> Floats | None:
        """Return the record's embedding, or None if it is null. A bad one raises ValueError."""
        if "embedding" not in record:
            raise ValueError("the row has no embedding; pipe the list through ct-embed")
        field = record["embedding"]
        if field is None or (isinstance(field, str) and not field):
            return None
        vector, provenance = read_vector(field), Provenance.of(record)
        if len(vector) > MOST_DIMENSIONS:
            raise ValueError(f"the embedding is over the limit of {MOST_DIMENSIONS:,} values")
        if not self.width:
            self.provenance, self.width = provenance, len(vector)
        if provenance != self.provenance:
            raise MixedModels(
                f"this mixes embeddings of {self.provenance} and {provenance}; give one at a time"
            )
        if len(vector) != self.width:
            raise ValueError(f"the embedding has {len(vector)} values, and others {self.width}")
        return vector


class DiskMatrix:
    """A float32 matrix in a temporary file, which it may share with others.

    Rows are read on demand. A memory map would count towards the process's memory.
    """

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._offsets = array("q")
        self._width = 0

    def __len__(self) -> int:
        return len(self._offsets)

    def append(self, vectors: Sequence[Floats]) -> None:
        if vectors:
            matrix = np.array(vectors, np.float32)
            self._width = matrix.shape[1]
            end = self._file.seek(0, os.SEEK_END)
            self._offsets.extend(range(end, end + matrix.nbytes, 4 * self._width))
            self._file.write(matrix.data)

    def __getitem__(self, rows: Ints) -> Floats:
        matrix = np.empty((len(rows), self._width), np.float32)
        offsets = np.frombuffer(self._offsets, np.int64)[rows]
        for row, offset in zip(matrix, offsets.tolist(), strict=True):
            self._file.seek(offset)
            self._file.readinto(row)  # type: ignore[attr-defined]
        return matrix


def unit_rows(vectors: Floats) -> Floats:
    """Scale each row to length 1, in float64.

    A zero row, such as black, stays zero, so its cosine with every other row is 0.
    """
    vectors = vectors.astype(np.float64)
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    unit: Floats = vectors / np.where(lengths > 1e-9 * lengths.max(), lengths, np.inf)
    return unit
