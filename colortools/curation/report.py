"""The figures of ct-score --report: how good a list is, and which of its rows are the weakest."""

import itertools
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.color.nearest import ColorIndex
from colortools.color.spaces import hex_to_lab, rgb_to_lab
from colortools.curation.entry import Entry
from colortools.estimation.estimator import Estimator
from colortools.names.duplicates import near_keys
from colortools.names.languages import Language
from colortools.names.parse.tokens import name_key
from colortools.names.scores import score_all
from colortools.names.spelling import Speller
from colortools.records.record import Record

YARDSTICKS = Path(__file__).parent.parent / "data" / "yardsticks.json"
MIN_FIT = 0.01
# A colour of the gamut is covered if a listed one is within so many CIEDE2000 units.
COVERED_WITHIN = 5.0
# In this share of rows a name is assumed to say nothing of its colour, so that no single row can
# cost more than about 5.6 bits.
_NOISE = 0.02
# In estimating the list's p(colour), the model's palette is a prior that is worth so many rows.
_PRIOR_ROWS = 20
# Nearest neighbours lie closer by the cube root of a list's size. At this multiple, about one new
# colour in twenty is too close in a long list.
_DISTANCE_SCALE, _MOST_DISTANCE = 10.0, 2.0


@cache
def yardsticks() -> list[Record]:
    """The same figures for a few known lists."""
    return list(json.loads(YARDSTICKS.read_text(encoding="utf-8")))


def suitable_distance(count: int) -> float:
    """The --min-distance to recommend for a list of so many colours."""
    return min(_MOST_DISTANCE, max(0.1, round(_DISTANCE_SCALE / count ** (1 / 3), 1)))


class _WeakRows(NamedTuple):
    """The rows with one kind of fault, the worst first, as (row, what more there is to say)."""

    reason: str
    rows: list[tuple[int, Record]]


class Reporter:
    def __init__(self, estimator: Estimator, language: Language, most_weak: int) -> None:
        self._estimator, self._language, self._most_weak = estimator, language, most_weak
        self._speller = Speller(language)

    def report(self, entries: Sequence[Entry]) -> Record:
        """Of rows that all have names. What needs colours is None if none has one."""
        names, colors = [entry.name or "" for entry in entries], [entry.color for entry in entries]
        results = self._estimator.estimate(names, colors)
        colored = np.flatnonzero([color is not None for color in colors])
        lab = hex_to_lab(filter(None, colors))
        distance = suitable_distance(len(lab)) if len(lab) else None
        misfits, vague, typos, duplicates, crowded = faults = [
            _misfits(results),
            _vague(results),
            self._typos(names, results),
            self._duplicates(entries),
            _crowded(entries, colored, lab, distance or 0),
        ]
        judged = sum(result.get("fit") is not None for result in results)
        scores = score_all(names)
        return {
            "n": len(names),
            **_mean_with_interval(self._bits([names[row] for row in colored], lab)),
            "seen": sum(result["basis"] == "listed" for result in results),
            "vague": _share(len(vague.rows), len(names)),
            "misfits": _share(len(misfits.rows), judged),
            "typos": _share(len(typos.rows), len(names)),
            "duplicates": _share(len(duplicates.rows), len(names)),
            "crowded": _share(len(crowded.rows), len(lab)),
            "min_distance": distance,
            "coverage": _coverage(lab),
            **{key: _rated_mean(scores, key) for key in ("concreteness", "subjectivity")},
            "weakest": self._weakest(entries, faults),
        }

    def _bits(self, names: Sequence[str], lab: Floats) -> Floats:
        """For each row, log2 p(colour | name) / p(colour). A name that says nothing tells 0 bits.

        p(colour) is the mean of the list's own distributions, and not the model's palette. Else a
        list of blues, all called Something Blue, would seem to tell much even when shuffled.
        """
        near, densities = self._estimator.cells.densities_near(lab)
        named = np.full(len(names), np.nan)
        palette, count = _PRIOR_ROWS * self._estimator.palette.astype(np.float64), _PRIOR_ROWS
        for prediction, places, rows in self._estimator.predictions(names):
            assert prediction.distributions
            shares, _ = prediction.distributions.shares_near(rows, lab[places], near[places])
            named[places] = (shares * densities[places]).sum(axis=1)
            cell_shares = prediction.distributions.cell_shares()
            palette += np.bincount(rows, minlength=len(cell_shares)) @ cell_shares
            count += len(places)
        ratios = named / (palette[near] / count * densities).sum(axis=1)
        bits: Floats = np.nan_to_num(np.log2(_NOISE + (1 - _NOISE) * ratios))
        return bits

    def _typos(self, names: Sequence[str], results: Sequence[Record]) -> _WeakRows:
        found = []
        for row, (name, result) in enumerate(zip(names, results, strict=True)):
            is_native = result["language"] in (self._language.code, None)
            if is_native and (mended := self._speller.suggestion(name)):
                found.append((row, {"suggestion": mended}))
        found.sort(key=lambda pair: -self._speller.certainty(names[pair[0]]))
        return _WeakRows("typo", found)

    def _duplicates(self, entries: Sequence[Entry]) -> _WeakRows:
        """The exact ones come before the near ones."""
        first_rows: dict[tuple[bool, str], int] = {}
        found = []
        for row, entry in enumerate(entries):
            name = entry.name or ""
            keys = [(False, name_key(name)), *((True, k) for k in near_keys(name, self._language))]
            if shared := [key for key in keys if first_rows.setdefault(key, row) != row]:
                is_near, _ = shared[0]
                found.append((is_near, row, _other(entries[first_rows[shared[0]]])))
        return _WeakRows("duplicate", [(row, other) for _, row, other in sorted(found)])

    def _weakest(self, entries: Sequence[Entry], faults: Sequence[_WeakRows]) -> list[Record]:
        """The worst of each kind, then the second worst of each, and so on. They come by kind."""
        ranked = (
            [(kind, row, details) for row, details in each.rows[: self._most_weak]]
            for kind, each in enumerate(faults)
        )
        chosen: dict[int, tuple[int, Record]] = {}
        in_turns = filter(None, itertools.chain(*itertools.zip_longest(*ranked)))
        for kind, row, details in in_turns:
            if len(chosen) < self._most_weak:
                chosen.setdefault(row, (kind, details))
        return [
            {
                "line": entries[row].line,
                "name": entries[row].name,
                "hex": entries[row].color,
                "reason": faults[kind].reason,
                **details,
            }
            for row, (kind, details) in sorted(chosen.items(), key=lambda pair: pair[1][0])
        ]


