"""Find names for the rows' colours: --suggest and --nearest."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from colortools.errors import ColortoolsError
from colortools.estimation import candidates
from colortools.estimation.estimator import Estimator
from colortools.estimation.suggest import MOST_UNIQUE, Suggester
from colortools.lists.palettes import has_unheld_color
from colortools.records.record import Record
from colortools.tools.estimate_audit import Row, least_fitting
from colortools.tools.estimate_known import side_records
from colortools.tools.job import Job, ListGiven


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

    def add_to_batch(self, colors: Sequence[str | None], results: Sequence[Record]) -> None:
        """Add names to the results of rows with these colours, unless that must wait for all."""
        if not self._needs_all_rows:
            self._add_names(colors, results)

    def finished(self, batches: Iterable[list[Row]]) -> Iterator[list[Record]]:
        """Each record with its new fields."""
        if self._needs_all_rows:
            batches = [self._named_together(itertools.chain.from_iterable(batches))]
        return map(self._joined, batches)

    def _add_names(self, colors: Sequence[str | None], results: Sequence[Record]) -> None:
        if suggester := self._suggester:
            suggest = suggester.suggest_unique if self._unique else suggester.suggest
            suggested = iter(suggest([*filter(None, colors)], self._suggest))
            for color, result in zip(colors, results, strict=True):
                result["suggestions"] = next(suggested) if color else None
        if matcher := self._matcher:
            colors = [own or each["estimate"] for own, each in zip(colors, results, strict=True)]
            found = iter(matcher.nearest([*filter(None, colors)], self._nearest))
            for color, result in zip(colors, results, strict=True):
                result.update(matcher.fields(next(found) if color else None))

    def _joined(self, rows: list[Row]) -> list[Record]:
        records = [record for record, _ in rows]
        if self._suggester:
            colorless = sum(not record["hex"] for record in records)
            self._job.counts["rows without a colour, given no suggestions"] += colorless
        if self._matcher:
            # A translucent colour was given all the same, so no estimate stands in for it.
            for result in (result for record, result in rows if has_unheld_color(record)):
                result.update(self._matcher.fields(None))
        return self._job.add_all(records, [result for _, result in rows])

    def _named_together(self, rows: Iterable[Row]) -> list[Row]:
        if self._worst:
            rows = least_fitting(rows, self._worst)
        listed = list(itertools.islice(rows, MOST_UNIQUE + 1 if self._unique else None))
        if self._unique and len(listed) > MOST_UNIQUE:
            limit = f"{MOST_UNIQUE:,} rows for --unique"
            raise ColortoolsError(f"over the limit of {limit}; give fewer")
        self._add_names([record["hex"] for record, _ in listed], [result for _, result in listed])
        return listed
