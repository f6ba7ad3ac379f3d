"""Find which row of a table is its header, and where its data starts."""

import itertools
import re
from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

from colortools.color.parse import is_placeholder
from colortools.lists import headers
from colortools.lists.cell_kinds import BYTE, COMMENT, holds_color, is_sure_color, is_wording
from colortools.lists.context import ReadContext
from colortools.lists.options import ReadOptions
from colortools.lists.ownership.provenance import find_provenance
from colortools.lists.shapes import Row
from colortools.records.old_results import find_results

Rows: TypeAlias = Sequence[Sequence[str]]

_HEADER_WITHIN = 30
_EMPTY_OR_RULE = re.compile(r"\s*(?:[:+]?[-=]{3,}[-=:+\s]*)?")


def find_header(rows: Rows, options: ReadOptions, is_headed: bool) -> tuple[int | None, int]:
    """Find the place of the header, or None, and the place of the first row of data."""
    for place, cells in enumerate(rows[:_HEADER_WITHIN]):
        if find_provenance(cells):
            return place, place + 1
    if is_headed:
        place = next((i for i, cells in enumerate(rows) if cells), 0)
        if not any(map(is_sure_color, rows[place])):
            return place, place + 1
    places = [i for i, cells in enumerate(rows) if not is_empty(cells) and not is_comment(cells)]
    filled = [rows[place] for place in places]
    if not filled:
        return None, len(rows)
    colored = next((i for i, cells in enumerate(filled) if holds_color(cells)), None)
    # The first row that could hold a colour may itself be the header: Colour,32,34,36.
    top = filled[: _HEADER_WITHIN if colored is None else min(colored + 1, _HEADER_WITHIN)]
    if max(map(len, filled)) == 1:
        found = _over_one_column(filled, options)
    else:
        found = _with_known_words(top, filled, options) or _over_codes(filled, colored)
    if found:
        return places[found[-1]], places[found[-1]] + 1
    usual = filled[colored or 0]
    data = (i for i, cells in enumerate(filled) if i == colored or not _is_title(cells, usual))
    return None, places[next(data, 0)]


def tell_of_guesses(rows: list[Row], place: int | None, first: int, context: ReadContext) -> None:
    """Tell the user of titles and of a doubtful header, at the places from `find_header`."""
    above = [cells for _, cells, _ in rows[: first if place is None else place]]
    if titles := [cells for cells in above if not is_empty(cells) and not is_comment(cells)]:
        title = next(filter(None, titles[0]))[:40]
        context.note(f"passed over {len(titles)} line(s) above the list: {title!r}")
    if place is not None and not headers.known_headers(rows[place][1]):
        context.note(f"took {context.unit} {rows[place][0]} as the header")
    colored = [holds_color(cells) for _, cells, _ in rows[first : first + _HEADER_WITHIN]]
    if place is None and any(colored) and not colored[0]:
        context.note(
            f"{context.unit} {rows[first][0]} has no colour and is read as a name; "
            "if it is a title, remove it or put a header under it"
        )


def is_plain_header(cells: Sequence[str]) -> bool:
    """Whether a header starts as ours do, and needs no sample to tell the columns."""
    rivals = [x for x in cells[2:] if headers.role(x) in headers.NAMING or headers.ends_in_color(x)]
    has_had_run = find_provenance(cells) or find_results(tuple(cells))
    return list(cells[:2]) == ["name", "hex"] and not rivals and not has_had_run


def is_empty(cells: Sequence[str]) -> bool:
    """Whether a row has nothing in it. A rule of dashes counts as empty."""
    return all(map(_EMPTY_OR_RULE.fullmatch, cells))


def is_comment(cells: Sequence[str]) -> bool:
    """Whether a row is a comment. `#ff0000,red` is data, and `# name,hex` is a header."""
    if not COMMENT.match(cells[0]) or holds_color(cells):
        return False
    return len(cells) == 1 or (cells[0] != "#" and not headers.known_headers(cells))


