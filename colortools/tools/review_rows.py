"""Make the rows of a review sheet. `review_sheet` has its columns, and reads it back."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from colortools.estimation.known import known_key
from colortools.estimation.review_sheet import (
    COLUMNS,
    EDITABLE,
    EMPTY,
    OTHERS,
    SHOWN,
    WORDS,
    Correction,
    cells_of,
    own_columns,
)
from colortools.records.jsontext import LongFloat
from colortools.records.record import Record, free_source_key
from colortools.records.results import is_review_sheet

# The risk of a mistake in a name that is plainly no colour, and the `spread` that adds a risk of 1.
_LEAST_RISK, _RISKY_SPREAD = 0.02, 100
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}|-?(?:0|[1-9][0-9]{0,8})\.[0-9]{0,5}[1-9]")


class RowStart(NamedTuple):
    """A name, its number of variants, and a product that has it. The name may be a whole title."""

    name: str
    variants: int = 0
    product: str = ""
    is_title: bool = False


class DistinctNames:
    """Counts each name, in any case or spacing, and keeps the first product that has it."""

    def __init__(self) -> None:
        self._spellings: Counter[str] = Counter()
        self._products: dict[str, str] = {}
        self._titles: set[str] = set()

    def add(self, name: str, product: str, count: int = 1, is_title: bool = False) -> None:
        self._spellings[name] += count
        if product:
            self._products.setdefault(name, product)
        if is_title:
            self._titles.add(name)

    def rows(self) -> dict[str, RowStart]:
        """The start of each row of the sheet, by the name's key. It has the commonest spelling."""
        rows: dict[str, RowStart] = {}
        for name, count in self._spellings.most_common():
            key = known_key(name)
            row = rows.get(key) or RowStart(name, is_title=name in self._titles)
            product = row.product or self._products.get(name, "")
            rows[key] = row._replace(variants=row.variants + count, product=product)
        return rows


class EarlierSheets:
    """What a new sheet takes over from the rows of --known, apart from their corrections."""

    def __init__(self, rows: Sequence[Record]) -> None:
        self._keys = {known_key(row["name"]) for row in rows}
        self._starts: dict[str, RowStart] = {}
        self._notes: dict[str, Record] = {}
        for row in rows:
            cells = cells_of(row)
            if "proposed" not in cells and not is_review_sheet(row):
                continue
            name, key = row["name"], known_key(row["name"])
            is_title = WORDS in cells and cells.get("product") == name
            self._starts[key] = RowStart(name, 0, name if is_title else "", is_title)
            notes = self._notes.setdefault(key, {})
            ours = own_columns(tuple(row))
            for header in (header for header in row if header not in ours):
                carried = free_source_key(header, row) if header in COLUMNS else header
                if row[header] or carried not in notes:
                    notes[carried] = _as_typed(row[header])

    def starts(self) -> dict[str, RowStart]:
        """A row with no variants for each name of an earlier sheet, by the name's key."""
        return self._starts

    def fields(self, name: str) -> Record:
        """Whether the name is `new`, and its cells in the columns that a reviewer has added."""
        key = known_key(name)
        return {"new": key not in self._keys, **self._notes.get(key, {})} if self._keys else {}


def _as_typed(cell: object) -> object:
    """A number that was read as text becomes a number again, so that a workbook can add it up."""
    if not isinstance(cell, str) or not _PLAIN_NUMBER.fullmatch(cell):
        return cell
    return LongFloat(cell) if "." in cell else int(cell)


def sheet_row(start: RowStart, result: Record, earlier: Correction | None) -> Record:
    """Make a name's row from its estimate, and from its `earlier` correction if it has one.

    A correction is left out of `proposed`, so that it counts again next time.
    """
    corrected = earlier.fields if earlier else {}
    row: Record = {"name": start.name, "count": start.variants, "hex": None}
    row |= {key: result[key] for key in SHOWN}
    if start.product:
        row["product"] = start.product
    if start.is_title:
        row[WORDS] = corrected.get(WORDS)
    if earlier:
        row["basis"] = "known"
    elif start.is_title:
        # A guess is shown as words only. As a swatch it would look settled, and is not in use.
        row |= dict.fromkeys(("estimate", "family", "spread", "basis"))
        row |= {OTHERS: [], "kind": "vague", "read_as": result[WORDS]}
    said = {key: EMPTY if key in corrected else row[key] or EMPTY for key in EDITABLE}
    others = [] if OTHERS in corrected else row[OTHERS]
    row["proposed"] = f"{said['kind']} {'+'.join([said['estimate'], *others])} {said['family']}"
    return row


def arranged(rows: Sequence[Record]) -> list[Record]:
    """The rows with the most urgent first, and all with the same columns in the sheet's order."""
    used = dict.fromkeys(key for row in rows for key in row)
    keys = [key for key in COLUMNS if key in used] + [key for key in used if key not in COLUMNS]
    return [{key: row.get(key) for key in keys} for row in sorted(rows, key=_urgency)]


def _urgency(row: Record) -> tuple[bool, bool, bool, float]:
    """A sort key. New names come first, and those that are gone or corrected come last.

    Among the rest, what counts is the variants that a mistake would affect, times its risk.
    """
    if row["confidence"] is None:
        # A name that has a swatch and no confidence is near none of the groups.
        risk = 1 if row["unknown_words"] or row["estimate"] else _LEAST_RISK
    elif row["estimate"] is None:
        risk = 1
    else:
        risk = 1 - row["confidence"] + (row["spread"] or 0) / _RISKY_SPREAD
    return not row.get("new"), not row["count"], row["basis"] == "known", -risk * row["count"]
