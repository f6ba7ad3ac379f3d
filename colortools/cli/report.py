"""The records of ct-score --report, as one screen for a person."""

import os
import shutil
from collections.abc import Sequence
from typing import BinaryIO

from rich.console import Console
from rich.table import Table
from rich.text import Text

from colortools.cli.messages import printable
from colortools.records.record import Record

# Each figure's field, what it is called, and its format.
_FIGURES = [
    ("n", "names", ","),
    ("information", "bits a name tells of its colour", ".2f"),
    ("vague", "names that say nothing", ".1%"),
    ("misfits", "colours against their name", ".1%"),
    ("typos", "likely typos", ".1%"),
    ("duplicates", "repeated names", ".1%"),
    ("crowded", "colours too near another", ".1%"),
    ("coverage", "share of all colours covered", ".0%"),
    ("concreteness", "concrete, from 1 to 5", ".2f"),
    ("subjectivity", "subjective, from 0 to 1", ".2f"),
]
_SHORT_TITLES = ["names", "bits", "vague", "misfit", "typo", "repeat", "near", "cover"]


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
    console.print(Text.assemble((f"{_title(record)}: ", "bold"), _verdict(record)))
    columns = [record, *record["yardsticks"]]
    table = _table("", "this list", *(each["list"] for each in record["yardsticks"]))
    for key, title, form in _FIGURES:
        if record[key] is not None:
            table.add_row(title, *(_figure(each[key], form) for each in columns))
    console.print(table)
    if record["seen"]:
        console.print(
            f"The model has seen {record['seen']:,} of these names, which flatters the list."
        )
    if record["min_distance"]:
        console.print(
            f"For a list of this size, too near is --min-distance {record['min_distance']}."
        )
    if record["weakest"]:
        weakest = _table("line", "look first at", "because", is_text=True)
        for row in record["weakest"]:
            name = Text.assemble(_swatch(console, row["hex"]), printable(row["name"])[:40])
            weakest.add_row(str(row["line"]), name, _because(console, row))
        console.print(weakest)


def _show_ranking(console: Console, records: Sequence[Record]) -> None:
    table = _table("list", *_SHORT_TITLES, "seen")
    for record in [*records, *records[0]["yardsticks"]]:
        figures = [_figure(record[key], form) for key, _, form in _FIGURES[: len(_SHORT_TITLES)]]
        if "weakest" not in record:
            table.add_row(f"({record['list']})", *figures, style="dim")
            continue
        if record["low"] is not None:
            figures[1] += f"±{(record['high'] - record['low']) / 2:.2f}"
        table.add_row(_title(record), *figures, f"{record['seen'] / record['n']:.0%}")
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


def _title(record: Record) -> str:
    return printable(record["segment"] or record["list"])


def _figure(value: float | None, form: str) -> str:
    return "-" if value is None else format(value, form)


def _verdict(record: Record) -> str:
    bits = record["information"]
    if bits is None:
        return f"no colours to check. {1 - record['vague']:.0%} of the names suggest one."
    interval = "" if record["low"] is None else f" ({record['low']:.2f} to {record['high']:.2f})"
    if bits <= 0:
        return f"the names tell nothing of the colours: {bits:.2f} bits{interval}."
    return (
        f"a name tells {bits:.2f} bits{interval} of its colour. One bit halves the choice, and "
        "shuffled colours score under 0."
    )


def _because(console: Console, row: Record) -> Text:
    if row["reason"] == "misfit":
        if row["family"] in (None, row["color_family"]):
            return Text.assemble(
                "its colour is far from what it suggests ", _swatch(console, row["estimate"])
            )
        said = f"it is {row['color_family']}, but suggests {row['family']} "
        return Text.assemble(said, _swatch(console, row["estimate"]))
    if row["reason"] == "vague":
        return Text("it says nothing of a colour")
    if row["reason"] == "typo":
        return Text(f"it may be a typo for {printable(row['suggestion'])}")
    other = f"{printable(row['other'])[:30]}, line {row['other_line']}"
    if row["reason"] == "duplicate":
        return Text(f"it repeats {other}")
    return Text(f"it {'looks like' if row['distance'] else 'has the colour of'} {other}")


def _swatch(console: Console, color: str | None) -> Text:
    if not color:
        return Text()
    if console.color_system and not console.no_color:
        return Text.assemble(("  ", f"on {color}"), " ")
    return Text(f"{color} ")
