"""The embeddings of a stream of rows: checked to be of one kind, and kept on disk."""

from typing import BinaryIO

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.errors import ColortoolsError
from colortools.records.record import Record
from colortools.records.vectors import read_vector

# The lasso holds several matrices of this size squared.
WIDEST = 8192


class MixedModels(ColortoolsError):
    """No row is the bad one, so skipping is no cure."""


class EmbeddingReader:
    def __init__(self) -> None:
        self.model: object = None
        self.width = 0

    def read(self, record: Record) -> Floats | None:
        """None for a null embedding. Raises ValueError for a bad one."""
        if "embedding" not in record:
            raise ValueError("the row has no embedding; pipe the list through ct-embed")
        if record["embedding"] in (None, ""):
            return None
        vector, model = read_vector(record["embedding"]), record.get("embedding_model")
        if len(vector) > WIDEST:
            raise ValueError(f"the embedding is over the limit of {WIDEST:,} values")
        if not self.width:
            self.model, self.width = model, len(vector)
        if model != self.model:
            raise MixedModels(
                f"the input mixes embeddings of {self.model} and {model}; run each model alone"
            )
        if len(vector) != self.width:
            raise ValueError(f"the embedding has {len(vector)} values, and others {self.width}")
        return vector


class Spool:
    """A float32 matrix in a file. Read in pieces: a memory map would count as memory."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._width = 0

    def append(self, vectors: list[Floats]) -> None:
        if vectors:
            self._width = len(vectors[0])
            self._file.write(np.array(vectors, np.float32).data)

    def __getitem__(self, rows: Ints) -> Floats:
        matrix = np.empty((len(rows), self._width), np.float32)
        starts = np.flatnonzero(np.diff(rows, prepend=-2) != 1).tolist()
        for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
            self._file.seek(int(rows[start]) * self._width * 4)
            self._file.readinto(matrix[start:end])  # type: ignore[attr-defined]
        return matrix


def unit_rows(vectors: Floats) -> Floats:
    """In float64. A zero row, such as black, stays zero: it is at right angles to all."""
    vectors = vectors.astype(np.float64)
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    unit: Floats = vectors / np.where(lengths > 1e-9 * lengths.max(), lengths, np.inf)
    return unit
