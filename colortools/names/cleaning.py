"""The rules that judge a name by itself, after Loyola et al."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from colortools.names import spam
from colortools.names.languages import Language
from colortools.names.parse.identify import foreignness, is_written_in, log_odds_against
from colortools.names.parse.segments import NameSegment, segment
from colortools.names.parse.tokens import bare_words, tokenize, words
from colortools.names.pieces import PieceSums
from colortools.records.record import MAX_NAME

# Letters, joined at most by hyphens and apostrophes: no digit, no other punctuation.
_ONLY_WORDS = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
# The reasons that say a name has no words to judge or to spell.
NOT_WORDS = ("url", "no-letters", "code")
# Loyola et al. allow five words. The title of a product needs more.
MAX_WORDS, MAX_TITLE_WORDS = 5, 12


@dataclass(frozen=True)
class Rules:
    """The settings of the rules.

    `allow` holds the reasons to let through, and `allowlist` folded words that are meant.
    A limit of 0 is no limit. Where `max_words` is None, titles may be longer than other names.
    """

    language: Language
    margin: float
    max_words: int | None
    max_repeat: int
    allow: Collection[str] = ()
    blocklist: Iterable[str] = ()
    allowlist: Collection[str] = ()
    require_name: bool = False


def rule_names(language: Language) -> tuple[str, ...]:
    """Name the rules that can be turned off. The first is the language's, such as "not-french"."""
    return f"not-{language.name.lower()}", *NOT_WORDS, "repeats", "mashing", "too-many-words"


class Cleaner:
    def __init__(self, rules: Rules) -> None:
        self._rules, self.foreign_reason = rules, rule_names(rules.language)[0]
        self._max_words = MAX_WORDS if rules.max_words is None else rules.max_words
        self._repeats = spam.repeats_pattern(rules.max_repeat) if rules.max_repeat else None
        self._blocked = {tuple(bare_words(entry)) for entry in rules.blocklist} - {()}
        self._blocked_lengths = {len(entry) for entry in self._blocked}
        self._blocked_words = {word for entry in self._blocked for word in entry}
        self._pieces = PieceSums(self._piece_figures)

    def reasons(self, names: Sequence[str]) -> dict[int, list[str]]:
        """Return every reason to reject each name, by its place. Sound names are left out."""
        # Most names are a few ordinary words, plainly English, and need no closer look.
        count, suspects, foreign = self._pieces.of(names)
        is_ordinary = (suspects == 0) & (count > 0) & (count <= (self._max_words or MAX_NAME))
        is_ordinary &= np.fromiter(map(len, names), np.intp) <= MAX_NAME
        for place in np.flatnonzero(is_ordinary & (foreign > self._rules.margin)).tolist():
            is_ordinary[place] = self.is_native(names[place])
        others = np.flatnonzero(~is_ordinary).tolist()
        return {place: found for place in others if (found := self._reasons(names[place]))}

    def _reasons(self, name: str) -> list[str]:
        """Return one name's reasons. It gets one at most for being spam or foreign."""
        if not name:
            return ["empty"] if self._rules.require_name else []
        if len(name) > MAX_NAME:
            return ["overlong"]
        # A hex code beside words is no fault, and its letters are no word to judge.
        if any(map(str.isalpha, wording := spam.without_hex_codes(name))):
            name = wording
        rules, found = self._rules, words(name)
        kind = self._spam_kind(name, found)
        if not kind and self.foreign_reason not in rules.allow and not self.is_native(name):
            kind = self.foreign_reason
        if kind and rules.allowlist and kind not in NOT_WORDS and self._is_excused(name):
            kind = None
        reasons = []
        if self._blocked and self._is_blocked(bare_words(name)):
            reasons.append("blocklist")
        if 0 < self._max_words < len(found) and self._is_too_long(name, kind):
            reasons.append("too-many-words")
        if kind:
            reasons.append(kind)
        return [reason for reason in reasons if reason not in rules.allow]

    def is_native(self, name: str) -> bool:
        tokens = [token for each in _segments(name) for token in each.tokens]
        language, margin = self._rules.language, self._rules.margin
        if is_written_in(tokens, language, margin):
            return True
        odds = log_odds_against(language, tokens) if language.rarity else {}
        if language not in odds:
            return False
        # We know too few words of a rarer language to tell it from another such, as Danish from
        # Norwegian. Nor can we tell Japanese from Chinese in a name of Han characters alone.
        rivals = (other for other in odds if not other.rarity and other.has_spaces)
        return all(odds[rival] <= margin for rival in rivals)

    def _is_excused(self, name: str) -> bool:
        """Whether the name is sound but for words of the allowlist."""
        others = [word for word in bare_words(name) if word not in self._rules.allowlist]
        rest = " ".join(word for word in others if not word.isdigit())
        if len(others) == len(words(name)):
            return False
        return not rest or (not self._spam_kind(rest, others) and self.is_native(rest))

    def _is_too_long(self, name: str, kind: str | None) -> bool:
        rules = self._rules
        is_title = rules.max_words is None and not kind and spam.is_title(name)
        most = MAX_TITLE_WORDS if is_title else self._max_words
        return kind != "url" and spam.longest_phrase(_segments(name), rules.language) > most

    def _piece_figures(self, piece: str) -> tuple[int, bool, float]:
        """Return a piece's number of words, whether it may be rejected, and its foreignness."""
        found, language = words(piece), self._rules.language
        is_suspect = not _ONLY_WORDS.fullmatch(piece) or self._spam_kind(piece, found) is not None
        if self._blocked and not self._blocked_words.isdisjoint(bare_words(piece)):
            is_suspect = True
        if self.foreign_reason in self._rules.allow:
            return len(found), is_suspect, 0
        return len(found), is_suspect, foreignness(piece) if language.code == "en" else math.inf

    def _spam_kind(self, name: str, found: list[str]) -> str | None:
        if spam.is_url(name):
            return "url"
        if not any(map(str.isalpha, name)):
            return "no-letters"
        if spam.is_code(_segments(name), self._rules.language):
            return "code"
        if self._repeats and self._repeats.search(name.lower()):
            return "repeats"
        return "mashing" if spam.is_mashing(found, self._rules.language) else None

    def _is_blocked(self, found: list[str]) -> bool:
        return any(
            tuple(found[start : start + length]) in self._blocked
            for length in self._blocked_lengths
            for start in range(len(found) - length + 1)
        )


@lru_cache(maxsize=1)
def _segments(name: str) -> list[NameSegment]:
    """Cut a name into segments only once, though several rules in turn look at it."""
    return segment(tokenize(name))
