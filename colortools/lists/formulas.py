"""Keep CSV cells from running as spreadsheet formulas."""

import re

_FORMULA_START = re.compile(r"'*[=+\-@\t\r]")
_NUMBER = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")


def escape(cell: str) -> str:
    """Put ' before a formula, and before a cell that `unescape` would take for an escaped one."""
    return "'" + cell if _is_formula(cell) else cell


def unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _is_formula(cell[1:]) else cell


def _is_formula(cell: str) -> bool:
    return bool(_FORMULA_START.match(cell)) and not _NUMBER.fullmatch(cell)
