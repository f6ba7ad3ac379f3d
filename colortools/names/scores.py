"""The fields of ct-score, and their totals."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, reduce
from operator import add
from typing import Any

import numpy as np

from colortools.arrays import Floats, Mask
from colortools.errors import ColortoolsError
from colortools.names import subjectivity
from colortools.names.concreteness import rating
from colortools.names.parse.identify import MARGIN, foreignness
from colortools.names.parse.parser import Parser
from colortools.names.parse.tables import COLOR_WORDS
from colortools.names.parse.tokens import words
from colortools.names.pieces import PieceSums
from colortools.records.record import Columns, Record


def score(name: str | None, assume_english: bool = False) -> Record:
    """Return the fields of ct-score for one name. `score_all` is far faster for many."""
    return {key: values[0] for key, values in score_all([name or ""], assume_english).items()}


def score_all(names: Sequence[str], assume_english: bool = False, explain: bool = False) -> Columns:
    """Return the fields of ct-score, as a list of values for each.

    The ratings are of English words, so a foreign name gets no scores: German "Rot" is not decay.
    """
    count, color_words, rating_sum, rated, subjective, used, adverbs, foreign = _PIECES.of(names)
    is_named = np.fromiter(map(bool, names), bool)
    is_scored = is_named.copy()
    if not assume_english:
        for row in np.flatnonzero(foreign > MARGIN).tolist():
            is_scored[row] = _parser().language_of(names[row]) == "en"
    # TextBlob is slow, and gives most names just the mean of their words' scores.
    subjective /= np.maximum(used, 1)
    needs_textblob = np.isnan(subjective) | ((adverbs > 0) & (used > 1))
    for row in np.flatnonzero(needs_textblob & is_scored).tolist():
        parts = subjectivity.parts(names[row])
        # From Python 3.12 on, sum() rounds differently from TextBlob's own loop.
        subjective[row] = reduce(add, (part.score for part in parts), 0.0) / max(len(parts), 1)
        used[row] = sum(len(part.words) for part in parts)
    concreteness = np.floor(rating_sum / np.maximum(rated, 1) * 10_000 + 0.5) / 10_000
    columns = {
        "words": _or_null(count.astype(int), is_named),
        "color_word": _or_null(color_words > 0, is_scored),
        "concreteness": _or_null(concreteness, is_scored & (rated > 0)),
        "concreteness_coverage": _or_null(_share(rated * is_scored, count), is_named),
        "subjectivity": _or_null(subjective, is_scored),
        "subjectivity_coverage": _or_null(_share(used * is_scored, count), is_named),
    }
    if explain:
        scored = list(zip(names, is_scored.tolist(), strict=True))
        columns["concreteness_words"] = [_concrete_words(n) if ok else None for n, ok in scored]
        columns["subjectivity_words"] = [_subjective_words(n) if ok else None for n, ok in scored]
    return columns


def _concrete_words(name: str) -> list[Record]:
    return [{"word": word, "rating": rating(word)} for word in words(name) if rating(word)]


def _subjective_words(name: str) -> list[Record]:
    parts = subjectivity.parts(name)
    return [{"word": " ".join(part.words), "rating": round(part.score, 4)} for part in parts]


def _piece_figures(piece: str) -> tuple[float, ...]:
    """Measure one piece of a name, for `score_all` to add up.

    The figures are its number of words, whether one is a colour word, the sum and the number of its
    concreteness ratings, the three of `subjectivity.of_single_word`, and its foreignness.
    """
    found = words(piece)
    ratings = list(filter(None, map(rating, found)))
    counts = len(found), not COLOR_WORDS.isdisjoint(found), sum(ratings), len(ratings)
    return *counts, *subjectivity.of_single_word(piece), foreignness(piece)


_PIECES = PieceSums(_piece_figures)
_parser = cache(Parser)


def _share(part: Floats, whole: Floats) -> Floats:
    shares: Floats = (part / np.maximum(np.maximum(part, whole), 1)).round(4)
    return shares


def _or_null(values: Any, is_known: Mask) -> list[Any]:
    listed: list[Any] = values.tolist()
    for row in np.flatnonzero(~is_known).tolist():
        listed[row] = None
    return listed


class Totals:
    """Adds up Table 2 of Loyola et al., as records of `measure`, `item` and `value`."""

    def __init__(self) -> None:
        self._words: Counter[str] = Counter()
        self._patterns: Counter[str] = Counter()
        self._sums: Counter[str] = Counter()

    def add(self, names: Sequence[str], scores: Columns) -> None:
        sums = self._sums
        self._words.update(word for name in names for word in words(name))
        self._patterns.update(filter(None, scores.get("pos", ())))
        sums["n"] += sum(map(bool, names))
        sums["color_word"] += scores["color_word"].count(True)
        for key in ("concreteness", "subjectivity"):
            for value, coverage in zip(scores[key], scores[f"{key}_coverage"], strict=True):
                if coverage:
                    sums[key] += value
                    sums[f"{key}_rated"] += 1

    def records(self, top: int) -> list[Record]:
        sums = self._sums
        if not sums["n"]:
            raise ColortoolsError("too few rows: --summary needs one or more names")
        rows: list[tuple[str, str | None, float | None]] = [
            ("n", None, sums["n"]),
            ("vocabulary", None, len(self._words)),
            ("color_word_share", None, sums["color_word"] / sums["n"]),
        ]
        for key in ("concreteness", "subjectivity"):
            rated = sums[f"{key}_rated"]
            rows.append((f"{key}_rated_share", None, rated / sums["n"]))
            rows.append((f"{key}_mean", None, sums[key] / rated if rated else None))
        if self._patterns:
            rows.append(("pos_patterns", None, len(self._patterns)))
        rows += [("word", *pair) for pair in self._words.most_common(top)]
        rows += [("pos", *pair) for pair in self._patterns.most_common(top)]
        return [dict(zip(("measure", "item", "value"), row, strict=True)) for row in rows]
