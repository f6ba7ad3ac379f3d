"""What a word costs in a colour name, in every language at once.

Each result is an array with an item for each of `every_language`. The costs are whole numbers of
STEPS, so that their sums, and with them a name's language, are the same in every version of Python.
"""

import re
import unicodedata
from functools import cache, lru_cache

import numpy as np

from colortools.arrays import Ints
from colortools.names.languages import OTHER, Language, english, every_language, languages_in
from colortools.names.languages.files import MOST_FOREIGNNESS, STEPS
from colortools.names.languages.language import COINAGE_COST, LONGEST_WORD
from colortools.names.languages.scripts import script_of
from colortools.names.languages.table import GUESSED_COSTS, table
from colortools.names.parse.analysis import (
    Analysis,
    analyze,
    as_compound,
    is_gibberish,
    is_term,
    term_languages,
)
from colortools.names.parse.tables import RESPELLINGS, SHORT_FORMS
from colortools.names.parse.tokens import LETTERS

CONSONANTS = re.compile(r"[b-df-hj-np-tv-xz]+")


def steps(cost: float) -> int:
    return round(cost * STEPS)


# Some language will fit any typo or coinage by chance, so a word that it guesses at costs more.
_GUESS_SURCHARGE = steps(1.5)
# A word typed without the accents that a language gives it costs this much more there. So "Seda"
# is Spanish silk, and only "Šedá" Czech grey.
MISSING_ACCENT_COST = steps(1.0)
# A word with a letter that is not in a language's alphabet costs more there. English borrows words
# with their accents more readily than the others do.
ACCENT_COST_IN_ENGLISH, _STRANGE_LETTER_COST = steps(1.0), steps(2.5)
# A word that costs less than the first in some language is no typo or compound of the expected
# one. Under the second, it is none of any other language either.
_UNMISTAKABLE_COST, _WELL_KNOWN_COST = steps(2.8), steps(4.5)
# Other words are taken apart in so many languages: those that they fit best as they stand.
_LANGUAGES_TRIED = 3
_OUT_OF_THE_QUESTION = 1 << 20


@lru_cache(maxsize=1 << 16)
def token_costs(word: str, typed: str, expected: Language) -> Ints:
    """Return the costs of a token, whose accents are evidence too."""
    has_accents = not typed.isascii()
    costs = _strange_letter_costs(typed) if has_accents else _no_costs()
    for clue in clue_words(word):
        costs = costs + word_costs(clue, expected, has_accents)
    return costs


@lru_cache(maxsize=1 << 16)
def word_costs(word: str, expected: Language, has_accents: bool = False) -> Ints:
    """Return the costs of a folded word.

    Any language may borrow any word, so none is over MOST_FOREIGNNESS more than the least.
    """
    if is_gibberish(word):
        return _no_costs()
    script = script_of(word)
    costs, rivals = _as_it_stands(word, has_accents), _numbers_in(script)
    if not len(rivals):
        return _no_costs()
    least = costs.take(rivals).min()
    # A run of Chinese characters may be one word in Japanese and two in Chinese.
    if (word not in expected and least >= _WELL_KNOWN_COST) or script == "CJK":
        _lower_by_analysis(costs, word, expected, has_accents)
    if word in expected or least >= _UNMISTAKABLE_COST:
        costs[expected.number] = steps(analyze(word, expected).cost)
    return np.minimum(costs, costs.take(rivals).min() + MOST_FOREIGNNESS)  # type: ignore[no-any-return]


def _as_it_stands(word: str, has_accents: bool) -> Ints:
    """Cost the word by its readings, and by its letters in the languages that do not list it."""
    words = table()
    costs = words.letters_costs(word) + (steps(COINAGE_COST) + _GUESS_SURCHARGE)
    rows = words.rows(word)
    guessed = GUESSED_COSTS.take(words.text_costs[rows]) + _GUESS_SURCHARGE
    listed = np.minimum(words.name_costs[rows], guessed)
    if word.isascii() and not has_accents:
        listed += words.accented[rows] * MISSING_ACCENT_COST
    costs.put(words.languages[rows], listed)
    return costs


def _lower_by_analysis(costs: Ints, word: str, expected: Language, has_accents: bool) -> None:
    """Try the word as a form or a compound in the likeliest languages, and else as a typo."""
    best_fits = np.argsort(costs + rarities(script_of(word)), kind="stable")[:_LANGUAGES_TRIED]
    likeliest = [every_language()[number] for number in best_fits.tolist()]
    likeliest = [each for each in likeliest if each in languages_in(script_of(word))]
    tried = [each for each in {*likeliest, *term_languages(word)} if each is not expected]
    found = {each: analysis for each in tried if (analysis := as_compound(word, each))}
    if not found:
        # So many languages have Latin letters that a rarer one has a near miss for any word.
        mending = [each for each in likeliest if not (each.rarity and each.script == "LATIN")]
        found = {each: analyze(word, each) for each in mending if each is not expected}
    for language, analysis in found.items():
        if analysis.parts:
            cost = steps(analysis.cost) + (0 if _is_sure(analysis, language) else _GUESS_SURCHARGE)
            if not has_accents and any(map(language.is_accented, analysis.parts)):
                cost += MISSING_ACCENT_COST
            costs[language.number] = min(costs[language.number], cost)


def _is_sure(analysis: Analysis, language: Language) -> bool:
    """One of the many rarer languages splits any word by chance, so it must find a colour there."""
    if analysis.how == "typo" or not all(map(language.is_used_in_names, analysis.parts)):
        return False
    return not language.rarity or any(is_term(part, language) for part in analysis.parts)


def _strange_letter_costs(typed: str) -> Ints:
    letters = [each for each in unicodedata.normalize("NFKC", typed).lower() if not each.isascii()]
    return np.maximum.reduce([_no_costs(), *map(_letter_costs, letters)])  # type: ignore[no-any-return]


@lru_cache(maxsize=1 << 14)
def _letter_costs(letter: str) -> Ints:
    is_strange = [bool(each.alphabet) and letter not in each.alphabet for each in every_language()]
    costs: Ints = _STRANGE_LETTER_COST * np.array(is_strange) * letter.isalpha()
    costs[english().number] = ACCENT_COST_IN_ENGLISH
    return costs


@cache
def rarities(script: str | None, expected: Language | None = None) -> Ints:
    """Return what each language costs before any word of a name in this script is seen."""
    costs = np.full(len(every_language()), _OUT_OF_THE_QUESTION)
    for language in languages_in(script):
        is_expected = language is expected and language.code != OTHER
        costs[language.number] = 0 if is_expected else steps(language.rarity)
    return costs


@cache
def _numbers_in(script: str | None) -> Ints:
    return np.array([language.number for language in languages_in(script)], np.intp)


@cache
def _no_costs() -> Ints:
    return np.zeros(len(every_language()), np.int64)


@lru_cache(maxsize=1 << 16)
def clue_words(word: str) -> list[str]:
    """Return the runs of letters that are a clue to the language.

    Single letters and short forms are none, unless one character is a word, as it is in Chinese.
    """
    return [
        RESPELLINGS.get(run, run)
        for run in LETTERS.findall(word)
        if (len(run) > 1 or script_of(run) == "CJK")
        and len(run) <= LONGEST_WORD
        and not CONSONANTS.fullmatch(run)
        and (run not in SHORT_FORMS or SHORT_FORMS[run] in ("blue", "metallic"))
    ]
