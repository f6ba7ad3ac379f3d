"""Tell a name's language from how likely each language is to use its words in a colour name.

Language detectors are built for sentences, and turn away a fifth or more of English colour names.

All odds here are log10 odds. The *foreignness* of a text is an upper bound on the odds of any other
language against English. It is stored for every English word, and adds up over words. So most
English names are recognised by one sum, without weighing the other languages.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

from colortools.arrays import Ints
from colortools.names.languages import (
    OTHER,
    Language,
    english,
    every_language,
    languages_in,
    load,
    meanings,
)
from colortools.names.languages.files import MOST_FOREIGNNESS, STEPS
from colortools.names.languages.scripts import script_of
from colortools.names.languages.table import table
from colortools.names.parse.analysis import analyze, is_gibberish, is_term
from colortools.names.parse.tables import BASIC_TERMS, MODIFIERS, PATTERNS, SHORT_FORMS, TERMS
from colortools.names.parse.tokens import Token, fingerprint, tokenize
from colortools.names.word_costs import (
    ACCENT_COST_IN_ENGLISH,
    CONSONANTS,
    MISSING_ACCENT_COST,
    clue_words,
    rarities,
    steps,
    token_costs,
    word_costs,
)

__all__ = ["CONSONANTS", "MARGIN", "foreignness", "identify", "is_written_in", "script_of"]

# A name is in the expected language unless another is over 10 ** MARGIN times as likely.
MARGIN = 1.5
_MARGIN_STEPS = steps(MARGIN)
# The filter's margin is this much wider for a name that may be a loan.
_LOAN_LENIENCY = 5.0
# English words that running text uses at least this often are everyday ones.
_EVERYDAY_COST = 5.3
# Most readers of English know the words that it uses at least this often.
_IN_USE_COST = 6.0
# A colour term with more foreignness than this is another language's too, as "beige" is.
_ENGLISH_TERM_FOREIGNNESS = steps(-0.6)
# A foreign word for one of these colours, if it costs under this, outweighs a few English lists.
_PLAIN_COLORS = frozenset({*BASIC_TERMS, "gold", "silver"})
_PLAIN_COLOR_COST, _FEW_LISTS = steps(3.5), 3
# Later words would not change the answer, and would only cost time.
_MOST_WORDS = 12


def identify(tokens: Sequence[Token], expected: Language) -> Language:
    """Return the expected language, unless another is far likelier. That may be OTHER."""
    if expected is english():
        if _is_plainly_english(tokens, _MARGIN_STEPS):
            return expected
        if len(tokens) == 1 and (owner := _owner_of_plain_color(tokens[0].word)):
            return owner
    script = script_of("".join([token.typed for token in tokens]))
    if script is None or is_listed(tokens, expected):
        return expected
    if not languages_in(script):
        # This is a script that we do not read, perhaps beside English words.
        return english() if any(token.word.isascii() for token in tokens) else load(OTHER)
    costs = _name_costs(tokens, script, expected).tolist()
    least = min(costs)
    if costs[expected.number] - least <= _MARGIN_STEPS:
        return expected
    # English wins ties, as for "XL" under --lang ru.
    if costs[english().number] == least:
        return english()
    best: Language = every_language()[costs.index(least)]
    if expected is english() and script == "LATIN" and _has_only_english_colors(tokens, best):
        return expected
    # "Tar Heel" is likelier in Dutch, but says no colour there either.
    if expected is english() and _reads_as_english(tokens, best):
        return best if _says_color(tokens, best) else expected
    if _misses_a_color(tokens, best) or (best.rarity and _fits_by_chance(tokens, best)):
        return load(OTHER)
    return best


@lru_cache(maxsize=1 << 16)
def _owner_of_plain_color(word: str) -> Language | None:
    """Find the language whose plain colour this is, if English has it only as a rare word.

    A few English ranges have a "Dorado" or a "Sari", but far more shops mean gold and yellow.
    """
    if not english().meaning(word) or word in TERMS or english().text_cost(word) < _EVERYDAY_COST:
        return None
    if english().list_count(fingerprint([word])) > _FEW_LISTS:
        return None
    # A form such as "alba" or "rosie" may be a name, so only the dictionary form counts.
    owners = [
        language
        for language, meaning in meanings(word).items()
        if meaning in _PLAIN_COLORS and language.stem(word) == word
    ]
    if not owners:
        return None
    costs = word_costs(word, english()) + rarities("LATIN")
    common = [language for language in owners if costs[language.number] < _PLAIN_COLOR_COST]
    return min(common, key=lambda language: costs[language.number], default=None)


def _has_only_english_colors(tokens: Sequence[Token], language: Language) -> bool:
    """Whether the name has a plainly English colour term, and no term or modifier of the language.

    "La Salle Green" is named after a place. "Orange foncé" is French, which has "orange" too.
    """
    if not any(map(_is_english_term, tokens)):
        return False
    others = [token for token in tokens if not _is_english_term(token)]
    if _says_color(others, language):
        return False
    return not any(language.meaning(token.word) in MODIFIERS for token in others)


@lru_cache(maxsize=1 << 16)
def _is_english_term(token: Token) -> bool:
    return token.word in TERMS and _token_foreignness(token) <= _ENGLISH_TERM_FOREIGNNESS


def _misses_a_color(tokens: Sequence[Token], language: Language) -> bool:
    """Whether the language lacks a word that is a colour in one that we do not read.

    Czech would read only the "light" of Slovene "svetlo rumena", which is light yellow.
    """
    for token in tokens:
        if _is_unread_color(token.word) and analyze(token.word, language).how in (
            "typo",
            "unknown",
        ):
            return True
    return False


@lru_cache(maxsize=1 << 16)
def _is_unread_color(word: str) -> bool:
    """The mixture of other languages has no meanings, and uses only colours in names."""
    return load(OTHER).is_used_in_names(word)


def _fits_by_chance(tokens: Sequence[Token], language: Language) -> bool:
    """Whether a name in plain letters has no colour in the language, and no long word of its names.

    Such a name is as likely to be a brand, a place, or in a related language that we do not read.
    """
    if not all(token.typed.isascii() for token in tokens) or _says_color(tokens, language):
        return False
    long_words = (token.word for token in tokens if len(token.word) > 3)
    forms = (form for word in long_words for _, form in language.forms(word))
    return not any(map(language.is_used_in_names, forms))


def is_written_in(tokens: Sequence[Token], expected: Language, margin: float = MARGIN) -> bool:
    """Whether a list in that language could hold the name.

    This is more lenient than `identify` with the languages that such lists borrow from, as English
    does "Escargot" and "Cielo".
    """
    if expected is english() and _is_plainly_english(tokens, margin * STEPS, lenient=True):
        return True
    odds = log_odds_against(expected, tokens)
    if expected not in odds:
        return False

    def is_too_likely(other: Language) -> bool:
        excess = odds[other] - expected.leniency.get(other.code, 0) - margin
        if excess <= 0 or expected is not english():
            return excess > 0
        if _has_only_english_colors(tokens, other):
            return False
        return excess > _LOAN_LENIENCY or not _may_be_loan(tokens, other)

    return not any(map(is_too_likely, odds)) or is_listed(tokens, expected)


def _may_be_loan(tokens: Sequence[Token], lender: Language) -> bool:
    """Whether English could take the name as it is, as it does "Marsala" but not "Azul".

    Coinages and places look like words of some rarer language by chance, so they pass too.
    """
    # "Blu" is Italian, but also short for blue.
    if _says_color([token for token in tokens if token.word not in SHORT_FORMS], lender):
        return False
    if lender.rarity and all(token.typed.isascii() for token in tokens):
        return True
    return all(word in english() for token in tokens for word in clue_words(token.word))


def log_odds_against(expected: Language, tokens: Sequence[Token]) -> dict[Language, float]:
    """Return the odds of each language of the name's script against the expected one.

    Where the expected one has another script, they are the odds against the least likely.
    """
    script = script_of("".join([token.typed for token in tokens]))
    if script is None:
        return {expected: 0.0}
    costs = _name_costs(tokens, script, expected).tolist()
    rivals = {rival: costs[rival.number] for rival in languages_in(script)}
    own = rivals.get(expected, max(rivals.values(), default=0))
    return {rival: (own - cost) / STEPS for rival, cost in rivals.items()}


def _name_costs(tokens: Sequence[Token], script: str, expected: Language) -> Ints:
    costs = rarities(script, expected)
    if len(languages_in(script)) > 1 and not all(map(_is_code, tokens)):
        for word, typed, _, _ in tokens[:_MOST_WORDS]:
            costs = costs + token_costs(word, typed, expected)
    return costs


@lru_cache(maxsize=1 << 14)
def _is_code(token: Token) -> bool:
    """Pairs of plain letters tell no language, as in "DE 6012"."""
    return token.typed.isascii() and max(map(len, clue_words(token.word)), default=0) < 3


def foreignness(text: str) -> float:
    """Return the text's foreignness. At MARGIN or less, a name is surely English."""
    return sum(map(_token_foreignness, tokenize(text))) / STEPS


