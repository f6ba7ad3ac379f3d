"""Single words that English does not explain: another language's, or nobody's."""

from functools import cache, lru_cache

from colortools.names.languages.files import OTHER, codes
from colortools.names.languages.language import Language, languages_in, load
from colortools.names.languages.lexicon import LONGEST_WORD, letters_cost

# The mean cost of a letter, in English and in whichever language suits each run of letters best.
# Nine random strings in ten cost more, and about one real word in a thousand.
_ODD_IN_ENGLISH, _ODD_ANYWHERE = 1.5, 1.3
_SHORTEST_GIBBERISH = 5
# The log10 of how much likelier than an English typo or coinage a foreign word must be.
_LEAD = 1.0


@lru_cache(maxsize=1 << 16)
def language_knowing(word: str) -> Language | None:
    """The language whose colour names use this folded word, if that explains it best.

    German for "hellblau", but None for a typo of an English word, and for junk.
    """
    if not 2 < len(word) <= LONGEST_WORD or is_gibberish(word):
        return None
    english = load("en")
    others = (other for other in languages_in("LATIN", codes()) if other is not english)
    costs = {other: cost for other in others if (cost := other.lexicon.known_cost(word))}
    if not costs:
        return None
    best = min(costs, key=costs.__getitem__)
    return best if costs[best] + _LEAD < english.lexicon.least_cost(word, 0) else None


@lru_cache(maxsize=1 << 16)
def is_gibberish(word: str) -> bool:
    """Whether no language spells like this. Such a word is not worth taking apart in each."""
    if len(word) < _SHORTEST_GIBBERISH or not word.isascii():
        return False
    runs = len(word) + 1
    return (
        load("en").lexicon.letters_cost(word) > _ODD_IN_ENGLISH * runs
        and letters_cost(word, _least_trigram_costs()) > _ODD_ANYWHERE * runs
        # A short form may stand before a common word: "dklblau".
        and _commonest_endings().isdisjoint((word[-4:], word[-5:], word[-6:], word[-7:]))
    )


@cache
def _least_trigram_costs() -> dict[str, float]:
    least: dict[str, float] = {}
    for language in languages_in("LATIN", (*codes(), OTHER)):
        costs = language.lexicon.trigram_costs.items()
        least |= {run: cost for run, cost in costs if cost <= least.get(run, cost)}
    return least


@cache
def _commonest_endings() -> frozenset[str]:
    languages = languages_in("LATIN", codes())
    return frozenset(word for language in languages for word in language.lexicon.commonest)
