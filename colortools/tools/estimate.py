"""Estimate the colour of each name, judge a listed colour by it, and find names for colours."""

import itertools
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated

from colortools.errors import SettingError
from colortools.estimation import review
from colortools.estimation.estimator import Estimator, Extras
from colortools.estimation.summary import Errors
from colortools.names.words import name_key
from colortools.records.record import Batch, Record
from colortools.tools.estimate_audit import Audit, Row, least_fitting
from colortools.tools.estimate_names import Namer
from colortools.tools.estimate_setup import Setup
from colortools.tools.job import Job, ListGiven
from colortools.tools.settings import Between, Seed, checked
from colortools.tools.workers import Work, worked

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
    namer = Namer(job, setup.estimator, lang, candidates, suggest, unique, nearest)
    # Names are found with the estimates, unless they must wait for all the rows.
    is_named_last = bool(worst or unique)

    def work(names: list[str], colors: list[str | None]) -> list[Record]:
        results = setup.estimate(names, colors, extras)
        if audit:
            audit.mark(results)
        if not is_named_last:
            namer.add_names(colors, results)
        return results

    batches = job.batches(need_name=bool(audit) or not (suggest or nearest))
    size = _SAMPLES_AT_ONCE // (samples or 1)
    rows = _estimated(job, work, (part for each in batches for part in each.parts(size)), audit)
    if is_named_last:
        every = itertools.chain.from_iterable(rows)
        rows = iter([namer.named(least_fitting(every, worst) if worst else every)])
    return (_joined(job, batch, bool(suggest)) for batch in rows)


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
    job: Job, work: Work[list[Record]], batches: Iterable[Batch], audit: Audit | None
) -> Iterator[list[Row]]:
    for batch, results in worked(work, batches, job.may_fork, with_colors=True):
        kinds = (result["kind"] for result in results if not result["estimate"])
        job.counts.update(filter(None, map(_NO_SWATCH.get, kinds)))
        if audit:
            audit.count(batch, results)
        yield list(zip(batch.records, results, strict=True))
    if audit:
        audit.finish()


def _joined(job: Job, rows: list[Row], has_suggestions: bool) -> list[Record]:
    records = [record for record, _ in rows]
    if has_suggestions:
        colorless = sum(not record["hex"] for record in records)
        job.counts["rows without a colour, given no suggestions"] += colorless
    return job.add_all(records, [fields for _, fields in rows])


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
