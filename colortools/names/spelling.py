"""Find the typos that are worth rejecting a name for.

Colour names are full of rare, foreign and invented words, so an unlisted word need not be a typo.
A word is flagged only if no dictionary has it, it does not look coined, and one slip of the hand
turns it into a far likelier word. The parser's `Typos` finds that word.

A cost is minus the log10 of a probability, so a word that costs 3 less is 1,000 times as likely.
"""

import re
from collections.abc import Container, Iterable
from functools import cache, cached_property, lru_cache
from pathlib import Path

import marisa_trie

from colortools.names.concreteness import rating
from colortools.names.languages import Language, english
from colortools.names.parse.analysis import is_term, term_languages
from colortools.names.parse.tokens import Token, bare_words, fold, tokenize
from colortools.names.parse.typos import SHORTEST_WORD, Typos, shared_start

REAL_WORDS = Path(__file__).parent.parent / "data" / "real-words.marisa"
# The mended word and its slip must together cost this much less than the typed word.
MARGIN = 2.7
# A word that colour names do not use costs this much more than it does in running text.
_TEXT_SURCHARGE = 3.5
# A word that nothing lists costs this much more than its letters do.
_NEW_WORD_SURCHARGE = 7.5
# A typo is mended only into a word that costs less than this. Outside English, where we cannot tell
# a rare word from a typo, the mended word must be commoner, and so must each part of a compound.
_MOST_MENDED_COST, _MOST_FOREIGN_MENDED_COST = 6.6, 5.0
# The cost of a word that the user has said is meant.
_MEANT_COST = 4.0
# A word that costs no more than this in running text occurs once in three million words.
_REAL_WORD_COST = 6.5
# A shorter word that reads as a compound or an inflection is more often a typo.
_SHORTEST_COINED = 7
_SHORTEST_ENGLISH_PART = 4
_LONGEST, _LONGEST_ACRONYM = 30, 4
_NO_VOWEL = re.compile(r"[b-df-hj-np-tv-xz]+")
# Brands end a word in one of these letters to make a new one, as in "Nectarina" and "Sagey".
_PLAYFUL_ENDINGS = ("a", "i", "o", "y")


def can_spell(language: Language) -> bool:
    """Tell whether we know enough of a language's words to call another one a typo.

    We have only small dictionaries of the rarer languages. In Chinese, one character more or less
    makes another sound name.
    """
    return language.has_spaces and not language.rarity


@cache
def shipped_real_words() -> marisa_trie.Trie:
    """Load the rare and foreign words that would pass for typos. data-build makes the file."""
    return marisa_trie.Trie().frombytes(REAL_WORDS.read_bytes())


