"""The columns of a review sheet, on which a person corrects names, and the corrections read back.

The column `proposed` repeats what the sheet said at first. So a cell is a correction only where it
differs from that, and a family that was left alone follows a colour that was changed.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from colortools.color.parse import parse_color
from colortools.names.parse.tokens import name_key
from colortools.records.jsontext import cell_text
from colortools.records.record import Record

KINDS = ("color", "multi", "clear", "vague", "none")
OTHERS = "other_estimates"
# On a title's row, a person may type the words for its colour in this column.
WORDS = "color_text"
SHOWN = (
    *("estimate", OTHERS, "family", "kind", "confidence", "spread"),
    *("basis", "read_as", "unknown_words"),
)
# Every header that a sheet has had in any release, in order.
COLUMNS = ("name", "new", "count", "product", WORDS, "hex", *SHOWN, "proposed")
# These are in the order of `proposed`, where the family is last because it may hold spaces. The
# other estimates are joined to the first: "multi #d52b26+#000000 Multi".
EDITABLE = ("kind", "estimate", "family")
EMPTY = "-"
# The commas and spaces within the brackets of rgb(1, 2, 3) do not part colours.
_BETWEEN_COLORS = re.compile(r"[;,/+\s]+(?![^()]*\))")
# A person may move these columns anywhere. The others only inform, and are written anew each time.
_READ_BACK = ("name", WORDS, "hex", *EDITABLE, OTHERS, "proposed")
_OPTIONAL = ("new", "product")
_NUMBER = r"[\d.,]*"
_INFORMATION = {
    "count": _NUMBER,
    "confidence": _NUMBER,
    "spread": _NUMBER,
    "basis": "|known|listed|words",
    "new": r"\w*",
}


class Correction(NamedTuple):
    """What a row of --known says of a name.

    `fields` has any of kind, estimate, family, color_text and other_estimates. The last are hex
    codes with spaces between them.
    """

    name: str
    fields: dict[str, str]
    is_from_sheet: bool
    # Deleting a cell corrects nothing, which the person should be told.
    is_swatch_deleted: bool = False
    # The row as the estimator takes it, if it gives a colour.
    color: Record | None = None


def read_correction(record: Record) -> Correction:
    """Read a row of a sheet, or of any list. Raises ValueError for a cell that cannot be meant."""
    cells = cells_of(record)
    is_from_sheet = "proposed" in cells
    proposed = dict(zip(EDITABLE, cells.get("proposed", "").split(" ", 2), strict=False))
    proposed["estimate"], *proposed_others = proposed.get("estimate", EMPTY).split("+")
    fields = {
        key: cells[key] for key in EDITABLE if cells.get(key, "") not in ("", proposed.get(key))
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
    others = [parse_color(text) for text in _BETWEEN_COLORS.split(cells.get(OTHERS, "")) if text]
    if others and others != proposed_others:
        fields[OTHERS] = " ".join(others)
    if is_from_sheet and cells.get(WORDS):
        fields[WORDS] = cells[WORDS]
    is_deleted = cells.get("estimate") == "" and proposed["estimate"] != EMPTY
    color = None
    if "estimate" in fields:
        # A list's other columns may hold the maker's code.
        other_columns = {} if is_from_sheet else record
        color = other_columns | {"name": record["name"], "hex": fields["estimate"]}
    return Correction(record["name"], fields, is_from_sheet, is_deleted and not fields, color)


def cells_of(record: Mapping[str, object]) -> dict[str, str]:
    """Give the texts in a row's columns that are the sheet's own, by their usual headers."""
    return {
        field: cell_text(record[key]).strip() for key, field in own_columns(tuple(record)).items()
    }


@lru_cache(maxsize=64)
def own_columns(headers: tuple[str, ...]) -> dict[str, str]:
    """Find the sheet's own columns, each with its usual header. The others are the reviewer's.

    Every release wrote `proposed` last, so a `Count` or a `product` after it is not ours. A
    header of ours may have changed its case, but then the usual one is not there too.
    """
    usual = [header.strip().lower() for header in headers]
    end = usual.index("proposed") if "proposed" in usual else len(headers)
    found: dict[str, str] = {}
    for place, (header, field) in enumerate(zip(headers, usual, strict=True)):
        if header == field:
            is_ours = place <= end or field in _READ_BACK
        else:
            is_ours = place <= end and field not in (*headers, *_OPTIONAL, *found.values())
        if is_ours and field in COLUMNS:
            found[header] = field
    return found


def typed_information(cells: Mapping[str, str]) -> dict[str, str]:
    """Find the cells that only inform, and that hold what no sheet was written with."""
    name = cells.get("name", "").casefold()
    typed = [
        key for key, looks in _INFORMATION.items() if not re.fullmatch(looks, cells.get(key, ""))
    ]
    unknown = re.findall(r"\w+", cells.get("unknown_words", ""))
    if not all(name_key(word) in name_key(name).replace(" ", "") for word in unknown):
        typed.append("unknown_words")
    read_as = cells.get("read_as", "")
    if re.search(r"[A-Z?!:]", read_as) and not all(
        x in name for x in re.findall(r"\w+", read_as.casefold())
    ):
        typed.append("read_as")
    return {key: cells[key] for key in typed}
