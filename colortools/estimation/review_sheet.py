"""A sheet of a list's distinct names for a person to correct, and their corrections read back.

The last column, `proposed`, repeats what the sheet said. So a cell is a correction only where it
differs from that, and a family that was left alone follows a colour that was changed.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from colortools.color.parse import parse_color
from colortools.color.spaces import hex_to_lab
from colortools.estimation.estimator import Estimator
from colortools.names.parse.tokens import name_key
from colortools.records.jsontext import cell_text
from colortools.records.record import Record

KINDS = ("color", "multi", "clear", "vague", "none")
_OTHERS = "other_estimates"
_SHOWN = (
    *("estimate", _OTHERS, "family", "kind", "confidence", "spread"),
    *("basis", "read_as", "unknown_words"),
)
# Every header that a sheet has had in any release. All other columns are the reviewer's own.
COLUMNS = ("name", "new", "count", "product", "hex", *_SHOWN, "proposed")
# The risk of a mistake in a name that is plainly no colour, and the `spread` that adds a risk of 1.
_LEAST_RISK, _RISKY_SPREAD = 0.02, 100
# In the order of `proposed`, where the family is last because it may hold spaces. The other
# estimates are joined to the first: "multi #d52b26+#000000 Multi".
_EDITABLE = ("kind", "estimate", "family")
_EMPTY = "-"
# Not within the brackets of rgb(1, 2, 3).
_BETWEEN_COLORS = re.compile(r"[;,/+\s]+(?![^()]*\))")
_BETWEEN_NAMES = re.compile(r"(?<!\d)[/\\|,;+／、，]|[/\\|,;+／、，](?!\d)")


class Correction(NamedTuple):
    """What a row of --known says of a name. `fields` has any of kind, estimate, family and
    other_estimates, which are hex codes with spaces between them."""

    name: str
    fields: dict[str, str]
    is_from_sheet: bool
    # Deleting a cell corrects nothing, which the person should be told.
    is_swatch_deleted: bool = False
    # The row as the estimator takes it, if it gives a colour.
    color: Record | None = None


def sheet_key(name: str) -> str:
    """Equal for names that share a row of the sheet, and so a correction.

    Case, spacing and punctuation do not count, except for the marks that part several colours:
    Blue-Green is one colour, and Blue/Green two.
    """
    return "/".join(name_key(part) for part in _BETWEEN_NAMES.split(name) if part.strip()) or name


class DistinctNames:
    """How many rows have each name, in any case or spacing, and the first product that has it."""

    def __init__(self) -> None:
        self._spellings: Counter[str] = Counter()
        self._products: dict[str, str] = {}

    def add(self, names: Sequence[str], products: Iterable[str]) -> None:
        self._spellings.update(filter(None, names))
        for name, product in zip(names, products, strict=True):
            if product:
                self._products.setdefault(name, product)

    def rows(self) -> dict[str, Record]:
        """The start of each row of the sheet, by the name's key. It has the commonest spelling."""
        rows: dict[str, Record] = {}
        for name, count in self._spellings.most_common():
            row = rows.setdefault(name_key(name), self.new_row(name))
            row["count"] += count
            if self._products:
                row["product"] = row["product"] or self._products.get(name)
        return rows

    def new_row(self, name: str) -> Record:
        return {"name": name, "count": 0} | ({"product": None} if self._products else {})


def sheet_row(start: Record, result: Record, earlier: Correction | None) -> Record:
    """An earlier correction is left out of `proposed`, so that it counts again next time."""
    corrected = earlier.fields if earlier else {}
    said = {key: _EMPTY if key in corrected else result[key] or _EMPTY for key in _EDITABLE}
    colors = "+".join([said["estimate"], *([] if _OTHERS in corrected else result[_OTHERS])])
    return {
        **start,
        "hex": None,
        **{key: result[key] for key in _SHOWN},
        **({"basis": "known"} if earlier else {}),
        "proposed": f"{said['kind']} {colors} {said['family']}",
    }


