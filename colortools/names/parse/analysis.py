"""Find the likeliest analysis of a typed word in one language: itself, a compound, or a typo."""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from colortools.names.languages import OTHER, Language, english, meanings, text_costs
from colortools.names.languages.files import SILENT, STEPS
from colortools.names.languages.language import LONGEST_WORD
from colortools.names.languages.table import table
from colortools.names.parse.tables import TERMS
from colortools.names.parse.tokens import is_word
from colortools.names.parse.typos import Typos

# A word that costs less than this needs no other analysis.
_COMMON_COST = 5.0
# A typo is mended only into a word that colour names use at least this often.
_MOST_MENDED_COST, _MOST_MENDED_COST_IF_RARER = 4.7, 4.2
_SHORTEST_MENDED, _LONGEST_MENDED_IN_ENGLISH = 4, 14
# No word is mended that costs less than these in running text: its own language's, or any other's.
_SOUND_TEXT_COST, _SOUND_ELSEWHERE_COST = 6.0, 5.4
# A colour term decides a compound that ends in it, if it is no rarer than this.
_MOST_TERM_COST = 3.6
_SHORTEST_PART, _LONGEST_TERM = 3, 11
# Chinese in traditional characters is rarer, and many of them are also Japanese.
_TRADITIONAL_COST = 0.7
# A compound is split even if that costs this much more, as the whole word has no known meaning.
_SPLIT_ALLOWANCE = 3.0
_SHORTEST_ROOT, _LONGEST_SUFFIX = 5, 5
# The shorter a part of a coinage, the commoner it must be, or it is there by chance.
_MOST_PART_COST, _MOST_SHORT_PART_COST = 3.4, 2.2
# Gibberish costs more than the first for each letter in English, and more than the second even
# when each trigram has its least cost in any language.
_ODD_IN_ENGLISH, _ODD_ANYWHERE = 1.5, 1.05
_VERY_COMMON_COST = 2.6
_SHORTEST_GIBBERISH = 5
_DRAWN_OUT = re.compile(r"(.)\1{2,}")


class Analysis(NamedTuple):
    """`parts` are words of the dictionary. There are none if the word is `unknown`."""

    cost: float
    parts: tuple[str, ...]
    how: Literal["typed", "compound", "typo", "unknown"]


@lru_cache(maxsize=1 << 17)
def analyze(word: str, language: Language) -> Analysis:
    """Read a folded word as listed, or else as a compound or a typo, whichever costs less."""
    as_typed = language.cost(word)
    if language.meaning(word):
        return Analysis(as_typed, (word,), "typed")
    unknown = Analysis(as_typed, (), "unknown")
    if language.code == OTHER and as_typed < _COMMON_COST:
        return unknown
    compound = as_compound(word, language)
    if compound and language is not english() and _is_shade(compound, language):
        return compound
    typo = mend(word, language)
    if typo and typo.cost < (compound or unknown).cost:
        return typo
    return compound or unknown


def _is_shade(compound: Analysis, language: Language) -> bool:
    """Whether a compound is known words before a colour term, which no typo explains better."""
    return len(compound.parts) > 1 and is_term(compound.parts[-1], language)


@lru_cache(maxsize=1 << 16)
def as_compound(word: str, language: Language) -> Analysis | None:
    """Read a word as a form of a listed word, or as several words, if that is likely enough."""
    if not is_word(word) or len(word) > LONGEST_WORD:
        return None
    as_typed = language.cost(word)
    usual_spelling = word.translate(language.letters)
    split = language.split(usual_spelling)
    if split and split[0] >= as_typed + _SPLIT_ALLOWANCE:
        split = None
    if not (split and is_term(split[1][-1], language)):
        split = _before_a_term(word, language) or split
    if not split:
        return None
    cost, parts = split
    if usual_spelling != word:
        cost += _TRADITIONAL_COST
    return Analysis(min(cost, as_typed), parts, "compound" if parts != (word,) else "typed")


def _before_a_term(word: str, language: Language) -> tuple[float, tuple[str, ...]] | None:
    """Read a compound that ends in a colour term as that term, whatever its first part is.

    English is left to `guess`, since so many of its words end in "red" or "tan" by chance.
    """
    if not language.joins_words or language is english() or not language.has_spaces:
        return None
    for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
        first, term = word[:cut], word[cut:]
        if is_term(term, language) and language.cost(term) < _MOST_TERM_COST:
            first_cost, first_parts = language.split(first) or (language.cost(first), ())
            return first_cost + language.joint_cost + language.cost(term), (*first_parts, term)
    return None


@lru_cache(maxsize=1 << 16)
def is_term(word: str, language: Language) -> bool:
    """Whether the word's meaning is a colour term, or ends in one."""
    return language.meaning(word).rpartition(" ")[2] in TERMS


@lru_cache(maxsize=1 << 14)
def is_everyday_term(word: str) -> bool:
    """Whether some language has the word as a common colour term, as Turkish has "mor"."""
    return bool(_languages_of_term(word))


