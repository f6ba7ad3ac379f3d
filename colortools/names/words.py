"""Split names into words, and reduce them to keys that ignore how they were typed."""

import re
import unicodedata

_CAMEL_JOINT = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_PLAIN = re.compile(r"(?:[A-Za-z][a-z]*+(?: |$))++").fullmatch
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
# Letters that Unicode does not decompose into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"’": "'", "‘": "'", "ʼ": "'", "ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ı": "i"}
)
_LATIN_ACCENTS = re.compile(r"[\u0300-\u036f]")

SMALL_WORDS = frozenset({"a", "an", "and", "at", "by", "for", "in", "of", "on", "the", "to", "n"})


def fold(text: str) -> str:
    """Lower case without accents."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.replace("™", " ")).casefold()
    return unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", decomposed)).translate(
        _PLAIN_LETTERS
    )


def separated(name: str) -> str:
    """With a space at each joint of camelCase."""
    return name if name.islower() or name.istitle() else _CAMEL_JOINT.sub(" ", name)


def words(name: str) -> list[str]:
    """Folded words. Hyphens, underscores and camelCase separate them; an apostrophe does not."""
    return name.lower().split() if _PLAIN(name) else _WORD.findall(fold(separated(name)))


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, punctuation, accents or grey/gray."""
    folded = fold(name)
    key = folded.replace(" ", "")
    if not key.isalnum():
        key = "".join(c for c in key if c.isalnum() or unicodedata.category(c)[0] == "M")
    # A name of symbols alone has nothing else to tell it from another.
    return key.replace("gray", "grey") or folded
