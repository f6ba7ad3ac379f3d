"""What every embedding model offers, and a cache so that a repeated name is embedded once."""

from collections import OrderedDict
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from colortools.arrays import Floats

_CACHE_BYTES = 96 << 20


class Embedder(Protocol):
    # The label names the model, and any setting that changes its vectors.
    label: str

    def embed(self, names: Sequence[str]) -> Floats:
        """Embed the names as (n, d) float32. A row of NaN means that the model has no vector.

        A transformer that is asked for all its layers gives (n, layers, d).
        """


class EmbeddingCache:
    """Remembers the most recently used vectors, up to a fixed amount of memory."""

    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._vectors: OrderedDict[str, Floats | None] = OrderedDict()
        self._capacity = 0

    def vectors(self, names: Sequence[str]) -> list[Floats | None]:
        """Give each name's vector, or None if the name is empty or the model has none for it."""
        new = [name for name in dict.fromkeys(names) if name and name not in self._vectors]
        if new:
            matrix = self._embedder.embed(new)
            self._capacity = _CACHE_BYTES // (matrix[0].nbytes + 500)
            is_known = np.isfinite(matrix).reshape(len(new), -1).max(axis=1)
            for name, row, known in zip(new, matrix, is_known, strict=True):
                self._vectors[name] = row.copy() if known else None
        for name in filter(None, names):
            self._vectors.move_to_end(name)
        found = [self._vectors.get(name) for name in names]
        while len(self._vectors) > self._capacity:
            self._vectors.popitem(last=False)
        return found