def is_no_data(
    cells: Sequence[str], header: Sequence[str] | None, width: int, is_after_other: bool = False
) -> bool:
    """Whether a row is empty, a comment or the header again.

    Under a header, a row with all of its fields is data, even `# 1 Crush,b`.
    But `# Sky,#88bbee` after an empty row or a comment is an example that was commented out.
    """
    if is_empty(cells) or cells == header or cells == ["```"]:  # cat repeats a header
        return True
    is_full = header is not None and len(cells) >= width and (width == 1 or any(cells[1:]))
    if is_full and (not is_after_other or re.match(r"# *\d", cells[0])):
        return False
    return bool(COMMENT.match(cells[0])) if is_full else is_comment(cells)


def usual_width(rows: Rows) -> int:
    widths = Counter(len(cells) for cells in rows[:200] if holds_color(cells))
    widths = widths or Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width), default=1)


def _over_one_column(rows: Rows, options: ReadOptions) -> list[int]:
    """Find the header of a single column.

    Words such as "Shade" and "Colours" may be names, so they count only in the first line.
    """
    for place, (cell,) in enumerate(rows[:4]):
        key, role = headers.header_key(cell), headers.role(cell)
        is_sure = role == "color name" or key in ("name", "names", "hex", "hexcode", "swatch")
        is_likely = role in ("name", "name or color", "hex", "title", "other") and len(rows) > 1
        is_asked = bool(key) and key == headers.header_key(options.name_field or "")
        if is_sure or is_asked or (is_likely and place == 0 and key != "shade"):
            return [place]
    return []


def _with_known_words(top: Rows, rows: Rows, options: ReadOptions) -> list[int]:
    """Find the row of `top` with the most headers that we know, or that a flag names."""
    fields = (options.name_field, options.color_field)
    asked = {headers.header_key(f) for f in fields if f and not f.isdecimal() and f != "none"}
    width, scores = usual_width(rows), {}
    for place, cells in enumerate(top):
        known = headers.known_headers(cells)
        known += 5 * sum(headers.header_key(cell) in asked for cell in cells)
        # A title such as "Colours" stands alone in its row, and "Shade" may be a row of data.
        is_title = _filled(cells) == 1 and width > 1 and place < len(rows) - 1
        is_title &= len(cells) < width or bool(cells[0].strip())
        is_data = known == 1 and sum(_filled(above) >= width for above in rows[:place]) > 2
        if known and not (is_title or is_data or any(map(is_sure_color, cells))):
            scores[place] = known, _filled(cells)
    return [max(scores, key=scores.__getitem__)] if scores else []


def _over_codes(rows: Rows, colored: int | None) -> list[int]:
    """Find the rows with words above the first colour, or else above each column of codes."""
    if colored is not None:
        tops = list(range(min(colored, _HEADER_WITHIN)))
        coded = [i for i, x in enumerate(rows[colored]) if holds_color([x]) or BYTE.fullmatch(x)]
    else:
        width = usual_width(rows)
        tops = [i for i, cells in enumerate(rows[:_HEADER_WITHIN]) if _filled(cells) >= width][:1]
        below = itertools.zip_longest(*rows[sum(tops) + 1 :][:50], fillvalue="")
        coded = [i for i, x in enumerate(below) if any(x) and not any(map(is_wording, x))]
    above = {top: [cell for i, cell in enumerate(rows[top]) if i in coded] for top in tops}
    return [top for top, cells in above.items() if cells and all(map(_is_heading, cells))]


def _is_title(cells: Sequence[str], data: Sequence[str]) -> bool:
    """Tell whether a row above the `data` of a table with no header is the table's title.

    A title has no separator, or fills only the first cell of a column that holds no names.
    """
    return len(cells) == 1 or (_filled(cells) == 1 and bool(cells[0]) and not is_wording(data[0]))


def _is_heading(cell: str) -> bool:
    return is_wording(cell) and not re.search(r"[\d#]", cell) and not is_placeholder(cell.strip())


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)
