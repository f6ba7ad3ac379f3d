"""Score each segment of a list by each method."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from colortools.alignment import transport
from colortools.alignment.cka import CKA
from colortools.alignment.correlation import mean_r
from colortools.alignment.distances import Metric, distances
from colortools.alignment.linear_map import LinearMap, name_folds
from colortools.alignment.matching import best_matching
from colortools.alignment.neighbors import knn
from colortools.alignment.pairwise import PairwiseMethod
from colortools.alignment.repeats import draw_rows
from colortools.alignment.rows import Dataset
from colortools.alignment.rsa import RSA
from colortools.alignment.score import LEAST_NAMES, Score
from colortools.arrays import Floats, Ints
from colortools.records.embeddings import DiskMatrix
from colortools.records.record import Record
from colortools.records.segments import Segment, cut

_NEIGHBORS = 10
# Every result has all these fields, so that a table of results has the same columns throughout.
_FIELDS = (
    *("method", "segment", "n", "n_names", "n_available", "score", "low", "high", "control"),
    *("p_value", "noise_ceiling", "optimum", "converged", "matching", "matching_control"),
    *("gap", "gap_low", "gap_high", "k", "epsilon", "starts", "first_score", "versus_score"),
    *("higher_is_better", "reason"),
)


@dataclass(frozen=True)
class AlignSettings:
    """The settings of ct-align, once they have been checked.

    `sample` limits the rows of every method but lmap, since the work of those methods grows with
    the square of the number of rows. With `separate`, lmap is fitted on each segment alone. With
    `equal`, the segments are cut to the size of the smallest.

    With `separate`, lmap is fitted on each segment alone. With `equal`, the segments are cut to the
    size of the smallest.
    """

    methods: Sequence[str]
    metric: Metric
    sample: int
    k: int | None
    epsilon: float | None
    starts: int
    keeps_plans: bool
    min_n: int
    max_n: int | None
    separate: bool
    equal: bool
    seed: int


@dataclass
class Plan:
    """A transport plan, in which `masses[i, j]` goes from name `rows[i]` to colour `rows[j]`."""

    segment: str
    rows: Ints
    masses: Floats


class Experiment:
    def __init__(self, data: Dataset, settings: AlignSettings) -> None:
        self._data, self._settings = data, settings
        self._segments = cut(
            data.groups, settings.min_n, settings.max_n, settings.equal, settings.seed
        )
        self.plans: list[Plan] = []

    def results(self, report: Callable[[str], None]) -> Iterator[Record]:
        for method in self._settings.methods:
            for segment in self._segments:
                report(f"{method}, segment {segment.label}")
                yield dict.fromkeys(_FIELDS) | self._result(method, segment)

    def _result(self, method: str, segment: Segment) -> Record:
        used = draws = segment.rows
        if method != "lmap" and len(used):
            drawn = draw_rows(self._data.names[used], self._settings.sample, self._settings.seed)
            draws = used[drawn]
            used = np.unique(draws)
        names = len(np.unique(self._data.names[used]))
        reason = segment.reason or self._why_unscorable(method, used, names)
        result = {"method": method, "segment": segment.label, "n": len(used), "n_names": names}
        result |= {"n_available": segment.available, "higher_is_better": method != "gw"}
        if reason:
            return result | {"reason": reason}
        if method == "lmap":
            return result | self._linear_map(used)
        return result | self._pairwise(method, segment.label, draws)

    def _why_unscorable(self, method: str, rows: Ints, names: int) -> str | None:
        if names < LEAST_NAMES:
            return f"under {LEAST_NAMES} distinct names"
        if method == "knn" and (self._settings.k or 0) >= names - 1:
            return f"too few names for --k {self._settings.k}"
        if _is_constant(self._data.colors[rows]):
            return "only one colour"
        parts = np.array_split(rows, len(rows) // 256 + 1)
        for matrix in self._data.embeddings:
            if all(_is_constant(matrix[np.append(part, rows[0])]) for part in parts):
                return "only one embedding"
        return None

    def _linear_map(self, rows: Ints) -> Record:
        trained, maps = (rows, self._fit(rows)) if self._settings.separate else self._one_fit
        result = _fields([each.score(np.searchsorted(trained, rows)) for each in maps])
        if self._has_ceiling(rows):
            folds = name_folds(self._data.names[rows], self._settings.seed)
            result["noise_ceiling"] = mean_r(self._data.ideal[rows], self._data.noisy[rows], folds)
        return result

    @cached_property
    def _one_fit(self) -> tuple[Ints, list[LinearMap]]:
        """Fit each model's map once for all segments, and return the training rows and the maps.

        The rows of segments that are too small to score are trained on too.
        """
        rows: Ints = np.arange(len(self._data.names))
        if self._settings.max_n:
            rows = np.sort(np.concatenate([segment.rows for segment in self._segments]))
        return rows, self._fit(rows)

    def _fit(self, rows: Ints) -> list[LinearMap]:
        colors, names = self._data.colors[rows], self._data.names[rows]

        def fit(matrix: DiskMatrix) -> LinearMap:
            return LinearMap(lambda some: matrix[rows[some]], colors, names, self._settings.seed)

        return [fit(matrix) for matrix in self._data.embeddings]

    def _pairwise(self, name: str, label: str, draws: Ints) -> Record:
        metric, seed = self._settings.metric, self._settings.seed
        k = self._settings.k or min(_NEIGHBORS, draws.shape[1] // 3)
        method = {"rsa": RSA, "cka": CKA, "knn": knn(k), "gw": transport.true_cost(metric)}[name]
        colors = self._data.colors[draws]
        # A name's rows can differ in their vectors, as "Red" and "red" do in a cased model.
        by_model = [
            np.mean([matrix[draw] for draw in draws], axis=0) for matrix in self._data.embeddings
        ]

        def scored(method: PairwiseMethod) -> Record:
            return _fields([method.score(vectors, colors, metric, seed) for vectors in by_model])

        result = scored(method)
        if self._has_ceiling(draws):
            ideal = distances(self._data.ideal[draws[0]], metric)
            ceiling = method.over_draws(ideal, self._data.noisy[draws], metric)
            result["noise_ceiling"] = ceiling.value
        if name == "knn":
            result["k"] = k
        if name == "gw":
            gap = scored(transport.gap(metric))
            result |= {"gap": gap["score"], "gap_low": gap["low"], "gap_high": gap["high"]}
        if name == "gw" and len(by_model) == 1:
            result |= self._optimum(label, draws[0], by_model[0])
        return result

    def _optimum(self, label: str, rows: Ints, vectors: Floats) -> Record:
        settings, colors = self._settings, self._data.colors[rows]
        best = best_matching(
            vectors, colors, settings.metric, settings.seed, settings.epsilon, settings.starts
        )
        if settings.keeps_plans:
            self.plans.append(Plan(label, self._data.sources[rows], best.plan))
        return {
            "optimum": best.cost,
            "converged": best.converged,
            "matching": best.share,
            "matching_control": best.chance,
            "epsilon": settings.epsilon,
            "starts": settings.starts,
        }

    def _has_ceiling(self, rows: Ints) -> bool:
        """Tell whether a noise ceiling applies: names must repeat, and there must be one model."""
        return (
            len(self._data.embeddings) == 1 and not np.isnan(self._data.ideal[rows.flat[0]]).any()
        )


def _fields(scores: list[Score]) -> Record:
    """Make the output fields of one score, or of the difference between two."""
    shown, both = scores[0], {}
    if len(scores) == 2:
        shown = scores[0].minus(scores[1])
        both = {"first_score": scores[0].score, "versus_score": scores[1].score}
    keys = ("score", "low", "high", "control", "p_value")
    return {key: float(getattr(shown, key)) for key in keys} | both


def _is_constant(matrix: Floats) -> bool:
    return bool((matrix == matrix[0]).all())
