"""The cleaning rules of Loyola et al., in the order that they are tried."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from colortools.names import spam
from colortools.names.english import foreign_language
from colortools.names.words import words
from colortools.records.record import MAX_NAME


@dataclass(frozen=True)
class Rules:
    """`allow` holds the reasons to let through. A limit of 0 is no limit."""

    allow: Collection[str] = ()
    max_words: int = 5
    max_repeat: int = 3
    english_margin: float = 1.3
    blocklist: Iterable[str] = ()


class Cleaner:
    def __init__(self, rules: Rules | None = None) -> None:
        self._rules = rules = rules or Rules()
        self._repeats = spam.repeats_pattern(rules.max_repeat) if rules.max_repeat else None
        self._blocked = {tuple(_bare(words(entry))) for entry in rules.blocklist} - {()}
        self._blocked_lengths = {len(entry) for entry in self._blocked}

    def reason(self, name: str) -> str | None:
        """Why a name is rejected, or None."""
        if not name or len(name) > MAX_NAME:
            return "overlong" if name else "empty"
        rules, allow, found = self._rules, self._rules.allow, words(name)
        if self._blocked and self._is_blocked(_bare(found)):
            return "blocklist"
        if spam.is_url(name):
            # An allowed kind is not then caught by the rules for words.
            return None if "url" in allow else "url"
        if not any(map(str.isalpha, name)):
            return None if "no-letters" in allow else "no-letters"
        if 0 < rules.max_words < len(found) and "too-many-words" not in allow:
            return "too-many-words"
        if spam.is_code(name, found):
            return None if "code" in allow else "code"
        if self._repeats and self._repeats.search(name.lower()):
            return None if "repeats" in allow else "repeats"
        if spam.is_mashing(found):
            return None if "mashing" in allow else "mashing"
        if "not-english" not in allow and foreign_language(name, rules.english_margin):
            return "not-english"
        return None

    def _is_blocked(self, found: list[str]) -> bool:
        return any(
            tuple(found[start : start + length]) in self._blocked
            for length in self._blocked_lengths
            for start in range(len(found) - length + 1)
        )


def _bare(found: list[str]) -> list[str]:
    return [word.removesuffix("'s") for word in found]
