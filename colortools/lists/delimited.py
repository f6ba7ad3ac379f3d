"""CSV, TSV and their kin as rows of cells."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from colortools.lists import formulas, headers
from colortools.lists.tables import Row
from colortools.lists.text import PAUSE
from colortools.records.record import MAX_RECORD, BadRow

# Columns lined up with runs of spaces or tabs.
ALIGNED = "aligned"
_GAP = re.compile(r"[ \t]{2,}|\t")
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_OPEN_FUNCTION = re.compile(r"\s*(?:rgba?|hsla?)\([^)]*", re.IGNORECASE)
_GAP_OR_HEX = re.compile(rf"{_GAP.pattern}| (?={headers.HEX_IN_TEXT.pattern})")
_CHANNELS = r"\[?\d{1,3}(?:, *\d{1,3}){2}\]?"
_COMMAS_OF_A_COLOR = re.compile(rf"\([\d .,%]{{5,60}}\)|[\s:=]{_CHANNELS}\s*$|^{_CHANNELS}[\s:=]")
_MARKDOWN_SPAN = re.compile(r"^(`|\*\*)([^`*]+)\1\s*$")
_SAMPLE_LINES = 300


def find_separator(head: Sequence[str], among: Sequence[str]) -> str | None:
    """The separator that makes the best table of these lines, or None if they are no table."""
    if head and (declared := _SEPARATOR_LINE.fullmatch(head[0])):
        return declared[1]
    head = [line for line in head if line.strip()][:_SAMPLE_LINES]
    scores = {separator: _table_score(head, separator) for separator in among}
    best = max(among, key=lambda separator: scores[separator])
    return best if any(scores[best]) else None


def split_rows(
    lines: Iterable[str], separator: str, head: Sequence[str]
) -> Iterator[Row | BadRow | None]:
    """Numbered rows, a BadRow for broken quoting, and None for each pause."""
    count, paused = 0, False

    def counted() -> Iterator[str]:
        nonlocal count, paused
        for line in lines:
            paused = line == PAUSE
            count += not paused
            yield "\n" if count == 1 and _SEPARATOR_LINE.fullmatch(line) else line

    reader = _reader(counted(), separator, head)
    while True:
        first = count + 1
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            yield BadRow(first, f"broken quoting ({error}); close the quote, or double it")
            continue
        if paused and not cells:
            yield None
            continue
        joined = "".join(cells)
        if "(" in joined and separator == ",":
            cells = _rejoin_functions(cells)
        if separator == "|" and cells[:1] == [""]:
            cells = [_MARKDOWN_SPAN.sub(r"\2", cell) for cell in cells]
        yield first, [formulas.unescape(cell) for cell in cells] if "'" in joined else cells


def _reader(lines: Iterable[str], separator: str, head: Sequence[str]) -> Iterator[list[str]]:
    if separator == ALIGNED:
        # A name that fills its column leaves only one space before the colour.
        gap = _GAP_OR_HEX if any(_GAP.search(line.strip()) for line in head) else _GAP
        return (gap.split(line.strip()) if line else [] for line in lines)
    csv.field_size_limit(MAX_RECORD)
    # TSV is often written with no quoting at all: `"Baby" blue` is then a name as it stands.
    plain = separator == "\t" and any(
        re.match(r'"[^"]*"[^"]', cell.strip()) for line in head for cell in line.split("\t")
    )
    return csv.reader(
        lines,
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
        quoting=csv.QUOTE_NONE if plain else csv.QUOTE_MINIMAL,
    )


def _rejoin_functions(cells: list[str]) -> list[str]:
    """Mend an unquoted rgb(1, 2, 3), which the commas cut up."""
    for start, cell in enumerate(cells):
        if _OPEN_FUNCTION.fullmatch(cell):
            for end in range(start + 1, min(start + 4, len(cells))):
                if cells[end].rstrip().endswith(")"):
                    return [*cells[:start], ",".join(cells[start : end + 1]), *cells[end + 1 :]]
    return cells


def _table_score(head: Sequence[str], separator: str) -> tuple[bool, float, float]:
    """(has a known header, share of even rows with a colour, share of even rows)."""
    rows = [row[1] for row in split_rows(head, separator, head) if isinstance(row, tuple)]
    rows = [cells for cells in rows if cells]
    wide = [cells for cells in rows if len(cells) > 1]
    if not wide:
        return False, 0, 0
    width = Counter(map(len, wide)).most_common(1)[0][0]
    even = [cells for cells in wide if len(cells) == width]
    headed = any(
        headers.header_strength(cells) and len(cells) >= width
        for cells in itertools.islice(wide, 30)
    ) and (len(wide) > len(rows) / 2 or headers.header_strength(wide[0]) > 1 or wide[0] is rows[0])
    # In "Sage rgb(156,175,136)" the commas are part of the colour.
    if separator == "," and not headed:
        within = sum("," in line and "," not in _COMMAS_OF_A_COLOR.sub("", line) for line in head)
        if within > len(head) / 2:
            return False, 0, 0
    colored = sum(map(headers.holds_color, even)) / len(rows)
    # In "Red, White and Blue" the comma is part of the name.
    prose = separator == ALIGNED or all(
        separator not in line.replace(f"{separator} ", "") for line in head
    )
    regular = len(even) / len(rows)
    # In `"rose": "#ff007f",` the colour is no cell of its own.
    buried = sum(bool(headers.HEX_IN_TEXT.search(line)) for line in head) > len(head) / 2
    if not headed and not colored and (regular < 0.7 or prose or buried):
        return False, 0, 0
    return headed, colored, regular
