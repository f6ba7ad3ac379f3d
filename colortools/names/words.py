"""Split names into words, and reduce them to keys that ignore how they were typed."""

import re
import unicodedata
import zlib

_CAMEL_JOINT = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_PLAIN = re.compile(r"(?:[A-Za-z][a-z]*+(?: |$))++").fullmatch
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
# Letters, joined at most by hyphens and apostrophes: no digit, no other punctuation, no space.
is_only_words = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*").fullmatch
# Letters that Unicode does not decompose into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"’": "'", "‘": "'", "ʼ": "'", "ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ı": "i"}
    | {"⁄": "/"}
)
# In Cyrillic, й, ў and ї are letters of their own, while ё is commonly typed as е.
_ACCENTS = re.compile(r"(?!(?<=[иу])\u0306|(?<=і)\u0308)[\u0300-\u036f]")
# Letters and digits, and the signs that tell names apart: "1.5", "1/2", "4 10", "C++" and "C#".
_KEY_PART = re.compile(
    r"(?P<kept>[^\W_]+|\++(?!\s*\w)|(?<=[^\W_])#(?!\s*\w)|(?<=\d)/(?=\d))"
    r"|(?P<point>(?<![^\d\s])[.,](?=\d))"
    r"|(?P<gap>(?<=\d)[\W_]++(?=\d))"
    r"|(?P<other>.)"
)

SMALL_WORDS = frozenset({"a", "an", "and", "at", "by", "for", "in", "of", "on", "the", "to", "n"})


def fold(text: str) -> str:
    """Lower case without accents."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.replace("™", " ")).casefold()
    return unicodedata.normalize("NFC", _ACCENTS.sub("", decomposed)).translate(_PLAIN_LETTERS)


def separated(name: str) -> str:
    """With a space at each joint of camelCase."""
    return name if name.islower() or name.istitle() else _CAMEL_JOINT.sub(" ", name)


def words(name: str) -> list[str]:
    """Folded words. Hyphens, underscores and camelCase separate them; an apostrophe does not."""
    return name.lower().split() if _PLAIN(name) else _WORD.findall(fold(separated(name)))


def bare_words(name: str) -> list[str]:
    """Without the possessive 's."""
    return [word.removesuffix("'s") for word in words(name)]


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, punctuation, accents or grey/gray.

    What stands between digits counts: "Grey 1.5" is "Grey 1,5", but not "Grey 15" or "Grey 1-5".
    """
    folded = fold(name)
    key = folded.replace(" ", "")
    if not key.isalpha():
        key = "".join(map(_key_part, _KEY_PART.finditer(folded.replace("&", "and"))))
    # A name of symbols alone has nothing else to tell it from another.
    return key.replace("gray", "grey") or folded


def fingerprint(key: bytes) -> int:
    """64 bits that stand for a key. Model files store these, so they must not change."""
    return zlib.crc32(key) << 32 | zlib.adler32(key)


def _key_part(part: re.Match[str]) -> str:
    if part.lastgroup == "point":
        return "."
    if part.lastgroup == "gap":
        return "-"
    # Indic and Thai vowels are marks, which a regular expression does not count as letters.
    is_kept = part.lastgroup == "kept" or unicodedata.category(part[0]) in ("Mc", "Mn")
    return part[0] if is_kept else ""
