"""Which row of a table is its header, and where its data starts."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

from colortools.lists import headers
from colortools.lists.cells import BYTE, COMMENT, holds_color, is_sure_color, is_wording
from colortools.lists.options import ReadOptions

Rows: TypeAlias = Sequence[Sequence[str]]

_HEADER_WITHIN = 30
_EMPTY_OR_RULE = re.compile(r"\s*(?:[:+]?[-=]{3,}[-=:+\s]*)?")
_WORDS = re.compile(r"[^\W\d][^\d#]*")


def find_header(
    rows: Rows, options: ReadOptions, is_headed: bool = False
) -> tuple[int | None, int]:
    """The places of the header, if there is one, and of the first row of data."""
    if is_headed:
        place = next(i for i, cells in enumerate(rows) if cells)
        if not any(map(is_sure_color, rows[place])):
            return place, place + 1
    places = [i for i, cells in enumerate(rows) if not is_empty(cells) and not is_comment(cells)]
    filled = [rows[place] for place in places]
    if not filled:
        return None, len(rows)
    colored = next((i for i, cells in enumerate(filled) if holds_color(cells)), None)
    rules = (_has_known_words, _stands_over_colors, _stands_over_codes)
    for rule in rules if max(map(len, filled)) > 1 else (_heads_one_column,):
        if (found := rule(filled, colored, options)) is not None:
            return places[found], places[found] + 1
    first = (i for i, cells in enumerate(filled) if not _is_title(cells, filled[colored or 0]))
    return None, places[min(next(first, 0), len(filled) if colored is None else colored)]


def is_plain_header(cells: Sequence[str]) -> bool:
    """Whether a header starts as ours do, and leaves no doubt about the names."""
    rivals = any(
        headers.role(cell) in headers.NAMING or headers.ends_in_color(cell) for cell in cells[2:]
    )
    return list(cells[:2]) == ["name", "hex"] and not rivals


def is_empty(cells: Sequence[str]) -> bool:
    """Or a rule of dashes."""
    return all(map(_EMPTY_OR_RULE.fullmatch, cells))


def is_comment(cells: Sequence[str]) -> bool:
    """`#ff0000,red` and `# name,hex` are none."""
    if not COMMENT.match(cells[0]) or holds_color(cells):
        return False
    return len(cells) == 1 or (cells[0] != "#" and not headers.known_headers(cells))


def is_no_data(
    cells: Sequence[str], header: Sequence[str] | None, width: int, is_after_other: bool = False
) -> bool:
    """Under a header, a row with all of its fields is data, even `# 1 Crush,b`.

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


def _heads_one_column(rows: Rows, colored: int | None, options: ReadOptions) -> int | None:
    """ "Shade" and "Colours" are names too, so only the first line may have such a header."""
    for place, (cell,) in enumerate(rows[:4]):
        key, role = headers.header_key(cell), headers.role(cell)
        is_sure = role == "color name" or key in ("name", "names", "hex", "hexcode", "swatch")
        is_likely = role in ("name", "name or color", "hex", "title", "other") and len(rows) > 1
        is_asked = bool(key) and key == headers.header_key(options.name_field or "")
        if is_sure or is_asked or (is_likely and place == 0 and key != "shade"):
            return place
    return None


def _has_known_words(rows: Rows, colored: int | None, options: ReadOptions) -> int | None:
    fields = (options.name_field, options.color_field)
    asked = {headers.header_key(f) for f in fields if f and not f.isdecimal() and f != "none"}
    width = usual_width(rows)

    def strength(place: int) -> tuple[int, int]:
        cells = rows[place]
        known = headers.known_headers(cells)
        known += 5 * sum(headers.header_key(cell) in asked for cell in cells)
        # A title such as "Colours" stands alone in its row, and "Shade" may be a row of data.
        is_title = _filled(cells) == 1 and width > 1 and place < len(rows) - 1
        is_title &= len(cells) < width or bool(cells[0].strip())
        is_data = known == 1 and sum(_filled(above) >= width for above in rows[:place]) > 2
        if not known or is_title or is_data or any(map(is_sure_color, cells)):
            return 0, 0
        return known, _filled(cells)

    # The first row that could hold a colour may be the header: Colour,32,34,36.
    last = min(len(rows) if colored is None else colored + 1, _HEADER_WITHIN)
    best = max(range(last), key=strength)
    return best if strength(best)[0] else None


def _stands_over_colors(rows: Rows, colored: int | None, options: ReadOptions) -> int | None:
    if not colored:
        return None
    # The rows just under a header may have no colour yet.
    over_colors = (
        [
            above.strip()
            for above, cell in zip(rows[place], rows[colored], strict=False)
            if holds_color([cell]) or BYTE.fullmatch(cell.strip())
        ]
        for place in range(min(colored, _HEADER_WITHIN))
    )
    places = [i for i, cells in enumerate(over_colors) if cells and all(map(_is_heading, cells))]
    return places[-1] if places else None


def _stands_over_codes(rows: Rows, colored: int | None, options: ReadOptions) -> int | None:
    """Words over each column of numbers, codes or file names."""
    width = usual_width(rows)
    top = next((i for i, cells in enumerate(rows) if _filled(cells) >= width), None)
    if top is None or top > _HEADER_WITHIN or (colored is not None and colored <= top):
        return None
    over_codes = []
    for place, above in enumerate(rows[top]):
        below = [cells[place].strip() for cells in rows[top + 1 : top + 50] if place < len(cells)]
        if any(below) and not any(map(is_wording, below)):
            over_codes.append(above.strip())
    is_headed = all(_is_heading(cell) and is_wording(cell) for cell in over_codes)
    return top if over_codes and is_headed else None


def _is_title(cells: Sequence[str], data: Sequence[str]) -> bool:
    """Without a header: a line with no separator, or one cell where data has no name."""
    return len(cells) == 1 or (_filled(cells) == 1 and bool(cells[0]) and not is_wording(data[0]))


def _is_heading(cell: str) -> bool:
    return bool(_WORDS.fullmatch(cell)) and cell.lower() not in ("n/a", "nan", "none", "tbd")


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)
