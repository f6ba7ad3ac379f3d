"""Tell a name's language from how likely each language is to use its words in a colour name.

Language detectors are built for sentences, and turn away a fifth or more of English colour names.

All odds here are log10 odds. The foreignness of a text is an upper bound on the odds of any other
language against English. It is stored for every English word, and adds up over words. So most
English names are recognised without opening any other language's file.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from colortools.names.languages import OTHER, Language, english, languages_in, load
from colortools.names.languages.language import LONGEST_WORD
from colortools.names.parse.analysis import analyze, is_gibberish
from colortools.names.parse.tables import PATTERNS, RESPELLINGS, SHORT_FORMS, TERMS
from colortools.names.parse.tokens import Token, fingerprint, tokenize

# A name is in the expected language unless another is over 10 ** MARGIN times as likely.
MARGIN = 1.5
# Any language may borrow any word, so one word counts against it by this much at most.
MOST_PER_WORD = 5.0
# Some language will fit any typo or coinage by chance, so a word that it guesses at costs more.
_GUESS_SURCHARGE = 1.5
# Added to the cost in English of a word with an accent.
_ACCENT_COST = 1.0
# Added to the filter's margin for words that English texts have too, unless one names a colour.
_LOAN_LENIENCY = 2.5
# English words that running text uses at least this often are everyday ones.
_EVERYDAY_COST = 5.3
# Sizes and brands put Latin letters into any name, so a letter of another script counts this much.
_LATIN_LETTERS_FOR_ONE = 3
# Later words would not change the answer, and would only cost time.
_MOST_WORDS = 12
_RUN = re.compile(r"[^\W\d_]+")
CONSONANTS = re.compile(r"[b-df-hj-np-tv-xz]+")


def identify(tokens: Sequence[Token], expected: Language) -> Language:
    """The expected language, unless another is far likelier. It may be OTHER."""
    if expected is english() and _is_plainly_english(tokens, MARGIN):
        return expected
    if is_listed(tokens, expected):
        return expected
    odds = log_odds_against(expected, tokens)
    if not odds:
        # A script that we do not read, perhaps beside English words.
        return english() if any(token.word.isascii() for token in tokens) else load(OTHER)
    best = max(odds, key=odds.__getitem__)
    # English wins ties, as for "XL" under --lang ru.
    if odds.get(english()) == odds[best]:
        best = english()
    if expected in odds and odds[best] <= MARGIN:
        return expected
    # "Tar Heel" is likelier in Dutch, but says no colour there either.
    if expected is english() and all(map(_is_everyday_english, tokens)):
        return best if _says_color(tokens, best) else expected
    return best


def is_written_in(tokens: Sequence[Token], expected: Language, margin: float = MARGIN) -> bool:
    """Whether a list in that language could hold the name.

    This is more lenient than `identify` with the languages that such lists borrow from, as English
    does "Escargot" and "Cielo".
    """
    if expected is english() and _is_plainly_english(tokens, margin, lenient=True):
        return True
    odds = log_odds_against(expected, tokens)
    if expected not in odds:
        return False

    def is_too_likely(other: Language) -> bool:
        leniency = expected.leniency.get(other.code, 0)
        excess = odds[other] - leniency - margin
        if leniency and 0 < excess <= _LOAN_LENIENCY:
            # English takes "Marsala" and "Punta Cana" as they are, but not "Azul" or "Schwarz".
            return not all(map(_is_in_english_texts, tokens)) or _says_color(tokens, other)
        return excess > 0

    return not any(map(is_too_likely, odds)) or is_listed(tokens, expected)


def log_odds_against(expected: Language, tokens: Sequence[Token]) -> dict[Language, float]:
    """For each language of the name's script; none for a script that we do not read.

    Where the expected one has another script, they are the odds against the least likely.
    """
    script = script_of("".join([token.typed for token in tokens]))
    if script is None:
        return {expected: 0.0}
    rivals = languages_in(script)
    words = [word for token in tokens for word in clue_words(token.word)][:_MOST_WORDS]
    # Pairs of letters alone are a code, as in "DE 6012".
    if len(rivals) < 2 or max(map(len, words), default=0) < 3:
        return dict.fromkeys(rivals, 0.0)
    by_language = zip(*[word_costs(word, script, expected) for word in words], strict=True)
    totals: dict[Language, float] = dict(zip(rivals, map(sum, by_language), strict=True))
    if english() in totals:
        totals[english()] += _ACCENT_COST * sum([not token.typed.isascii() for token in tokens])
    own = totals[expected] if expected in totals else max(totals.values())
    return {rival: own - total for rival, total in totals.items()}


@lru_cache(maxsize=1 << 16)
def word_costs(word: str, script: str, expected: Language) -> list[float]:
    """In each language of the script, and at most MOST_PER_WORD more than in the likeliest."""
    rivals = languages_in(script)
    if is_gibberish(word):
        return [0.0] * len(rivals)

    def cost_in(language: Language) -> float:
        if language is expected:
            return analyze(word, language).cost
        whole = language.cost(word) + (0 if language.is_used_in_names(word) else _GUESS_SURCHARGE)
        # A word that the expected language lists is no typo or compound of another's.
        if word in expected:
            return whole
        cost, parts, how = analyze(word, language)
        is_sure = how == "compound" and all(map(language.is_used_in_names, parts))
        return min(whole, cost if is_sure else cost + _GUESS_SURCHARGE)

    costs = list(map(cost_in, rivals))
    most = min(costs) + MOST_PER_WORD
    return [min(cost, most) for cost in costs]


def foreignness(text: str) -> float:
    """At MARGIN or less, a name is surely English."""
    return sum(map(_token_foreignness, tokenize(text)))


def _token_foreignness(token: Token) -> float:
    if token.typed.isascii():
        return word_foreignness(token.word)
    if script_of(token.typed) not in ("LATIN", None):
        return math.inf
    return word_foreignness(token.word) + _ACCENT_COST


@lru_cache(maxsize=1 << 17)
def word_foreignness(word: str) -> float:
    def of_run(run: str) -> float:
        if run in english():
            return english().stored_foreignness(run) - MOST_PER_WORD
        # What stands beside gibberish is seldom a word of any language, so English may keep it.
        return -MARGIN if is_gibberish(run) else MOST_PER_WORD

    return sum(map(of_run, clue_words(word)))


def _is_plainly_english(tokens: Sequence[Token], margin: float, lenient: bool = False) -> bool:
    """By foreignness alone. Where this is False, the name may still prove to be English."""
    by_token = list(map(_token_foreignness, tokens))
    if sum(by_token) <= margin:
        return True
    # Among words that are surely English, one foreign word is a place, a brand or a loan.
    worst = max(by_token)
    of_the_rest = sum(by_token) - min(worst, MOST_PER_WORD)
    if of_the_rest > min(-MARGIN, margin - 2 * MARGIN):
        return False
    return lenient or not _is_in_english_texts(tokens[by_token.index(worst)])


@lru_cache(maxsize=1 << 16)
def clue_words(word: str) -> list[str]:
    """The runs of letters that are a clue to the language: not single letters, or short forms."""
    return [
        RESPELLINGS.get(run, run)
        for run in _RUN.findall(word)
        if 1 < len(run) <= LONGEST_WORD
        and not CONSONANTS.fullmatch(run)
        and (run not in SHORT_FORMS or SHORT_FORMS[run] in ("blue", "metallic"))
    ]


def is_listed(tokens: Sequence[Token], language: Language) -> bool:
    """English lists have borrowed some names whole, such as "Cafe au Lait"."""
    return language.list_count(listed_key(tokens)) > 0


def listed_key(tokens: Sequence[Token]) -> int:
    return fingerprint([word for token in tokens for word in clue_words(token.word)])


def _is_in_english_texts(token: Token) -> bool:
    return token.typed.isascii() and all(word in english() for word in clue_words(token.word))


def _is_everyday_english(token: Token) -> bool:
    is_everyday = english().text_cost(token.word) < _EVERYDAY_COST or token.word in PATTERNS
    return is_everyday and token.typed.isascii()


def _says_color(tokens: Sequence[Token], language: Language) -> bool:
    meanings = (language.meaning(token.word).split() for token in tokens)
    return not all(map(TERMS.keys().isdisjoint, meanings))


def script_of(text: str) -> str | None:
    """The first word of most of its letters' Unicode names. None where it has no letters."""
    if text.isascii():
        return "LATIN" if any(map(str.isalpha, text)) else None
    counts = Counter(map(_script, filter(str.isalpha, unicodedata.normalize("NFKC", text))))
    latin = counts.pop("LATIN", 0)
    if counts and counts.total() * _LATIN_LETTERS_FOR_ONE >= latin:
        return counts.most_common(1)[0][0]
    return "LATIN" if latin else None


@lru_cache(maxsize=1 << 14)
def _script(letter: str) -> str:
    return unicodedata.name(letter, "?").split()[0]
