"""The rows that an experiment runs on: collected from a stream, and averaged by name if asked."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from typing import BinaryIO

import numpy as np

from colortools.alignment.ratings import Ratings
from colortools.alignment.repeats import NameGroups, ceiling_colors
from colortools.arrays import Floats, Ints
from colortools.color.spaces import hex_to_lab, hex_to_rgb
from colortools.names.parse.tokens import fingerprint, name_key
from colortools.records.embeddings import DiskMatrix
from colortools.records.record import Record
from colortools.records.segments import Groups, Segmenter, Segmenting

_ROWS_AT_ONCE = 8192


@dataclass
class Dataset:
    """The rows of one experiment, as arrays.

    `embeddings` has a second matrix with --versus. `names` is a number for each row's name. `ideal`
    and `noisy` are from `ceiling_colors`, and NaN in a segment whose names do not repeat. `sources`
    gives each row's place among those collected.
    """

    embeddings: list[DiskMatrix]
    names: Ints
    colors: Floats
    ideal: Floats
    noisy: Floats
    groups: Groups
    sources: Ints


class RowCollector:
    """Collects the rows of one model and layer. Their vectors are kept in the temporary `file`."""

    def __init__(
        self, file: BinaryIO, models: int, segmenting: Segmenting, ratings: Ratings | None
    ) -> None:
        self._file, self._ratings = file, ratings
        self._embeddings = [DiskMatrix(file) for _ in range(models)]
        self._segmenter = Segmenter(segmenting)
        self._name_numbers, self._rated = array("Q"), array("q")
        self.names: list[str | None] = []
        self.hexes: list[str] = []

    def add(self, rows: Sequence[tuple[Record, list[Floats]]]) -> None:
        """Take records that have a colour or a rating, each with a vector from each model."""
        for model, matrix in enumerate(self._embeddings):
            matrix.append([vectors[model] for _, vectors in rows])
        for record, vectors in rows:
            self._segmenter.add(record)
            # Rows with no name count as one name if their vectors are the same.
            key = name_key(record["name"] or "").encode() or vectors[0].tobytes()
            self._name_numbers.append(fingerprint([key.decode("latin-1")]))
            self.names.append(record["name"])
            self.hexes.append(record["hex"])
            if self._ratings:
                self._rated.append(self._ratings.number(record) or 0)

    def dataset(self, space: str, centroids: bool, seed: int) -> Dataset:
        names = np.array(self._name_numbers)
        groups: Groups = self._segmenter.groups() if len(names) else [("all", np.arange(0))]
        if self._ratings:
            colors = self._ratings.points(np.array(self._rated))
        else:
            colors = (hex_to_lab if space == "lab" else hex_to_rgb)(self.hexes)
        ideal, noisy = np.full((2, len(names), 3), np.nan)
        for _, members in [] if self._ratings else groups:
            if ceiling := ceiling_colors(names[members], colors[members], centroids, seed):
                ideal[members], noisy[members] = ceiling
        rows = Dataset(self._embeddings, names, colors, ideal, noisy, groups, np.arange(len(names)))
        return self._averaged(rows, seed) if centroids and len(names) else rows

    def _averaged(self, rows: Dataset, seed: int) -> Dataset:
        """Average the rows of each name within each segment, keeping the order of first rows."""
        segment_of = np.empty(len(rows.names), np.intp)
        for number, (_, members) in enumerate(rows.groups):
            segment_of[members] = number
        cells = NameGroups(NameGroups(rows.names).index * len(rows.groups) + segment_of)
        by_name = NameGroups(cells.first_rows[cells.index])
        embeddings = [DiskMatrix(self._file) for _ in rows.embeddings]
        for members in by_name.members():
            parts = np.split(members, range(_ROWS_AT_ONCE, len(members), _ROWS_AT_ONCE))
            for old, new in zip(rows.embeddings, embeddings, strict=True):
                sums = [old[part].sum(axis=0, dtype=np.float64) for part in parts]
                new.append([np.sum(sums, axis=0) / len(members)])
        firsts, each = by_name.first_rows, np.arange(len(by_name))
        one = by_name.nth_rows(each, np.zeros_like(each), np.random.default_rng(seed))
        groups: Groups = [
            (label, np.unique(by_name.index[members])) for label, members in rows.groups
        ]
        colors = by_name.means(rows.colors)
        return Dataset(
            embeddings, rows.names[one], colors, rows.ideal[one], rows.noisy[one], groups, firsts
        )
