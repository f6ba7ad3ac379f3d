"""Find our `name` and `hex` in a table of release 0.2 or 0.3, which has no record. This is frozen.

Those releases put the two copies right before their results, which `records.old_results` finds.
Release 0.3 ended a table in `results_for`, unless it had added both. Where a column may be either
a copy or the user's, it stays the user's, and the user is asked once it disagrees with its source.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from colortools.lists import headers
from colortools.lists.cell_kinds import is_wording
from colortools.lists.layout.columns import Column
from colortools.lists.options import ReadOptions
from colortools.lists.ownership.trial import Trial, as_flag, trials
from colortools.records.record import Record

RESULTS_FOR = "results_for"


class Suspects(NamedTuple):
    """The columns that `trial` hides are our copies, or if not `are_ours`, they may be."""

    trial: Trial
    are_ours: bool


def results_for(record: Record) -> str:
    """What release 0.3 wrote under RESULTS_FOR, such as `Sage #9caf88`."""
    return f"{record.get('name') or ''} {record.get('hex') or ''}".strip()


def find_copies(columns: Sequence[Column], options: ReadOptions) -> Suspects | None:
    """The columns of results must be marked as ours. A column that a flag names is no copy."""
    keys = [column.key for column in columns]
    flagged = (options.name_field, options.color_field)
    places: dict[str, int] = {
        key: keys.index(key) for key in ("name", "hex") if key in keys and key not in flagged
    }
    first_result = next((place for place, column in enumerate(columns) if column.is_ours), None)
    table = _OldTable(columns, options, places, first_result, RESULTS_FOR in keys)
    suspects = next(table.suspects(), None)
    # No release wrote an empty list as []. pandas does, and its tables have no RESULTS_FOR.
    if suspects and any(column.is_ours and "[]" in column.cells for column in columns):
        return suspects._replace(are_ours=False)
    return suspects


class _OldTable(NamedTuple):
    columns: Sequence[Column]
    options: ReadOptions
    places: dict[str, int]
    first_result: int | None
    has_results_for: bool

    def suspects(self) -> Iterator[Suspects]:
        """Yield the readings that could be right, the likeliest first."""
        name, code = self.places.get("name"), self.places.get("hex")
        end = len(self.columns) if self.first_result is None else self.first_result
        if name and code and name < code < end and (code == name + 1 or self.first_result):
            yield from self._both(code == name + 1 and self.first_result is not None)
        if name and self.first_result and name == end - 1:
            yield from self._one("name")
        if code and code == end - 1:
            yield from self._one("hex")
        elif code and code > end and self.has_results_for:  # as it stood after R, G and B
            yield from (Suspects(trial, True) for trial in self._trials("hex"))
        if self.first_result and (name, code) == (end - 2, end - 1) and not self.has_results_for:
            yield from self._rearranged()

    def _rearranged(self) -> Iterator[Suspects]:
        """The user may have moved the source to the right, or typed colours into our `hex`."""
        for fields in (("name", "hex"), ("name",)):
            for trial in trials(self.columns, {field: field for field in fields}, self.options):
                if all(trial.agreement(field) for field in fields):
                    yield Suspects(trial, False)

    def _both(self, is_before_results: bool) -> Iterator[Suspects]:
        found = self._trials("name", "hex")
        agreeing = [
            trial
            for trial in found
            if trial.agreement("name") or (trial.is_empty("name") and trial.agreement("hex"))
        ]
        for trial in agreeing:
            yield Suspects(trial, is_before_results and self._are_both_ours(trial))
        if not is_before_results:
            yield from (Suspects(trial, False) for trial in found if _is_color_copied(trial))
            return
        # Every name may have been edited since the run.
        for trial in found:
            if _is_surely_headed(trial, "name") or _is_color_copied(trial):
                yield Suspects(trial, not self.has_results_for)
        if not self.has_results_for:
            yield from (
                Suspects(trial, False) for trial in found or self._with_any_words("name", "hex")
            )

    def _are_both_ours(self, trial: Trial) -> bool:
        """The other reading is that `name` is the user's, beside a column that often equals it."""
        if _is_color_copied(trial) or [x.role for x in trial.sources("name")] == ["color name"]:
            return True
        if self.has_results_for:
            return False
        is_from_0_3 = any(x.is_ours and x.key.endswith("confidence") for x in self.columns)
        return is_from_0_3 or _is_surely_headed(trial, "name") or trial.agreement("name") >= 0.25

    def _with_any_words(self, *fields: str) -> list[Trial]:
        """Where several columns could hold the names, the first stands for them all."""
        before = self.columns[: self.places["name"]]
        worded = [column for column in before if column.share(is_wording) >= 0.5]
        if not worded or self.options.name_field:
            return []
        first = replace(self.options, name_field=as_flag(worded[0], self.columns))
        return self._replace(options=first)._trials(*fields)

    def _one(self, field: str) -> Iterator[Suspects]:
        found = self._trials(field)
        if field == "name" and not found:
            yield from (Suspects(trial, False) for trial in self._with_any_words(field))
        for trial in found:
            share, is_headed = trial.agreement(field), _is_surely_headed(trial, field)
            if trial.is_empty(field):
                continue
            if field == "hex" and trial.layout.color.is_unlike_hex:
                # People keep their own `hex` beside R, G and B, where release 0.2 put ours.
                if self.first_result and (share or not self.has_results_for):
                    yield Suspects(trial, False)
            elif not self.first_result:  # ct-filter added copies, and no results
                if is_headed and share:
                    yield Suspects(trial, False)
            elif is_headed or share or field == "name":
                # Release 0.3 itself wrote over a column that mostly agreed, so that one is ours.
                is_copy = (is_headed and share > 0) or (self.has_results_for and share >= 0.5)
                yield Suspects(trial, is_copy)

    def _trials(self, *fields: str) -> list[Trial]:
        """The readings in which each hidden column has a source before it, or is empty."""
        return [
            trial
            for trial in trials(self.columns, {field: field for field in fields}, self.options)
            if any(map(trial.has_source, fields))
            and all(trial.has_source(field) or trial.is_empty(field) for field in fields)
        ]


def _is_color_copied(trial: Trial) -> bool:
    return bool(trial.sources("hex") and trial.agreement("hex"))


def _is_surely_headed(trial: Trial, field: str) -> bool:
    """Whether the source's header leaves no room for a second column of names, or of colours."""
    roles = headers.NAMING if field == "name" else ("value", "name or color")
    return all(
        source.role in roles or headers.header_key(source.header) in ("", field)
        for source in trial.sources(field)
    )
