"""Score each segment of a list by each method."""

import zlib
from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import BinaryIO

import numpy as np

from colortools.alignment.linear_map import FOLDS, linear_map
from colortools.alignment.rsa import rsa
from colortools.alignment.score import Score
from colortools.alignment.transport import transport
from colortools.arrays import Floats, Ints
from colortools.color.spaces import hex_to_lab, hex_to_rgb
from colortools.names.words import name_key
from colortools.records.embeddings import Spool
from colortools.records.record import Record
from colortools.records.segments import Segment

METHODS = ("lmap", "rsa", "gw")


@dataclass(frozen=True)
class Settings:
    """`sample` is the most rows for RSA and transport, whose work grows with its square."""

    methods: Sequence[str] = METHODS
    sample: int = 1000
    space: str = "lab"
    color_metric: str = "distance"
    seed: int = 0


@dataclass
class Plan:
    """Of these rows, the i-th sends all its mass to the colour of the `match[i]`-th."""

    segment: str
    rows: Ints
    match: Ints


class Experiment:
    """Embeddings wait in `spool`, an empty temporary file."""

    def __init__(self, spool: BinaryIO, settings: Settings) -> None:
        self._embeddings, self._settings = Spool(spool), settings
        self._name_numbers = array("I")
        self.names: list[str] = []
        self.colors: list[str] = []
        self.plans: list[Plan] = []

    def add(self, records: Sequence[Record], vectors: list[Floats]) -> None:
        self._embeddings.append(vectors)
        for record, vector in zip(records, vectors, strict=True):
            name = record.get("name") or ""
            self._name_numbers.append(zlib.crc32(name_key(name).encode() or vector.tobytes()))
            self.names.append(name)
            self.colors.append(record["hex"])

    def results(
        self, segments: Sequence[Segment], report: Callable[[str], None] = lambda status: None
    ) -> Iterator[Record]:
        settings, names = self._settings, np.array(self._name_numbers)
        for method in settings.methods:
            for segment in segments:
                report(f"{method}, segment {segment.label}")
                rows, reason = segment.rows, segment.reason
                if method != "lmap":
                    chosen = np.random.default_rng(settings.seed).permutation(rows)
                    rows = np.sort(chosen[: settings.sample])
                if not reason and len(np.unique(names[rows])) < 2 * FOLDS:
                    reason = f"under {2 * FOLDS} distinct names"
                if not reason and len({self.colors[row] for row in rows}) < 2:
                    reason = "only one colour"
                score = None if reason else self._score(method, segment.label, rows, names[rows])
                yield {
                    "method": method,
                    "segment": segment.label,
                    "n": len(rows),
                    "n_available": segment.available,
                    **{
                        key: score and getattr(score, key)
                        for key in ("score", "low", "high", "control", "optimum")
                    },
                    "higher_is_better": method != "gw",
                    "reason": reason,
                }

    def _score(self, method: str, label: str, rows: Ints, names: Ints) -> Score:
        settings = self._settings
        colors = (hex_to_lab if settings.space == "lab" else hex_to_rgb)(
            self.colors[r] for r in rows
        )
        if method == "lmap":
            return linear_map(
                lambda some: self._embeddings[rows[some]], colors, names, settings.seed
            )
        if method == "rsa":
            return rsa(self._embeddings[rows], colors, settings.color_metric, settings.seed)
        score, match = transport(
            self._embeddings[rows], colors, settings.color_metric, settings.seed
        )
        self.plans.append(Plan(label, rows, match))
        return score
