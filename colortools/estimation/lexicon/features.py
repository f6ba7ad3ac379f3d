"""Pretrained features of single words, from the output of ct-embed."""

from collections.abc import Sequence

import numpy as np

from colortools.arrays import Floats
from colortools.errors import ColortoolsError
from colortools.estimation.lexicon.reading import plain_words
from colortools.lists.reader import Reader
from colortools.lists.vectors import read_vector

_COMPONENTS = 384


def read_features(paths: Sequence[str]) -> tuple[list[str], Floats]:
    """Every word of any file, and its features side by side. Where a file lacks it they are 0."""
    tables = [_read_table(path) for path in paths]
    known = list(dict.fromkeys(word for table in tables for word in table))
    rows = {word: row for row, word in enumerate(known)}
    parts = []
    for table in tables:
        reduced = _reduced(np.array(list(table.values())))
        parts.append(np.zeros((len(known), reduced.shape[1]), np.float32))
        parts[-1][[rows[word] for word in table]] = reduced
    return known, np.hstack(parts)


def _read_table(path: str) -> dict[str, Floats]:
    table: dict[str, Floats] = {}
    width = None
    for batch in Reader().read_file(path):
        for line, record in batch:
            found = plain_words(record["name"])
            if len(found) != 1 or record.get("embedding") is None:
                continue
            try:
                vector = read_vector(record["embedding"])
                if len(vector) != (width := width or len(vector)):
                    raise ValueError(f"the embedding has {len(vector)} values, not {width}")
            except ValueError as error:
                raise ColortoolsError(f"{batch.place(line)}: {error}; run ct-embed again") from None
            table.setdefault(found[0], vector)
    if len(table) < 2:
        raise ColortoolsError(f"{path}: too few rows of one word with an embedding; run ct-embed")
    return table


def _reduced(vectors: Floats) -> Floats:
    """Principal components, half whitened: colour lies in directions of middling variance."""
    vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    vectors -= vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(vectors.T @ vectors)
    scales = np.maximum(variances, 1e-6)[-_COMPONENTS:] ** -0.25
    reduced: Floats = vectors @ (axes[:, -_COMPONENTS:] * scales)
    return (reduced / max(reduced.std(), 1e-9)).astype(np.float32)
