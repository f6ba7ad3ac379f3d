"""Tell English names from others by comparing word frequencies across languages.

Language detectors are built for sentences, and turn away a fifth or more of English colour names.
"""

import math
import re
import unicodedata
from functools import cache, lru_cache

from colortools.names.colorwords import BASIC_TERMS, COLOR_WORDS
from colortools.names.concreteness import ratings
from colortools.names.words import fold, separated

# These lists reach further down, to words such as "grisâtre" and "Abendröte".
_DEEP = ("en", "de", "fr", "es", "it")
_OTHERS = ("de", "fr", "es", "it", "pt", "nl", "sv", "da", "pl", "cs", "ro", "hu", "fi", "tr", "id")
_COMPOUNDING = frozenset({"en", "de", "nl", "sv", "da", "fi"})
# Frequencies are powers of ten. An unlisted word has the floor, which is lower for long words.
_FLOOR, _LONG_FLOOR = -7.6, -8.6
_MOST_PER_WORD, _MOST_PER_LOANWORD, _TERM_LEAD, _UNLIKELY = 3.0, 0.8, 2.0, 0.4
# Colour terms of the first four languages, which general text uses too seldom to tell by.
_FOREIGN_TERMS = (
    re.compile(
        r"dunk[el]{2}\w+|\w*(?:blau|braun|gelb|grau(?!p)|grün|schwarz|weiss|violett|pastell|türkis)\w*"
        r"|\w{3,}(?:rot|rosa|lila|oliv)|(?:perl|leucht)\w{4,}"
    ),
    re.compile(r"bleue?|jaune|verte?|grise?|brun|orangé|pourpre|nacré|.+âtre|foncé"),
    re.compile(r"rojo|azul|amarillo|naranja|marrón|morado|rosado|oscuro"),
    re.compile(r"rosso|giallo|grigio|azzurro|arancio(?:ne)?|marrone|violetto|scuro|.{3,}astro"),
)
_SURELY_ENGLISH = (frozenset(BASIC_TERMS) | {"gray"}) - {"orange", "pink"}
_LETTERS = re.compile(r"[^\W\d_]+")
_LONGEST = 40
# Two words are joined far more often than their frequencies alone would say.
_COMPOUND_BONUS = 4.0


@cache
def frequencies(language: str) -> dict[str, float]:
    import wordfreq

    path = wordfreq.available_languages("large" if language in _DEEP else "small")[language]
    table: dict[str, float] = {}
    for centibels, band in enumerate(wordfreq.read_cBpack(path)[: int(-100 * _FLOOR)]):
        table.update(dict.fromkeys(band, -centibels / 100))
    return table


def foreign_language(name: str, margin: float) -> str | None:
    """A language in which the name is over 10**margin times as likely as in English."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name)
        scripts = [unicodedata.name(c, "?").split()[0] for c in name if c.isalpha()]
        if scripts.count("LATIN") < len(scripts) / 2:
            return "another script"
    leads = [_leads(word) for word in _LETTERS.findall(separated(name).casefold())]
    if sum([best for best, _ in leads]) <= margin:
        return None
    lead, language = max(
        zip(map(sum, zip(*(each for _, each in leads), strict=True)), _OTHERS, strict=True)
    )
    return language if lead > margin else None


def is_known(word: str) -> bool:
    """Whether a folded word is in real use in some language, or is English words run together."""
    listed = any(frequencies(language).get(word, _FLOOR) > -6 for language in ("en", *_OTHERS))
    return listed or _as_compound(word, "en") > -6.5


@lru_cache(maxsize=1 << 17)
def _leads(word: str) -> tuple[float, tuple[float, ...]]:
    """How far each other language is ahead of English on this word, and the most that any is."""
    if word in _SURELY_ENGLISH:
        return -_MOST_PER_WORD, (-_MOST_PER_WORD,) * len(_OTHERS)
    if len(word) == 1 or len(word) > _LONGEST or word in COLOR_WORDS:
        return 0.0, (0.0,) * len(_OTHERS)
    others = [_frequency(word, language) for language in _OTHERS]
    english = _frequency(word, "en")
    if not word.isascii():  # "café" and "crème" are English too, though less surely
        english = max(english, min(_frequency(fold(word), "en") - 0.5, -6.3))
    # A dictionary word such as "mint" may happen to be common in Hungarian.
    most = _MOST_PER_LOANWORD if word in ratings() else _MOST_PER_WORD
    leads = [
        min(max(other - english - _UNLIKELY * (language not in _DEEP), -_MOST_PER_WORD), most)
        for language, other in zip(_OTHERS, others, strict=True)
    ]
    for position, terms in enumerate(_FOREIGN_TERMS):
        if terms.fullmatch(word) and frequencies("en").get(word, _FLOOR) < -5.8:
            leads[position] = max(leads[position], _TERM_LEAD)
    return max(leads), tuple(leads)


def _frequency(word: str, language: str) -> float:
    table = frequencies(language)
    if len(word) < 7 or word in frequencies("en"):
        return table.get(word, _FLOOR)
    # Coined compounds are missing from every list, and are most German colour names.
    compound = _as_compound(word, language) if language in _COMPOUNDING else _LONG_FLOOR
    return max(table.get(word, _LONG_FLOOR), compound)


def _as_compound(word: str, language: str, parts: int = 3) -> float:
    table, best = frequencies(language), -math.inf
    for cut in range(3, min(len(word), _LONGEST) - 2):
        head, tail = word[:cut], word[cut:]
        if tail in table:
            first = table.get(head, -math.inf)
            if first < -7 and language != "en" and len(head) > 4 and head[-1] in "sne":
                first = max(first, table.get(head[:-1], -math.inf))  # Liebe-s-rot
            if first == -math.inf and parts > 2 and len(head) > 5:
                first = _as_compound(head, language, parts - 1)
            best = max(best, min(first + table[tail] + _COMPOUND_BONUS, -5.5))
    return best