@lru_cache(maxsize=1 << 17)
def _token_foreignness(token: Token) -> float:
    """Return a whole number of steps, or infinity for another script."""
    if token.typed.isascii():
        return _word_foreignness(token.word)
    if script_of(token.typed) not in ("LATIN", None):
        return math.inf
    return _word_foreignness(token.word) + ACCENT_COST_IN_ENGLISH + MISSING_ACCENT_COST


def _word_foreignness(word: str) -> int:
    return sum(map(_run_foreignness, clue_words(word)))


def _run_foreignness(run: str) -> int:
    number = table().number(run)
    if number is not None and run in english() and not _owner_of_plain_color(run):
        return table().english_foreignness[number] - MOST_FOREIGNNESS
    # What stands beside gibberish is seldom a word of any language, so English may keep it.
    return -_MARGIN_STEPS if is_gibberish(run) else MOST_FOREIGNNESS


def _is_plainly_english(tokens: Sequence[Token], margin: float, lenient: bool = False) -> bool:
    """Judge by foreignness alone, with the margin in steps. A name that fails may be English."""
    by_token = list(map(_token_foreignness, tokens))
    total = sum(by_token)
    if total <= margin:
        return True
    # Among words that are surely English, one foreign word is a place, a brand or a loan.
    worst = max(by_token)
    of_the_rest = total - min(worst, MOST_FOREIGNNESS)
    if of_the_rest > min(-_MARGIN_STEPS, margin - 2 * _MARGIN_STEPS):
        return False
    return lenient or not _is_in_english_texts(tokens[by_token.index(worst)])