def _misfits(results: Sequence[Record]) -> _WeakRows:
    rows = [row for row, r in enumerate(results) if r.get("fit") is not None and r["fit"] < MIN_FIT]
    rows.sort(key=lambda row: results[row]["fit"])
    shown = ("fit", "estimate", "family", "color_family")
    return _WeakRows("misfit", [(row, {key: results[row][key] for key in shown}) for row in rows])


def _vague(results: Sequence[Record]) -> _WeakRows:
    rows = [row for row, result in enumerate(results) if result["kind"] in ("vague", "none")]
    rows.sort(key=lambda row: results[row]["confidence"] or 0)
    return _WeakRows("vague", [(row, {"confidence": results[row]["confidence"]}) for row in rows])


def _crowded(entries: Sequence[Entry], colored: Ints, lab: Floats, limit: float) -> _WeakRows:
    """The rows whose colour is within the limit of an earlier row's."""
    _, firsts, groups = np.unique(lab, axis=0, return_index=True, return_inverse=True)
    # Equal colours are taken out first, as their pairs could be too many to list.
    copies = enumerate(firsts[groups].tolist())
    nearest = {row: (0.0, first) for row, first in copies if first != row}
    ones, others, distances = ColorIndex(lab[firsts]).within(lab[firsts], limit)
    pairs = zip(firsts[ones].tolist(), firsts[others].tolist(), distances.tolist(), strict=True)
    for row, other, distance in pairs:
        if other < row:
            nearest[row] = min(nearest.get(row, (np.inf, 0)), (distance, other))
    rows = [
        (int(colored[row]), _other(entries[colored[other]]) | {"distance": round(distance, 2)})
        for row, (distance, other) in sorted(nearest.items(), key=lambda item: item[1][0])
    ]
    return _WeakRows("too-close", rows)


def _other(entry: Entry) -> Record:
    return {"other": entry.name, "other_hex": entry.color, "other_line": entry.line}


def _coverage(lab: Floats) -> float | None:
    """The share of an even grid of sRGB colours that have a listed one near."""
    if not len(lab):
        return None
    grid = rgb_to_lab((np.indices((16, 16, 16)).reshape(3, -1).T + 0.5) / 16)
    distances = ColorIndex(lab).nearest(grid, 1, COVERED_WITHIN)[1]
    return round(float(np.isfinite(distances).mean()), 4)


def _mean_with_interval(bits: Floats) -> Record:
    """A 95% interval by Student's t. It needs two rows."""
    mean = float(bits.mean()) if len(bits) else None
    figures = {"information": mean, "low": None, "high": None}
    if mean is not None and len(bits) > 1:
        from scipy.special import stdtrit

        margin = float(stdtrit(len(bits) - 1, 0.975) * bits.std(ddof=1) / len(bits) ** 0.5)
        figures["low"], figures["high"] = mean - margin, mean + margin
    return {key: None if value is None else round(value, 3) for key, value in figures.items()}


def _rated_mean(scores: dict[str, list[float | None]], key: str) -> float | None:
    pairs = zip(scores[key], scores[f"{key}_coverage"], strict=True)
    rated = [value for value, coverage in pairs if coverage and value is not None]
    return round(float(np.mean(rated)), 3) if rated else None


def _share(count: int, whole: int) -> float | None:
    return round(count / whole, 4) if whole else None
