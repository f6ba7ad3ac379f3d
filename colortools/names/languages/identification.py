"""Tell a name's language from how likely each language is to use its words in a colour name.

Language detectors are built for sentences, and turn away a fifth or more of English colour names.
"""

import math
import unicodedata
from collections import Counter
from functools import cache, lru_cache

from colortools.names.colorwords import COLOR_WORDS
from colortools.names.languages.files import OTHER, STEPS, codes
from colortools.names.languages.language import Language, languages_in, load, telling_words
from colortools.names.languages.strangers import is_gibberish

# A name is in the expected language unless another is over 10 ** MARGIN times as likely.
MARGIN = 1.5
# Any language may borrow any word, so one word counts against it by this much at most.
MOST_PER_WORD = 5.0
# Among several languages one will by chance explain any typo or coinage, so its guesses pay more.
_RIVALS_SURCHARGE = 1.5
# What a word with an accent counts against English.
_ACCENT_COST = 1.0
# Added to the margin for words that English texts have too, unless one names a colour.
_LOAN_LENIENCY = 2.5
# Sizes, codes and brands put Latin letters into the names of every script.
_LATIN_LETTERS_FOR_ONE = 3
# A language is told by then, however long the text.
_MOST_WORDS = 12


def identify(name: str, preferred: str | None = None) -> Language:
    """English, or the preferred language, unless another is far likelier."""
    expected = load(preferred or "en")
    if expected.code == "en" and _is_plainly_english(name, MARGIN):
        return expected
    if expected.lists(name):
        return expected
    leads = leads_over(expected, name, codes())
    # Latin letters with no telling word, such as "XL" under --lang ru, go to English.
    best = max(leads, key=lambda rival: (leads[rival], rival.code == "en"), default=expected)
    return expected if expected in leads and leads[best] <= MARGIN else best


def is_written_in(name: str, code: str = "en", margin: float = MARGIN) -> bool:
    """Whether a list in that language could hold the name.

    This is more lenient than `identify` with the languages that such lists borrow from, as English
    does "Escargot" and "Cielo". It also knows languages that have no file of their own.
    """
    if code == "en" and _is_plainly_english(name, margin, lenient=True):
        return True
    expected = load(code)
    leads = leads_over(expected, name, (*codes(), OTHER))
    if expected not in leads:
        return False

    def is_too_likely(other: Language) -> bool:
        leniency = expected.leniency(other)
        excess = leads[other] - leniency - margin
        return excess > 0 and not (leniency and _may_be_borrowed(name, other, excess))

    return not any(map(is_too_likely, leads)) or expected.lists(name)


def _may_be_borrowed(name: str, lender: Language, excess: float) -> bool:
    """English takes "Marsala" and "Punta Cana" as they are, but not "Azul" or "Schwarz"."""
    if excess > _LOAN_LENIENCY or not name.isascii() or _is_unlisted(name):
        return False
    return all(term[0][0] not in COLOR_WORDS for term in lender.translate(name).terms)


def is_english(name: str) -> bool:
    """The strictest test: English by both `identify` and `is_written_in`."""
    if _is_plainly_english(name, MARGIN):
        return True
    english = load("en")
    leads = leads_over(english, name, (*codes(), OTHER))
    if english not in leads:
        return False
    leads[load(OTHER)] -= english.leniency(load(OTHER))
    return max(leads.values()) <= MARGIN or english.lists(name)


def leads_over(expected: Language, name: str, among: tuple[str, ...]) -> dict[Language, float]:
    """For each language of the name's script, the log10 of its odds against the expected one.

    Where the expected one has another script, they are the odds against the least likely.
    """
    script = script_of(name)
    if script is None:
        return {expected: 0.0}
    rivals = languages_in(script, among)
    if len(rivals) < 2:
        return dict.fromkeys(rivals, 0.0)
    found = telling_words(name)[:_MOST_WORDS]
    # Pairs of letters alone are a code, as in "DE 6012".
    if max(map(len, found), default=0) < 3:
        return dict.fromkeys(rivals, 0.0)
    by_word = [word_costs(word, rivals, expected) for word in found]
    totals: list[float] = list(map(sum, zip(*by_word, strict=True)))
    if script == "LATIN":
        totals[rivals.index(load("en"))] += _accents_cost(name)
    own = totals[rivals.index(expected)] if expected in rivals else max(totals)
    return {rival: own - total for rival, total in zip(rivals, totals, strict=True)}