class Speller:
    """Suggests what a mistyped name was meant to be.

    `meant` holds folded words that are never typos, and that a typo may be mended to. The last two
    arguments are for building the file of real words, and for measuring what it does.
    """

    def __init__(
        self,
        language: Language,
        meant: Iterable[str] = (),
        real_words: Container[str] | None = None,
        margin: float = MARGIN,
    ) -> None:
        self._language, self._meant, self._margin = language, frozenset(meant), margin
        self._real_words = shipped_real_words() if real_words is None else real_words
        self._savings: dict[str, float] = {}
        self._mended = lru_cache(maxsize=1 << 17)(self.mend_word)
        self._mended_piece = lru_cache(maxsize=1 << 17)(self._mend_piece)

    def suggestion(self, name: str) -> str | None:
        """Return the name with its typos mended, or None if it has none."""
        if not can_spell(self._language):
            return None
        pieces = name.split(" ")
        mended = [self._mended_piece(piece, name.isupper()) for piece in pieces]
        if not any(mended):
            return None
        return " ".join(new or old for new, old in zip(mended, pieces, strict=True))

    def certainty(self, name: str) -> float:
        """Say how sure a name's typo is, as the most cost that mending one word saves."""
        self.suggestion(name)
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
        # A capital inside a word marks a code or two joined words, as in "NFair".
        has_inner_capital = not (typed.isupper() or typed[1:].islower())
        is_borrowed = self._language is english() and not typed.isascii()
        # A full stop or an apostrophe marks a short form, as in "Met." and "flamin'".
        is_shortened = token.after.startswith((".", "'", "’"))
        if is_acronym or has_inner_capital or is_borrowed or is_shortened or not typed.isalpha():
            return token.typed
        mended = self._mended(fold(typed))
        return _as_typed(mended, typed) + token.typed[len(typed) :] if mended else token.typed

    def mend_word(self, word: str) -> str | None:
        """Return the word that a folded word is a typo for, or None if it is sound."""
        language = self._language
        if not SHORTEST_WORD <= len(word) <= _LONGEST or self._is_sound(word):
            return None
        if language is english():
            mended = self._one_edit_away(word)
            return None if not mended or self._looks_coined(word, mended) else mended
        if word in language:
            return self._one_edit_away(word)
        # Other languages freely coin compounds and inflected forms that no list has.
        if len(word) >= _SHORTEST_COINED and language.knows(word):
            return None
        if mended := self._one_edit_away(word):
            return mended
        return self._as_compound(word) if language.joins_words else None

    def _is_sound(self, word: str) -> bool:
        # A word with no vowel is a short form, such as "Grn".
        if word in self._meant or word in self._real_words or _NO_VOWEL.fullmatch(word):
            return True
        # The words with a concreteness rating serve as an everyday English dictionary.
        if rating(word) is not None:
            return True
        # German and its kin put any word before a colour term, as in "Telegrau".
        if term_languages(word) - {english()}:
            return True
        # English texts misspell "fuchsia" so often that frequency proves nothing there.
        return self._language is not english() and self._language.text_cost(word) <= _REAL_WORD_COST

    def _looks_coined(self, word: str, mended: str) -> bool:
        """Tell whether an English word was more likely made up than mistyped for `mended`."""
        if word.endswith(_PLAYFUL_ENDINGS) and word[:-1] in (mended, mended[:-1]):
            return True
        # "Emberglow" is two words of colour names, and no typo for "Amberglow".
        cuts = range(_SHORTEST_ENGLISH_PART, len(word) - _SHORTEST_ENGLISH_PART + 1)
        is_used = self._language.is_used_in_names
        return any(is_used(word[:cut]) and is_used(word[cut:]) for cut in cuts)

    def _one_edit_away(self, word: str) -> str | None:
        language, best = self._language, self._typos.likeliest(word)
        if not best or (word in language and language.stem(best.word) == language.stem(word)):
            return None
        # A first letter is seldom mistyped. Without a large dictionary to rule it out, a rare word
        # that rhymes with a common one is likelier, as French "trémière" does with "première".
        if language is not english() and word[0] != best.word[0] and word[1:] == best.word[1:]:
            return None
        as_typed = min(self._cost(word), _NEW_WORD_SURCHARGE + language.letters_cost(word))
        edit = best.cost - self._typos.cost(best.word)
        # Some typos are common in lists of names, but not in general text.
        is_commoner = language.text_cost(best.word) <= language.text_cost(word)
        saving = as_typed - self._cost(best.word) - edit
        if saving <= self._margin or not (is_commoner or best.word in self._meant):
            return None
        self._savings[word] = saving
        return best.word

    def _as_compound(self, word: str) -> str | None:
        """Mend the colour term in a compound such as "Taubenblua", if names use the other part."""
        options = []
        for cut in range(SHORTEST_WORD, len(word) - SHORTEST_WORD + 1):
            head, tail = word[:cut], word[cut:]
            if self._is_common(tail) and (mended := self._mend_part(head)):
                options.append((mended, tail))
            if self._is_common(head) and (mended := self._mend_part(tail)):
                options.append((head, mended))
        best = min(options, key=lambda parts: sum(map(self._cost, parts)), default=None)
        return "".join(best) if best else None

    def _is_common(self, part: str) -> bool:
        return self._cost(part) < _MOST_FOREIGN_MENDED_COST

    def _mend_part(self, part: str) -> str | None:
        mended = None if self._is_sound(part) else self._one_edit_away(part)
        return mended if mended and is_term(mended, self._language) else None

    @cached_property
    def _typos(self) -> Typos:
        return _typos_into(self._language, self._meant)

    def _cost(self, word: str) -> float:
        language = self._language
        cost = language.text_cost(word) + _TEXT_SURCHARGE
        if language.is_used_in_names(word):
            cost = min(cost, language.name_cost(word))
        return min(cost, _MEANT_COST) if word in self._meant else cost


@lru_cache(maxsize=4)
def _typos_into(language: Language, meant: frozenset[str]) -> Typos:
    """Index the words that a typo may be mended to. A report on many lists does that only once."""
    most_cost = _MOST_MENDED_COST if language is english() else _MOST_FOREIGN_MENDED_COST
    return Typos(language, most_cost, dict.fromkeys(meant, _MEANT_COST))


def _as_typed(mended: str, typed: str) -> str:
    """Give the mended word the typed word's letter case, and its accents outside the edit."""
    folded = fold(typed)
    if len(folded) == len(typed):
        head = shared_start(folded, mended)
        tail = shared_start(folded[head:][::-1], mended[head:][::-1])
        mended = typed[:head] + mended[head : len(mended) - tail] + typed[len(typed) - tail :]
    if typed.isupper():
        return mended.upper()
    return mended.capitalize() if typed[0].isupper() else mended.lower()
