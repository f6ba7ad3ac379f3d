"""Cut lines into rows of cells."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from colortools.lists.cells import HEX_IN_TEXT
from colortools.lists.formulas import unescape
from colortools.lists.reading import Reading, Row
from colortools.lists.source import CHUNK_LINES
from colortools.records.record import MAX_RECORD

# Separators that are no character: runs of spaces or tabs, and the two sides of a hex code.
ALIGNED, AROUND_COLOR = "aligned", "around a colour"
DECLARED = re.compile(r'"?sep=([,;|:\t])"?\s*', re.IGNORECASE)
GAP = re.compile(r"[ \t]{2,}|\t")
_GAP_OR_HEX = re.compile(rf"{GAP.pattern}| (?={HEX_IN_TEXT.pattern})")
_OPEN_FUNCTION = re.compile(r"\s*(?:rgba?|hsla?|cmyk)\([^)]*", re.IGNORECASE)
_AROUND_HEX = re.compile(r"(?<=[^\s:=–—-])[\s:=–—-]++(#?[0-9a-fA-F]{6})[\s:=–—-]+")


def cut_rows(
    chunks: Iterable[list[str]], separator: str, head: Sequence[str], reading: Reading | None
) -> Iterator[list[Row]]:
    """A chunk of rows as soon as the lines that have arrived are used up."""
    lines: list[str] = []  # those that are fed to the parser and not yet in a chunk
    before = used = 0

    def feed() -> Iterator[list[str]]:
        for chunk in chunks:
            lines.extend(chunk)
            yield chunk

    reader = _reader(itertools.chain.from_iterable(feed()), separator, head)
    rows: list[Row] = []
    while True:
        try:
            for cells in reader:
                end = reader.line_num - before
                text = lines[used] if end == used + 1 else "".join(lines[used:end])
                if "'" in text or "(" in text:
                    cells = _mended(cells, separator)
                rows.append((before + used + 1, cells, text))
                used = end
                if used == len(lines) or used > 2 * CHUNK_LINES:
                    yield _without_declaration(rows)
                    del lines[:used]
                    rows, before, used = [], before + used, 0
            break
        except csv.Error as error:
            if reading:
                problem = f"broken quoting ({error}); close the quote, or double it"
                reading.bad_row(before + used + 1, problem)
            used = reader.line_num - before
    yield _without_declaration(rows)


class _PatternReader:
    """As much of csv.reader as `cut_rows` uses."""

    def __init__(self, lines: Iterable[str], gap: re.Pattern[str]) -> None:
        self._lines, self._gap, self.line_num = lines, gap, 0

    def __iter__(self) -> Iterator[list[str]]:
        for line in self._lines:
            self.line_num += 1
            yield self._gap.split(line.strip())


def _reader(lines: Iterable[str], separator: str, head: Sequence[str]) -> Any:
    if separator == ALIGNED:
        # A name that fills its column leaves only one space before the colour.
        has_gaps = any(GAP.search(line.strip()) for line in head)
        return _PatternReader(lines, _GAP_OR_HEX if has_gaps else GAP)
    if separator == AROUND_COLOR:
        return _PatternReader(lines, _AROUND_HEX)
    csv.field_size_limit(MAX_RECORD)
    # TSV is often written with no quoting at all: `"Baby" blue` is then a name as it stands.
    is_unquoted = separator == "\t" and any(
        re.search(r'(?:^|\t) *"[^"\t]*"[^"\t\r\n]', line) for line in head if '""' not in line
    )
    return csv.reader(
        lines,
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
        quoting=csv.QUOTE_NONE if is_unquoted else csv.QUOTE_MINIMAL,
    )


def _without_declaration(rows: list[Row]) -> list[Row]:
    """Excel's `sep=;` on the first line is text outside the table."""
    if rows and rows[0][0] == 1 and DECLARED.fullmatch(rows[0][2]):
        rows[0] = (1, [], rows[0][2])
    return rows


def _mended(cells: list[str], separator: str) -> list[str]:
    """Without our own ' before a formula, and with an unquoted rgb(1, 2, 3) in one cell again."""
    cells = [unescape(cell) if cell.startswith("'") else cell for cell in cells]
    for start, cell in enumerate(cells):
        if separator == "," and "(" in cell and _OPEN_FUNCTION.fullmatch(cell):
            for end in range(start + 1, min(start + 4, len(cells))):
                if re.fullmatch(r"[\d\s.%]+\)\s*", cells[end]):
                    return [*cells[:start], ",".join(cells[start : end + 1]), *cells[end + 1 :]]
    return cells
