"""Find what a maker's range says of a colour beside its name: its code, and other columns."""

import re
from collections.abc import Sequence

from colortools.lists import headers
from colortools.lists.cell_kinds import is_sure_color, is_wording
from colortools.records.jsontext import cell_text
from colortools.records.record import Record

_CODE_HEADER = re.compile(r".*(?:code|sku|number)|id|nr|no|num|ref|reference|article|item")
# The share of a code column's cells that differ. Some codes come twice, as for two sizes of pot.
_DISTINCT_SHARE = 0.8
_CODE = re.compile(r"[\w #/-]*\d[\w #/-]*")


def product_details(rows: Sequence[Record]) -> list[Record]:
    """Each row's filled fields other than its name and colour, with any product code as `code`."""
    keys = tuple(dict.fromkeys(key for row in rows for key in row))
    channels = {keys[place] for _, places in headers.channel_columns(keys) for place in places}
    columns = {
        key: [cell_text(row.get(key)).strip() for row in rows]
        for key in keys
        if key not in {"name", "hex", *channels}
    }
    columns = {key: cells for key, cells in columns.items() if not _is_repeat(cells, rows)}
    code = _code_column(columns)
    new_keys = {code: "code"} if code else {}
    for key in columns:
        # --nearest writes fields of these two names.
        new_keys.setdefault(key, f"source_{key}" if key in ("code", "distance") else key)
    return [
        {new_key: row[key] for key, new_key in new_keys.items() if columns[key][place]}
        for place, row in enumerate(rows)
    ]


def _is_repeat(cells: Sequence[str], rows: Sequence[Record]) -> bool:
    """Whether a column only holds the names or the colours again."""
    return all(
        not cell or cell == row["name"] or f"#{cell.lower()}" == row["hex"] or _is_color(cell)
        for cell, row in zip(cells, rows, strict=True)
    )


def _is_color(cell: str) -> bool:
    """Say whether a cell is plainly a colour. Bare hex is not, as AB1234 may be a product code."""
    return not cell.isalnum() and is_sure_color(cell) and not re.fullmatch(r"#\d{3,4}", cell)


def _code_column(columns: dict[str, list[str]]) -> str | None:
    """Find the column of product codes by its header, or else by a distinct code in most rows."""
    headed = [key for key in columns if _CODE_HEADER.fullmatch(headers.header_key(key))]
    unknown = [key for key in columns if headers.role(key) in ("", "id", "value")]
    # An id is often just the row's number.
    headed.sort(key=lambda key: headers.header_key(key) == "id")
    return next(iter(headed or [key for key in unknown if _are_codes(columns[key])]), None)


def _are_codes(cells: Sequence[str]) -> bool:
    codes = {cell for cell in cells if _CODE.fullmatch(cell) and not is_wording(cell)}
    return len(codes) >= _DISTINCT_SHARE * len(cells)
