"""CSV, TSV and their kin."""

import itertools
import re
from collections.abc import Iterator

from colortools.lists.forms import OUR_HEADER
from colortools.lists.forms.delimited.rows import ALIGNED, AROUND_COLOR, cut_rows
from colortools.lists.forms.delimited.separators import find_separator
from colortools.lists.forms.delimited.writer import Dialect, write_table
from colortools.lists.forms.foreign import refuse_unless_table
from colortools.lists.formulas import unescape
from colortools.lists.reading import Reading, Row, Shape, Table
from colortools.lists.source import Source

__all__ = ["one_column", "read", "sniff", "write_table"]

_SEPARATORS = {"csv": (",", ";", "|"), "tsv": ("\t",), "xkcd": ("\t",)}
_ANY = ("\t", ",", ";", "|", ALIGNED)
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def sniff(source: Source) -> bool:
    return find_separator(source, _ANY) is not None


def read(source: Source, reading: Reading) -> list[Shape]:
    among = _SEPARATORS.get(reading.options.input_format or "", _ANY)
    separator = find_separator(source, among)
    if separator is None and any(among[0] in line for line in source.head):
        separator = among[0]
    if separator is None:
        return [one_column(source, reading)]
    head = [] if OUR_HEADER.match(source.first_line) and separator != "\t" else source.head
    if not reading.options.input_format:
        refuse_unless_table(next(cut_rows([head[:300]], separator, head, None)))
    rows = cut_rows(source.chunks(), separator, head, reading)
    if separator in (ALIGNED, AROUND_COLOR):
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
