"""Pretrained features of single words, from the output of ct-embed."""

from collections.abc import Mapping, Sequence

import numpy as np

from colortools.arrays import Floats, Mask
from colortools.errors import ColortoolsError
from colortools.estimation.lexicon.model import UNKNOWN_WORD
from colortools.lists.reader import Reader
from colortools.names.parse.tokens import words
from colortools.records.vectors import read_vector

_COMPONENTS = 384


def read_features(paths: Sequence[str]) -> tuple[list[str], Floats]:
    """UNKNOWN_WORD and every word of any file, and their features side by side."""
    return side_by_side([_read_table(path) for path in paths])


def side_by_side(tables: Sequence[Mapping[str, Floats]]) -> tuple[list[str], Floats]:
    known = list(dict.fromkeys([UNKNOWN_WORD, *(word for table in tables for word in table)]))
    rows = {word: row for row, word in enumerate(known)}
    parts, present = [], []
    for table in tables:
        reduced = _reduced(np.array(list(table.values())))
        present.append(np.array([word in table for word in known]))
        parts.append(np.zeros((len(known), reduced.shape[1]), np.float32))
        parts[-1][[rows[word] for word in table]] = reduced
    return known, np.hstack([_completed(parts, i, has) for i, has in enumerate(present)])


def _completed(parts: list[Floats], index: int, present: Mask) -> Floats:
    """Where a file lacks a word, the features that the other files predict for it."""
    part = parts[index].copy()
    if not present.all():
        # Only files that have most of those words can say anything of them.
        shares = [other[~present].any(axis=1).mean() for other in parts]
        others = np.hstack([p for p, s in zip(parts, shares, strict=True) if s >= max(shares) / 2])
        given = others[present]
        gram = given.T @ given + 10 * np.eye(given.shape[1], dtype=np.float32)
        part[~present] = others[~present] @ np.linalg.solve(gram, given.T @ part[present])
    return part


def _read_table(path: str) -> dict[str, Floats]:
    table: dict[str, Floats] = {}
    width = None
    for batch in Reader().read_file(path):
        for line, record in batch:
            found = words(record["name"] or "")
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