def is_listed(tokens: Sequence[Token], language: Language) -> bool:
    """Whether the language's lists have the name whole, as English ones have "Cafe au Lait"."""
    return language.list_count(listed_key(tokens)) > 0


def listed_key(tokens: Sequence[Token]) -> int:
    return fingerprint([word for token in tokens for word in clue_words(token.word)])


def _is_in_english_texts(token: Token) -> bool:
    return token.typed.isascii() and all(word in english() for word in clue_words(token.word))


def _reads_as_english(tokens: Sequence[Token], rival: Language) -> bool:
    """Whether all the words are everyday English, or against a rarer language, English at all.

    So many languages are rarer ones that one of them has any English word: "Mantra".
    """
    if all(map(_is_everyday_english, tokens)):
        return True
    return bool(rival.rarity) and all(map(_is_english_word, tokens))


@lru_cache(maxsize=1 << 16)
def _is_everyday_english(token: Token) -> bool:
    word = token.word.removesuffix("'s")
    is_everyday = english().text_cost(word) < _EVERYDAY_COST or word in PATTERNS
    return is_everyday and token.typed.replace("’", "").isascii()


def _is_english_word(token: Token) -> bool:
    is_in_use = english().text_cost(token.word) < _IN_USE_COST
    return is_in_use and token.typed.isascii() and bool(english().meaning(token.word))


def _says_color(tokens: Sequence[Token], language: Language) -> bool:
    """Whether the language reads a colour term in one of the words."""
    words = [token.word for token in tokens]
    if language.code == OTHER:
        return any(map(_is_unread_color, words))
    return any(is_term(part, language) for word in words for part in analyze(word, language).parts)
