"""Keep the rows whose names are sound and that clash with no other row."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated, TypeAlias

from colortools.curation.accepted import AcceptedRows
from colortools.curation.baseline import ExcusedNames, with_old_parts_marked
from colortools.curation.entry import Entry, entries_of, entry_at
from colortools.curation.rejects import Rejects
from colortools.curation.row_checks import RowChecker, established_words
from colortools.errors import ColortoolsError, SettingError
from colortools.lists.reader import read_records
from colortools.names import languages
from colortools.names.cleaning import Cleaner, Rules, rule_names
from colortools.names.parse.identify import MARGIN
from colortools.names.parse.tokens import bare_words
from colortools.names.spelling import Speller
from colortools.records.record import BAD_COLOR, Batch, Record
from colortools.tools.job import Job, ListGiven
from colortools.tools.settings import Between, checked
from colortools.tools.workers import worked

# A file to write rows to, or from Python a list to add them to.
Destination: TypeAlias = str | os.PathLike[str] | list[Record]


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
    max_repeat: Annotated[int, Between(0, 1000)] = 3,
    english_margin: Annotated[float, Between(0)] = MARGIN,
    require_name: bool = False,
    require_color: bool = False,
    rejects: Destination | None = None,
    check: bool = False,
) -> Iterator[list[Record]]:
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
    marked = None
    if baseline is not None:
        # A new row is compared with old rows that come after it too, so all are read first.
        batches = list(batches)
        entries = [
            entry
            for batch in batches
            for entry, record in zip(entries_of(batch), batch.records, strict=True)
            if BAD_COLOR not in record
        ]
        marked = with_old_parts_marked(entries, _entries_in(job, baseline))
    old = [e for e in [*existing, *(marked or ())] if e.name not in excused]
    speller = accepted = None
    if spelling:
        meant = established_words(entry.name for entry in old if entry.is_old_name)
        speller = Speller(language, meant.union(rules.allowlist))
    duplicates = duplicates or near_duplicates or against is not None
    if duplicates or min_distance is not None:
        accepted = AcceptedRows(duplicates, language if near_duplicates else None, min_distance)
        accepted.extend(old)
    if min_distance is not None and existing and not any(entry.color for entry in existing):
        job.note("--against has no colours, so --min-distance compares only the new rows")

    checker = RowChecker(Cleaner(rules), speller, accepted, excused, require_color)
    note = job.note if check or speller or accepted else None
    dropped = Rejects(note, spelling, several_inputs=len(job.inputs) > 1)
    yield from _kept_rows(job, batches, marked, checker, dropped, rejects, min_distance is not None)
    job.failed = check and dropped.count > 0


def _kept_rows(
    job: Job,
    batches: Iterable[Batch],
    marked: list[Entry] | None,
    checker: RowChecker,
    dropped: Rejects,
    rejects: Destination | None,
    checks_distance: bool,
) -> Iterator[list[Record]]:
    """With a baseline, `marked` has an entry for each row that could be read."""
    rows = 0
    with _rejects_writer(job, rejects) as write_rejects:
        for batch, faults in worked(checker.faults, batches, job.may_fork):
            rejected: list[tuple[Record, Record]] = []
            if rejects is not None:
                rejected, faults = dropped.take_bad_rows(batch, faults)
            records, verdicts = batch.records, faults
            if marked is not None:
                verdicts = checker.verdicts(marked[rows : rows + len(records)], faults)
            elif checker.needs_rows:
                verdicts = checker.verdicts(entries_of(batch), faults)
            rows += len(records)
            if checks_distance:
                unchecked = sum(not record["hex"] for record in records)
                job.counts["rows without a colour, not checked for --min-distance"] += unchecked
            rejected += [
                (records[place], dropped.fields(entry_at(batch, place), verdict))
                for place, verdict in verdicts.items()
            ]
            rejected.sort(key=lambda pair: pair[1]["line"])
            write_rejects([job.add(record, fields) for record, fields in rejected])
            yield [record for place, record in enumerate(records) if place not in verdicts]
    job.note(dropped.summary(rows))


def _allowed_rules(allow: Sequence[str], rules: Sequence[str]) -> frozenset[str]:
    for rule in allow:
        if rule not in (*rules, "all"):
            raise SettingError(f"--allow cannot be {rule!r}; give one of {', '.join(rules)}, all")
    return frozenset(rules if "all" in allow else allow)


def _entries_in(job: Job, against: ListGiven | None) -> list[Entry]:
    """The rows of one list, or of each of several paths."""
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


def _rejects_writer(
    job: Job, rejects: Destination | None
) -> AbstractContextManager[Callable[[Sequence[Record]], None]]:
    """Where the dropped rows go. When a list is filtered in place, that is their only copy."""
    if isinstance(rejects, list):
        return nullcontext(rejects.extend)
    if job.in_place and rejects is None:
        problem = f"the rows dropped from {job.in_place} would be lost"
        return _only_if_empty(f"{problem}; keep them with --rejects FILE, or write another file")
    if rejects is None:
        return nullcontext(lambda records: None)
    if job.in_place and _has_rows(rejects):
        path = os.fspath(rejects)
        problem = f"{path} may hold the only copy of the rows that were dropped before"
        return _only_if_empty(f"{problem}; give --rejects a new file, or delete that one")
    return job.side_output(rejects)


def _only_if_empty(refusal: str) -> AbstractContextManager[Callable[[Sequence[Record]], None]]:
    def write(records: Sequence[Record]) -> None:
        if records:
            raise ColortoolsError(refusal)

    return nullcontext(write)


def _has_rows(path: str | os.PathLike[str]) -> bool:
    try:
        return os.path.isfile(path) and any(read_records(path))
    except ColortoolsError:  # such as a row that was rejected for its colour
        return True
