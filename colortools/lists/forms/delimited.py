"""Read CSV, TSV and aligned columns. The first lines show what separates the cells."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from colortools.lists import headers
from colortools.lists.cell_kinds import COMMENT, HEX_IN_TEXT, holds_color, is_sure_color
from colortools.lists.context import ReadContext
from colortools.lists.forms import OUR_HEADER
from colortools.lists.forms.line_pairs import Splitter
from colortools.lists.forms.source_code import refuse_unless_table
from colortools.lists.formulas import unescape
from colortools.lists.shapes import CHUNK_LINES, Row, Shape, Table
from colortools.lists.source import Source
from colortools.records.record import MAX_RECORD

# This stands for a separator that is a run of spaces or tabs.
_ALIGNED = "aligned"
_ANY = ("\t", ",", ";", "|", _ALIGNED)
_SEPARATORS = {"csv": (",", ";", "|"), "tsv": ("\t",), "xkcd": ("\t",)}
_SAMPLE_LINES = 300
# Excel may declare the separator in a first line such as sep=;
_DECLARED = re.compile(r'"?sep=([,;|:\t])"?\s*', re.IGNORECASE)
_GAP = re.compile(r"[ \t]{2,}|\t")
# A name that fills its column leaves only one space before the colour.
_GAP_OR_HEX = re.compile(rf"{_GAP.pattern}| (?={HEX_IN_TEXT.pattern})")
# A hex code may itself separate the columns, as in `3713 ffe2e2 Salmon`.
_AROUND_HEX = re.compile(r"(?<=[^\s:=–—-])[\s:=–—-]++(#?[0-9a-fA-F]{6})[ :=–—-]+(?=\w)")
_CHANNELS = r"\[?\d{1,3}(?:, *\d{1,3}){2}\]?"
_COMMAS_OF_A_COLOR = re.compile(rf"\([\d .,%]{{5,60}}\)|[\s:=]{_CHANNELS}\s*$|^{_CHANNELS}[\s:=]")
_OPEN_FUNCTION = re.compile(r"\s*(?:rgba?|hsla?|cmyk)\([^)]*", re.IGNORECASE)
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
# TSV is often written with no quoting at all: `"Baby" blue` is then a name as it stands.
_LITERAL_QUOTES = re.compile(r'(?:^|\t) *"[^"\t]*"[^"\t\r\n]')


def sniff(source: Source) -> bool:
    return _find_separator(source, _ANY) is not None


def read(source: Source, context: ReadContext) -> list[Shape]:
    among = _SEPARATORS.get(context.options.input_format or "", _ANY)
    separator = _find_separator(source, among)
    if separator is None and not any(among[0] in line for line in source.head):
        return [one_column(source, context)]
    separator = separator or among[0]
    head = [] if OUR_HEADER.match(source.first_line) and separator != "\t" else source.head
    if not context.options.input_format:
        refuse_unless_table(source, next(_rows([head[:_SAMPLE_LINES]], separator, head)))
    rows = _rows(source.chunks(), separator, head, context.bad_row)
    forms = ("tsv" if separator == "\t" else "csv", source.suffix[1:])
    return [Table(rows, () if separator == _ALIGNED else forms, separator, source.decoder)]


def one_column(source: Source, context: ReadContext) -> Table:
    """Read a table of one column. A comma in it is part of the name, with quotes or without."""

    def cells(line: str) -> list[str]:
        quoted = _QUOTED.fullmatch(line.strip())
        return [unescape(quoted[1].replace('""', '"') if quoted else line.rstrip("\r\n"))]

    is_tsv = "tsv" in (source.suffix[1:], context.options.input_format)
    form, separator = ("tsv", "\t") if is_tsv else ("csv", ",")
    return Table(_row_a_line(source.chunks(), cells), (form,), separator, source.decoder)


def _find_separator(source: Source, among: Sequence[str]) -> str | None:
    """Find the separator that makes the best table of the first lines, if any makes one."""
    known = OUR_HEADER.match(source.first_line) or _DECLARED.fullmatch("".join(source.head[:1]))
    if known:
        return known[1]
    head = [line for line in source.head if line.strip()][:_SAMPLE_LINES]
    scores = {separator: score for separator in among if (score := _score(head, separator))}
    if _ALIGNED in scores and scores.get("\t", (0,))[-1] >= scores[_ALIGNED][-1]:
        # Splitting at runs of white space would lose the empty cells of TSV.
        del scores[_ALIGNED]
    if (best := max(scores, key=scores.__getitem__, default=None)) != _ALIGNED:
        return best
    # A file with one name and its colour on each line is not a table, however wide the gap.
    texts = [line.strip() for line in head if not COMMENT.match(line.strip())]
    pairs = map(Splitter(texts).split, texts)
    return None if all(color and not _GAP.search(name) for name, color in pairs) else best


def _score(head: list[str], separator: str) -> tuple[bool, float, float] | None:
    """Judge the table that a separator makes of the first lines. Give None if it makes no table.

    The score says whether there is a header, then the share of rows with a colour, and then the
    share of rows that have the usual width.
    """
    rows = [cells for chunk in _rows([head], separator, head) for _, cells, _ in chunk]
    rows = [cells for cells in rows if len(cells) > 1 or (cells and not COMMENT.match(cells[0]))]
    if not (wide := [cells for cells in rows if len(cells) > 1]):
        return None
    width = Counter(map(len, wide)).most_common(1)[0][0]
    even = [cells for cells in wide if len(cells) == width]
    regular = len(even) / len(rows)
    colored = regular * sum(map(holds_color, even[:50])) / len(even[:50])
    # Where few lines have the separator, one known word among them is too little for a header.
    least = 1 if len(wide) > len(rows) / 2 or wide[0] is rows[0] else 2
    tops = [cells for cells in wide[:30] if width <= len(cells) < 1000]
    if any(headers.known_headers(cells) >= least for cells in tops):
        return True, colored, regular
    # In "Sage rgb(156,175,136)" the commas are the colour's.
    within = sum("," in line and "," not in _COMMAS_OF_A_COLOR.sub("", line) for line in head)
    if separator == "," and within > len(head) / 2:
        return None
    # In "Red, White and Blue" the comma is the name's, and in `color: red;` nothing is cut.
    tight = (line.strip().removesuffix(separator).replace(f"{separator} ", "") for line in head)
    is_prose = separator == _ALIGNED or not any(separator in line for line in tight)
    # In `"rose": "#ff007f",` the colour is no cell of its own.
    is_buried = sum(bool(HEX_IN_TEXT.search(line)) for line in head) > len(head) / 2
    is_table = colored or (regular >= 0.7 and not is_prose and not is_buried)
    return (False, colored, regular) if is_table else None


def _rows(
    chunks: Iterable[list[str]],
    separator: str,
    head: Sequence[str],
    bad_row: Callable[[int, str], None] = lambda line, problem: None,
) -> Iterator[list[Row]]:
    """Parse chunks of lines into chunks of rows. `head` has the file's first lines."""
    if separator == _ALIGNED:
        gap = _GAP_OR_HEX if any(_GAP.search(line.strip()) for line in head) else _GAP
        codes = [match[1] for match in map(_AROUND_HEX.search, head) if match]
        if gap is _GAP and len(codes) > max(0.9 * len(head), 1) and any(map(is_sure_color, codes)):
            gap = _AROUND_HEX
        yield from _row_a_line(chunks, lambda line: gap.split(line.strip()))
        return
    # `lines` holds the lines that the parser has been given, starting with that of `rows[0]`.
    lines: list[str] = []
    # Columns that are lined up have spaces after a closing quote, which the parser would refuse.
    # Within a cell quotes are doubled, so a closing one ends a run of an odd number, or is in "".
    cut = re.escape(separator)
    closing = rf'(?<!")(?:"")*+"|(?<![^{cut}]) *+""'
    padded_quote = re.compile(rf"({closing}) ++(?=[{cut}\r\n]|$)")

    def remembered(chunk: list[str]) -> list[str]:
        lines.extend(chunk)
        if '" ' not in "".join(chunk):
            return chunk
        return [padded_quote.sub(r"\1", line) if '" ' in line else line for line in chunk]

    is_literal = separator == "\t" and any(_LITERAL_QUOTES.search(x) for x in head if '""' not in x)
    quoting: Any = csv.QUOTE_NONE if is_literal else csv.QUOTE_MINIMAL
    csv.field_size_limit(MAX_RECORD)
    fed = itertools.chain.from_iterable(map(remembered, chunks))
    reader = csv.reader(
        fed, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True
    )
    rows: list[Row] = []
    before = used = 0
    while True:
        try:
            for cells in reader:
                end = reader.line_num - before
                text = lines[used] if end == used + 1 else "".join(lines[used:end])
                if "'" in text or "(" in text:
                    cells = _mended(cells, separator)
                is_declaration = before + used == 0 and _DECLARED.fullmatch(text)
                rows.append((before + used + 1, [] if is_declaration else cells, text))
                used = end
                # Yield before the parser reads on, as the producer may be waiting for an answer.
                if used == len(lines) or used > 2 * CHUNK_LINES:
                    yield rows
                    del lines[:used]
                    rows, before, used = [], before + used, 0
            break
        except csv.Error as error:
            bad_row(before + used + 1, f"broken quoting ({error}); close the quote, or double it")
            used = reader.line_num - before
    yield rows


def _row_a_line(
    chunks: Iterable[list[str]], cut: Callable[[str], list[str]]
) -> Iterator[list[Row]]:
    numbers = itertools.count(1)
    return ([(next(numbers), cut(line), line) for line in lines] for lines in chunks)


def _mended(cells: list[str], separator: str) -> list[str]:
    """Remove the ' that guards a formula, and rejoin an unquoted rgb(1, 2, 3) into one cell."""
    cells = [unescape(cell) if cell.startswith("'") else cell for cell in cells]
    for start, cell in enumerate(cells):
        if separator == "," and "(" in cell and _OPEN_FUNCTION.fullmatch(cell):
            for end in range(start + 1, min(start + 4, len(cells))):
                if re.fullmatch(r"[\d\s.%]+\)\s*", cells[end]):
                    return [*cells[:start], ",".join(cells[start : end + 1]), *cells[end + 1 :]]
    return cells
