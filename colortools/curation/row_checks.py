"""Judge each row by every rule that is turned on."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from colortools.curation.accepted import AcceptedRows
from colortools.curation.baseline import ExcusedNames
from colortools.curation.entry import Entry, Verdict
from colortools.names.cleaning import NOT_WORDS, Cleaner
from colortools.names.parse.tokens import bare_words
from colortools.names.spelling import Speller

# By default a name may have a run of so many of one character.
MAX_REPEAT = 3
_NOTHING_TO_SPELL = frozenset({*NOT_WORDS, "overlong"})


@dataclass(frozen=True)
class RowChecker:
    cleaner: Cleaner
    speller: Speller | None
    accepted: AcceptedRows | None
    excused: ExcusedNames
    require_color: bool

    def faults(self, names: Sequence[str]) -> dict[int, Verdict]:
        """Find what is wrong with each name by itself. The keys are places in `names`."""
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
        """Judge a batch, given its `faults`, and return a verdict for each row to be rejected.

        Batches must come in the order of the list, as each row is compared with earlier ones.
        """
        changed = [p for p, e in enumerate(entries) if not (e.is_old_name and e.is_old_color)]
        verdicts: dict[int, Verdict] = {}
        for is_excused, run in itertools.groupby(
            changed, lambda p: entries[p].name in self.excused
        ):
            if not is_excused:
                verdicts |= self._judge(entries, list(run), faults)
            elif self.accepted:
                self.accepted.excuse([entries[place] for place in run])
        return dict(sorted(verdicts.items()))

    def _judge(
        self, entries: Sequence[Entry], places: list[int], faults: dict[int, Verdict]
    ) -> dict[int, Verdict]:
        verdicts = {p: faults[p] for p in places if p in faults and not entries[p].is_old_name}
        for place in places:
            if self.require_color and not entries[place].color:
                verdict = verdicts.get(place, Verdict([]))
                verdicts[place] = verdict._replace(faults=[*verdict.faults, "no-color"])
        if self.accepted:
            are_sound = [place not in verdicts for place in places]
            found = self.accepted.review([entries[place] for place in places], are_sound)
            for place, clashes in zip(places, found, strict=True):
                if clashes:
                    verdicts[place] = verdicts.get(place, Verdict([]))._replace(clashes=clashes)
        return verdicts

    @property
    def needs_rows(self) -> bool:
        """Tell whether `verdicts` can add anything to, or take anything from, `faults`."""
        return bool(self.accepted or self.excused or self.require_color)


def established_words(names: Iterable[str | None]) -> set[str]:
    """Find the words that two of a list's names have. A word in only one may be a typo."""
    counts = Counter(word for name in set(names) if name for word in set(bare_words(name)))
    return {word for word, count in counts.items() if count > 1}
