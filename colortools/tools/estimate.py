"""Estimate the colour of each name, judge a listed colour by it, and find names for colours."""

import functools
import itertools
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated

from colortools.errors import ColortoolsError, SettingError
from colortools.estimation import candidates as named_colors
from colortools.estimation import review
from colortools.estimation.estimator import Estimator, Extras
from colortools.estimation.suggest import MOST_UNIQUE, Suggester
from colortools.estimation.summary import Errors
from colortools.names.words import name_key
from colortools.records.record import Record
from colortools.tools.estimate_audit import Audit, Row, least_fitting
from colortools.tools.estimate_setup import Setup, side_records
from colortools.tools.job import Job, ListGiven
from colortools.tools.settings import Between, Seed, checked
from colortools.tools.workers import Shared

_SAMPLES_AT_ONCE = 200_000
_NO_SWATCH = {
    "none": "rows with no swatch, as the name says no colour (a size, a code or unknown words)",
    "multi": "rows with no swatch, as the name is of a pattern or several colours",
    "clear": "rows with no swatch, as the name says clear",
}


@checked
def estimate(
    job: Job,
    *,
    model: str | None = None,
    lang: str | None = None,
    known: ListGiven | None = None,
    like: ListGiven | None = None,
    families: ListGiven | None = None,
    distinct: bool = False,
    worst: Annotated[int, Between(1)] | None = None,
    min_fit: Annotated[float, Between(0, 1)] | None = None,
    check: bool = False,
    suggest: Annotated[int, Between(1, 100)] | None = None,
    unique: bool = False,
    nearest: Annotated[int, Between(1, 100)] | None = None,
    candidates: ListGiven | None = None,
    distribution: bool = False,
    samples: Annotated[int, Between(1, 10_000)] | None = None,
    summary: bool = False,
    seed: Seed = 0,
) -> Iterator[list[Record]]:
    """Estimate the colour that each name means, and how well a row's own colour fits it.

    `known`, `like`, `families` and `candidates` each take a path or rows, and `known` also a list
    of paths.
    """
    by_chances = {
        "--min-fit": min_fit is not None,
        "--distribution": distribution,
        "--samples": samples,
    }
    by_row = {"--worst": worst, "--suggest": suggest, "--nearest": nearest, **by_chances}
    if summary:
        _refuse("--summary", {"--distinct": distinct, "--families": families is not None, **by_row})
    if distinct:
        _refuse("--distinct", by_row)
    if check and min_fit is None:
        raise SettingError("--check needs a threshold, such as --min-fit 0.01")
    if unique and not suggest:
        raise SettingError("--unique needs --suggest N")
    if nearest and candidates is None:
        raise SettingError("--nearest needs --candidates FILE, the list to search")
    if candidates is not None and not (suggest or nearest):
        raise SettingError("--candidates needs --suggest N or --nearest N")

    setup = Setup(job, model, _each_list(known), like, families, lang)
    for flag in filter(by_chances.get, by_chances):
        setup.estimator.need_distributions(flag)
    if summary:
        return iter([[_summary(job, setup.estimator)]])
    if distinct:
        return iter([_sheet(job, setup)])

    audit = Audit(job, min_fit, check) if worst or min_fit is not None else None
    extras = Extras(distribution, samples or 0, seed)
    rows = _estimated(job, setup, extras, audit, need_name=bool(audit) or not (suggest or nearest))
    if worst:
        rows = iter([least_fitting(itertools.chain.from_iterable(rows), worst)])
    if suggest or nearest:
        listed = _candidates(job, candidates, setup.estimator, lang)
        if suggest:
            rows = _suggested(job, rows, Suggester(listed), suggest, unique)
        if nearest:
            rows = _matched(rows, named_colors.Matcher(listed), nearest)
    return (list(itertools.starmap(job.add, batch)) for batch in rows)


