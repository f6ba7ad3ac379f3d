"""Rules for entries that are no name at all."""

import itertools
import re
from functools import cache, lru_cache

from colortools.names.english import frequencies, is_known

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
_HEX_CODE = re.compile(
    r"(?<!\w)(?=[a-f]*\d)(?:#|(?=\d*[a-f]))[0-9a-f]{6}\b|#[a-f]{6}\b", re.IGNORECASE
)
_DIGIT = re.compile(r"\d")
_LETTER_RUN = re.compile(r"[^\W\d_]{3,}")


def is_url(name: str) -> bool:
    return ("." in name or ":" in name) and bool(_URL.search(name))


def repeats_pattern(most: int) -> re.Pattern[str]:
    """More than `most` of one character, or of one short run of letters ("hahahaha")."""
    return re.compile(rf"([^\s\d])\1{{{most}}}|([a-z]{{2,3}})\2{{{most}}}")


def is_code(name: str, name_words: list[str]) -> bool:
    """A hex code, or digits with no real word beside them: "RAL 5010", but not "8 Bit"."""
    if "#" not in name and not _DIGIT.search(name):
        return False
    if _HEX_CODE.search(name):
        return True
    runs = _LETTER_RUN.findall(" ".join(name_words))
    return bool(_DIGIT.search(name)) and not any(
        len(run) > 4 or not run.isascii() or frequencies("en").get(run, -9) > -6 for run in runs
    )


def is_mashing(name_words: list[str]) -> bool:
    mashed = sum(map(len, filter(_is_mashed, name_words)))
    return mashed > 0 and 3 * mashed >= 2 * sum(map(len, name_words))


@lru_cache(maxsize=1 << 17)
def _is_mashed(word: str) -> bool:
    if len(word) < 4 or not word.isascii() or not word.isalpha():
        return False
    runs = _KEY_RUNS.findall(word)
    frequency = frequencies("en").get(word, -9)
    if 4 * len(runs) >= 0.6 * len(word) and frequency < -6:
        return True
    if frequency > -7:
        return False
    odd = sum(trigram not in _english_trigrams() for trigram in _trigrams(word)) / len(word)
    suspect = odd >= 0.5 or (odd >= 0.2 and bool(runs or _HOME_ROW.fullmatch(word)))
    return suspect and not is_known(word)


def _trigrams(word: str) -> list[str]:
    marked = f"<{word}>"
    return [marked[start : start + 3] for start in range(len(word))]


@cache
def _english_trigrams() -> frozenset[str]:
    common = itertools.islice(frequencies("en"), 50_000)
    return frozenset(trigram for word in common if len(word) > 4 for trigram in _trigrams(word))