@lru_cache(maxsize=1 << 16)
def word_costs(word: str, languages: tuple[Language, ...], expected: Language) -> list[float]:
    is_listed = expected.lexicon.find(word) is not None
    if not is_listed and is_gibberish(word):
        return [0.0] * len(languages)

    def cost_in(language: Language) -> float:
        if language is expected:
            return language.lexicon.least_cost(word, 0)
        # A word that the expected language lists is no typo or compound of another's.
        find_cost = language.lexicon.whole_cost if is_listed else language.lexicon.least_cost
        return find_cost(word, _RIVALS_SURCHARGE)

    costs = [cost_in(language) for language in languages]
    most = min(costs) + MOST_PER_WORD
    return [min(cost, most) for cost in costs]


def _is_plainly_english(name: str, margin: float, lenient: bool = False) -> bool:
    """Settles nearly every English name from the English file alone."""
    doubt = sum(map(doubt_of, name.split()))
    if doubt <= margin:
        return True
    # Beside words that are surely English, one stranger is a place, a brand or a loan.
    stranger = max(name.split(), key=doubt_of, default="")
    rest = doubt - min(doubt_of(stranger), MOST_PER_WORD)
    return rest <= min(-MARGIN, margin - 2 * MARGIN) and (lenient or _is_unlisted(stranger))


@lru_cache(maxsize=1 << 16)
def _is_unlisted(text: str) -> bool:
    """Whether English lacks a word of it. Its texts do quote common ones such as "jaune"."""
    return None in map(load("en").lexicon.find, telling_words(text))


@lru_cache(maxsize=1 << 17)
def doubt_of(text: str) -> float:
    """The most that this piece of a name, with no space in it, can count against English.

    A name whose pieces add up to MARGIN or less is English.
    """
    if script_of(text) not in ("LATIN", None):
        return math.inf
    return sum(map(_word_doubt, telling_words(text))) + _accents_cost(text)


def _word_doubt(word: str) -> float:
    # The short table spares a run of ordinary names the time to unpack all of English.
    if (doubt := _common_doubts().get(word)) is not None:
        return doubt
    row = load("en").lexicon.find(word)
    if row is None:
        # What stands beside gibberish is seldom a word of any language, so English may keep it.
        return -MARGIN if is_gibberish(word) else MOST_PER_WORD
    return _all_doubts()[row] / STEPS - MOST_PER_WORD


def _accents_cost(text: str) -> float:
    """Words are compared without their accents, but English seldom has any."""
    if text.isascii():
        return 0.0
    pieces = unicodedata.normalize("NFC", text).split()
    return _ACCENT_COST * sum(any(c.isalpha() and not c.isascii() for c in p) for p in pieces)


@cache
def _common_doubts() -> dict[str, float]:
    return load("en").file.numbers("common_doubts")


@cache
def _all_doubts() -> bytes:
    return load("en").file.read("doubts")


def script_of(name: str) -> str | None:
    """The first word of most of its letters' Unicode names. None where it has no letters."""
    if name.isascii():
        return None if name.lower() == name.upper() else "LATIN"
    letters = filter(str.isalpha, unicodedata.normalize("NFKC", name))
    counts = Counter(unicodedata.name(letter, "?").split()[0] for letter in letters)
    latin = counts.pop("LATIN", 0)
    if counts and counts.total() * _LATIN_LETTERS_FOR_ONE >= latin:
        return counts.most_common(1)[0][0]
    return "LATIN" if latin else None
