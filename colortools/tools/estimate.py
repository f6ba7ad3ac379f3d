"""Estimate the colour of each name, judge a listed colour by it, and find names for colours."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated

from colortools.errors import SettingError
from colortools.estimation.estimates import Estimates
from colortools.estimation.estimator import MIN_CONFIDENCE, Estimator
from colortools.estimation.extra_fields import ExtraFields
from colortools.lists.shops import TitleFallback
from colortools.records.record import Batch, Output, Record
from colortools.tools import estimate_rows
from colortools.tools.estimate_known import CorrectedEstimator
from colortools.tools.estimate_rows import Estimated
from colortools.tools.job import Job, ListGiven
from colortools.tools.settings import Between, Seed, Trade, checked
from colortools.tools.workers import worked

# What only some flags need is imported on use, so that a plain run starts sooner.
if TYPE_CHECKING:
    from colortools.tools.estimate_audit import Audit
    from colortools.tools.estimate_names import NameFinder

_SAMPLES_AT_ONCE = 200_000


@checked
def estimate(
    job: Job,
    *,
    model: str | None = None,
    lang: str | None = None,
    trade: Trade | None = None,
    titles: bool | None = None,
    min_confidence: Annotated[float, Between(0, 1)] = MIN_CONFIDENCE,
    known: ListGiven | None = None,
    like: ListGiven | None = None,
    families: ListGiven | None = None,
    distinct: bool = False,
    fill: bool = False,
    tags: str | None = None,
    worst: Annotated[int, Between(1)] | None = None,
    min_fit: Annotated[float, Between(0, 1)] | None = None,
    baseline: ListGiven | None = None,
    allowlist: ListGiven | None = None,
    check: bool = False,
    suggest: Annotated[int, Between(1, 100)] | None = None,
    unique: bool = False,
    nearest: Annotated[int, Between(1, 100)] | None = None,
    candidates: ListGiven | None = None,
    distribution: bool = False,
    samples: Annotated[int, Between(1, 10_000)] | None = None,
    summary: bool = False,
    seed: Seed = 0,
) -> Iterator[Output]:
    """Estimate the colour that each name means, and how well a row's own colour fits it.

    `known`, `like`, `families`, `baseline`, `allowlist` and `candidates` each take a path or rows,
    and `known` also a list of paths. With `titles` left as None, the input's headers decide.
    """
    for_distributions = {
        "--min-fit": min_fit is not None,
        "--distribution": distribution,
        "--samples": samples,
    }
    for_rows = {"--worst": worst, "--suggest": suggest, "--nearest": nearest, **for_distributions}
    in_place_of_rows = {
        "--summary": summary,
        "--distinct": distinct,
        "--fill": fill,
        "--tags": tags is not None,
    }
    for flag in filter(in_place_of_rows.get, in_place_of_rows):
        _refuse(flag, {**in_place_of_rows, **for_rows, flag: False})
    if summary:
        _refuse("--summary", {"--families": families is not None, "--titles": titles})
    for flag, given in (("--check", check), ("--baseline", baseline), ("--allowlist", allowlist)):
        if given not in (None, False) and min_fit is None:
            raise SettingError(f"{flag} needs a threshold, such as --min-fit 0.01")
    if unique and not suggest:
        raise SettingError("--unique needs --suggest N")
    if nearest and candidates is None:
        raise SettingError("--nearest needs --candidates FILE, the list to search")
    if candidates is not None and not (suggest or nearest):
        raise SettingError("--candidates needs --suggest N or --nearest N")

    settings = {"lang": lang, "trade": trade, "min_confidence": min_confidence}
    corrected = CorrectedEstimator(job, model, _each_list(known), like, families, settings)
    for flag, is_given in for_distributions.items():
        if is_given:
            corrected.estimator.need_distributions(flag)
    if summary:
        job.writes_new_table()
        return iter([[_summary(job, corrected.estimator)]])
    is_judged = bool(worst) or min_fit is not None
    batches = job.batches(need_name=is_judged or not (suggest or nearest))
    parts = (part for batch in batches for part in batch.parts(_SAMPLES_AT_ONCE // (samples or 1)))
    batches = _with_titles_marked(job, parts, titles)
    if distinct:
        from colortools.tools.review import sheet

        return iter([sheet(job, corrected, batches, titles)])
    if fill:
        from colortools.tools.feed_colors import filled

        return filled(job, corrected, batches)
    if tags is not None:
        from colortools.tools.shop_tags import tagged

        return tagged(job, corrected, batches, tags, titles)

    audit = finder = None
    if is_judged:
        from colortools.tools.estimate_audit import Audit

        audit = Audit(job, min_fit, check, baseline, allowlist)
    if suggest or nearest:
        from colortools.tools.estimate_names import NameFinder

        finder = NameFinder(job, corrected.estimator, lang, candidates, suggest, unique, nearest)
    extras = ExtraFields(distribution, samples or 0, seed)
    needs_all_rows = bool(worst or unique)
    fallback = TitleFallback(job.options.option)

    def arguments(batch: Batch) -> tuple[list[str], list[str | None], list[bool]]:
        if titles is False:
            return batch.names, batch.colors, batch.titles
        names, are_titles = fallback.texts(batch)
        return names, batch.colors, are_titles

    def work(names: list[str], colors: list[str | None], are_titles: list[bool]) -> Estimates:
        estimates = corrected.estimator.columns(names, colors, extras, are_titles)
        if audit and (marks := audit.marks(names, colors, estimates.fit)) is not None:
            estimates.trailing["fits"] = marks
        if finder and not needs_all_rows:
            finder.add_names(colors, estimates)
        return estimates

    estimated = _counted(job, worked(work, batches, job.may_fork, arguments), audit)
    if worst:
        estimated = estimate_rows.least_fitting(estimated, worst)
    if finder and needs_all_rows:
        estimated = finder.named_together(estimated)
    return _finished(job, estimated, finder)


def _refuse(flag: str, others: Mapping[str, object]) -> None:
    for other, is_given in others.items():
        if is_given:
            problem = f"{flag} writes something else in place of the rows"
            raise SettingError(f"{problem}; leave out {other}")


def _each_list(known: ListGiven | None) -> Sequence[ListGiven]:
    """List the lists in `known`. A string there is a path, as a bare name would tell nothing."""
    paths = (str, os.PathLike)
    if isinstance(known, list | tuple) and all(isinstance(each, paths) for each in known):
        return known
    return [] if known is None else [known]


def _with_titles_marked(job: Job, batches: Iterable[Batch], titles: bool | None) -> Iterator[Batch]:
    """The flag overrides what the reader found. Where the reader decides, the user is told."""
    is_told = titles is not None
    for batch in batches:
        if titles is not None:
            batch.is_title = lambda record: titles
        elif not is_told and any(batch.titles):
            job.note(
                "names are product titles, so each one's colour is looked for in it (--no-titles)"
            )
            is_told = True
        yield batch


def _counted(
    job: Job, estimated: Iterable[Estimated], audit: "Audit | None"
) -> Iterator[Estimated]:
    for batch, estimates in estimated:
        estimate_rows.count_missing_swatches(job, estimates)
        if audit:
            audit.tally(batch, estimates)
        yield batch, estimates
    if audit:
        audit.finish()


def _finished(
    job: Job, estimated: Iterable[Estimated], finder: "NameFinder | None"
) -> Iterator[Batch]:
    for batch, estimates in estimated:
        if finder:
            finder.finish(batch, estimates)
        yield estimate_rows.with_new_fields(job, batch, estimates)


def _summary(job: Job, estimator: Estimator) -> Record:
    from colortools.estimation.summary import ErrorTotals

    errors = ErrorTotals(estimator)
    for batch in job.colored_batches():
        errors.add(batch.names, [record["hex"] for record in batch.records])
    record = errors.record()
    job.counts["rows that could not be estimated"] += record["n_unestimated"]
    return record
