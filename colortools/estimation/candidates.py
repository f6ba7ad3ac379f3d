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
from colortools.estimation.product_details import product_details
from colortools.names import languages
from colortools.names.parse.parser import Parser
from colortools.names.parse.tokens import name_key
from colortools.records.record import Record

SHIPPED = Path(__file__).parent.parent / "data" / "suggestions.csv"
MOST_CANDIDATES = 100_000
# Each tier of names has a handicap in CIEDE2000: a colour is "red" until a rarer name is this
# much nearer.
_HANDICAPS = {"basic": 0, "everyday": 2.5, "common": 6, "rare": 7, "modified": 8}
# The handicap for each unit of a name's spread: a vague name is a poor one for any colour.
_VAGUENESS = 0.5


class Candidate(NamedTuple):
    """A named colour that may be suggested or matched. `details` are its row's other fields.

    --suggest adds `handicap` to its CIEDE2000 distance from a colour, and also `out_of_family` if
    their basic hues differ. A handicap of None marks a name that is defined as this very colour, as
    a CSS keyword is. Such a name is suggested for no other colour.
    """

    name: str
    hex: str
    handicap: float | None = 0
    details: Record | None = None
    out_of_family: float = 0


@cache
def built_in(lang: str | None = None) -> list[Candidate]:
    if lang and (language := languages.load(lang)).code != "en":
        return _in_language(language)
    with SHIPPED.open(encoding="utf-8") as file:
        rows = csv.DictReader(file)
        return [_of_tier(row["name"], row["hex"], row["tier"]) for row in rows]


def _of_tier(name: str, color: str, tier: str) -> Candidate:
    """Give a built-in name its handicaps.

    In another hue an everyday name counts as a rare one, so that a pale green is not "cream".
    """
    handicap = _HANDICAPS.get(tier)
    up_to_rare = 0 if handicap is None else max(0, _HANDICAPS["rare"] - handicap)
    return Candidate(name, color, handicap, out_of_family=up_to_rare)


def _in_language(language: languages.Language) -> list[Candidate]:
    """List the candidates of another language.

    The first name that translates to a built-in English one takes its place, so that "rouge" is as
    plain as "red". The other names have their listed colour, or else their estimate.
    """
    english: dict[str, list[Candidate]] = {}
    for each in built_in():
        english.setdefault(name_key(each.name), []).append(each)
    parser, found, unlisted = Parser(language.code), [], []
    for name, color in language.color_names:
        if color:
            found.append(Candidate(name, color, _HANDICAPS["rare"]))
            continue
        meaning = " ".join(word for each in parser.parse(name).colors for word in each.words)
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
    for row, details in zip(rows, product_details(rows), strict=True):
        if row["hex"]:
            found.append(Candidate(row["name"] or row["hex"], row["hex"], 0, details))
        elif (result := estimates.get(row["name"])) and result["estimate"]:
            handicap = _VAGUENESS * (result["spread"] or 0)
            found.append(Candidate(row["name"], result["estimate"], handicap, details))
    if not found:
        raise ColortoolsError("no candidate has a colour or a known word; give another list")
    return found, len(rows) - len(found)


class Matcher:
    """Finds the candidates that are nearest by CIEDE2000, whatever their names."""

    def __init__(self, candidates: Iterable[Candidate]) -> None:
        # Rows that differ in any column, such as the material, are different products.
        firsts: dict[tuple[str, str, str], Candidate] = {}
        for each in candidates:
            firsts.setdefault((each.name, each.hex, repr(each.details)), each)
        self._listed = list(firsts.values())
        self._index = ColorIndex(hex_to_lab(each.hex for each in self._listed))
        has_codes = any("code" in (each.details or ()) for each in self._listed)
        self._flat_keys = ["name", "hex", "distance", *(["code"] if has_codes else [])]

    def nearest(self, colors: Sequence[str], count: int) -> list[list[Record]]:
        rows, distances = self._index.nearest(hex_to_lab(colors), count)
        return [
            [self._match(row, distance) for row, distance in zip(*found, strict=True)]
            for found in zip(rows.tolist(), distances.round(2).tolist(), strict=True)
        ]

    def fields(self, matches: list[Record] | None) -> Record:
        """Give the output fields. The best match also has its own, for a spreadsheet to sort by."""
        best = matches[0] if matches else {}
        return {**{f"nearest_{key}": best.get(key) for key in self._flat_keys}, "nearest": matches}

    def _match(self, row: int, distance: float) -> Record:
        each = self._listed[row]
        return {"name": each.name, "hex": each.hex, "distance": distance, **(each.details or {})}
