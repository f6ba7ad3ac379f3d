"""The records of ct-score --report, as one screen for a person."""

import os
import shutil
from collections.abc import Sequence
from typing import BinaryIO

from rich.console import Console
from rich.table import Table
from rich.text import Text

from colortools.cli.messages import printable
from colortools.plots import report_wording as wording
from colortools.records.record import Record


def show_report(records: Sequence[Record], stream: BinaryIO) -> None:
    is_styled = stream.isatty() or bool(os.environ.get("FORCE_COLOR"))
    width = shutil.get_terminal_size().columns if is_styled or "COLUMNS" in os.environ else 100
    console = Console(width=width, force_terminal=is_styled, highlight=False, markup=False)
    with console.capture() as captured:
        if len(records) == 1:
            _show_one(console, records[0])
        else:
            _show_ranking(console, records)
    stream.write("".join(f"{line.rstrip()}\n" for line in captured.get().splitlines()).encode())


def _show_one(console: Console, record: Record) -> None:
    (title,) = wording.list_titles([record])
    console.print(Text.assemble((f"{printable(title)}: ", "bold"), wording.verdict(record)))
    headers, *rows = wording.beside_yardsticks(record)
    table = _table(*headers)
    for cells in rows:
        table.add_row(*cells)
    console.print(table)
    for note in wording.footnotes(record):
        console.print(note)
    if record["weakest"]:
        weakest = _table("line", "look first at", "because", is_text=True)
        for row in record["weakest"]:
            name = Text.assemble(_swatch(console, row["hex"]), printable(row["name"])[:40])
            weakest.add_row(str(row["line"]), name, _because(console, row))
        console.print(weakest)


def _show_ranking(console: Console, records: Sequence[Record]) -> None:
    shown = [figure for figure in wording.FIGURES if figure.short]
    table = _table("list", *(figure.short for figure in shown), "seen")
    for title, record in zip(wording.list_titles(records), records, strict=True):
        cells = {figure.key: figure.text(record[figure.key]) for figure in shown}
        if record["low"] is not None:
            cells["information"] += f"±{(record['high'] - record['low']) / 2:.2f}"
        table.add_row(printable(title), *cells.values(), f"{record['seen'] / record['n']:.0%}")
    for known in records[0]["yardsticks"]:
        texts = [figure.text(known[figure.key]) for figure in shown]
        table.add_row(f"({known['list']})", *texts, style="dim")
    console.print(table)
    console.print(
        "bits: what a name tells of its colour; one bit halves the choice. vague: names that say "
        "nothing. misfit: colours against their name. near: colours too near another. cover: the "
        "share of all colours. seen: names that the model has seen, which flatter a list. Known "
        "lists are in brackets. Report on one list alone for its weakest rows."
    )


def _table(*titles: str, is_text: bool = False) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 1), header_style="bold")
    for place, title in enumerate(titles):
        table.add_column(
            title, justify="left" if (place == 0) != is_text else "right", overflow="fold"
        )
    return table


def _because(console: Console, row: Record) -> Text:
    line = f", line {row['other_line']}" if "other_line" in row else " "
    said = printable(wording.weakness(row)) + line
    return Text.assemble(said, _swatch(console, row.get("estimate")))


def _swatch(console: Console, color: str | None) -> Text:
    if not color:
        return Text()
    if console.color_system and not console.no_color:
        return Text.assemble(("  ", f"on {color}"), " ")
    return Text(f"{color} ")
