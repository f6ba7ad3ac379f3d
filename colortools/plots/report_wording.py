"""The words for a record of ct-score --report, shared by the terminal, the figure and the page."""

from collections.abc import Sequence
from typing import NamedTuple

from colortools.records.jsontext import cell_text
from colortools.records.record import Record


class ReportFigure(NamedTuple):
    """`short` heads a narrow column, and `form` is a format specification."""

    key: str
    title: str
    short: str
    form: str

    def text(self, value: float | None) -> str:
        return "-" if value is None else format(value, self.form)


FIGURES = [
    ReportFigure("n", "names", "names", ",.0f"),
    ReportFigure("information", "bits a name tells of its colour", "bits", ".2f"),
    ReportFigure("vague", "names that say nothing", "vague", ".1%"),
    ReportFigure("misfits", "colours against their name", "misfit", ".1%"),
    ReportFigure("typos", "likely typos", "typo", ".1%"),
    ReportFigure("duplicates", "repeated names", "repeat", ".1%"),
    ReportFigure("crowded", "colours too near another", "near", ".1%"),
    ReportFigure("coverage", "share of all colours covered", "cover", ".0%"),
    ReportFigure("concreteness", "concrete, from 1 to 5", "", ".2f"),
    ReportFigure("subjectivity", "subjective, from 0 to 1", "", ".2f"),
]
WHAT_A_BIT_IS = "One bit halves the choice, and shuffled colours score under 0."


def list_titles(reports: Sequence[Record]) -> list[str]:
    """Each one's list, its segment, or both if it takes both to tell them apart."""
    pairs = [(cell_text(each["list"]), cell_text(each.get("segment"))) for each in reports]
    if len({source for source, _ in pairs}) == 1:
        return [segment or source for source, segment in pairs]
    return [f"{source}: {segment}" if segment else source for source, segment in pairs]


def beside_yardsticks(report: Record) -> list[list[str]]:
    """A table with its headers first, and a row for each figure that the list has."""
    columns = [report, *report["yardsticks"]]
    return [
        ["", "this list", *(each["list"] for each in report["yardsticks"])],
        *(
            [figure.title, *(figure.text(each[figure.key]) for each in columns)]
            for figure in FIGURES
            if report[figure.key] is not None
        ),
    ]


def verdict(report: Record) -> str:
    bits = report["information"]
    if bits is None:
        return f"no colours to check. {1 - report['vague']:.0%} of the names suggest one."
    interval = "" if report["low"] is None else f" ({report['low']:.2f} to {report['high']:.2f})"
    if bits <= 0:
        return f"the names tell nothing of the colours: {bits:.2f} bits{interval}."
    return f"a name tells {bits:.2f} bits{interval} of its colour. {WHAT_A_BIT_IS}"


def footnotes(report: Record) -> list[str]:
    notes = []
    if seen := report["seen"]:
        notes.append(f"The model has seen {seen:,} of these names, which flatters the list.")
    if distance := report["min_distance"]:
        notes.append(f"For a list of this size, too near is --min-distance {distance}.")
    return notes


def weakness(row: Record) -> str:
    """Why a row is among the `weakest`. It ends with what the row is compared to."""
    if row["reason"] == "misfit":
        if row["family"] in (None, row["color_family"]):
            return "its colour is far from what it suggests"
        return f"it is {row['color_family']}, but suggests {row['family']}"
    if row["reason"] == "vague":
        return "it says nothing of a colour"
    if row["reason"] == "typo":
        return f"it may be a typo for {row['suggestion']}"
    other = row["other"][:30]
    if row["reason"] == "duplicate":
        return f"it repeats {other}"
    return f"it looks like {other}" if row["distance"] else f"it has the colour of {other}"
