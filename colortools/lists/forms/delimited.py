"""CSV, TSV and their kin."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from colortools.lists import headers
from colortools.lists.cells import COMMENT, holds_color
from colortools.lists.forms import OUR_HEADER
from colortools.lists.forms.delimited_writer import Dialect, write
from colortools.lists.forms.line_pairs import Splitter
from colortools.lists.formulas import unescape
from colortools.lists.reading import Reading, Row, Shape, Table
from colortools.lists.source import CHUNK_LINES, Source
from colortools.records.record import MAX_RECORD

__all__ = ["one_column", "read", "sniff", "write"]

# Columns lined up with runs of spaces or tabs.
_ALIGNED = "aligned"
_SEPARATORS = {"csv": (",", ";", "|"), "tsv": ("\t",), "xkcd": ("\t",)}
_ANY = ("\t", ",", ";", "|", _ALIGNED)
_DECLARED = re.compile(r'"?sep=([,;|:\t])"?\s*', re.IGNORECASE)
_GAP = re.compile(r"[ \t]{2,}|\t")
_HEX_IN_TEXT = re.compile(r"#[0-9a-fA-F]{6}\b")
_GAP_OR_HEX = re.compile(rf"{_GAP.pattern}| (?={_HEX_IN_TEXT.pattern})")
_OPEN_FUNCTION = re.compile(r"\s*(?:rgba?|hsla?|cmyk)\([^)]*", re.IGNORECASE)
_CHANNELS = r"\[?\d{1,3}(?:, *\d{1,3}){2}\]?"
_COMMAS_OF_A_COLOR = re.compile(rf"\([\d .,%]{{5,60}}\)|[\s:=]{_CHANNELS}\s*$|^{_CHANNELS}[\s:=]")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_SAMPLE_LINES = 300


class _Score(NamedTuple):
    """How good a table a separator makes: the shares are of rows with the usual width."""

    has_header: bool = False
    colored: float = 0
    regular: float = 0


def sniff(source: Source) -> bool:
    return _separator(source, _ANY) is not None


def read(source: Source, reading: Reading) -> list[Shape]:
    among = _SEPARATORS.get(reading.options.input_format or "", _ANY)
    separator = _separator(source, among)
    if separator is None and any(among[0] in line for line in source.head):
        separator = among[0]
    if separator is None:
        return [one_column(source, reading)]
    head = [] if OUR_HEADER.match(source.first_line) and separator != "\t" else source.head
    rows = _rows(source.chunks(), separator, head, reading)
    if separator == _ALIGNED:
        return [Table(rows)]
    form = "tsv" if separator == "\t" else "csv"
    return [Table(rows, (form, source.suffix[1:]), Dialect(separator, source))]


def one_column(source: Source, reading: Reading) -> Table:
    """A comma in such a table is part of the name, with quotes or without."""

    def row(line: int, text: str) -> Row:
        quoted = _QUOTED.fullmatch(text.strip())
        return (
            line,
            [unescape(quoted[1].replace('""', '"') if quoted else text.rstrip("\r\n"))],
            text,
        )

    def chunks() -> Iterator[list[Row]]:
        numbers = itertools.count(1)
        for lines in source.chunks():
            yield [row(next(numbers), text) for text in lines]

    form = "tsv" if "tsv" in (source.suffix[1:], reading.options.input_format) else "csv"
    return Table(chunks(), (form,), Dialect("\t" if form == "tsv" else ",", source, is_cut=False))


def _rows(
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


class _AlignedReader:
    def __init__(self, lines: Iterable[str], head: Sequence[str]) -> None:
        self._lines, self.line_num = lines, 0
        # A name that fills its column leaves only one space before the colour.
        self._gap = _GAP_OR_HEX if any(_GAP.search(line.strip()) for line in head) else _GAP

    def __iter__(self) -> Iterator[list[str]]:
        for self.line_num, line in enumerate(self._lines, 1):  # noqa: B020
            yield self._gap.split(line.strip())


def _reader(lines: Iterable[str], separator: str, head: Sequence[str]) -> Any:
    if separator == _ALIGNED:
        return _AlignedReader(lines, head)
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
    if rows and rows[0][0] == 1 and _DECLARED.fullmatch(rows[0][2]):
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


def _separator(source: Source, among: Sequence[str]) -> str | None:
    """The one that makes the best table of the first lines, or None if they are no table."""
    if known := OUR_HEADER.match(source.first_line) or _DECLARED.fullmatch(
        "".join(source.head[:1])
    ):
        return known[1]
    head = [line for line in source.head if line.strip()][:_SAMPLE_LINES]
    scores = {separator: _score(head, separator) for separator in among}
    if _ALIGNED in scores and scores["\t"].regular >= scores[_ALIGNED].regular:
        scores[_ALIGNED] = _Score()  # which would close up a table's empty cells
    best = max(among, key=scores.__getitem__)
    if not any(scores[best]) or (best == _ALIGNED and _is_paired(head)):
        return None
    return best


def _is_paired(head: Sequence[str]) -> bool:
    """Whether each line is one name and its colour, however wide the space between them."""
    texts = [line.strip() for line in head if not COMMENT.match(line.strip())]
    splitter = Splitter(texts)
    return all(color and not _GAP.search(name) for name, color in map(splitter.split, texts))


def _score(head: Sequence[str], separator: str) -> _Score:
    if separator != _ALIGNED and not any(separator in line for line in head):
        return _Score()
    rows = [cells for chunk in _rows([list(head)], separator, head, None) for _, cells, _ in chunk]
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
    is_prose = separator == _ALIGNED or not any(
        separator in line.strip().removesuffix(separator).replace(f"{separator} ", "")
        for line in head
    )
    # In `"rose": "#ff007f",` the colour is no cell of its own.
    is_buried = sum(bool(_HEX_IN_TEXT.search(line)) for line in head) > half
    return score.colored > 0 or not (score.regular < 0.7 or is_prose or is_buried)
