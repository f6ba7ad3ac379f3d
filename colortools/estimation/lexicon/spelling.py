"""Turn typed text, in English or another language, into words of the vocabulary."""

from functools import lru_cache
from typing import NamedTuple

from colortools.estimation.lexicon import catalogue
from colortools.estimation.lexicon.abbreviations import Abbreviations, lacks_vowels
from colortools.estimation.lexicon.mending import Mender
from colortools.estimation.lexicon.phrases import modifiers_first
from colortools.estimation.lexicon.vocabulary import Vocabulary, plain_words
from colortools.names.colorwords import COLOR_WORDS
from colortools.names.languages import Language, Term, language_knowing

# Beside a number, a short word counts if so many training names hold it.
_FAMILIAR = 12
# A name with more unknown words than this is no name with typos.
_MOST_MENDED = 6


class Spelled(NamedTuple):
    """`words` still holds any unknown ones. `noted` is a hex that the language's own list gave."""

    words: list[str]
    was_changed: bool = False
    untranslated: tuple[str, ...] = ()
    noted: str | None = None


class Speller:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._mender, self._abbreviations = Mender(vocabulary), Abbreviations(vocabulary)
        self._words_of = lru_cache(maxsize=1 << 16)(self._words_of_term)

    def english(self, text: str) -> Spelled:
        """Without codes and sizes, and with short forms in full."""
        typed = catalogue.without_codes(_with_ish_joined(plain_words(text)), self._is_familiar)
        full = [w if w in catalogue.WORDS else self._abbreviations.expand(w) for w in typed]
        return Spelled(catalogue.joined_phrases(full), full != typed)

    def foreign(self, text: str, language: Language) -> Spelled:
        translation = language.translate(text)
        unknown = [word for word in translation.unknown if not word.isdigit()]
        words = [word for term in translation.terms for word in self._words_of(term)]
        words = catalogue.joined_phrases(catalogue.without_codes(words, self._is_familiar))
        return Spelled(words, True, tuple(unknown), translation.listed)

    def mended(self, words: list[str]) -> list[str]:
        """A word of another language is translated, and never taken for an English typo."""
        unknown = [word for word in words if self._vocabulary.find(word) is None]
        mendings = {
            word: self.foreign(word, language).words
            if (language := language_knowing(word))
            else self._mender.mend(word)
            for word in unknown[:_MOST_MENDED]
        }
        return modifiers_first([part for word in words for part in mendings.get(word) or (word,)])

    def is_short_form(self, word: str) -> bool:
        return len(word) > 2 and self._abbreviations.expand(word) != word

    def is_as_typed(self, word: str) -> bool:
        """Whether this is an ordinary word, which no step of reading would change or act on."""
        return (
            self._vocabulary.find(word) is not None
            and word not in catalogue.MARKED
            and self.english(word).words == [word]
        )

    def _words_of_term(self, term: Term) -> list[str]:
        meanings = [(" ".join(plain_words(word)), weight) for word, weight in term]
        return (self._vocabulary.blended(meanings) or meanings[0][0]).split()

    def _is_familiar(self, word: str) -> bool:
        full = self._abbreviations.expand(word) if lacks_vowels(word) else word
        return len(full) > 2 and (
            full in COLOR_WORDS or self._vocabulary.uses_of(full) >= _FAMILIAR
        )


def _with_ish_joined(words: list[str]) -> list[str]:
    """Joins the two words of "red-ish"."""
    return " ".join(words).replace(" ish ", "ish ").split() if "ish" in words else words