def _refuse(flag: str, others: Mapping[str, object]) -> None:
    for other in filter(others.get, others):
        raise SettingError(f"{flag} writes something else in place of the rows; leave out {other}")


def _each_list(known: ListGiven | None) -> Sequence[ListGiven]:
    """A name alone tells nothing, so in `known` a string is always a path."""
    paths = (str, os.PathLike)
    if isinstance(known, list | tuple) and all(isinstance(each, paths) for each in known):
        return known
    return [] if known is None else [known]


def _estimated(
    job: Job, setup: Setup, extras: Extras, audit: Audit | None, need_name: bool
) -> Iterator[list[Row]]:
    work = functools.partial(setup.estimate, extras=extras)
    estimate_rows = Shared(work) if job.may_fork else work
    for whole in job.batches(need_name=need_name):
        for batch in whole.parts(_SAMPLES_AT_ONCE // max(1, extras.samples)):
            colors = [record["hex"] for record in batch.records]
            results = estimate_rows(batch.names, colors)
            kinds = (result["kind"] for result in results if not result["estimate"])
            job.counts.update(filter(None, map(_NO_SWATCH.get, kinds)))
            if audit:
                audit.judge(batch, results)
            yield list(zip(batch.records, results, strict=True))
    if audit:
        audit.finish()


def _candidates(
    job: Job, given: ListGiven | None, estimator: Estimator, lang: str | None
) -> list[named_colors.Candidate]:
    if given is None:
        return named_colors.built_in(lang)
    listed, unusable = named_colors.from_records(side_records(job, given), estimator)
    job.counts["candidates with no colour and no known word, left out"] += unusable
    return listed


def _suggested(
    job: Job, batches: Iterable[list[Row]], suggester: Suggester, count: int, unique: bool
) -> Iterator[list[Row]]:
    suggest = suggester.suggest_unique if unique else suggester.suggest
    for rows in [_whole_palette(batches)] if unique else batches:
        colors = [record["hex"] for record, _ in rows if record["hex"]]
        job.counts["rows without a colour, given no suggestions"] += len(rows) - len(colors)
        found = iter(suggest(colors, count))
        for record, result in rows:
            result["suggestions"] = next(found) if record["hex"] else None
        yield rows


def _whole_palette(batches: Iterable[list[Row]]) -> list[Row]:
    rows = list(itertools.islice(itertools.chain.from_iterable(batches), MOST_UNIQUE + 1))
    if len(rows) > MOST_UNIQUE:
        raise ColortoolsError(f"over the limit of {MOST_UNIQUE:,} rows for --unique; give fewer")
    return rows


def _matched(
    batches: Iterable[list[Row]], matcher: named_colors.Matcher, count: int
) -> Iterator[list[Row]]:
    for rows in batches:
        colors = [record["hex"] or result["estimate"] for record, result in rows]
        found = iter(matcher.nearest([*filter(None, colors)], count))
        for (_, result), color in zip(rows, colors, strict=True):
            result.update(matcher.fields(next(found) if color else None))
        yield rows


def _sheet(job: Job, setup: Setup) -> list[Record]:
    counts = review.distinct_names(batch.names for batch in job.batches())
    # A name that is out of stock keeps its correction, so that this sheet can replace the last.
    present = set(map(name_key, counts))
    for key, correction in setup.corrections.items():
        if correction.is_from_sheet and key not in present:
            counts[correction.name] = 0
    rows = [
        review.sheet_row(name, count, result, setup.corrections.get(name_key(name)))
        for (name, count), result in zip(counts.items(), setup.estimate([*counts]), strict=True)
    ]
    return sorted(rows, key=review.least_certain_first)


def _summary(job: Job, estimator: Estimator) -> Record:
    errors = Errors(estimator)
    for batch in job.colored_batches():
        errors.add(batch.names, [record["hex"] for record in batch.records])
    record = errors.record()
    job.counts["rows that could not be estimated"] += record["n_unestimated"]
    return record
