"""Rules for entries that are no name at all."""

import re
from collections.abc import Sequence
from functools import lru_cache

from colortools.names.languages import Language, languages_in
from colortools.names.parse.analysis import is_gibberish, mend
from colortools.names.parse.identify import CONSONANTS
from colortools.names.parse.segments import ASIDE, SLASH, NameSegment
from colortools.names.parse.tables import COLOR_WORDS
from colortools.names.parse.tokens import Token, words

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
_HARD_TO_SAY = re.compile(r"[^aeiou]{3}|[aeiou]{3}")
_BARE_HEX = re.compile(r"[0-9a-f]{6}")
_HEX_CODE = re.compile(r"#[0-9a-f]{6}(?:[0-9a-f]{2})?(?![^\W_])", re.IGNORECASE)
_RUN = re.compile(r"[^\W\d]+")
# A letter of a common word costs about 1 on average. Mashing costs more than the first of these
# where it follows the keyboard, and more than the second elsewhere.
_ODD, _VERY_ODD = 1.5, 1.85
_LONGEST_ACRONYM = 5
# A sentence has some of these words, and a product's title has none.
_SENTENCE_WORDS = """
    i i'm i've i'd me my we our you you're your he she they it it's this that that's these there
    am is isn't are was were be been do does don't did has have had can can't will would should
    not no but if so because when what why who how like just really
"""
_IN_SENTENCES = frozenset(_SENTENCE_WORDS.split())


def is_url(name: str) -> bool:
    return bool(_URL.search(name))


def without_hex_codes(name: str) -> str:
    """Return the words of a name such as "Brown #af593e". A hex code alone leaves nothing."""
    return " ".join(_HEX_CODE.sub(" ", name).split()) if "#" in name else name


def repeats_pattern(most: int) -> re.Pattern[str]:
    """Make a pattern that finds over `most` repeats of a character, or of a run such as "ha"."""
    return re.compile(rf"([^\s\d])\1{{{most}}}|([a-z]{{2,3}})\2{{{most}}}")


def is_code(segments: Sequence[NameSegment], language: Language) -> bool:
    """Tell whether a name is a hex code, or digits with no real word beside them.

    "RAL 5010" is a code, and "8 Bit" is not.
    """
    if any(each.hex and not each.hex[1:].isdigit() for each in segments):
        return True
    codes = [code for each in segments for code in each.code]
    # A hex code without its "#" is no word, though it may hold some: "c0ffee".
    runs = [run for code in codes if not _BARE_HEX.fullmatch(code) for run in _RUN.findall(code)]
    runs += [token.word for each in segments for token in each.tokens]
    return bool(codes) and not any(_is_real_word(run, language) for run in runs)


def _is_real_word(word: str, language: Language) -> bool:
    if len(word) > 4 or not word.isascii() or word in COLOR_WORDS:
        return True
    return len(word) > 2 and bool(language.meaning(word)) and not _KEY_RUNS.search(word)


def longest_phrase(segments: Sequence[NameSegment], language: Language) -> int:
    """Count the words of the longest stretch between slashes and brackets.

    Numbers and short forms do not count, so "Haze Grey US Navy 5-H (Pacific Fleet)" has three.
    """
    all_capitals = all(token.typed.isupper() for each in segments for token in each.tokens)
    # The limit is for English, which says "North Beach Blue" for "bleu de la plage du nord".
    uncounted = frozenset() if language.code == "en" else language.small_words

    def counts(token: Token) -> bool:
        is_acronym = token.typed.isupper() and 1 < len(token.typed) <= _LONGEST_ACRONYM
        is_short = (is_acronym and not all_capitals) or CONSONANTS.fullmatch(token.word)
        return not is_short and token.word not in uncounted

    lengths = [0]
    for each in segments:
        if each.separator in (SLASH, ASIDE):
            lengths.append(0)
        lengths[-1] += sum(map(counts, each.tokens))
    return max(lengths)


def is_title(name: str) -> bool:
    """Tell whether a name is capitalised and no sentence, like "Dark Wash for Green Vehicles"."""
    has_capitals = not any(piece.islower() and len(piece) > 4 for piece in name.split())
    return has_capitals and not name.islower() and _IN_SENTENCES.isdisjoint(words(name))


def is_mashing(name_words: list[str], language: Language) -> bool:
    """Tell whether two thirds or more of a name's letters are in words typed at random."""
    mashed = sum(len(word) for word in name_words if _is_mashed(word, language))
    return mashed > 0 and 3 * mashed >= 2 * sum(map(len, name_words))


@lru_cache(maxsize=1 << 17)
def _is_mashed(word: str, language: Language) -> bool:
    if len(word) < 4 or not word.isascii() or not word.isalpha():
        return False
    runs, cost = _KEY_RUNS.findall(word), language.text_cost(word)
    if 4 * len(runs) >= 0.6 * len(word) and cost > 6:
        return True
    follows_keyboard = bool(runs or _HOME_ROW.fullmatch(word))
    # A word that is easy to say may be invented, or from a language that we do not read.
    if cost < 7 or not (follows_keyboard or _HARD_TO_SAY.search(word)):
        return False
    if is_gibberish(word) and word not in language:
        return not mend(word, language)
    letter_cost = language.letters_cost(word) / (len(word) + 1)
    suspect = letter_cost > (_ODD if follows_keyboard else _VERY_ODD)
    return suspect and not any(other.knows(word) for other in languages_in("LATIN"))
