"""The report that a page opens with: that of ct-score --report, on the page's rows."""

from colortools.errors import ColortoolsError
from colortools.plots.page.table import PageTable
from colortools.records.record import Record
from colortools.records.results import find_results
from colortools.tools.job import Job

# With fewer names, one row moves a share by more than the known lists differ.
_FEWEST_NAMES = 30
# A longer report would take many times as long as the rest of the page.
_MOST_NAMES = 50_000
_MOST_REPEATED = 0.1
_WEAK_ROWS = 12


def is_worth_a_report(table: PageTable) -> bool:
    """A handful of names is not, and nor are rejects or pairs, which are no list."""
    tools = {owner.tool for owner in find_results(tuple(table.columns)).values()}
    return len(_named_rows(table)) >= _FEWEST_NAMES and tools.isdisjoint({"filter", "compare"})


def why_not_to_report(table: PageTable, has_titles: bool) -> str:
    """What would make a report misleading or slow, or nothing."""
    rows = _named_rows(table).values()
    repeats = len(rows) - len(set(rows))
    if has_titles or any(table.cells("color_text")):
        return "its names are products' titles"
    if repeats > _MOST_REPEATED * len(rows):
        return f"{repeats:,} of its {len(rows):,} names repeat another row, as a shop's variants do"
    if len(rows) > _MOST_NAMES:
        return f"it has over {_MOST_NAMES:,} names"
    return ""


def report_on(job: Job, table: PageTable) -> Record:
    """A `line` in it is the place of a row in the table."""
    from colortools.curation.entry import Entry
    from colortools.curation.report import Reporter, yardsticks
    from colortools.estimation.estimator import Estimator
    from colortools.names.languages import english

    rows = _named_rows(table)
    if not rows:
        raise ColortoolsError("too few rows: --report needs one or more names")
    job.progress("judging the list")
    entries = [Entry(name, color or None, "", "row", row) for row, (name, color) in rows.items()]
    report = Reporter(Estimator(), english(), _WEAK_ROWS).report(entries)
    return report | {"yardsticks": yardsticks()}


def _named_rows(table: PageTable) -> dict[int, tuple[str, str]]:
    pairs = zip(table.cells("name"), table.cells("hex"), strict=True)
    return {row: pair for row, pair in enumerate(pairs) if pair[0]}
