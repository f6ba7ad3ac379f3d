"""Keep CSV cells from running as spreadsheet formulas."""

import re

from colortools.lists.cell_kinds import NUMBER

FORMULA_START = "=+-@\t\r"
# After a sign, a reference, a call or an operator. Without one, as in +49 30 1234, nothing runs.
_RUNS = re.compile(
    r"[=@\t\r]|[+-](?:[^\W\d]|[$'\"{]|.*?(?:[+*/^&=|!<>]|[^\W\d]\w{0,40}\s?\())", re.DOTALL
)


def escape(cell: str) -> str:
    """Put ' before a formula, and before a cell that `unescape` would take for an escaped one."""
    can_run = _RUNS.match(cell) and not NUMBER.fullmatch(cell)
    return "'" + cell if can_run or unescape(cell) != cell else cell


def unescape(cell: str) -> str:
    bare = cell.lstrip("'")
    is_escaped = bare != cell and bare.startswith(tuple(FORMULA_START))
    return cell[1:] if is_escaped and not NUMBER.fullmatch(cell[1:]) else cell
