"""The named colours that --suggest and --nearest choose among."""

import csv
import itertools
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from colortools.color.nearest import ColorIndex
from colortools.color.spaces import hex_to_lab
from colortools.errors import ColortoolsError
from colortools.estimation.estimator import Estimator
from colortools.names import languages
from colortools.names.words import name_key
from colortools.records.record import Record

SHIPPED = Path(__file__).parent.parent / "data" / "suggestions.csv"
MOST_CANDIDATES = 100_000
# A colour is "red" until some rarer name is this much nearer.
_HANDICAPS = {"basic": 0, "everyday": 2.5, "common": 6, "rare": 7, "modified": 8}
# What a name loses for each unit of its spread: a vague name is a poor one for any colour.
_VAGUENESS = 0.5


class Candidate(NamedTuple):
    """--suggest adds `handicap` to the CIEDE2000 distance. With None, the name is for this very
    colour alone, and goes first for it."""

    name: str
    hex: str
    handicap: float | None = 0


@cache
def built_in(lang: str | None = None) -> list[Candidate]:
    if lang and (language := languages.load(lang)).code != "en":
        return _in_language(language)
    with SHIPPED.open(encoding="utf-8") as file:
        rows = csv.DictReader(file)
        return [Candidate(row["name"], row["hex"], _HANDICAPS.get(row["tier"])) for row in rows]


def _in_language(language: languages.Language) -> list[Candidate]:
    """The first name that translates to a built-in English one takes its place, so that "rouge" is
    as plain as "red". The others have their listed colour, or else their estimate."""
    english: dict[str, list[Candidate]] = {}
    for each in built_in():
        english.setdefault(name_key(each.name), []).append(each)
    found, unlisted = [], []
    for name, color in language.color_names:
        if color:
            found.append(Candidate(name, color, _HANDICAPS["rare"]))
            continue
        meaning = " ".join(term[0][0] for term in language.translate(name).terms)
        if senses := english.pop(name_key(meaning), None):
            found += [sense._replace(name=name) for sense in senses]
        else:
            unlisted.append(name)
    results = Estimator(lang=language.code).estimate(unlisted)
    return found + [
        Candidate(name, result["estimate"], _HANDICAPS["common"])
        for name, result in zip(unlisted, results, strict=True)
        if result["estimate"]
    ]


def from_records(records: Iterable[Record], estimator: Estimator) -> tuple[list[Candidate], int]:
    """The candidates, and how many rows made none. A name with no colour has its estimate."""
    rows = list(itertools.islice(records, MOST_CANDIDATES + 1))
    if len(rows) > MOST_CANDIDATES:
        raise ColortoolsError("over the limit of 100,000 candidates; give a shorter list")
    names = [row["name"] for row in rows if row["name"] and not row["hex"]]
    estimates = dict(zip(names, estimator.estimate(names), strict=True))
    found = []
    for row in rows:
        if row["hex"]:
            found.append(Candidate(row["name"] or row["hex"], row["hex"]))
        elif (result := estimates.get(row["name"])) and result["estimate"]:
            handicap = _VAGUENESS * (result["spread"] or 0)
            found.append(Candidate(row["name"], result["estimate"], handicap))
    if not found:
        raise ColortoolsError("no candidate has a colour or a known word; give another list")
    return found, len(rows) - len(found)


class Matcher:
    """Finds the candidates that are nearest by CIEDE2000, whatever their names."""

    def __init__(self, candidates: Iterable[Candidate]) -> None:
        # A range often lists one colour for each size of pot.
        self._pairs = list(dict.fromkeys((each.name, each.hex) for each in candidates))
        self._index = ColorIndex(hex_to_lab(code for _, code in self._pairs))

    def nearest(self, colors: Sequence[str], count: int) -> list[list[Record]]:
        rows, distances = self._index.nearest(hex_to_lab(colors), count)
        return [
            [
                {"name": self._pairs[row][0], "hex": self._pairs[row][1], "distance": distance}
                for row, distance in zip(*found, strict=True)
            ]
            for found in zip(rows.tolist(), distances.round(2).tolist(), strict=True)
        ]
