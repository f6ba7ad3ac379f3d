"""The record of ct-score --report: how good a list is, and which rows to mend first."""

import numpy as np

from colortools.arrays import Floats
from colortools.color.nearest import ColorIndex
from colortools.color.spaces import rgb_to_lab
from colortools.curation.findings import Review
from colortools.curation.verdict import FEWEST_RANKED, verdict
from colortools.curation.yardsticks import percentile_of, yardsticks
from colortools.names.languages import load
from colortools.names.scores import score_all
from colortools.names.spelling import can_spell
from colortools.records.record import Columns, Record

# A colour of the gamut is covered if a listed one is within so many CIEDE2000 units.
COVERED_WITHIN = 5.0


def report(review: Review, most_weak: int) -> Record:
    """Sum up a review. What needs colours is None if no row has one."""
    record = figures(review)
    is_ranked = len(review.bits) >= FEWEST_RANKED and review.is_known
    record["percentile"] = percentile_of(record["information"]) if is_ranked else None
    record["n_findings"], record["counts"] = len(review.findings), review.counts()
    return {
        "verdict": verdict(record),
        **record,
        "weakest": review.findings[:most_weak],
        "yardsticks": yardsticks(),
    }


def figures(review: Review) -> Record:
    """Measure a list by itself, with no comparison to other lists.

    Each share is of all `n` names, so that it can be checked against the count of its findings.
    """
    estimates, counts, size = review.estimates, review.counts(), len(review.entries)
    has_colors = len(review.lab) > 0
    is_fitted = has_colors and review.is_known
    repeats = counts.get("duplicate", 0) + counts.get("near-duplicate", 0)
    scores = score_all([entry.name or "" for entry in review.entries])
    is_english = review.language == "en"
    is_spelled = review.is_known and can_spell(load(review.language or "en"))
    return {
        "n": size,
        "language": review.language,
        **_mean_with_interval(review.bits),
        "seen": estimates.basis.count("listed"),
        "unknown": round(review.unknown, 4),
        "vague": _share(counts.get("vague", 0), size),
        "misfits": _share(counts.get("misfit", 0), size) if is_fitted else None,
        "typos": _share(counts.get("typo", 0), size) if is_spelled else None,
        "duplicates": _share(repeats, size),
        "crowded": _share(counts.get("too-close", 0), size) if has_colors else None,
        "min_distance": review.min_distance,
        "coverage": _coverage(review.lab),
        "concreteness": _rated_mean(scores, "concreteness") if is_english else None,
        "subjectivity": _rated_mean(scores, "subjectivity") if is_english else None,
    }


def _coverage(lab: Floats) -> float | None:
    """Return the share of an even grid of sRGB colours that have a listed one near."""
    if not len(lab):
        return None
    grid = rgb_to_lab((np.indices((16, 16, 16)).reshape(3, -1).T + 0.5) / 16)
    distances = ColorIndex(lab).nearest(grid, 1, COVERED_WITHIN)[1]
    return round(float(np.isfinite(distances).mean()), 4)


def _mean_with_interval(bits: Floats) -> Record:
    """Give the mean, and from two rows up its 95% interval by Student's t."""
    mean = float(bits.mean()) if len(bits) else None
    figures = {"information": mean, "low": None, "high": None}
    if mean is not None and len(bits) > 1:
        from scipy.special import stdtrit

        standard_error = bits.std(ddof=1) / len(bits) ** 0.5
        margin = float(stdtrit(len(bits) - 1, 0.975) * standard_error)
        figures["low"], figures["high"] = mean - margin, mean + margin
    return {key: None if value is None else round(value, 3) for key, value in figures.items()}


def _rated_mean(scores: Columns, key: str) -> float | None:
    """Average a score over the names that have a rated word."""
    pairs = zip(scores[key], scores[f"{key}_coverage"], strict=True)
    rated = [value for value, coverage in pairs if coverage and value is not None]
    return round(float(np.mean(rated)), 3) if rated else None


def _share(count: int, whole: int) -> float:
    return round(count / whole, 4)
