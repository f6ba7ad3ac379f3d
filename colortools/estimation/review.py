"""A sheet of a list's distinct names for a person to correct, and their corrections read back.

The last column, `proposed`, repeats what the sheet said. So a cell is a correction only where it
differs from that, and a family that was left alone follows a colour that was changed.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, get_args

from colortools.color.parse import parse_color
from colortools.estimation.prediction import Kind
from colortools.names.words import name_key
from colortools.records.jsontext import cell_text
from colortools.records.record import Record

KINDS = get_args(Kind)
_OTHERS = "other_estimates"
_SHOWN = ("estimate", _OTHERS, "family", "kind", "spread", "basis", "read_as", "unknown_words")
# In the order of `proposed`, where the family is last because it may hold spaces. The other
# estimates are joined to the first: "multi #d52b26+#000000 Multi".
_EDITABLE = ("kind", "estimate", "family")
_EMPTY = "-"
# Not within the brackets of rgb(1, 2, 3).
_BETWEEN_COLORS = re.compile(r"[;,/+\s]+(?![^()]*\))")


class Correction(NamedTuple):
    """What a row of --known says of a name. `fields` has any of kind, estimate, family and
    other_estimates, which are hex codes with spaces between them."""

    name: str
    fields: dict[str, str]
    is_from_sheet: bool
    # Deleting a cell corrects nothing, which the person should be told.
    is_swatch_deleted: bool = False

    @property
    def is_recolored_multi(self) -> bool:
        return "estimate" in self.fields and self.fields.get("kind") == "multi"


def distinct_names(batches: Iterable[Sequence[str]]) -> Counter[str]:
    """How many rows have each name, in any case or spacing, by its commonest spelling."""
    spellings: Counter[str] = Counter()
    for names in batches:
        spellings.update(filter(None, names))
    usual: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for name, count in spellings.most_common():
        counts[usual.setdefault(name_key(name), name)] += count
    return counts


def sheet_row(name: str, count: int, result: Record, earlier: Correction | None) -> Record:
    """An earlier correction is left out of `proposed`, so that it counts again next time."""
    corrected = earlier.fields if earlier else {}
    kind, first, family = (
        _EMPTY if key in corrected else result[key] or _EMPTY for key in _EDITABLE
    )
    colors = "+".join([first, *([] if _OTHERS in corrected else result[_OTHERS])])
    return {
        "name": name,
        "count": count,
        "hex": None,
        **{key: result[key] for key in _SHOWN},
        **({"basis": "known"} if earlier else {}),
        "proposed": f"{kind} {colors} {family}",
    }


def least_certain_first(row: Record) -> tuple[bool, float, int]:
    """A sort key: names that say nothing, then by spread, and last the ones already corrected."""
    doubt = math.inf if row["kind"] == "none" else row["spread"] or 0
    return row["basis"] == "known", -doubt, -row["count"]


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
    return Correction(record["name"], fields, is_from_sheet, is_deleted and not fields)


def correct(result: Record, fields: dict[str, str], usual_others: Sequence[str]) -> None:
    """Apply a kind and other estimates. `usual_others` are the model's, for a name of several."""
    if others := fields.get(_OTHERS, "").split() or list(usual_others):
        result.update(kind="multi", other_estimates=others)
    if "kind" in fields:
        _change_kind(result, fields["kind"])


def _change_kind(result: Record, kind: str) -> None:
    """A name that is said to be no single colour loses the swatch that the model gave it."""
    has_own_main_color = kind == "multi" and result["basis"] == "known"
    if kind not in ("color", result["kind"]) and not has_own_main_color:
        judged = {"estimate", "family", "spread", "delta_e", "fit"} & result.keys()
        result.update(dict.fromkeys(judged))
    if kind != "multi":
        result[_OTHERS] = []
    result["kind"] = kind
