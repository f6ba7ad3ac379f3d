"""The words for a record of ct-score --report, shared by the terminal, the figure and the page.

Reports that release 0.3 stored lack the newer fields, and can still be shown.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from colortools.records.jsontext import cell_text
from colortools.records.record import Record


class ReportFigure(NamedTuple):
    """One figure of a report.

    `short` heads a narrow column, and `form` is a format specification. `better` says which way is
    good, and is empty for a figure that only describes the list.
    """

    key: str
    title: str
    short: str
    form: str
    better: Literal["high", "low", ""] = ""

    def text(self, value: float | None) -> str:
        return "-" if value is None else format(value, self.form)


FIGURES = [
    ReportFigure("n", "names", "names", ",.0f"),
    ReportFigure("information", "clarity, in bits", "clarity", ".2f", "high"),
    ReportFigure("misfits", "colours against their name", "misfit", ".1%", "low"),
    ReportFigure("duplicates", "repeated names", "repeat", ".1%", "low"),
    # Invented names pass for typos, so a high share need not be bad.
    ReportFigure("typos", "likely typos", "typo", ".1%"),
    ReportFigure("crowded", "colours too near another", "near", ".1%", "low"),
    ReportFigure("vague", "names that suggest no colour", "vague", ".1%", "low"),
    ReportFigure("coverage", "share of all colours covered", "cover", ".0%"),
    ReportFigure("concreteness", "concrete, from 1 to 5", "", ".2f"),
    ReportFigure("subjectivity", "subjective, from 0 to 1", "", ".2f"),
]
WHAT_CLARITY_IS = (
    "Clarity is how well the names agree with common use, as the model knows it. "
    "Each bit halves the colours that a name could mean."
)
# These figures rest on the model's reading of the names.
_FROM_THE_MODEL = ("information", "misfits", "vague")
# In a shorter list, a single row would make any figure unusual.
_FEWEST_MARKED = 10


def list_titles(reports: Sequence[Record]) -> list[str]:
    """Name each report by its list, its segment, or both if it takes both to tell them apart."""
    pairs = [(cell_text(each["list"]), cell_text(each.get("segment"))) for each in reports]
    if len({source for source, _ in pairs}) == 1:
        return [segment or source for source, segment in pairs]
    return [f"{source}: {segment}" if segment else source for source, segment in pairs]


def verdict(report: Record) -> str:
    return report.get("verdict") or "This report has no verdict; run ct-score --report again."


def beside_yardsticks(report: Record) -> list[list[str]]:
    """Make a table with its headers first, and a row for each figure that the list has.

    The last column says "unusually good" or "unusually bad", or is empty.
    """
    columns = [report, *report["yardsticks"]]
    titles = [each["list"].removeprefix("makers' ") for each in report["yardsticks"]]
    rows = [["", "this list", *titles, ""]]
    for figure in FIGURES:
        if report[figure.key] is not None:
            texts = [figure.text(each[figure.key]) for each in columns]
            rows.append([figure.title, *texts, _mark(report, figure)])
    return rows


def _mark(report: Record, figure: ReportFigure) -> str:
    """Say whether a figure lies outside the range of the yardsticks, and on which side."""
    is_unranked = report["information"] is not None and report.get("percentile") is None
    is_unfounded = is_unranked and figure.key in _FROM_THE_MODEL
    if not figure.better or is_unfounded or report["n"] < _FEWEST_MARKED:
        return ""
    value, usual = report[figure.key], [each[figure.key] for each in report["yardsticks"]]
    if min(usual) <= value <= max(usual):
        return ""
    side = "high" if value > max(usual) else "low"
    if side == figure.better:
        return "unusually good"
    # Outside English, a bad figure may be the model's fault.
    is_foreign = report.get("language", "en") != "en"
    return "" if is_foreign and figure.key in _FROM_THE_MODEL else "unusually bad"


def footnotes(report: Record) -> list[str]:
    notes = []
    if report["information"] is not None:
        notes.append(WHAT_CLARITY_IS)
    if "verdict" in report:
        notes.append("Eight in ten makers' lists lie between low and high.")
    if report.get("language") not in ("en", None):
        notes.append(
            f"The names were read with --lang {report['language']}; the model knows English best."
        )
    if distance := report["min_distance"]:
        notes.append(
            f"In a list of this size, colours under {distance} apart are too near (--min-distance)."
        )
    return notes


def weakness(row: Record) -> str:
    """Say why a row is among the `weakest`."""
    return str(row.get("problem") or row["reason"])
