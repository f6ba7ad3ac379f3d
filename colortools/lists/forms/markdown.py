"""Markdown tables, as GitHub reads them. A cell is the text that it shows, or else its swatch."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, BinaryIO

from colortools.color.parse import MARKED
from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.cell_kinds import holds_color
from colortools.lists.context import ReadContext
from colortools.lists.grid import Grid, GridPart, write_text
from colortools.lists.shapes import Row, Shape, Table, in_chunks
from colortools.lists.source import Source
from colortools.records.jsontext import cell_texts

# The line under a header has dashes, and at least one bar.
_RULE = re.compile(r"(?=.*\|)\s*+\|?(?:\s*+:?-++:?\s*+(?:\||$))+\s*")
_BAR = re.compile(r"(?<!\\)\|")
_MARKUP = re.compile(r"[\\`*_\[<&~$]")
_HEX_IN_ADDRESS = re.compile(r"(?:[/=_-]|%23)([0-9a-fA-F]{6})(?![0-9a-zA-Z])")
_DRAWN = re.compile(r"\$[^$]*\\(?:text)?color[^$]*\$")
_SQUARES = "■█●⬤ "
_SPECIAL = re.compile(r"[\\`*\[\]<>&~$|]|(?<![^\W_])_|_(?![^\W_])")


def sniff(source: Source) -> bool:
    return any(map(_RULE.fullmatch, source.head))


def read(source: Source, context: ReadContext) -> list[Shape]:
    """Read the tables that hold colours. Those that have the same header are one table."""
    lines = [line for chunk in source.chunks() for line in chunk]
    by_header: dict[tuple[str, ...], list[Row]] = {}
    for table in _tables(lines):
        by_header.setdefault(tuple(table[0][1]), []).extend(table)
    tables = list(by_header.values())
    if not tables:
        raise ColortoolsError("there is no Markdown table here; leave out --input-format")
    colored = [rows for rows in tables if any(holds_color(cells) for _, cells, _ in rows[:50])]
    chosen = colored or [rows for rows in tables if headers.known_headers(rows[0][1])] or tables
    context.counts["tables without colours, passed over"] += len(tables) - len(chosen)
    if len(chosen) > 1:
        return [Table(in_chunks(rows), is_headed=True) for rows in chosen]
    chunks = in_chunks(_among(chosen[0], lines))
    return [Table(chunks, ("markdown",), decoder=source.decoder, is_headed=True)]


def write_table(stream: BinaryIO, grid: Grid) -> None:
    places = list(grid.own.values())

    def line(text: str, edits: dict[int, object], added: Sequence[str], filler: str = " ") -> str:
        """Write a row: the user's cells with their edits, and then the `added` cells."""
        cells = dict(enumerate(_raw_cells(text))) if text else {}
        cells.update((place, f" {_escaped([value])[0]} ") for place, value in edits.items())
        own = "".join([cells.get(place, filler) + "|" for place in places])
        indent = text[: len(text) - len(text.lstrip())]
        return f"{indent}|{own} {' | '.join(added)} |" if added else f"{indent}|{own}"

    def header(row: Row) -> str:
        titles, *rules = re.split(r"\r\n?|\n", row[2].rstrip("\r\n"))
        above = line(titles, grid.header_edits, _escaped(grid.added))
        if titles and not rules:  # a header that is repeated among the rows has no rule under it
            return above
        rule = "".join(rules)
        return above + grid.line_end + line(rule, {}, ["---"] * len(grid.added), " --- ")

    def rows(part: GridPart) -> list[str]:
        added = enumerate(zip(part.rows, *map(_escaped, part.added), strict=True))
        return [line(row[2], part.edits.get(i, {}), cells) for i, (row, *cells) in added]

    write_text(stream, grid, header, rows)


def _tables(lines: list[str]) -> Iterator[list[Row]]:
    """Yield each table's rows. The first is its header, whose text includes the rule under it."""
    place = 1
    while place < len(lines):
        if not (_RULE.fullmatch(lines[place]) and "|" in lines[place - 1]):
            place += 1
            continue
        rows = [(place, _cells(lines[place - 1]), lines[place - 1] + lines[place])]
        while (place := place + 1) < len(lines) and "|" in lines[place]:
            rows.append((place + 1, _cells(lines[place]), lines[place]))
        yield rows


def _among(rows: list[Row], lines: list[str]) -> list[Row]:
    """Add each other line of the page to the table's rows, as a row with no cells."""
    rules = {line + 1 for line, _, text in rows if text != lines[line - 1]}
    others: dict[int, Row] = {n: (n, [], text) for n, text in enumerate(lines, 1) if n not in rules}
    return list((others | {row[0]: row for row in rows}).values())


def _raw_cells(line: str) -> list[str]:
    cells = _BAR.split(line.strip().removeprefix("|"))
    return cells[:-1] if cells[-1] == "" else cells


def _cells(line: str) -> list[str]:
    return [_shown(cell.strip()) for cell in _raw_cells(line)]


def _shown(cell: str) -> str:
    if not _MARKUP.search(cell):
        return cell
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


def _escaped(values: Sequence[object]) -> list[str]:
    texts = cell_texts(values)
    if not re.search(r"[\\`*\[\]<>&~$|_\r\n]", "".join(texts)):
        return texts
    return [re.sub(r"\r\n?|\n", "<br>", _SPECIAL.sub(r"\\\g<0>", text)) for text in texts]
