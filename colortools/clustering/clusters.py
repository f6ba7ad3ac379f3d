"""k-means on a sample, with each cluster labelled by its typical words and mean colour."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from colortools.arrays import Floats
from colortools.clustering.kmeans import fit_centres, nearest_centres
from colortools.color.spaces import hex_to_lab, mean_hex
from colortools.errors import ColortoolsError
from colortools.names.parse.tables import SMALL_WORDS
from colortools.names.parse.tokens import words
from colortools.records.record import Record

_LABEL_WORDS = 3


class Member(NamedTuple):
    name: str
    color: str | None
    point: Floats


class Clusters:
    """The k clusters of a sample of rows. They are numbered from 0, the largest first."""

    def __init__(self, sample: Sequence[Member], k: int, seed: int = 0) -> None:
        points = np.array([member.point for member in sample])
        distinct = len({member.point.tobytes() for member in sample})
        if distinct < k:
            raise ColortoolsError(f"too few rows: {distinct} distinct, for {k} clusters; lower --k")
        self._centres = fit_centres(points, k, seed)
        labels, _ = nearest_centres(points, self._centres)
        by_size = np.argsort(-np.bincount(labels, minlength=len(self._centres)), kind="stable")
        everywhere = _word_counts(sample)
        self._fields: dict[int, Record] = {}
        for number, label in enumerate(by_size.tolist()):
            members = [sample[row] for row in np.flatnonzero(labels == label).tolist()]
            mean = mean_hex(hex_to_lab(member.color for member in members if member.color))
            typical = _typical(_word_counts(members), everywhere, len(members) / len(sample))
            self._fields[label] = {
                "cluster": number,
                "cluster_label": " ".join(filter(None, [", ".join(typical), mean])),
                "cluster_hex": mean,
            }

    def assign(self, points: Sequence[Floats | None]) -> list[Record]:
        """Give each point the fields of ct-cluster. They are null for a row with no point."""
        fields = [dict.fromkeys([*self._fields[0], "cluster_distance"])] * len(points)
        if rows := [row for row, point in enumerate(points) if point is not None]:
            labels, gaps = nearest_centres(np.array([points[row] for row in rows]), self._centres)
            for row, label, gap in zip(rows, labels.tolist(), gaps.tolist(), strict=True):
                fields[row] = self._fields[label] | {"cluster_distance": round(gap, 4)}
        return fields


def _word_counts(members: Sequence[Member]) -> Counter[str]:
    return Counter(w for member in members for w in words(member.name) if w not in SMALL_WORDS)


def _typical(here: Counter[str], everywhere: Counter[str], share: float) -> list[str]:
    """Choose the words that are common in the cluster, and more common there than elsewhere.

    `share` is the cluster's share of all rows.
    """

    def weight(word: str) -> tuple[float, int]:
        expected = everywhere[word] * share
        return here[word] * math.log(here[word] / expected), here[word]

    return sorted(here, key=weight, reverse=True)[:_LABEL_WORDS]