def term_languages(word: str) -> set[Language]:
    """Return the compounding languages in which the word ends in an everyday colour term."""
    cuts = range(max(_SHORTEST_PART, len(word) - _LONGEST_TERM), len(word) - _SHORTEST_PART + 1)
    found = {language for cut in cuts for language in _languages_of_term(word[cut:])}
    return {language for language in found if language.joins_words}


@lru_cache(maxsize=1 << 16)
def _languages_of_term(word: str) -> list[Language]:
    terms = (language for language, meaning in meanings(word).items() if meaning in TERMS)
    return [language for language in terms if language.cost(word) < _MOST_TERM_COST]


def mend(word: str, language: Language) -> Analysis | None:
    """Read a word as a typo, or as drawn out like "greeeen"."""
    for shortened in (_DRAWN_OUT.sub(r"\1\1", word), _DRAWN_OUT.sub(r"\1", word)):
        if shortened != word and len(set(word)) > 2 and language.is_used_in_names(shortened):
            return Analysis(language.cost(shortened), (shortened,), "typo")
    longest = _LONGEST_MENDED_IN_ENGLISH if language is english() else LONGEST_WORD
    if not _SHORTEST_MENDED <= len(word) <= longest or not language.has_spaces:
        return None
    if not is_word(word) or language.code == OTHER or _is_sound(word, language):
        return None
    correction = _typos(language).likeliest(word)
    # A letter too many at the start makes another word: a tamarillo is not amarillo.
    if not correction or correction.word == word[1:]:
        return None
    return Analysis(correction.cost, (correction.word,), "typo")


def _is_sound(word: str, language: Language) -> bool:
    """Whether the word is too common in running text to be a typo, though we lack its meaning."""
    if language is english() and word in language:
        return False
    if language.text_cost(word) < _SOUND_TEXT_COST:
        return True
    return word not in language and text_costs(word).min() < _SOUND_ELSEWHERE_COST


@cache
def _typos(language: Language) -> Typos:
    most_cost = _MOST_MENDED_COST_IF_RARER if language.rarity else _MOST_MENDED_COST
    return Typos(language, most_cost)


def term_meant(word: str) -> str | None:
    """Return the colour term, if any, that a rare English word is ten times likelier a typo for.

    A withe is a twig, but "Withe" is white.
    """
    if len(word) < _SHORTEST_MENDED or english().is_used_in_names(word):
        return None
    correction = _term_typos().likeliest(word)
    is_likelier = correction and correction.cost + 1 < english().cost(word)
    return correction.word if correction and is_likelier else None


@cache
def _term_typos() -> Typos:
    return Typos(english(), 0, {term: english().cost(term) for term in TERMS})


def guess(word: str, language: Language) -> tuple[str, ...]:
    """Return listed words for a coinage that has no analysis, or none if nothing comes near."""
    if len(word) > LONGEST_WORD or not language.has_spaces:
        return ()
    if language is english():
        parts = () if word in language else _common_end(word, language)
        return tuple(filter(language.is_used_in_names, parts))
    return _same_root(word, language) or _common_end(word, language)


def _same_root(word: str, language: Language) -> tuple[str, ...]:
    """Find a listed word that starts alike, as "брусника" does for "брусничный"."""
    for length in range(len(word), max(_SHORTEST_ROOT, len(word) - _LONGEST_SUFFIX) - 1, -1):
        relatives = table().words.keys(word[:length])
        near = [each for each in relatives if len(each) <= length + 2 and language.meaning(each)]
        if near:
            return (min(near, key=language.cost),)
    return ()


def _common_end(word: str, language: Language) -> tuple[str, ...]:
    """Find a common word at either end, as in "grapetastic" or "dunkelblua", and read the rest."""

    def is_common(part: str) -> bool:
        most = _MOST_PART_COST if len(part) > 3 else _MOST_SHORT_PART_COST
        has_meaning = language.meaning(part) not in ("", SILENT)
        return has_meaning and language.cost(language.stem(part)) < most

    # Many English words and names end in "red" or "tan" by chance.
    shortest = 4 if language is english() else 3
    for length in range(len(word) - 3, shortest - 1, -1):
        if is_common(word[-length:]):
            return (*analyze(word[:-length], language).parts, word[-length:])
        if length > 3 and is_common(word[:length]):
            return (word[:length], *analyze(word[length:], language).parts)
    return ()


@lru_cache(maxsize=1 << 16)
def is_gibberish(word: str) -> bool:
    """Whether no language spells like this. Such a word is not worth taking apart in each."""
    if len(word) < _SHORTEST_GIBBERISH or not word.isascii() or table().number(word) is not None:
        return False
    costs, count = table().trigram_costs(word), len(word) + 1
    if costs[:, english().number].sum() <= _ODD_IN_ENGLISH * STEPS * count:
        return False
    if costs.min(axis=1).sum() <= _ODD_ANYWHERE * STEPS * count:
        return False
    # A short form may stand before a common word: "dklblau".
    return not any(_is_very_common(word[-length:]) for length in range(4, 8))


def _is_very_common(word: str) -> bool:
    costs = table().name_costs[table().rows(word)]
    return bool(len(costs)) and bool(costs.min() < _VERY_COMMON_COST * STEPS)