def most_urgent_first(row: Record) -> tuple[bool, float]:
    """A sort key: by the rows that a mistake would affect, times the risk of one. The names
    that were already corrected come last."""
    if row["confidence"] is None:
        risk = 1 if row["unknown_words"] else _LEAST_RISK
    elif row["estimate"] is None:
        risk = 1
    else:
        risk = 1 - row["confidence"] + (row["spread"] or 0) / _RISKY_SPREAD
    return row["basis"] == "known", -risk * row["count"]


def read_correction(record: Record) -> Correction:
    """From a row of a sheet, or of any list. Raises ValueError for a cell that cannot be meant."""
    cells = {key.strip().lower(): cell_text(value).strip() for key, value in record.items()}
    is_from_sheet = "proposed" in cells
    proposed = dict(zip(_EDITABLE, cells.get("proposed", "").split(" ", 2), strict=False))
    proposed["estimate"], *proposed_others = proposed.get("estimate", _EMPTY).split("+")
    fields = {
        key: cells[key] for key in _EDITABLE if cells.get(key, "") not in ("", proposed.get(key))
    }
    # If the hex column was deleted, the reader has taken the estimate for the row's colour.
    if record["hex"] not in (None, proposed.get("estimate")):
        fields["estimate"] = record["hex"]
    elif "estimate" in fields:
        fields["estimate"] = parse_color(fields["estimate"])
    kind = fields.pop("kind", "").lower().replace("colour", "color")
    if kind in KINDS:
        fields["kind"] = kind
    elif kind and is_from_sheet:
        raise ValueError(f"the kind {kind!r} is not one of {', '.join(KINDS)}; correct it")
    elif "estimate" in fields and proposed.get("kind") == "multi":
        fields["kind"] = "multi"  # a new first colour leaves it a name of several
    others = [parse_color(text) for text in _BETWEEN_COLORS.split(cells.get(_OTHERS, "")) if text]
    if others and others != proposed_others:
        fields[_OTHERS] = " ".join(others)
    is_deleted = cells.get("estimate") == "" and proposed["estimate"] != _EMPTY
    color = None
    if "estimate" in fields:
        # A list's other columns may hold the maker's code.
        other_columns = {} if is_from_sheet else record
        color = other_columns | {"name": record["name"], "hex": fields["estimate"]}
    return Correction(record["name"], fields, is_from_sheet, is_deleted and not fields, color)


def correct(result: Record, fields: dict[str, str], name: str, estimator: Estimator) -> None:
    """Apply what the estimator has not: other estimates, a kind and a family."""
    others = fields.get(_OTHERS, "").split()
    if not others and "estimate" in fields and fields.get("kind") == "multi":
        # A known colour stands for the whole name, but here only the first was changed.
        others = estimator.other_estimates(name)
    kind = fields.get("kind", "multi" if others else result["kind"])
    if others or kind != result["kind"]:
        result[_OTHERS] = others or result[_OTHERS]
        _set_kind(result, kind, keeps_swatch=bool(others) or result["basis"] == "known")
        _set_families(result, estimator)
    if "family" in fields:
        if len(result["other_families"]) > len(result[_OTHERS]):
            # It leaves a group such as Multi, which held all its colours.
            result["other_families"] = [fields["family"]] * len(result[_OTHERS])
        result["family"], result["confidence"] = fields["family"], 1.0


def _set_families(result: Record, estimator: Estimator) -> None:
    """From the swatches. In a group such as Multi, `other_families` has the first one's too."""
    colors = filter(None, [result["estimate"], *result[_OTHERS]])
    numbers = estimator.families.of_colors(hex_to_lab(colors)).tolist()
    families = [estimator.families.names[number] for number in numbers]
    group = estimator.groups.of_kind(result["kind"]) if estimator.groups else None
    result["family"] = group or (families.pop(0) if result["estimate"] else None)
    result["other_families"] = families


def _set_kind(result: Record, kind: str, keeps_swatch: bool) -> None:
    """A name that is said to be no single colour loses the swatch that the model gave it."""
    if kind != "color" and not (kind == "multi" and keeps_swatch):
        judged = {"estimate", "family", "confidence", "spread", "delta_e", "fit"} & result.keys()
        result.update(dict.fromkeys(judged))
    if kind != "multi":
        result[_OTHERS] = []
    result["kind"] = kind
