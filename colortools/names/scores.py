"""The fields of ct-score, and their totals."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache

from colortools.errors import ColortoolsError
from colortools.names.colorwords import COLOR_WORDS
from colortools.names.concreteness import rating
from colortools.names.languages import MARGIN, doubt_of, is_english
from colortools.names.subjectivity import subjectivity, subjectivity_alone
from colortools.names.words import words
from colortools.records.record import Record

_UNSCORED: Record = {
    "words": None,
    "color_word": None,
    "concreteness": None,
    "concreteness_coverage": None,
    "subjectivity": None,
    "subjectivity_coverage": None,
}


def score(name: str | None, assume_english: bool = False) -> Record:
    """The tables are English, so a foreign name gets no scores: German "Rot" is not decay."""
    if not name:
        return dict(_UNSCORED)
    count, has_color_word, total, rated = 0, False, 0.0, 0
    subjective, used, is_simple, doubt = 0.0, 0, True, 0.0
    for size, is_color_word, piece_total, piece_rated, alone, doubted in map(_piece, name.split()):
        count += size
        has_color_word |= is_color_word
        total += piece_total
        rated += piece_rated
        doubt += doubted
        if alone is None:
            is_simple = False
        elif alone:
            subjective += alone[0]
            used += 1
    if doubt > MARGIN and not (assume_english or is_english(name)):
        none_rated = {"concreteness_coverage": 0.0, "subjectivity_coverage": 0.0}
        return _UNSCORED | {"words": count} | none_rated
    if not is_simple:
        subjective, used = subjectivity(name)
    elif used:
        subjective /= used
    return {
        "words": count,
        "color_word": has_color_word,
        # To four places, several times as fast as round().
        "concreteness": int(total / rated * 10_000 + 0.5) / 10_000 if rated else None,
        "concreteness_coverage": _share(rated, count),
        "subjectivity": subjective,
        "subjectivity_coverage": _share(used, count),
    }


@lru_cache(maxsize=1 << 17)
def _piece(text: str) -> tuple[int, bool, float, int, tuple[float, ...] | None, float]:
    """What the text between two spaces adds to a name's scores. Names share most of these."""
    found = words(text)
    ratings = list(filter(None, map(rating, found)))
    is_color_word = not COLOR_WORDS.isdisjoint(found)
    alone = subjectivity_alone(text)
    return len(found), is_color_word, sum(ratings), len(ratings), alone, doubt_of(text)


@cache
def _share(part: int, whole: int) -> float:
    return round(part / max(part, whole, 1), 4)


class Totals:
    """Table 2 of Loyola et al., as records of `measure`, `item` and `value`."""

    def __init__(self) -> None:
        self._words: Counter[str] = Counter()
        self._patterns: Counter[str] = Counter()
        self._sums: Counter[str] = Counter()

    def add(self, names: Iterable[str], scores: Iterable[Record]) -> None:
        sums = self._sums
        for name, fields in zip(names, scores, strict=True):
            if not name:
                continue
            self._words.update(words(name))
            if fields.get("pos"):
                self._patterns[fields["pos"]] += 1
            sums["n"] += 1
            sums["color_word"] += bool(fields["color_word"])
            for key in ("concreteness", "subjectivity"):
                if fields[f"{key}_coverage"]:
                    sums[key] += fields[key]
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
