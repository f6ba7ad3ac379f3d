"""The one tokeniser, and the one key by which two names are the same."""

import re
import unicodedata
import zlib
from collections.abc import Iterable
from typing import NamedTuple

_LATIN = "[0-9A-Za-zªºÀ-ÖØ-öø-ʯ\u0300-\u036fḀ-ỿ０-９Ａ-Ｚａ-ｚ]"
_CAMEL_HUMP = "(?<=[a-z]{2})[A-Z][a-z]"
# Indic and Thai vowels are marks, which a regular expression does not count as letters.
_MARK = "[\u0300-\u036f\u0900-\u0e7f]"
# Writers may put these in a word or leave them out: Hebrew and Arabic vowel points, the Persian
# half space, and apostrophes, as in Ukrainian "м'ятний".
_POINT = "[\u05b0-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0652\u0670]"
_JOINER = "['’ʼ׳\u200c\u200d]"
_OTHER_LETTER = rf"(?:{_MARK}|(?!{_LATIN})[^\W_])"
_LATIN_WORD = rf"{_LATIN}(?:(?!{_CAMEL_HUMP})['’‘ʼ]?{_LATIN})*"
_OTHER_WORD = rf"{_OTHER_LETTER}(?:{_JOINER}?{_OTHER_LETTER}|{_POINT})*"
_TOKEN = re.compile(f"({_LATIN_WORD}|{_OTHER_WORD})")
_OPTIONAL_SIGNS = re.compile(rf"{_POINT}|(?<!{_LATIN}){_JOINER}")
# One or more letters, each with its marks.
LETTERS = re.compile(rf"(?:[^\W\d_]|(?!\d){_MARK})+")
# Letters that Unicode does not decompose into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"’": "'", "‘": "'", "ʼ": "'", "ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ı": "i"}
    | {"⁄": "/"}
)
# In Cyrillic, й, ў and ї are letters of their own, while ё is commonly typed as е.
_ACCENTS = re.compile(r"(?!(?<=[иу])\u0306|(?<=і)\u0308)[\u0300-\u036f]")
# Letters and digits, and the signs that tell names apart: "1.5", "1/2", "4 10", "C++" and "C#".
_KEY_PART = re.compile(
    rf"(?P<kept>(?:[^\W_]|{_MARK})+|\++(?!\s*\w)|(?<=[^\W_])#(?!\s*\w)|(?<=\d)/(?=\d))"
    r"|(?P<point>(?<![^\d\s])[.,](?=\d))"
    r"|(?P<gap>(?<=\d)[\W_]++(?=\d))"
)


class Token(NamedTuple):
    """A word or a code. `word` is `typed` folded, and `before` and `after` are the spaces and
    punctuation between it and its neighbours."""

    word: str
    typed: str
    before: str
    after: str


def tokenize(text: str) -> list[Token]:
    """Punctuation, camelCase and a change of script end a token; an apostrophe does not."""
    parts = _TOKEN.split(unicodedata.normalize("NFC", text))
    return [
        Token(_word(parts[place]), parts[place], parts[place - 1], parts[place + 1])
        for place in range(1, len(parts), 2)
    ]


def _word(typed: str) -> str:
    return typed.lower() if typed.isascii() else fold(_OPTIONAL_SIGNS.sub("", typed))


def is_word(text: str) -> bool:
    """Like `str.isalpha`, but true of Thai and Hindi words too, whose vowels are marks."""
    return text.isalpha() or bool(LETTERS.fullmatch(text))


def words(text: str) -> list[str]:
    """Return the folded words of the text's tokens."""
    return [token.word for token in tokenize(text)]


def bare_words(text: str) -> list[str]:
    """Return the text's folded words, without the possessive 's."""
    return [word.removesuffix("'s") for word in words(text)]


def fold(text: str) -> str:
    """Return the text in lower case and without accents.

    The marks that make other letters in Japanese, Korean, Thai and Hindi stay. Stored hashes are
    made from folded text, so the function must not change.
    """
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.replace("™", " ")).casefold()
    return unicodedata.normalize("NFC", _ACCENTS.sub("", decomposed)).translate(_PLAIN_LETTERS)


def name_key(name: str) -> str:
    """Return a key that ignores case, spacing, punctuation, accents and grey/gray.

    What stands between digits counts: "Grey 1.5" is "Grey 1,5", but not "Grey 15" or "Grey 1-5".
    """
    folded = fold(name)
    key = folded.replace(" ", "")
    if not key.isalpha():
        parts = _KEY_PART.finditer(folded.replace("&", "and"))
        key = "".join(part["kept"] or ("." if part["point"] else "-") for part in parts)
    # A name of symbols alone has nothing else to tell it from another.
    return key.replace("gray", "grey") or folded


def fingerprint(words: Iterable[str]) -> int:
    """Return 64 bits that stand for these words, however they were spaced.

    Model files and language files store these, so the function must not change.
    """
    key = "".join(words).encode(errors="replace")
    return zlib.crc32(key) << 32 | zlib.adler32(key)
