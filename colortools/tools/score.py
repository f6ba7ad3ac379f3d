"""Add how concrete and how subjective each name is."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

from colortools.color.spaces import hex_to_lab, lab_to_lch
from colortools.errors import SettingError
from colortools.names import scores
from colortools.names.tags import Tagger
from colortools.records.record import Batch, Columns, Output
from colortools.tools.job import Job, ListGiven
from colortools.tools.settings import Between, Trade, checked
from colortools.tools.workers import worked

_COMMONEST, _WEAKEST = 10, 8


@checked
def score(
    job: Job,
    *,
    pos: bool = False,
    lch: bool = False,
    assume_english: bool = False,
    explain: bool = False,
    summary: bool = False,
    report: bool = False,
    findings: bool = False,
    by: Sequence[str] = (),
    lang: str | None = None,
    trade: Trade | None = None,
    allowlist: ListGiven | None = None,
    top: Annotated[int, Between(0)] | None = None,
) -> Iterator[Output]:
    """Add how concrete and how subjective each name is, or judge the whole list."""
    judges_list = report or findings
    list_flags = {"--by": by or None, "--lang": lang, "--trade": trade, "--allowlist": allowlist}
    for flag, given in list_flags.items():
        if given is not None and not judges_list:
            raise SettingError(
                f"{flag} is for --report or --findings; add one, or leave out {flag}"
            )
    outputs = report + findings + summary + (explain or lch)
    if outputs > 1 or (judges_list and (pos or assume_english)):
        raise SettingError(
            "--report, --findings, --summary and the options that add fields do not go together"
        )
    if judges_list or summary:
        job.writes_new_table()

    if judges_list:
        from colortools.tools import score_report

        lists = score_report.reviewed_lists(job, by, lang, trade, allowlist)
        if findings:
            yield from score_report.findings(job, lists, top)
        else:
            yield score_report.reports(lists, _WEAKEST if top is None else top)
        return
    scored = _scored(job, Tagger() if pos else None, assume_english, explain, lch)
    if summary:
        totals = scores.Totals()
        for batch, columns in scored:
            totals.add(batch.names, columns)
        yield totals.records(_COMMONEST if top is None else top)
    else:
        for batch, columns in scored:
            yield job.add_columns(batch, columns)


def _scored(
    job: Job, tagger: Tagger | None, assume_english: bool, explain: bool, lch: bool
) -> Iterator[tuple[Batch, Columns]]:
    work = partial(scores.score_all, assume_english=assume_english, explain=explain)
    for batch, columns in worked(work, job.batches(need_name=not lch), job.may_fork):
        foreign = columns["subjectivity"].count(None) - columns["words"].count(None)
        job.counts["names that are not English, left null (see --assume-english)"] += foreign
        if tagger:
            pairs = zip(tagger.patterns(batch.names), columns["subjectivity"], strict=True)
            columns["pos"] = [None if scored is None else pattern for pattern, scored in pairs]
        if lch:
            columns |= _lch_columns(batch.colors)
        yield batch, columns


def _lch_columns(colors: Sequence[str | None]) -> Columns:
    """A row with no colour gets nulls, and a pure grey gets a null hue."""
    lch = lab_to_lch(hex_to_lab(color or "#000000" for color in colors)).round(2)
    columns: Columns = {"lightness": [], "chroma": [], "hue": []}
    for color, (lightness, chroma, hue) in zip(colors, lch.tolist(), strict=True):
        columns["lightness"].append(lightness if color else None)
        columns["chroma"].append(chroma if color else None)
        # Rounding can take a hue up to 360.
        columns["hue"].append(hue % 360 if chroma else None)
    return columns
