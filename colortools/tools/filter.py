"""Keep the rows whose names are sound and that clash with no other row."""

import contextlib
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

from colortools.curation.entry import Clash, Entry
from colortools.curation.rejects import Rejects, Verdict
from colortools.errors import SettingError
from colortools.names import languages
from colortools.names.cleaning import NOT_WORDS, Cleaner, Rules, rule_names
from colortools.names.spelling import Speller
from colortools.names.words import bare_words
from colortools.records.record import Batch, Record
from colortools.tools.job import Job, ListGiven
from colortools.tools.settings import Between, checked

if TYPE_CHECKING:
    from colortools.curation.accepted import Accepted

_UNCHECKED = "rows without a colour, not checked for --min-distance"
_HOPELESS = frozenset({*NOT_WORDS, "overlong"})


@checked
def filter(
    job: Job,
    *,
    against: ListGiven | None = None,
    duplicates: bool = False,
    near_duplicates: bool = False,
    min_distance: Annotated[float, Between(0, 200)] | None = None,
    spelling: bool = False,
    allowlist: ListGiven | None = None,
    blocklist: ListGiven | None = None,
    lang: str = "en",
    allow: Sequence[str] = (),
    max_words: Annotated[int, Between(0)] = 5,
    max_repeat: Annotated[int, Between(0, 1000)] = 3,
    english_margin: Annotated[float, Between(0)] = languages.MARGIN,
    need_name: bool = False,
    rejects: str | os.PathLike[str] | list[Record] | None = None,
    check: bool = False,
) -> Iterator[list[Record]]:
    """Keep the rows whose names are sound and that clash with no other row.

    `rejects` is a file to write the others to, or a list to add them to.
    """
    language = languages.load(lang)
    allowed = _allowed(allow, rule_names(language))
    blocked, meant = _names(job, blocklist), set(bare_words(" ".join(_names(job, allowlist))))
    cleaner = Cleaner(
        Rules(language, english_margin, max_words, max_repeat, allowed, blocked, meant)
    )
    listed = _listed(job, against)
    speller = Speller(language, meant | _established(listed)) if spelling else None

    accepted = None
    duplicates = duplicates or near_duplicates or against is not None
    if duplicates or min_distance is not None:
        # Imported here, since it needs NumPy and the other rules do not.
        from colortools.curation.accepted import Accepted

        accepted = Accepted(duplicates, language if near_duplicates else None, min_distance)
        accepted.extend(listed)
    if min_distance is not None and listed and not any(entry.color for entry in listed):
        job.note("--against has no colours, so --min-distance compares only the new rows")

    names_rows = check or spelling or accepted is not None
    dropped = Rejects(
        job.note if names_rows else None, spelling, several_inputs=len(job.inputs) > 1
    )
    rows = 0
    with _output(job, rejects) as write_rejects:
        for batch in job.batches(need_name=min_distance is None, any_name=True):
            rows += len(batch.lines)
            if min_distance is not None:
                job.counts[_UNCHECKED] += sum(not record["hex"] for record in batch.records)
            verdicts = _verdicts(batch, cleaner, speller, accepted, need_name)
            write_rejects(
                [
                    job.add(batch.records[place], dropped.fields(_entry(batch, place), verdict))
                    for place, verdict in verdicts.items()
                ]
            )
            yield [record for place, record in enumerate(batch.records) if place not in verdicts]
    job.note(dropped.summary(rows))
    job.failed = check and dropped.count > 0


def _verdicts(
    batch: Batch,
    cleaner: Cleaner,
    speller: Speller | None,
    accepted: "Accepted | None",
    need_name: bool,
) -> dict[int, Verdict]:
    """For each row to be rejected, by its place in the batch."""
    names = batch.names
    faults = [cleaner.reasons(name) if name else ["empty"] * need_name for name in names]
    suggestions: dict[int, str] = {}
    if speller:
        for place, (name, reasons) in enumerate(zip(names, faults, strict=True)):
            mended = speller.suggestion(name) if _HOPELESS.isdisjoint(reasons) else None
            # A foreign name is no typo, unless mending is all that it needs.
            if mended and cleaner.is_native(mended):
                suggestions[place] = mended
                faults[place] = [*(r for r in reasons if r != cleaner.foreign), "typo"]
    clashes: list[list[Clash]] = [[]] * len(names)
    if accepted:
        clashes = accepted.review(_entries(batch), [not reasons for reasons in faults])
    return {
        place: Verdict(faults[place], suggestions.get(place), clashes[place])
        for place in range(len(names))
        if faults[place] or clashes[place]
    }


def _allowed(allow: Sequence[str], rules: Sequence[str]) -> frozenset[str]:
    for rule in allow:
        if rule not in (*rules, "all"):
            raise SettingError(f"--allow cannot be {rule!r}; give one of {', '.join(rules)}, all")
    return frozenset(rules if "all" in allow else allow)


def _names(job: Job, given: ListGiven | None) -> list[str]:
    return [] if given is None else [n for batch in job.side_batches(given) for n in batch.names]


def _listed(job: Job, against: ListGiven | None) -> list[Entry]:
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
        for entry in _entries(batch)
    ]


def _established(listed: list[Entry]) -> set[str]:
    """The words that two names of a list have. One alone may be a typo of the list's own."""
    names = {entry.name for entry in listed}
    counts = Counter(word for name in names if name for word in set(bare_words(name)))
    return {word for word, count in counts.items() if count > 1}


def _entries(batch: Batch) -> list[Entry]:
    return [_entry(batch, place) for place in range(len(batch.lines))]


def _entry(batch: Batch, place: int) -> Entry:
    record = batch.records[place]
    return Entry(record["name"], record["hex"], batch.source, batch.unit, batch.lines[place])


def _output(
    job: Job, rejects: str | os.PathLike[str] | list[Record] | None
) -> contextlib.AbstractContextManager[Callable[[Sequence[Record]], None]]:
    if rejects is None:
        return contextlib.nullcontext(lambda records: None)
    if isinstance(rejects, list):
        return contextlib.nullcontext(rejects.extend)
    return job.side_output(rejects)
