"""Show the records of ct-score --report as one screen for a person."""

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

_LONGEST_NAME = 40
_MARK_STYLES = {"good": "green", "bad": "red"}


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
    console.print()
    headers, *rows = wording.beside_yardsticks(record)
    figures = _table(headers, left=(0, len(headers) - 1))
    for *cells, mark in rows:
        figures.add_row(*cells, Text(mark, _MARK_STYLES.get(mark.rpartition(" ")[2], "")))
    console.print(figures)
    console.print(" ".join(wording.footnotes(record)), style="dim")
    if weakest := record["weakest"]:
        console.print()
        table = _table([weakest[0]["unit"], "look first at", "because"], left=(1, 2))
        for row in weakest:
            name = printable(row["name"])[:_LONGEST_NAME]
            named = Text.assemble(_swatch(console, row["hex"]), name)
            table.add_row(str(row["line"]), named, _because(console, row))
        console.print(table)
    if record["n_findings"] > len(weakest):
        console.print(f"--findings, in place of --report, lists all {record['n_findings']:,} rows.")


def _show_ranking(console: Console, records: Sequence[Record]) -> None:
    shown = [figure for figure in wording.FIGURES if figure.short]
    table = _table(["list", "rank", *(figure.short for figure in shown)], left=(0,))
    for title, record in zip(wording.list_titles(records), records, strict=True):
        cells = {figure.key: figure.text(record[figure.key]) for figure in shown}
        if record["low"] is not None:
            cells["information"] += f"±{(record['high'] - record['low']) / 2:.1f}"
        rank = "-" if record["percentile"] is None else str(record["percentile"])
        table.add_row(printable(title), rank, *cells.values())
    for known in records[0]["yardsticks"]:
        texts = [figure.text(known[figure.key]) for figure in shown]
        table.add_row(f"({known['list']})", "", *texts, style="dim")
    console.print(table)
    console.print(
        "rank: of 100 makers' lists, how many are less clear. clarity: how well the names agree "
        "with common use, in bits. vague: names that suggest no colour. misfit: colours that "
        "contradict their names. near: colours that look like another. cover: the share of all "
        "colours. --findings, in place of --report, lists the rows to mend."
    )


def _table(titles: Sequence[str], left: Sequence[int]) -> Table:
    """Start a table. The columns at the places in `left` hold text, and the others numbers."""
    table = Table(box=None, pad_edge=False, padding=(0, 1), header_style="bold")
    for place, title in enumerate(titles):
        table.add_column(title, justify="left" if place in left else "right", overflow="fold")
    return table


def _because(console: Console, row: Record) -> Text:
    """Say what is wrong with a row. A misfit also shows the colour that its name suggests."""
    suggested = row["estimate"] if row["reason"] == "misfit" else None
    return Text.assemble(printable(wording.weakness(row)), " ", _swatch(console, suggested))


def _swatch(console: Console, color: str | None) -> Text:
    if not color:
        return Text()
    if console.color_system and not console.no_color:
        return Text.assemble(("  ", f"on {color}"), " ")
    return Text(f"{color} ")
