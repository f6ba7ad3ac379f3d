"""Find names for the rows' colours: --suggest and --nearest."""

from collections.abc import Iterable, Iterator, Sequence

from colortools.errors import ColortoolsError
from colortools.estimation import candidates
from colortools.estimation.estimates import Estimates
from colortools.estimation.estimator import Estimator
from colortools.estimation.suggest import MOST_UNIQUE, Suggester
from colortools.lists.palettes import has_unheld_color
from colortools.records.record import Batch, Columns
from colortools.tools.estimate_known import side_records
from colortools.tools.estimate_rows import Estimated, joined
from colortools.tools.job import Job, ListGiven


class NameFinder:
    """`given` is the list of --candidates. The other parameters are flags of ct-estimate."""

    def __init__(
        self,
        job: Job,
        estimator: Estimator,
        lang: str | None,
        given: ListGiven | None,
        suggest: int | None,
        unique: bool,
        nearest: int | None,
    ) -> None:
        self._job = job
        self._suggest, self._unique, self._nearest = suggest or 0, unique, nearest or 0
        if given is None:
            listed = candidates.built_in(lang)
        else:
            listed, unusable = candidates.from_records(side_records(job, given), estimator)
            job.counts["candidates with no colour and no known word, left out"] += unusable
        self._suggester = Suggester(listed) if suggest else None
        self._matcher = candidates.Matcher(listed) if nearest else None

    def add_names(self, colors: Sequence[str | None], estimates: Estimates) -> None:
        """Add the new fields for rows that have these colours. A worker may call this."""
        estimates.leading |= self._matches(colors, estimates.estimate)
        estimates.trailing |= self._suggestions(colors)

    def named_together(self, estimated: Iterable[Estimated]) -> Iterator[Estimated]:
        """Yield one batch of all the rows, with their names added."""
        parts, row_count = [], 0
        for batch, estimates in estimated:
            parts.append((batch, estimates))
            row_count += len(estimates)
            if self._unique and row_count > MOST_UNIQUE:
                limit = f"{MOST_UNIQUE:,} rows for --unique"
                raise ColortoolsError(f"over the limit of {limit}; give fewer")
        if parts:
            batch, estimates = joined(parts)
            self.add_names(batch.colors, estimates)
            yield batch, estimates

    def finish(self, batch: Batch, estimates: Estimates) -> None:
        """Count the rows that got no suggestions, and remove the matches that would mislead."""
        if self._suggester:
            colorless = batch.colors.count(None)
            self._job.counts["rows without a colour, given no suggestions"] += colorless
        for row, record in enumerate(batch.records if self._matcher else ()):
            # A translucent colour was given all the same, so no estimate stands in for it.
            if has_unheld_color(record):
                for values in estimates.leading.values():
                    values[row] = None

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
