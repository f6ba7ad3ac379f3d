"""Rules for entries that are no name at all."""

import re
from functools import lru_cache

from colortools.names.colorwords import COLOR_WORDS
from colortools.names.languages import Language, codes, is_gibberish, load
from colortools.names.languages.language import UNLISTED
from colortools.names.words import fold, words

_URL = re.compile(
    r"https?:|www\.|\w\.(?:com|org|net|io|gg|tv|edu|gov|info|xyz|ly|co\.uk)\b|\w@\w+\.\w",
    re.IGNORECASE,
)
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEY_RUNS = re.compile(
    "|".join(
        way[start : start + 4]
        for row in _KEY_ROWS
        for way in (row, row[::-1])
        for start in range(len(row) - 3)
    )
)
_HOME_ROW = re.compile(r"[asdfghjkl]{6,}")
_HEX_CODE = re.compile(r"(?<!\w)#(?=\d*[a-f])[0-9a-f]{6}\b|#[a-f]{6}\b", re.IGNORECASE)
# Without its "#" it may be a product number, as in "DB0010 Black". It is no word in any case.
_BARE_HEX = re.compile(r"\b(?=[a-f]*\d)[0-9a-f]{6}\b", re.IGNORECASE)
# The mean cost of a letter, as a power of ten. That of a common word is about 1.
_ODD, _VERY_ODD = 1.5, 1.85
_DIGIT = re.compile(r"\d")
# A Chinese or Japanese word may be a single character.
_LETTER_RUN = re.compile(r"[^\W\d_]{3,}|[\u3040-\u9fff]")
_ACRONYM = re.compile(r"\b[A-Z]{2,5}\b")
_CONSONANTS = re.compile(r"[b-df-hj-np-tv-xz]+")
_PHRASE_BREAK = re.compile(r"[/|()\[\]{}“”]| [-–—] ")
# A sentence has some of these, and a product's title none.
_SENTENCE_WORDS = """
    i i'm i've i'd me my we our you you're your he she they it it's this that that's these there
    am is isn't are was were be been do does don't did has have had can can't will would should
    not no but if so because when what why who how like just really
"""
_IN_SENTENCES = frozenset(_SENTENCE_WORDS.split())


def is_url(name: str) -> bool:
    return ("." in name or ":" in name) and bool(_URL.search(name))


def repeats_pattern(most: int) -> re.Pattern[str]:
    """More than `most` of one character, or of one short run of letters ("hahahaha")."""
    return re.compile(rf"([^\s\d])\1{{{most}}}|([a-z]{{2,3}})\2{{{most}}}")


def is_code(name: str, language: Language) -> bool:
    """A hex code, or digits with no real word beside them: "RAL 5010", but not "8 Bit"."""
    if "#" not in name and not _DIGIT.search(name):
        return False
    if _HEX_CODE.search(name):
        return True
    runs = _LETTER_RUN.findall(_BARE_HEX.sub(" ", name))
    return bool(_DIGIT.search(name)) and not any(_is_real_word(run, language) for run in runs)


def _is_real_word(typed: str, language: Language) -> bool:
    word = fold(typed)
    if len(word) > 4 or not word.isascii() or word in COLOR_WORDS:
        return True
    if len(word) == 4 and language.name_frequency(word) > UNLISTED:
        return True
    could_be_acronym = len(word) < 4 or typed.isupper() or _KEY_RUNS.search(word)
    return language.frequency(word) > (-6 if could_be_acronym else -8)


def longest_phrase(name: str, language: Language) -> int:
    """How many words run on. Catalogues add asides, numbers and short forms, which do not count.

    "Haze Grey US Navy 5-H (Pacific Fleet)" has three.
    """
    if not name.isupper():
        name = _ACRONYM.sub(" ", name)
    # The limit is for English, which says "North Beach Blue" for "bleu de la plage du nord".
    uncounted = frozenset() if language.code == "en" else language.small_words
    return max(
        sum(_is_spoken(word) and word not in uncounted for word in words(phrase))
        for phrase in _PHRASE_BREAK.split(name)
    )


def is_title(name: str) -> bool:
    """Capitalised and no sentence, as is "Dark Brown Wash for Green Vehicles"."""
    has_capitals = not any(piece.islower() and len(piece) > 4 for piece in name.split())
    return has_capitals and not name.islower() and _IN_SENTENCES.isdisjoint(words(name))


def _is_spoken(word: str) -> bool:
    return not _DIGIT.search(word) and not _CONSONANTS.fullmatch(word)


def is_mashing(name_words: list[str], language: Language) -> bool:
    mashed = sum(len(word) for word in name_words if _is_mashed(word, language))
    return mashed > 0 and 3 * mashed >= 2 * sum(map(len, name_words))


@lru_cache(maxsize=1 << 17)
def _is_mashed(word: str, language: Language) -> bool:
    if len(word) < 4 or not word.isascii() or not word.isalpha():
        return False
    runs, frequency = _KEY_RUNS.findall(word), language.frequency(word)
    if 4 * len(runs) >= 0.6 * len(word) and frequency < -6:
        return True
    if frequency > -7:
        return False
    if is_gibberish(word) and language.lexicon.find(word) is None:
        return True
    oddness = language.lexicon.letters_cost(word) / (len(word) + 1)
    suspect = oddness > (_ODD if runs or _HOME_ROW.fullmatch(word) else _VERY_ODD)
    latin = (other for other in map(load, codes()) if other.script == "LATIN")
    return suspect and not any(other.knows(word) for other in latin)
