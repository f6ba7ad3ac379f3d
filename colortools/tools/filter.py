"""Keep the rows whose names are sound and that clash with no other row."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from colortools.curation.accepted import AcceptedRows
from colortools.curation.baseline import ExcusedNames, changes_since
from colortools.curation.entry import Entry, entries_of, entry_at
from colortools.curation.rejects import Rejects
from colortools.curation.row_checks import MAX_REPEAT, RowChecker, established_words
from colortools.errors import SettingError
from colortools.names import languages
from colortools.names.cleaning import Cleaner, Rules, rule_names
from colortools.names.parse.identify import MARGIN
from colortools.names.parse.tokens import bare_words
from colortools.names.spelling import Speller, can_spell
from colortools.records.record import BAD_COLOR, Batch
from colortools.tools.job import Destination, Job, ListGiven
from colortools.tools.settings import Between, checked
from colortools.tools.workers import worked


@checked
def filter(
    job: Job,
    *,
    against: ListGiven | None = None,
    baseline: ListGiven | None = None,
    duplicates: bool = False,
    near_duplicates: bool = False,
    min_distance: Annotated[float, Between(0, 200)] | None = None,
    spelling: bool = False,
    allowlist: ListGiven | None = None,
    blocklist: ListGiven | None = None,
    lang: str = "en",
    allow: Sequence[str] = (),
    max_words: Annotated[int, Between(0)] | None = None,
    max_repeat: Annotated[int, Between(0, 1000)] = MAX_REPEAT,
    english_margin: Annotated[float, Between(0)] = MARGIN,
    require_name: bool = False,
    require_color: bool = False,
    rejects: Destination | None = None,
    check: bool = False,
) -> Iterator[Batch]:
    """Keep the rows whose names are sound and that clash with no other row.

    `rejects` is a file to write the others to, or a list to add them to.
    """
    language = languages.load(lang)
    allowed = job.side_names(allowlist)
    rules = Rules(
        language,
        english_margin,
        max_words,
        max_repeat,
        allow=_allowed_rules(allow, rule_names(language)),
        blocklist=job.side_names(blocklist),
        allowlist={word for name in allowed for word in bare_words(name)},
        require_name=require_name,
    )
    excused = ExcusedNames(allowed)
    existing = [e._replace(is_old_name=True, is_old_color=True) for e in _entries_in(job, against)]
    batches: Iterable[Batch] = job.batches(any_name=True, any_color=rejects is not None)
    changes = None
    if baseline is not None:
        # A new row is compared with old rows that come after it too, so all are read first.
        batches = list(batches)
        entries = [
            entry
            for batch in batches
            for entry, record in zip(entries_of(batch), batch.records, strict=True)
            if BAD_COLOR not in record
        ]
        changes = changes_since(_entries_in(job, baseline), entries)
    marked = changes.marked if changes else None
    old = [*existing, *(marked or ())]
    speller = accepted = None
    if spelling:
        if not can_spell(language):
            job.note(f"--spelling finds nothing in {language.name}, which has no spelling check")
        meant = established_words(entry.name for entry in old if entry.is_old_name)
        speller = Speller(language, meant.union(rules.allowlist))
    duplicates = duplicates or near_duplicates or against is not None
    if duplicates or min_distance is not None:
        near = language if near_duplicates else None
        accepted = AcceptedRows(duplicates, near, min_distance, excused)
        accepted.extend(old)
    if min_distance is not None and existing and not any(entry.color for entry in existing):
        job.note("--against has no colours, so --min-distance compares only the new rows")

    checker = RowChecker(Cleaner(rules), speller, accepted, excused, require_color)
    note = job.note if check or speller or accepted else None
    dropped = Rejects(note, spelling, several_inputs=len(job.inputs) > 1)
    yield from _kept_rows(job, batches, marked, checker, dropped, rejects, min_distance is not None)
    if changes and changes.removed:
        job.note(changes.removal_note())
    job.failed = check and (dropped.count > 0 or bool(changes and changes.is_half_gone))


def _kept_rows(
    job: Job,
    batches: Iterable[Batch],
    marked: list[Entry] | None,
    checker: RowChecker,
    dropped: Rejects,
    rejects: Destination | None,
    checks_distance: bool,
) -> Iterator[Batch]:
    """Yield the rows that pass. With a baseline, `marked` has each readable row's entry."""
    rows = 0
    with job.drops_rows(rejects) as reject:
        for batch, faults in worked(checker.faults, batches, job.may_fork):
            rejected = dropped.bad_rows(batch) if rejects is not None else {}
            readable = [place for place in range(len(batch.lines)) if place not in rejected]
            if rejected:
                faults = {new: faults[old] for new, old in enumerate(readable) if old in faults}
            verdicts = faults
            if marked is not None:
                verdicts = checker.verdicts(marked[rows : rows + len(readable)], faults)
            elif checker.needs_rows:
                verdicts = checker.verdicts([entry_at(batch, place) for place in readable], faults)
            rows += len(readable)
            if checks_distance:
                unchecked = batch.colors.count(None) - len(rejected)
                job.counts["rows without a colour, not checked for --min-distance"] += unchecked
            for number, verdict in verdicts.items():
                place = readable[number]
                rejected[place] = dropped.fields(entry_at(batch, place), verdict)
            places = sorted(rejected)
            reject(job.add_all(batch.select(places), [rejected[place] for place in places]))
            yield batch.select(place for place in readable if place not in rejected)
    job.note(dropped.summary(rows))


def _allowed_rules(allow: Sequence[str], rules: Sequence[str]) -> frozenset[str]:
    for rule in allow:
        if rule not in (*rules, "all"):
            raise SettingError(f"--allow cannot be {rule!r}; give one of {', '.join(rules)}, all")
    return frozenset(rules if "all" in allow else allow)


def _entries_in(job: Job, against: ListGiven | None) -> list[Entry]:
    """Read the rows of one list, or of each of several paths."""
    if against is None:
        return []
    are_paths = isinstance(against, list | tuple) and all(
        isinstance(each, os.PathLike) for each in against
    )
    return [
        entry
        for given in (against if are_paths else [against])  # type: ignore[union-attr]
        for batch in job.side_batches(given, same_columns=True)
        for entry in entries_of(batch)
    ]
