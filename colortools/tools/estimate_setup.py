"""The model together with what the user knows: their colours, corrections and filter groups."""

from collections.abc import Iterator, Sequence

from colortools.errors import ColortoolsError
from colortools.estimation import review
from colortools.estimation.estimator import Estimator, Extras
from colortools.estimation.families import Families
from colortools.estimation.review import Correction
from colortools.names.colorwords import BASIC_TERMS
from colortools.names.words import name_key
from colortools.records.record import Batch, Record
from colortools.tools.job import Job, ListGiven


class Setup:
    """`corrections` holds what --known says, by the key of each name. A later row wins."""

    def __init__(
        self,
        job: Job,
        model: str | None,
        known: Sequence[ListGiven],
        like: ListGiven | None,
        families: ListGiven | None,
        lang: str | None,
    ) -> None:
        self._job = job
        rows = [row for given in known for row in self._read_known(given)]
        colors = [
            {"name": each.name, "hex": each.fields["estimate"]}
            for _, _, each in rows
            if "estimate" in each.fields
        ]
        palette = [] if like is None else [row for row in side_records(job, like) if row["hex"]]
        if like is not None and not palette:
            raise ColortoolsError("no row of --like has a colour; give a list with hex codes")
        self.estimator = Estimator(model, known=colors, like=palette, lang=lang)
        self._families = None if families is None else self._read_families(families)
        self.corrections: dict[str, Correction] = {}
        for row in rows:
            self._keep(*row)
        # A known colour stands for the whole name, so the others are found without it.
        several = {
            key: each.name for key, each in self.corrections.items() if each.is_recolored_multi
        }
        self._others: dict[str, list[str]] = {}
        if several:
            singles = [color for color in colors if name_key(color["name"]) not in several]
            plain = Estimator(model, known=singles, like=palette, lang=lang)
            for key, result in zip(several, plain.estimate([*several.values()]), strict=True):
                self._others[key] = result["other_estimates"]
        job.counts["names taken from --known"] += len(self.corrections)
        if known and not self.corrections:
            job.note("--known changes nothing: no row gives a colour, a family or a kind")

    def estimate(
        self,
        names: Sequence[str],
        colors: Sequence[str | None] | None = None,
        extras: Extras | None = None,
    ) -> list[Record]:
        """As `Estimator.estimate`."""
        results = self.estimator.estimate(names, colors, extras)
        keys = map(name_key, names) if self.corrections else ()
        corrected = [
            (results[row], self.corrections[key].fields, self._others.get(key, ()))
            for row, key in enumerate(keys)
            if key in self.corrections
        ]
        for result, fields, others in corrected:
            review.correct(result, fields, others)
        if self._families:
            self._families.regroup(names, colors or (), results)
        for result, fields, _ in corrected:
            result["family"] = fields.get("family", result["family"])
        return results

    def _read_known(self, given: ListGiven) -> list[tuple[Batch, int, Correction]]:
        rows = []
        for batch in self._job.side_batches(given):
            for line, record in batch:
                if not record["name"]:
                    continue
                try:
                    rows.append((batch, line, review.read_correction(record)))
                except ValueError as error:
                    self._job.bad_row(batch, line, str(error))
        return rows

    def _read_families(self, given: ListGiven) -> Families:
        groups = [group for group in side_records(self._job, given) if group["name"]]
        families = Families(groups, self.estimator)
        if families.by_name_only:
            self._job.note(
                f"no colour is known for {', '.join(families.by_name_only)} in --families, "
                "so only names that say so go there; list a hex code to change that"
            )
        return families

    def _keep(self, batch: Batch, line: int, correction: Correction) -> None:
        fields, counts = correction.fields, self._job.counts
        if typed := fields.pop("family", None):
            if family := self._family_named(typed):
                fields["family"] = family
            elif correction.is_from_sheet:
                valid = ", ".join(self._families.names if self._families else BASIC_TERMS)
                cure = f"choose among {valid}, or list it in --families"
                self._job.bad_row(batch, line, f"there is no family {typed!r}; {cure}")
            else:
                # Many lists have a column called family for their own ends.
                counts["families in --known that are not among those in use, ignored"] += 1
        if correction.is_swatch_deleted:
            counts["deleted estimates in --known, ignored (for no swatch, set kind to none)"] += 1
        if fields:
            key = name_key(correction.name)
            earlier = self.corrections.get(key, correction).fields
            self.corrections[key] = correction._replace(fields=earlier | fields)

    def _family_named(self, typed: str) -> str | None:
        if self._families:
            return self._families.titled(typed)
        return name_key(typed) if name_key(typed) in BASIC_TERMS else None


def side_records(job: Job, given: ListGiven) -> Iterator[Record]:
    return (record for batch in job.side_batches(given) for record in batch.records)
