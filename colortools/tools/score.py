"""Add how concrete and how subjective each name is."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

from colortools.errors import SettingError
from colortools.names import scores
from colortools.names.tags import Tagger
from colortools.records.record import Batch, Columns, Record
from colortools.tools.job import Job
from colortools.tools.settings import Between, Trade, checked
from colortools.tools.workers import worked

_COMMONEST, _WEAKEST = 10, 8


@checked
def score(
    job: Job,
    *,
    pos: bool = False,
    assume_english: bool = False,
    explain: bool = False,
    summary: bool = False,
    report: bool = False,
    by: Sequence[str] = (),
    lang: str | None = None,
    trade: Trade | None = None,
    top: Annotated[int, Between(0)] | None = None,
) -> Iterator[list[Record]]:
    """Add how concrete and how subjective each name is, or report on the whole list."""
    for flag, given in {"--by": by, "--lang": lang, "--trade": trade}.items():
        if given and not report:
            raise SettingError(f"{flag} is for --report; add that, or leave out {flag}")
    if report + summary + explain > 1 or (report and (pos or assume_english)):
        raise SettingError("--report, --summary and the options that add fields do not go together")
    if report:
        from colortools.tools import score_report

        yield score_report.report(job, by, lang, trade, _WEAKEST if top is None else top)
        return
    scored = _scored(job, Tagger() if pos else None, assume_english, explain)
    if not summary:
        for batch, columns in scored:
            yield job.add_columns(batch.records, columns)
        return
    totals = scores.Totals()
    for batch, columns in scored:
        totals.add(batch.names, columns)
    yield totals.records(_COMMONEST if top is None else top)


def _scored(
    job: Job, tagger: Tagger | None, assume_english: bool, explain: bool
) -> Iterator[tuple[Batch, Columns]]:
    work = partial(scores.score_all, assume_english=assume_english, explain=explain)
    for batch, columns in worked(work, job.batches(), job.may_fork):
        foreign = columns["subjectivity"].count(None) - columns["words"].count(None)
        job.counts["names that are not English, left null (see --assume-english)"] += foreign
        if tagger:
            pairs = zip(tagger.patterns(batch.names), columns["subjectivity"], strict=True)
            columns["pos"] = [None if scored is None else pattern for pattern, scored in pairs]
        yield batch, columns
