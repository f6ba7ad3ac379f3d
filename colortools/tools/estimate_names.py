"""Find names for the rows' colours: --suggest and --nearest."""

import heapq
import itertools
from collections.abc import Iterable, Iterator, Sequence

from colortools.errors import ColortoolsError
from colortools.estimation import candidates
from colortools.estimation.estimates import Estimates
from colortools.estimation.estimator import Estimator
from colortools.estimation.suggest import MOST_UNIQUE, Suggester
from colortools.lists.palettes import has_unheld_color
from colortools.records.record import Batch, Columns, Record
from colortools.tools.estimate_known import side_records
from colortools.tools.job import Job, ListGiven

# A batch of one row, and that row's new fields.
_Row = tuple[Batch, Record]


class NameFinder:
    """`given` is the list of --candidates. The parameters after it are flags of ct-estimate."""

    def __init__(
        self,
        job: Job,
        estimator: Estimator,
        lang: str | None,
        given: ListGiven | None,
        suggest: int | None,
        unique: bool,
        nearest: int | None,
        worst: int | None,
    ) -> None:
        self._job, self._worst = job, worst
        self._needs_all_rows = bool(worst or unique)
        self._suggest, self._unique, self._nearest = suggest or 0, unique, nearest or 0
        if given is None:
            listed = candidates.built_in(lang) if suggest else []
        else:
            listed, unusable = candidates.from_records(side_records(job, given), estimator)
            job.counts["candidates with no colour and no known word, left out"] += unusable
        self._suggester = Suggester(listed) if suggest else None
        self._matcher = candidates.Matcher(listed) if nearest else None

    def add_names(self, colors: Sequence[str | None], estimates: Estimates) -> None:
        """Add the names for rows with these colours, unless that must wait for all the rows."""
        if not self._needs_all_rows:
            estimates.leading |= self._matches(colors, estimates.estimate)
            estimates.trailing |= self._suggestions(colors)

    def finished(self, estimated: Iterable[tuple[Batch, Estimates]]) -> Iterator[Batch]:
        """Yield the batches with their new fields."""
        if self._needs_all_rows:
            yield self._named_together(estimated)
            return
        for batch, estimates in estimated:
            self._skip_colorless(batch.records, estimates.leading)
            for rows, columns in estimates.by_fields():
                self._job.add_columns([batch.records[row] for row in rows], columns)
            yield batch

    def _suggestions(self, colors: Sequence[str | None]) -> Columns:
        if not (suggester := self._suggester):
            return {}
        suggest = suggester.suggest_unique if self._unique else suggester.suggest
        suggested = iter(suggest([*filter(None, colors)], self._suggest))
        return {"suggestions": [next(suggested) if color else None for color in colors]}

    def _matches(self, own: Sequence[str | None], swatches: Sequence[str | None]) -> Columns:
        """A row is matched by its own colour, or else by its name's swatch."""
        if not (matcher := self._matcher):
            return {}
        colors = [color or swatch for color, swatch in zip(own, swatches, strict=True)]
        found = iter(matcher.nearest([*filter(None, colors)], self._nearest))
        rows = [matcher.fields(next(found) if color else None) for color in colors]
        return {key: [row[key] for row in rows] for key in matcher.fields(None)}

    def _skip_colorless(self, records: Sequence[Record], matches: Columns) -> None:
        """Count the rows that got no suggestions, and remove the matches that would mislead."""
        if self._suggester:
            colorless = sum(not record["hex"] for record in records)
            self._job.counts["rows without a colour, given no suggestions"] += colorless
        for row, record in enumerate(records if matches else ()):
            # A translucent colour was given all the same, so no estimate stands in for it.
            if has_unheld_color(record):
                for values in matches.values():
                    values[row] = None

    def _named_together(self, estimated: Iterable[tuple[Batch, Estimates]]) -> Batch:
        rows = _least_fitting(estimated, self._worst) if self._worst else _each_row(estimated)
        listed = list(itertools.islice(rows, MOST_UNIQUE + 1 if self._unique else None))
        if self._unique and len(listed) > MOST_UNIQUE:
            limit = f"{MOST_UNIQUE:,} rows for --unique"
            raise ColortoolsError(f"over the limit of {limit}; give fewer")
        batch, results = Batch.joined([row for row, _ in listed]), [result for _, result in listed]
        matches = self._matches(batch.colors, [result["estimate"] for result in results])
        self._skip_colorless(batch.records, matches)
        self._job.add_columns(batch, matches)
        self._job.add_all(batch, results)
        return self._job.add_columns(batch, self._suggestions(batch.colors))


def _each_row(estimated: Iterable[tuple[Batch, Estimates]]) -> Iterator[_Row]:
    for batch, estimates in estimated:
        for place, result in enumerate(estimates.records()):
            yield batch.select([place]), result


def _least_fitting(estimated: Iterable[tuple[Batch, Estimates]], count: int) -> list[_Row]:
    """Find the worst rows in bounded memory, by `fit` and then `delta_e`.

    A point model gives no `fit`, and a vague name no `delta_e`.
    """

    def rank(result: Record) -> tuple[float, float]:
        return result["fit"] or 0, -(result["delta_e"] or 0)

    def worst_of_each_batch() -> Iterator[_Row]:
        for batch, estimates in estimated:
            results = estimates.records()
            measures = enumerate(zip(estimates.fit, estimates.delta_e, strict=True))
            judged = (place for place, both in measures if both != (None, None))
            for place in heapq.nsmallest(count, judged, key=lambda place: rank(results[place])):
                yield batch.select([place]), results[place]

    return heapq.nsmallest(count, worst_of_each_batch(), key=lambda row: rank(row[1]))
