"""Find words that are one slip of the keys away from a far likelier word.

Colour names are full of rare and invented words, so being unlisted does not make a word a typo.
All weights are powers of ten. They were fitted on names that the frequencies were not counted on.
"""

import math
import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property, lru_cache

from colortools.names.concreteness import rating
from colortools.names.languages import Language
from colortools.names.slips import Slip, SlipFinder, shared_start
from colortools.names.words import fold, separated

# A word is as likely as the greatest of its share of colour names, its share of general text with
# the first weight, and the likelihood of its letters with the second.
_TEXT, _NEW_WORD = -3.5, -7.5
_UNLISTED, _MEANT = -9.0, -4.0
# Swapping, dropping or doubling a letter has weight 0.
_WRONG_LETTER, _FIRST_LETTER = -1.5, -0.5
# How much likelier the mended word must be.
_MARGIN = 5.2
# How likely each part of a compound must be.
_PART = -7.0
# A shorter word that reads as a compound or an inflection is more often a typo.
_SHORTEST_COINED = 7
_SHORTEST, _LONGEST, _LONGEST_ACRONYM = 3, 30, 4
# Not part of a code ("XF62"), an abbreviation ("Met.") or a contraction ("flamin'").
_WORD = re.compile(r"(?<![^\W_])[^\W\d_]++(?![^\W_]|\.|['’](?![sS]\b))")


class Speller:
    """`meant` holds folded words that are never typos, and that a typo may be mended to."""

    def __init__(self, language: Language, meant: Iterable[str] = ()) -> None:
        self._language, self._meant = language, frozenset(meant)
        self._is_english = language.code == "en"
        self._mended = lru_cache(maxsize=1 << 17)(self._mend)

    def suggestion(self, name: str) -> str | None:
        """The name with its typos mended, or None if it has none."""
        if not self._language.grammar.spaced:
            # In Chinese, one character more or less makes another sound name.
            return None
        name = unicodedata.normalize("NFC", name)

        def respelled(typed: str) -> str:
            is_acronym = typed.isupper() and len(typed) <= _LONGEST_ACRONYM and not name.isupper()
            is_borrowed = self._is_english and not typed.isascii()
            mended = None if is_acronym or is_borrowed else self._mended(fold(typed))
            return _as_typed(mended, typed) if mended else typed

        suggestion = _WORD.sub(lambda w: "".join(map(respelled, separated(w[0]).split())), name)
        return suggestion if suggestion != name else None

    def _mend(self, word: str) -> str | None:
        if not _SHORTEST <= len(word) <= _LONGEST or self._is_sound(word):
            return None
        # Unlike English, other languages freely coin compounds and forms that no list has.
        if self._is_english or self._language.lexicon.find(word) is not None:
            return self._one_slip_away(word)
        if len(word) >= _SHORTEST_COINED and self._language.knows(word):
            return None
        return self._one_slip_away(word) or self._as_compound(word)

    def _is_sound(self, word: str) -> bool:
        # The rated words serve as an English dictionary: "ant" is no slip for "and".
        is_rated = self._is_english and rating(word) is not None
        # No word has a share over 1 in 10, so none can beat a common one.
        return word in self._meant or is_rated or self._listed(word) + _MARGIN > -1

    def _one_slip_away(self, word: str) -> str | None:
        language = self._language
        as_typed = max(self._listed(word), _NEW_WORD - language.lexicon.letters_cost(word))
        options = [
            (self._listed(slip.meant) + _weight(slip), slip.meant)
            for slip in self._known.slips(word)
            if len(slip.meant) >= _SHORTEST
        ]
        likelihood, best = max(options, default=(-math.inf, word))
        if likelihood <= as_typed + _MARGIN or language.stem(best) == language.stem(word):
            return None
        # Some typos are common in lists of names, but not in general text.
        is_commoner = language.frequency(best) >= language.frequency(word)
        return best if is_commoner or best in self._meant else None

    def _as_compound(self, word: str) -> str | None:
        """Mend one of two parts, as in "Taubenblua", where the other is a word of colour names."""
        options = []
        for cut in range(_SHORTEST, len(word) - _SHORTEST + 1):
            head, tail = word[:cut], word[cut:]
            if self._listed(tail) > _PART and (mended := self._mend_part(head)):
                options.append((mended, tail))
            if self._listed(head) > _PART and (mended := self._mend_part(tail)):
                options.append((head, mended))
        best = max(options, key=lambda parts: sum(map(self._listed, parts)), default=None)
        return "".join(best) if best else None

    def _mend_part(self, part: str) -> str | None:
        mended = None if self._is_sound(part) else self._one_slip_away(part)
        return mended if mended and self._listed(mended) > _PART else None

    @cached_property
    def _known(self) -> SlipFinder:
        return SlipFinder([*self._meant, *self._language.lexicon.words])

    def _listed(self, word: str) -> float:
        in_names, in_text = self._language.name_frequency(word), self._language.frequency(word)
        return max(
            in_names if in_names > _UNLISTED else -math.inf,
            in_text + _TEXT if in_text > _UNLISTED else -math.inf,
            _MEANT if word in self._meant else -math.inf,
        )


def _weight(slip: Slip) -> float:
    return _WRONG_LETTER * (slip.kind in ("wrong", "added")) + _FIRST_LETTER * (slip.place == 0)


def _as_typed(mended: str, typed: str) -> str:
    """With the case of the typed word, and its accents outside the slip."""
    folded = fold(typed)
    if len(folded) == len(typed):
        head = shared_start(folded, mended)
        tail = shared_start(folded[head:][::-1], mended[head:][::-1])
        mended = typed[:head] + mended[head : len(mended) - tail] + typed[len(typed) - tail :]
    if typed.isupper():
        return mended.upper()
    return mended.capitalize() if typed[0].isupper() else mended.lower()
