"""Choose the column that holds the names. The first rule that finds any decides."""

import re
from collections.abc import Callable, Sequence

from colortools.errors import UnclearNames
from colortools.lists import headers
from colortools.lists.cell_kinds import NUMBER, is_wording
from colortools.lists.layout.columns import SAMPLE_ROWS, Column, label, listing
from colortools.lists.options import ReadOptions

_DESCRIBES = re.compile(r"desc|beschreib|omschrijv|описание|label|title|name", re.IGNORECASE)
# Goods that are sold by the name of their colour.
_COLORED_GOODS = re.compile(
    r"(?:paint|ink|dye|pigment|tint|hue|tone|nuance|thread|floss|glaze|stain|pencil|marker|crayon"
    r"|polish|lipstick|shade|swatch)(?:e?s)?"
    r"|(?:lack|tinte|faden|garn|peinture|encre|vernis|fil|pintura|tinta|hilo|esmalte|tono|vernice"
    r"|smalto|verf|inkt|garen|краска|оттенок)(?:e?[sn]|e)?"
)
_MOST_GROUPS = 20


def choose_name(
    columns: Sequence[Column], has_color: bool, options: ReadOptions, note: Callable[[str], None]
) -> Column | None:
    """Choose the names among the columns that hold no colour. Raises UnclearNames to ask."""
    found = [column for column in columns if column.role == "color name" and column.values]
    found = found or _headed_name(columns, has_color)
    is_headed = bool(found)
    if len(found) == 1 and found[0].values and not _is_worded(found[0]):
        # A maker may have the number under `name`, and the name under `description`.
        described = [each for each in _worded(columns) if _DESCRIBES.search(each.header)]
        found += filter(_is_short, described)
    found = found or _worded(columns) or _only_one_left(columns, has_color)
    if len({tuple(column.cells) for column in found}) == 1:
        found.sort(key=lambda column: column.key != "name")
        if not is_headed and options.need_name and sum(bool(c.values) for c in columns) > 1:
            note(f"took column {label(found[0])} for the names")
        return found[0]
    cure = options.cure("--name-field")
    several = f"several columns could be the name: {listing(found)}; {cure}"
    if found and options.need_name:
        raise UnclearNames(several)
    if options.need_name and not has_color:
        raise UnclearNames(f"no column of names among {listing(columns)}; {cure}")
    if found and has_color:
        note(several)
    return next((column for column in found if column.key == "name"), None)


def _headed_name(columns: Sequence[Column], has_color: bool) -> list[Column]:
    """Find each column whose header says that it may hold the names.

    Both `Name` and `Colour` count, as they may be a product and its colour, or a colour and its
    family.
    """
    found = [column for column in columns if column.role in headers.NAMING and column.values]
    if not has_color and not any(column.role == "name or color" for column in found):
        found += [
            column
            for column in columns
            if headers.ends_in_color(column.header) and not column.role and _is_worded(column)
        ]
    if len(found) == 1 and found[0].role == "name or color":
        found += [column for column in columns if _is_finer_than(column, found[0])]
    if len(found) > 1:
        found = [column for column in found if column.share(NUMBER.fullmatch) < 1] or found
        found = [column for column in found if not _is_slug(column)] or found
    # In a long list, rows after the sample may fill it.
    is_long = any(len(column.cells) > SAMPLE_ROWS / 2 for column in columns)
    roles = headers.NAMING if is_long else headers.SURELY_NAMING
    return found or [column for column in columns if column.role in roles]


def _is_finer_than(column: Column, colors: Column) -> bool:
    """Whether `column` may hold the names, while the one headed Colour only sorts them into groups.

    Its header says so, as `Paint` does, or its cells do, as "Raven Black" beside "black".
    """
    if column.role or not (_is_worded(column) and _is_short(column)) or _is_slug(column):
        return False
    if len(set(column.values)) < len(set(colors.values)):
        return False
    if _COLORED_GOODS.fullmatch(headers.header_key(column.header)):
        return True
    groups = {value.casefold() for value in colors.values}
    is_coarse = len(groups) <= _MOST_GROUPS and colors.share(lambda cell: " " in cell) < 0.25
    is_coarse = is_coarse and len(groups) < len(set(column.values))
    return is_coarse and column.share(lambda cell: _names_a_shade(cell, groups)) >= 0.2


def _names_a_shade(cell: str, groups: set[str]) -> bool:
    """A name such as "Raven Black" ends in its group. The title "Black Wool Coat" does not."""
    words = cell.casefold().split()
    # The group may also end a compound, as in "Rabenschwarz".
    ends_in_group = cell.casefold().endswith(tuple(groups)) and cell.casefold() not in groups
    return ends_in_group and len(words) <= 3 and all(map(str.isalpha, words))


def _worded(columns: Sequence[Column]) -> list[Column]:
    """Find the columns of words, and narrow them down to those that are most like names."""
    found = [c for c in columns if _is_worded(c) and c.role != "id"]
    # The column `group` holds a tree's upper levels, so it is the last resort for the names.
    found = [column for column in found if column.key != "group"] or found
    if titles := [c for c in found if c.role == "title" and headers.speaks_of_name(c.header)]:
        found = titles + [c for c in found if headers.ends_in_color(c.header)]
    for is_likelier in (_is_varied, _is_short, lambda column: not _is_slug(column), _is_titled):
        found = list(filter(is_likelier, found)) or found
    return found


def _only_one_left(columns: Sequence[Column], has_color: bool) -> list[Column]:
    """Take the one remaining column: codes are the names in a list such as `RAL 1000,#cdba88`."""
    left = [column for column in columns if column.values]
    if len(left) != 1 or (left[0].header and not has_color):
        return []
    return left if not left[0].header or left[0].share(NUMBER.fullmatch) < 1 else []


def _is_worded(column: Column) -> bool:
    return column.share(is_wording) >= 0.5


def _is_varied(column: Column) -> bool:
    """Say whether a column has many values, unlike one of brands, ranges or contributors."""
    rows = len(column.cells)
    return rows == 1 or len(set(column.values)) > max(1, min(12, rows / 3))


def _is_short(column: Column) -> bool:
    """Say whether most cells are shorter than a sentence."""
    return column.share(lambda cell: cell.count(" ") > 6) < 0.5


def _is_slug(column: Column) -> bool:
    """Say whether a column holds identifiers such as alice_blue."""
    text = "".join(column.values)
    return "_" in text and " " not in text


def _is_titled(column: Column) -> bool:
    return headers.speaks_of_name(column.header) or headers.ends_in_color(column.header)
