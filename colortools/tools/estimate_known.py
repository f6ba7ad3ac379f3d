"""The model together with what the user knows: their colours, corrections and filter groups."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from colortools.errors import ColortoolsError
from colortools.estimation import review_sheet
from colortools.estimation.estimator import Estimator
from colortools.estimation.extra_fields import ExtraFields
from colortools.estimation.known import known_key
from colortools.estimation.review_sheet import Correction
from colortools.names.parse.tables import BASIC_TERMS
from colortools.names.parse.tokens import name_key
from colortools.records.record import Batch, Record
from colortools.tools.job import Job, ListGiven


class CorrectedEstimator:
    """Reads the lists of --known, --like and --families, and makes an `estimator` that uses them.

    `corrections` holds what --known says, by the key of each name. A later row wins.
    `settings` are further keywords for the `Estimator`.
    """

    def __init__(
        self,
        job: Job,
        model: str | None,
        known: Sequence[ListGiven],
        like: ListGiven | None,
        families: ListGiven | None,
        settings: Mapping[str, Any],
    ) -> None:
        self._job = job
        # Every row of --known that has a name, as it was read.
        self.known_rows: list[Record] = []
        rows = [row for given in known for row in self._read_known(given)]
        colors = [each.color for _, _, each in rows if each.color]
        palette = [] if like is None else [row for row in side_records(job, like) if row["hex"]]
        if like is not None and not palette:
            raise ColortoolsError("no row of --like has a colour; give a list with hex codes")
        groups = None if families is None else [g for g in side_records(job, families) if g["name"]]
        self.estimator = Estimator(model, known=colors, like=palette, families=groups, **settings)
        if self.estimator.groups and (unmatched := self.estimator.groups.by_name_only):
            job.note(
                f"no colour is known for {', '.join(unmatched)} in --families, "
                "so only names that say so go there; list a hex code to change that"
            )
        self.corrections: dict[str, Correction] = {}
        for row in rows:
            self._keep(*row)
        job.counts["names taken from --known"] += len(self.corrections)
        if known and not self.corrections:
            job.note(
                "--known changes nothing: no row gives or corrects a colour, a family or a kind"
            )

    def estimate(
        self,
        names: Sequence[str],
        colors: Sequence[str | None] | None = None,
        extras: ExtraFields | None = None,
        are_titles: Sequence[bool] = (),
    ) -> list[Record]:
        return self.estimator.columns(names, colors, extras, are_titles).records()

    def _read_known(self, given: ListGiven) -> list[tuple[Batch, int, Correction]]:
        rows = []
        for batch in self._job.side_batches(given):
            for line, record in batch:
                if not record["name"]:
                    continue
                self.known_rows.append(record)
                try:
                    rows.append((batch, line, review_sheet.read_correction(record)))
                except ValueError as error:
                    self._job.bad_row(batch, line, str(error))
        return rows

    def _keep(self, batch: Batch, line: int, correction: Correction) -> None:
        fields, counts = correction.fields, self._job.counts
        if typed := fields.pop("family", None):
            if family := self._family_named(typed):
                fields["family"] = family
            elif correction.is_from_sheet:
                valid = ", ".join(self.estimator.families.names)
                cure = f"choose among {valid}, or list it in --families"
                self._job.bad_row(batch, line, f"there is no family {typed!r}; {cure}")
            else:
                # Many lists have a column called family for their own ends.
                counts["families in --known that are not among those in use, ignored"] += 1
        if correction.is_swatch_deleted:
            counts["deleted estimates in --known, ignored (for no swatch, set kind to none)"] += 1
        if fields:
            self.estimator.known.correct(correction.name, fields)
            key = known_key(correction.name)
            earlier = self.corrections.get(key, correction).fields
            self.corrections[key] = correction._replace(fields=earlier | fields)

    def _family_named(self, typed: str) -> str | None:
        if self.estimator.groups:
            return self.estimator.groups.named(typed)
        return name_key(typed) if name_key(typed) in BASIC_TERMS else None


def side_records(job: Job, given: ListGiven) -> Iterator[Record]:
    return (record for batch in job.side_batches(given) for record in batch.records)
