"""Judge each row by every rule that is turned on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from colortools.curation.accepted import AcceptedRows
from colortools.curation.baseline import ExcusedNames
from colortools.curation.entry import Entry, Verdict
from colortools.names.cleaning import NOT_WORDS, Cleaner
from colortools.names.parse.tokens import bare_words
from colortools.names.spelling import Speller

_NOTHING_TO_SPELL = frozenset({*NOT_WORDS, "overlong"})


@dataclass(frozen=True)
class RowChecker:
    cleaner: Cleaner
    speller: Speller | None
    accepted: AcceptedRows | None
    excused: ExcusedNames
    require_color: bool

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
                others = [reason for reason in reasons if reason != self.cleaner.foreign_reason]
                verdicts[place] = Verdict([*others, "typo"], mended)
        return verdicts

    def verdicts(self, entries: Sequence[Entry], faults: dict[int, Verdict]) -> dict[int, Verdict]:
        """For each row to be rejected, in order. Batches must come in order too."""
        judged = [
            place
            for place, entry in enumerate(entries)
            if not (entry.is_old_name and entry.is_old_color) and entry.name not in self.excused
        ]
        verdicts = {p: faults[p] for p in judged if p in faults and not entries[p].is_old_name}
        for place in judged:
            if self.require_color and not entries[place].color:
                verdict = verdicts.get(place, Verdict([]))
                verdicts[place] = verdict._replace(faults=[*verdict.faults, "no-color"])
        if self.accepted:
            are_sound = [place not in verdicts for place in judged]
            found = self.accepted.review([entries[place] for place in judged], are_sound)
            for place, clashes in zip(judged, found, strict=True):
                if clashes:
                    verdicts[place] = verdicts.get(place, Verdict([]))._replace(clashes=clashes)
        return dict(sorted(verdicts.items()))

    @property
    def needs_rows(self) -> bool:
        """Whether anything but the faults of a name can decide."""
        return bool(self.accepted or self.excused or self.require_color)


def established_words(names: Iterable[str | None]) -> set[str]:
    """Those that two names of a list have. One alone may be a typo of the list's own."""
    counts = Counter(word for name in set(names) if name for word in set(bare_words(name)))
    return {word for word, count in counts.items() if count > 1}
