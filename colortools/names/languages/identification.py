"""Tell a name's language from how likely each language is to use its words in a colour name.

Language detectors are built for sentences, and turn away a fifth or more of English colour names.
"""

import math
import unicodedata
from collections import Counter
from functools import cache, lru_cache

from colortools.names.languages.files import OTHER, STEPS, codes
from colortools.names.languages.language import Language, load, telling_words

# A name is in the expected language unless another is over 10 ** MARGIN times as likely.
MARGIN = 1.5
# Any language may borrow any word, so one word counts against it by this much at most.
MOST_PER_WORD = 5.0
# Among several languages one will by chance explain any typo or coinage, so its guesses pay more.
_RIVALS_SURCHARGE = 1.5
# Sizes, codes and brands put Latin letters into the names of every script.
_LATIN_LETTERS_FOR_ONE = 3


def identify(name: str, preferred: str | None = None) -> Language:
    """English, or the preferred language, unless another is far likelier."""
    expected = load(preferred or "en")
    if expected.code == "en" and _is_plainly_english(name, MARGIN):
        return expected
    if expected.lists(name):
        return expected
    leads = leads_over(expected, name, codes())
    best = max(leads, key=leads.__getitem__, default=expected)
    return expected if expected in leads and leads[best] <= MARGIN else best


def is_written_in(name: str, code: str = "en", margin: float = MARGIN) -> bool:
    """Whether a list in that language could hold the name.

    This is more lenient than `identify` with the languages that such lists borrow from, as English
    does "Escargot" and "Cielo". It also knows languages that have no file of their own.
    """
    if code == "en" and _is_plainly_english(name, margin):
        return True
    expected = load(code)
    if expected.lists(name):
        return True
    leads = leads_over(expected, name, (*codes(), OTHER))
    limits = (lead <= margin + expected.leniency(other) for other, lead in leads.items())
    return expected in leads and all(limits)


def leads_over(expected: Language, name: str, among: tuple[str, ...]) -> dict[Language, float]:
    """For each language of the name's script, the log10 of its odds against the expected one.

    Where the expected one has another script, they are the odds against the least likely.
    """
    script = script_of(name)
    if script is None:
        return {expected: 0.0}
    rivals = _languages_in(script, among)
    if len(rivals) < 2:
        return dict.fromkeys(rivals, 0.0)
    found = telling_words(name)
    # Pairs of letters alone are a code, as in "DE 6012".
    is_code = all(len(word) < 3 for word in found)
    by_word = [] if is_code else [word_costs(word, rivals, expected) for word in found]
    totals = {rival: sum([costs[i] for costs in by_word]) for i, rival in enumerate(rivals)}
    own = totals.get(expected, max(totals.values()))
    return {rival: own - total for rival, total in totals.items()}


@cache
def _languages_in(script: str, among: tuple[str, ...]) -> tuple[Language, ...]:
    return tuple(language for language in map(load, among) if language.script == script)


@lru_cache(maxsize=1 << 16)
def word_costs(word: str, languages: tuple[Language, ...], expected: Language) -> list[float]:
    costs = [
        language.lexicon.word_cost(word, 0 if language is expected else _RIVALS_SURCHARGE)
        for language in languages
    ]
    most = min(costs) + MOST_PER_WORD
    return [min(cost, most) for cost in costs]


def _is_plainly_english(name: str, margin: float) -> bool:
    """Settles nearly every English name from the English file alone."""
    return sum(map(_doubt, name.split())) <= margin


@lru_cache(maxsize=1 << 17)
def _doubt(text: str) -> float:
    """No language is ahead of English on this piece of a name by more than this."""
    if script_of(text) not in ("LATIN", None):
        return math.inf
    doubts = _english_doubts()
    rows = map(load("en").lexicon.find, telling_words(text))
    return sum([MOST_PER_WORD if r is None else doubts[r] / STEPS - MOST_PER_WORD for r in rows])


@cache
def _english_doubts() -> bytes:
    return load("en").file.read("doubts")


def script_of(name: str) -> str | None:
    """The first word of most of its letters' Unicode names. None where it has no letters."""
    if name.isascii():
        return "LATIN" if any(map(str.isalpha, name)) else None
    letters = filter(str.isalpha, unicodedata.normalize("NFKC", name))
    counts = Counter(unicodedata.name(letter, "?").split()[0] for letter in letters)
    latin = counts.pop("LATIN", 0)
    if counts and counts.total() * _LATIN_LETTERS_FOR_ONE >= latin:
        return counts.most_common(1)[0][0]
    return "LATIN" if latin else None
