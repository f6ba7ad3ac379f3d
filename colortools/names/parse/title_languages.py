"""Tell a product title's language, and put its words into English.

A title is running text and is full of brands. So its language is told by how often texts use its
words, and not by how often colour names do, and no word is mended as a typo.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from colortools.arrays import Floats
from colortools.names.languages import OTHER, Language, codes, english, languages_in, load
from colortools.names.languages.files import SILENT
from colortools.names.parse import tables
from colortools.names.parse.identify import script_of
from colortools.names.parse.tokens import words
from colortools.names.pieces import PieceSums

# A cost is minus the log10 of a probability. One word counts against a language by this at most.
_MOST_WORD_COST = 7.0
# Short titles fit some language by chance, so English gets a head start.
_ENGLISH_HEAD_START = 2.0
# Titles in any language have English words, which cost this much more there than in English.
_LOAN_COST = 1.0


def languages_of(titles: Sequence[str]) -> list[Language]:
    """Return the language whose texts use each title's words most. It may be OTHER."""
    found = [english()] * len(titles)
    # Most titles are plainly English: no language could gain enough, even on every word.
    (most_gains,) = _MOST_GAINS.of(titles)
    for place in np.flatnonzero(most_gains > _ENGLISH_HEAD_START).tolist():
        gains = sum(map(_gains, titles[place].split()), start=_gains(""))
        if gains.max() > _ENGLISH_HEAD_START:
            found[place] = _candidates()[gains.argmax()]
    return found


@cache
def _candidates() -> list[Language]:
    """English comes first."""
    return [english(), *(load(code) for code in (*codes(), OTHER) if code != "en")]


@lru_cache(maxsize=1 << 17)
def _gains(piece: str) -> Floats:
    """Return how much less the piece's words cost in each language than in English."""
    costs = np.zeros(len(_candidates()))
    for word in filter(str.isalpha, words(piece)):
        costs += _word_costs(word)
    gains: Floats = costs[0] - costs
    return gains


def _word_costs(word: str) -> list[float]:
    script, languages = script_of(word), _candidates()
    if script != "LATIN":
        # One such word decides, since titles in every script have Latin brands.
        return [each.text_cost(word) - 100 if each.script == script else 0 for each in languages]
    most = min(english().text_cost(word) + _LOAN_COST, _MOST_WORD_COST) * (len(word) > 1)
    costs = (each.text_cost(word) if each.script == script else np.inf for each in languages)
    return [min(cost, most) for cost in costs]


_MOST_GAINS = PieceSums(lambda piece: [_gains(piece)[1:].max()])


def english_meaning(word: str, language: Language) -> list[str]:
    """Return the English words for a folded word of a title, or none if it is unknown."""
    word = word.removesuffix("'s").rpartition("'")[2]
    # In a Spanish title, "red" may be Spanish for a net, but "pack" is English.
    is_loan = english().text_cost(word) + _LOAN_COST < language.text_cost(word)
    meaning = is_loan and english().meaning(word)
    meaning = meaning or _listed_meaning(word, language) or english().meaning(word)
    # A short word is some language's colour by chance, above all in one that we do not read.
    shortest = 7 if language.code == OTHER else 4
    if not meaning and (len(word) >= shortest or script_of(word) != "LATIN"):
        # A title in one language may give its colour in another.
        others = (_listed_meaning(word, other) for other in languages_in(script_of(word)))
        meaning = next((each for each in others if tables.TERMS.keys() & each.split()), "")
    if meaning == SILENT:
        meaning = "of" if word in language.small_words else "color"
    found = (meaning or tables.SHORT_FORMS.get(word, "")).split()
    return [tables.RESPELLINGS.get(each, each) for each in found if each != SILENT]


def _listed_meaning(word: str, language: Language) -> str:
    """Return the meaning of the word or, in a language that joins words freely, of its parts."""
    if meaning := language.meaning(word):
        return meaning
    may_be_joined = language is not english() and language.joint_cost < 1 and 6 < len(word) < 40
    split = language.split(word) if may_be_joined else None
    return " ".join(map(language.meaning, split[1])).strip() if split else ""
