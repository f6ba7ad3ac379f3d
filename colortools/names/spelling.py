"""Find the typos that are worth rejecting a name for.

Colour names are full of rare and invented words, so being unlisted does not make a word a typo. The
parser's `Typos` says what was meant, and this asks whether that is far likelier.
"""

from collections.abc import Iterable
from functools import cached_property, lru_cache

from colortools.names.concreteness import rating
from colortools.names.languages import Language, english
from colortools.names.parse.tokens import Token, bare_words, fold, tokenize
from colortools.names.parse.typos import SHORTEST_WORD, Typos, shared_start

# A word costs the least of: its cost in colour names, its cost in running text plus the first, and
# the cost of its letters plus the second. These were fitted on held-out names.
_TEXT_SURCHARGE, _NEW_WORD_SURCHARGE = 3.5, 7.5
# The mended word and its edit must together cost this much less than the typed word.
_MARGIN = 2.3
# The most that a mended word may cost, and a part of a compound; and what a `meant` word costs.
_MOST_MENDED_COST, _MOST_PART_COST, _MEANT_COST = 6.6, 7.0, 4.0
# A shorter word that reads as a compound or an inflection is more often a typo.
_SHORTEST_COINED = 7
_LONGEST, _LONGEST_ACRONYM = 30, 4


class Speller:
    """`meant` holds folded words that are never typos, and that a typo may be mended to."""

    def __init__(self, language: Language, meant: Iterable[str] = ()) -> None:
        self._language, self._meant = language, frozenset(meant)
        self._savings: dict[str, float] = {}
        self._mended = lru_cache(maxsize=1 << 17)(self._mend)
        self._mended_piece = lru_cache(maxsize=1 << 17)(self._mend_piece)

    def suggestion(self, name: str) -> str | None:
        """The name with its typos mended, or None if it has none."""
        # In Chinese, one character more or less makes another sound name.
        if not self._language.has_spaces:
            return None
        pieces = name.split(" ")
        mended = [self._mended_piece(piece, name.isupper()) for piece in pieces]
        if not any(mended):
            return None
        return " ".join(new or old for new, old in zip(mended, pieces, strict=True))

    def certainty(self, name: str) -> float:
        """The most cost that mending one of its words saves. Call `suggestion` first."""
        return max((self._savings.get(word, 0) for word in bare_words(name)), default=0)

    def _mend_piece(self, piece: str, all_capitals: bool) -> str | None:
        tokens = tokenize(piece)
        mended = [self._mend_token(token, all_capitals) for token in tokens]
        if mended == [token.typed for token in tokens]:
            return None
        pairs = zip(tokens, mended, strict=True)
        return "".join(token.before + word for token, word in pairs) + tokens[-1].after

    def _mend_token(self, token: Token, all_capitals: bool) -> str:
        typed = token.typed[:-2] if token.word.endswith("'s") else token.typed
        is_acronym = typed.isupper() and len(typed) <= _LONGEST_ACRONYM and not all_capitals
        is_borrowed = self._language is english() and not typed.isascii()
        # As in "Met." and "flamin'".
        is_shortened = token.after.startswith((".", "'", "’"))
        if is_acronym or is_borrowed or is_shortened or not typed.isalpha():
            return token.typed
        mended = self._mended(fold(typed))
        return _as_typed(mended, typed) + token.typed[len(typed) :] if mended else token.typed

    def _mend(self, word: str) -> str | None:
        language = self._language
        if not SHORTEST_WORD <= len(word) <= _LONGEST or self._is_sound(word):
            return None
        # Unlike English, other languages freely coin compounds and forms that no list has.
        if language is english() or word in language:
            return self._one_edit_away(word)
        if len(word) >= _SHORTEST_COINED and language.knows(word):
            return None
        return self._one_edit_away(word) or self._as_compound(word)

    def _is_sound(self, word: str) -> bool:
        # The rated words serve as an English dictionary: "ant" is no typo for "and".
        is_rated = self._language is english() and rating(word) is not None
        return word in self._meant or is_rated

    def _one_edit_away(self, word: str) -> str | None:
        language, best = self._language, self._typos.likeliest(word)
        if not best or (word in language and language.stem(best.word) == language.stem(word)):
            return None
        as_typed = min(self._cost(word), _NEW_WORD_SURCHARGE + language.letters_cost(word))
        edit = best.cost - self._typos.cost(best.word)
        # Some typos are common in lists of names, but not in general text.
        is_commoner = language.text_cost(best.word) <= language.text_cost(word)
        saving = as_typed - self._cost(best.word) - edit
        if saving <= _MARGIN or not (is_commoner or best.word in self._meant):
            return None
        self._savings[word] = saving
        return best.word

    def _as_compound(self, word: str) -> str | None:
        """Mend one of two parts, as in "Taubenblua", where the other is a word of colour names."""
        options = []
        for cut in range(SHORTEST_WORD, len(word) - SHORTEST_WORD + 1):
            head, tail = word[:cut], word[cut:]
            if self._cost(tail) < _MOST_PART_COST and (mended := self._mend_part(head)):
                options.append((mended, tail))
            if self._cost(head) < _MOST_PART_COST and (mended := self._mend_part(tail)):
                options.append((head, mended))
        best = min(options, key=lambda parts: sum(map(self._cost, parts)), default=None)
        return "".join(best) if best else None

    def _mend_part(self, part: str) -> str | None:
        mended = None if self._is_sound(part) else self._one_edit_away(part)
        return mended if mended and self._cost(mended) < _MOST_PART_COST else None

    @cached_property
    def _typos(self) -> Typos:
        return Typos(self._language, _MOST_MENDED_COST, dict.fromkeys(self._meant, _MEANT_COST))

    def _cost(self, word: str) -> float:
        language = self._language
        cost = language.text_cost(word) + _TEXT_SURCHARGE
        if language.is_used_in_names(word):
            cost = min(cost, language.name_cost(word))
        return min(cost, _MEANT_COST) if word in self._meant else cost


def _as_typed(mended: str, typed: str) -> str:
    """With the case of the typed word, and its accents outside the edit."""
    folded = fold(typed)
    if len(folded) == len(typed):
        head = shared_start(folded, mended)
        tail = shared_start(folded[head:][::-1], mended[head:][::-1])
        mended = typed[:head] + mended[head : len(mended) - tail] + typed[len(typed) - tail :]
    if typed.isupper():
        return mended.upper()
    return mended.capitalize() if typed[0].isupper() else mended.lower()
