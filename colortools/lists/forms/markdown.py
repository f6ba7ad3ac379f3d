"""Markdown tables, as GitHub reads them. A cell is the text that it shows, or else its swatch."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, BinaryIO

from colortools.color.parse import MARKED
from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.cells import holds_color
from colortools.lists.grid import Block, Grid, write_text
from colortools.lists.reading import Reading, Row, Shape, Table, in_chunks
from colortools.lists.source import Source
from colortools.records.jsontext import cell_text, cell_texts

_RULE = re.compile(r"\s*+\|?(?:\s*+:?-++:?\s*+(?:\||$))+\s*")
_BAR = re.compile(r"(?<!\\)\|")
_MARKUP = re.compile(r"[\\`*_\[<&~$]")
_SIMPLE = re.compile(r"(?:!\[[^\]]*\]\([^()\s]*\)\s*)?(`|\*\*)([#\w][#\w ,().%-]*[\w)])\1")
_HEX_IN_ADDRESS = re.compile(r"(?:[/=_-]|%23)([0-9a-fA-F]{6})(?![0-9a-zA-Z])")
_DRAWN = re.compile(r"\$[^$]*\\(?:text)?color[^$]*\$")
_SQUARES = "■█●⬤ "
_SPECIAL = re.compile(r"[\\`*\[\]<>&~$|]|(?<![^\W_])_|_(?![^\W_])")


def sniff(source: Source) -> bool:
    return any(_is_rule(line) for line in source.head)


def read(source: Source, reading: Reading) -> list[Shape]:
    """The tables of colours. Those with one header are one table, with text between its parts."""
    lines = [line for chunk in source.chunks() for line in chunk]
    by_header: dict[tuple[str, ...], list[Row]] = {}
    for table in _tables(lines):
        by_header.setdefault(tuple(table[0][1]), []).extend(table)
    tables = list(by_header.values())
    if not tables:
        raise ColortoolsError("there is no Markdown table here; leave out --input-format")
    colored = [rows for rows in tables if any(holds_color(cells) for _, cells, _ in rows[:50])]
    chosen = colored or [rows for rows in tables if headers.known_headers(rows[0][1])] or tables
    reading.counts["tables without colours, passed over"] += len(tables) - len(chosen)
    if len(chosen) > 1:
        return [Table(in_chunks(rows), is_headed=True) for rows in chosen]
    return [Table(in_chunks(_among(chosen[0], lines)), ("markdown",), source, is_headed=True)]


def write_table(stream: BinaryIO, grid: Grid) -> None:
    def header(row: Row) -> str:
        titles, rule = row[2].splitlines()[:2] if row[2] else ("", "")
        above = _line(titles, places, grid.header_edits) + _joined(_escaped(grid.added))
        below = _line(rule, places, {}, " --- ") + _joined(["---"] * len(grid.added))
        return above + grid.line_end + below

    def rows(block: Block) -> list[str]:
        columns = [_escaped(cell_texts(column)) for column in block.added]
        own = [_line(row[2], places, block.edits.get(i, {})) for i, row in enumerate(block.rows)]
        return [text + _joined(added) for text, *added in zip(own, *columns, strict=True)]

    places = list(grid.own.values())
    write_text(stream, grid, grid.writing.dialect, header, rows)


def _is_rule(line: str) -> bool:
    return "|" in line and "-" in line and bool(_RULE.fullmatch(line))


def _tables(lines: list[str]) -> Iterator[list[Row]]:
    """The first row of each is its header, whose text includes the rule under it."""
    place = 1
    while place < len(lines):
        if not (_is_rule(lines[place]) and "|" in lines[place - 1]):
            place += 1
            continue
        rows = [(place, _cells(lines[place - 1]), lines[place - 1] + lines[place])]
        while (place := place + 1) < len(lines) and "|" in lines[place]:
            rows.append((place + 1, _cells(lines[place]), lines[place]))
        yield rows


def _among(rows: list[Row], lines: list[str]) -> Iterator[Row]:
    """The rows, and as one row with no cells each stretch of other text."""
    place = 0
    for row in rows:
        if place < row[0] - 1:
            yield place + 1, [], "".join(lines[place : row[0] - 1])
        yield row
        place = row[0] + (row[2] != lines[row[0] - 1])
    if place < len(lines):
        yield place + 1, [], "".join(lines[place:])


def _raw_cells(line: str) -> list[str]:
    cells = _BAR.split(line.strip().removeprefix("|"))
    return cells[:-1] if cells[-1] == "" else cells


def _cells(line: str) -> list[str]:
    cells = map(str.strip, _raw_cells(line))
    return [_shown(cell) for cell in cells] if _MARKUP.search(line) else list(cells)


def _shown(cell: str) -> str:
    if not _MARKUP.search(cell):
        return cell
    if simple := _SIMPLE.fullmatch(cell):
        return simple[2]
    tokens = _parser().parseInline(cell.replace("\\|", "|"))[0].children
    text = "".join(
        "\n" if token.content.startswith("<br") and token.type == "html_inline" else token.content
        for token in tokens
        if token.type in ("text", "code_inline") or token.content.startswith("<br")
    ).strip()
    if "color:" in cell:
        text = text.strip(_SQUARES)
    # A swatch may be an image, a square in a colour, or a formula that draws one.
    words = _DRAWN.sub("", text)
    if not re.search(r"\w", MARKED.sub("", words)):
        if found := MARKED.search(words) or MARKED.search(cell):
            return found[0] if not text.startswith("#") else text
        if found := _HEX_IN_ADDRESS.search(cell):
            return "#" + found[1]
    return text


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt().enable("strikethrough")


def _escaped(texts: list[str]) -> list[str]:
    if not re.search(r"[\\`*\[\]<>&~$|_\r\n]", "".join(texts)):
        return texts
    return [re.sub(r"\r\n?|\n", "<br>", _SPECIAL.sub(r"\\\g<0>", text)) for text in texts]


def _line(text: str, places: list[int], edits: dict[int, object], filler: str = " ") -> str:
    """The text of a row's own cells, with its edits."""
    cells = dict(enumerate(_raw_cells(text))) if text else {}
    for place, value in edits.items():
        cells[place] = f" {_escaped([cell_text(value)])[0]} "
    indent = text[: len(text) - len(text.lstrip())]
    return indent + "|" + "".join([cells.get(place, filler) + "|" for place in places])


def _joined(cells: Sequence[str]) -> str:
    return f" {' | '.join(cells)} |" if cells else ""
