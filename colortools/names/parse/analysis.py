"""The likeliest analysis of a typed word in one language: itself, a compound, or a typo."""

import re
from functools import cache, lru_cache
from itertools import repeat
from typing import Literal, NamedTuple

from colortools.names.languages import OTHER, Language, english, languages_in, load
from colortools.names.languages.files import SILENT
from colortools.names.languages.language import LONGEST_WORD, trigrams
from colortools.names.parse.tables import TERMS
from colortools.names.parse.typos import Typos

# A word that costs less than this needs no other analysis.
_COMMON_COST = 5.0
# A typo is mended only into a word that colour names use at least this often.
_MOST_MENDED_COST = 4.7
_SHORTEST_MENDED = 4
# A compound is split even if that costs this much more, as the whole word has no known meaning.
_SPLIT_ALLOWANCE = 3.0
_SHORTEST_ROOT, _LONGEST_SUFFIX = 5, 5
# The shorter a part of a coinage, the commoner it must be, or it is there by chance.
_MOST_PART_COST, _MOST_SHORT_PART_COST = 3.4, 2.2
# Gibberish costs more than this for each letter: in English, and where each trigram has its least
# cost in any language. Nine random strings in ten do, and about one real word in a thousand.
_ODD_IN_ENGLISH, _ODD_ANYWHERE, _UNSEEN_ANYWHERE = 1.5, 1.3, 3.0
_SHORTEST_GIBBERISH = 5
_DRAWN_OUT = re.compile(r"(.)\1{2,}")


class Analysis(NamedTuple):
    """`parts` are words of the dictionary. There are none if the word is `unknown`."""

    cost: float
    parts: tuple[str, ...]
    how: Literal["typed", "compound", "typo", "unknown"]


@lru_cache(maxsize=1 << 17)
def analyze(word: str, language: Language) -> Analysis:
    as_typed = language.cost(word)
    if language.meaning(word):
        return Analysis(as_typed, (word,), "typed")
    unknown = Analysis(as_typed, (), "unknown")
    if not word.isalpha() or len(word) > LONGEST_WORD:
        return unknown
    if language.code == OTHER and as_typed < _COMMON_COST:
        return unknown
    split = language.split(word)
    typo = mend(word, language)
    if typo and typo.cost < min(as_typed, split[0] if split else as_typed):
        return typo
    if split and split[0] < as_typed + _SPLIT_ALLOWANCE:
        return Analysis(min(split[0], as_typed), split[1], "compound")
    return unknown


def mend(word: str, language: Language) -> Analysis | None:
    for shortened in (_DRAWN_OUT.sub(r"\1\1", word), _DRAWN_OUT.sub(r"\1", word)):
        if shortened != word and len(set(word)) > 2 and language.is_used_in_names(shortened):
            return Analysis(language.cost(shortened), (shortened,), "typo")
    if len(word) < _SHORTEST_MENDED or not language.has_spaces:
        return None
    # A word of a language that we do not read is no typo.
    if word in load(OTHER) and word not in language:
        return None
    correction = _typos(language).likeliest(word)
    # A letter too many at the start makes another word: a tamarillo is not amarillo.
    if not correction or correction.word == word[1:]:
        return None
    return Analysis(correction.cost, (correction.word,), "typo")


@cache
def _typos(language: Language) -> Typos:
    return Typos(language, _MOST_MENDED_COST)


def term_meant(word: str) -> str | None:
    """For an English word that no colour name uses: the colour term, if any, that it is ten times
    likelier a typo for. A withe is a twig, but "Withe" is white."""
    if len(word) < _SHORTEST_MENDED or english().is_used_in_names(word):
        return None
    correction = _term_typos().likeliest(word)
    is_likelier = correction and correction.cost + 1 < english().cost(word)
    return correction.word if correction and is_likelier else None


@cache
def _term_typos() -> Typos:
    return Typos(english(), 0, {term: english().cost(term) for term in TERMS})


def guess(word: str, language: Language) -> tuple[str, ...]:
    """Dictionary words for a coinage that has no analysis; none if nothing comes near."""
    if len(word) > LONGEST_WORD or not language.has_spaces:
        return ()
    if language is english():
        parts = () if word in language else _common_end(word, language)
        return tuple(filter(language.is_used_in_names, parts))
    return _same_root(word, language) or _common_end(word, language)


def _same_root(word: str, language: Language) -> tuple[str, ...]:
    """As "брусника" is to "брусничный"."""
    for length in range(len(word), max(_SHORTEST_ROOT, len(word) - _LONGEST_SUFFIX) - 1, -1):
        relatives = language.words.keys(word[:length])
        near = [each for each in relatives if len(each) <= length + 2 and language.meaning(each)]
        if near:
            return (min(near, key=language.cost),)
    return ()


def _common_end(word: str, language: Language) -> tuple[str, ...]:
    """A common word at either end, as in "grapetastic" or "dunkelblua", and what the rest is."""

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
    if len(word) < _SHORTEST_GIBBERISH or not word.isascii() or word in english():
        return False
    count = len(word) + 1
    if english().letters_cost(word) <= _ODD_IN_ENGLISH * count:
        return False
    least_costs = map(_least_trigram_costs().get, trigrams(word), repeat(_UNSEEN_ANYWHERE))
    # A short form may stand before a common word: "dklblau".
    has_common_end = any(word[-length:] in _commonest_words() for length in range(4, 8))
    return sum(least_costs) > _ODD_ANYWHERE * count and not has_common_end


@cache
def _least_trigram_costs() -> dict[str, float]:
    least: dict[str, float] = {}
    for language in languages_in("LATIN"):
        costs = language.trigram_costs.items()
        least |= {run: cost for run, cost in costs if cost <= least.get(run, cost)}
    return least


@cache
def _commonest_words() -> frozenset[str]:
    return frozenset().union(*(language.words_under(2.6) for language in languages_in("LATIN")))
