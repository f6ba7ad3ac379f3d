"""Gather what a page shows: a list's rows and its report, or the records of ct-score --report."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from colortools.color.spaces import hex_to_lab
from colortools.curation.entry import Entry, entries_of
from colortools.errors import ColortoolsError
from colortools.estimation.families import basic_terms_of
from colortools.estimation.known import known_key
from colortools.plots.choice import FigureChooser
from colortools.plots.page.render import MOST_TILES, PageContent
from colortools.plots.page.table import PageTable
from colortools.plots.report_wording import list_titles, weakness
from colortools.records.record import Record
from colortools.records.results import is_report
from colortools.tools.job import Job

MOST_ROWS = 200_000
_TOO_BULKY = ("embedding", "distribution")
# These figures draw the measures of whole lists, and not names.
_OF_TOTALS = ("alignment", "mrr", "totals")
# A shorter list cannot be ranked.
_FEWEST_NAMES = 10
# A longer report would take many times as long as the rest of the page.
_MOST_NAMES = 50_000
_MOST_REPEATED = 0.1


class _Input(NamedTuple):
    """`entries` says where each record came from, by the record's id."""

    records: list[Record]
    entries: dict[int, Entry]
    sources: list[str]
    has_titles: bool


def page_content(job: Job, figures: FigureChooser, wants_report: bool | None) -> PageContent:
    """Read the input, and offer each record to `figures` too."""
    given = _read(job, figures)
    if all(map(is_report, given.records)):
        return _from_reports(given.records)
    table = PageTable(given.records)
    content = PageContent(table, _list_name(given.sources))
    if "estimate" in table.columns:
        content.first_spellings = _first_spellings(table)
    if wants_report is None and figures.kind not in _OF_TOTALS and _is_a_list(table):
        content.why_no_report = _why_not_to_report(table, given.has_titles)
        wants_report = not content.why_no_report
    if wants_report:
        job.progress("judging the list")
        _add_report(content, [given.entries[id(record)] for record in table.records])
    return content


def _read(job: Job, figures: FigureChooser) -> _Input:
    records: list[Record] = []
    entries, sources, has_titles = {}, [], False
    for batch in job.batches(need_name=False):
        sources.append(batch.source)
        has_titles = has_titles or any(batch.titles)
        _add_color_families(batch.records)
        for record, entry in zip(batch.records, entries_of(batch), strict=True):
            figures.add(record)
            records.append({key: record[key] for key in record if not key.endswith(_TOO_BULKY)})
            entries[id(records[-1])] = entry
        if len(records) > MOST_ROWS:
            raise ColortoolsError(f"over the limit of {MOST_ROWS:,} rows for a page; select some")
    if not records:
        raise ColortoolsError("too few rows: a page needs one or more")
    return _Input(records, entries, sources, has_titles)


def _add_color_families(records: Sequence[Record]) -> None:
    """Add `color_family`, so that a page can group a list that ct-estimate has not seen."""
    if rows := [row for row in records if row["hex"] and "color_family" not in row]:
        terms = basic_terms_of(hex_to_lab([row["hex"] for row in rows]))
        for row, term in zip(rows, terms, strict=True):
            row["color_family"] = term


def _list_name(sources: Sequence[str]) -> str:
    """Name the list after its files. A list from a pipe has no name."""
    files = [PurePath(source.removesuffix(".gz")).stem for source in sources if source != "stdin"]
    names = list(dict.fromkeys(files))
    return ", ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} more"


def _first_spellings(table: PageTable) -> dict[str, str]:
    """Map each name or title to the first that --known takes for the same, where they differ."""
    by_key: dict[str, str] = {}
    texts = dict.fromkeys([*table.cells("name"), *table.products.titles])
    firsts = {text: by_key.setdefault(known_key(text), text) for text in texts if text}
    return {text: first for text, first in firsts.items() if text != first}


def _from_reports(reports: list[Record]) -> PageContent:
    """Make the page of ct-score --report, whose rows are the reports' rows to mend."""
    if not all(
        isinstance(each.get(key), list) for each in reports for key in ("weakest", "yardsticks")
    ):
        raise ColortoolsError(
            "this report has lost its rows to mend, as it does in a table; "
            "pipe ct-score --report straight into ct-plot"
        )
    titles, rows = list_titles(reports), []
    for title, report in zip(titles, reports, strict=True):
        origin = {"list": title} if len(reports) > 1 else {}
        rows += [row | {"problem": weakness(row)} | origin for row in report["weakest"]]
    name = _list_name([str(report["list"]) for report in reports])
    content = PageContent(PageTable(rows), name, list(zip(titles, reports, strict=True)))
    content.first_spellings = _first_spellings(content.table)
    content.rows_to_mend = sum(each.get("n_findings", len(each["weakest"])) for each in reports)
    if len(reports) == 1:
        content.worst_first = list(range(len(rows)))
    return content


def _is_a_list(table: PageTable) -> bool:
    """A handful of names is no list to judge, and nor are rejects, findings or pairs."""
    is_derived = table.reason_key or "comparative" in table.columns
    return len(_names_and_colors(table)) >= _FEWEST_NAMES and not is_derived


def _why_not_to_report(table: PageTable, has_titles: bool) -> str:
    """Say what would make a report misleading or slow. The text is empty if nothing would."""
    rows = _names_and_colors(table)
    repeats = len(rows) - len(set(rows))
    if any(table.products.options):
        return "its rows are a shop's variants"
    if has_titles or any(table.cells("color_text")):
        return "its names are products' titles"
    if repeats > _MOST_REPEATED * len(rows):
        return f"{repeats:,} of its {len(rows):,} names repeat another row, as a shop's variants do"
    if len(rows) > _MOST_NAMES:
        return f"it has over {_MOST_NAMES:,} names"
    return ""


def _names_and_colors(table: PageTable) -> list[tuple[str, str | None]]:
    return [(record["name"], record["hex"]) for record in table.records if record["name"]]


def _add_report(content: PageContent, entries: Sequence[Entry]) -> None:
    """Judge the rows as ct-score --report does, and mark each with its findings."""
    from colortools.curation.findings import review
    from colortools.curation.report import report

    named = [row for row, entry in enumerate(entries) if entry.name]
    if not named:
        raise ColortoolsError("too few rows: --report needs one or more names")
    reviewed = review([entries[row] for row in named])
    rows = [named[place] for place in reviewed.rows]
    content.table.add_findings(rows, reviewed.findings)
    content.reports = [("", report(reviewed, MOST_TILES))]
    content.worst_first = rows
