"""Tell from its first lines whether text is a table, and what separates its cells."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from colortools.lists import headers
from colortools.lists.cells import COMMENT, HEX_IN_TEXT, holds_color, is_sure_color
from colortools.lists.forms import OUR_HEADER
from colortools.lists.forms.delimited.rows import ALIGNED, AROUND_COLOR, DECLARED, GAP, cut_rows
from colortools.lists.forms.line_pairs import Splitter
from colortools.lists.source import Source

_CHANNELS = r"\[?\d{1,3}(?:, *\d{1,3}){2}\]?"
_COMMAS_OF_A_COLOR = re.compile(rf"\([\d .,%]{{5,60}}\)|[\s:=]{_CHANNELS}\s*$|^{_CHANNELS}[\s:=]")
_SAMPLE_LINES = 300


class _Score(NamedTuple):
    """How good a table a separator makes: the shares are of rows with the usual width."""

    has_header: bool = False
    colored: float = 0
    regular: float = 0


def find_separator(source: Source, among: Sequence[str]) -> str | None:
    """The one that makes the best table of the first lines, or None if they are no table."""
    if known := OUR_HEADER.match(source.first_line) or DECLARED.fullmatch("".join(source.head[:1])):
        return known[1]
    head = [line for line in source.head if line.strip()][:_SAMPLE_LINES]
    scores = {separator: _score(head, separator) for separator in among}
    if ALIGNED in scores and scores["\t"].regular >= scores[ALIGNED].regular:
        scores[ALIGNED] = _Score()  # which would close up a table's empty cells
    best = max(among, key=scores.__getitem__)
    if not any(scores[best]):
        return AROUND_COLOR if ALIGNED in among and _has_color_inside(head) else None
    return None if best == ALIGNED and _is_paired(head) else best


def _has_color_inside(head: list[str]) -> bool:
    """As in `3713 ffe2e2 Salmon`."""
    rows = [cells for chunk in cut_rows([head], AROUND_COLOR, head, None) for _, cells, _ in chunk]
    codes = [cells[1] for cells in rows if len(cells) == 3 and not COMMENT.match(cells[2])]
    is_inside = len(codes) > max(0.9 * len(rows), 1) and any(map(is_sure_color, codes))
    return is_inside and not any(re.search(r"[{};]", line) for line in head)


def _is_paired(head: Sequence[str]) -> bool:
    """Whether each line is one name and its colour, however wide the space between them."""
    texts = [line.strip() for line in head if not COMMENT.match(line.strip())]
    splitter = Splitter(texts)
    return all(color and not GAP.search(name) for name, color in map(splitter.split, texts))


def _score(head: Sequence[str], separator: str) -> _Score:
    if separator != ALIGNED and not any(separator in line for line in head):
        return _Score()
    rows = [
        cells for chunk in cut_rows([list(head)], separator, head, None) for _, cells, _ in chunk
    ]
    rows = [cells for cells in rows if len(cells) > 1 or (cells and not COMMENT.match(cells[0]))]
    wide = [cells for cells in rows if len(cells) > 1]
    if not wide:
        return _Score()
    width = Counter(map(len, wide)).most_common(1)[0][0]
    even = [cells for cells in wide if len(cells) == width]
    is_mostly_wide = len(wide) > len(rows) / 2 or wide[0] is rows[0]
    has_header = any(
        len(cells) >= width and headers.known_headers(cells) > (0 if is_mostly_wide else 1)
        for cells in wide[:30]
        if len(cells) < 1000
    )
    score = _Score(
        has_header, sum(map(holds_color, even[:50])) / len(even[:50]), len(even) / len(rows)
    )
    score = score._replace(colored=score.colored * score.regular)
    return score if has_header or _is_table(head, separator, score) else _Score()


def _is_table(head: Sequence[str], separator: str, score: _Score) -> bool:
    """Without a header, the separator may be part of a name or of a colour."""
    half = len(head) / 2
    # In "Sage rgb(156,175,136)" the commas are the colour's.
    within = sum("," in line and "," not in _COMMAS_OF_A_COLOR.sub("", line) for line in head)
    if separator == "," and within > half:
        return False
    # In "Red, White and Blue" the comma is the name's, and in `color: red;` nothing is cut.
    is_prose = separator == ALIGNED or not any(
        separator in line.strip().removesuffix(separator).replace(f"{separator} ", "")
        for line in head
    )
    # In `"rose": "#ff007f",` the colour is no cell of its own.
    is_buried = sum(bool(HEX_IN_TEXT.search(line)) for line in head) > half
    return score.colored > 0 or not (score.regular < 0.7 or is_prose or is_buried)
