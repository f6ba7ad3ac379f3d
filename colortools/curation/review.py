"""Judge each row by every rule that is turned on."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from colortools.curation.accepted import Accepted
from colortools.curation.entry import Clash, Verdict, entries_of
from colortools.names.cleaning import NOT_WORDS, Cleaner
from colortools.names.spelling import Speller
from colortools.names.words import bare_words
from colortools.records.record import Batch

_NOTHING_TO_SPELL = frozenset({*NOT_WORDS, "overlong"})


@dataclass(frozen=True)
class Reviewer:
    cleaner: Cleaner
    speller: Speller | None
    accepted: Accepted | None

    def verdicts(self, batch: Batch) -> dict[int, Verdict]:
        """For each row to be rejected, by its place in the batch."""
        names = batch.names
        faults = list(map(self.cleaner.reasons, names))
        suggestions = {}
        if self.speller:
            for place, (name, reasons) in enumerate(zip(names, faults, strict=True)):
                mended = _NOTHING_TO_SPELL.isdisjoint(reasons) and self.speller.suggestion(name)
                # A foreign name is no typo, unless mending is all that it needs.
                if mended and self.cleaner.is_native(mended):
                    suggestions[place] = mended
                    faults[place] = [*(r for r in reasons if r != self.cleaner.foreign), "typo"]
        clashes: list[list[Clash]] = [[]] * len(names)
        if self.accepted:
            clashes = self.accepted.review(entries_of(batch), [not reasons for reasons in faults])
        return {
            place: Verdict(faults[place], suggestions.get(place), clashes[place])
            for place in range(len(names))
            if faults[place] or clashes[place]
        }


def established_words(names: Iterable[str | None]) -> set[str]:
    """Those that two names of a list have. One alone may be a typo of the list's own."""
    counts = Counter(word for name in set(names) if name for word in set(bare_words(name)))
    return {word for word, count in counts.items() if count > 1}
