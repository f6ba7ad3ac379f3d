"""Judge each row by every rule that is turned on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from colortools.curation.accepted import Accepted
from colortools.curation.entry import Verdict, entries_of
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

    def faults(self, names: Sequence[str]) -> dict[int, Verdict]:
        """What is wrong with each name by itself, by its place. Sound names are left out."""
        verdicts = {place: Verdict(r) for place, r in self.cleaner.reasons(names).items()}
        if not self.speller:
            return verdicts
        for place, name in enumerate(names):
            reasons = verdicts[place].faults if place in verdicts else []
            mended = _NOTHING_TO_SPELL.isdisjoint(reasons) and self.speller.suggestion(name)
            # A foreign name is no typo, unless mending is all that it needs.
            if mended and self.cleaner.is_native(mended):
                others = [reason for reason in reasons if reason != self.cleaner.foreign]
                verdicts[place] = Verdict([*others, "typo"], mended)
        return verdicts

    def with_clashes(self, batch: Batch, faults: dict[int, Verdict]) -> dict[int, Verdict]:
        """For each row to be rejected, in order. Batches must come in order too."""
        verdicts = dict(faults)
        if self.accepted:
            is_sound = [place not in faults for place in range(len(batch.lines))]
            for place, clashes in enumerate(self.accepted.review(entries_of(batch), is_sound)):
                if clashes:
                    verdicts[place] = faults.get(place, Verdict([]))._replace(clashes=clashes)
        return dict(sorted(verdicts.items()))


def established_words(names: Iterable[str | None]) -> set[str]:
    """Those that two names of a list have. One alone may be a typo of the list's own."""
    counts = Counter(word for name in set(names) if name for word in set(bare_words(name)))
    return {word for word, count in counts.items() if count > 1}
