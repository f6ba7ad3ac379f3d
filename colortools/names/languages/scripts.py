"""Tell which script a text is written in."""

import unicodedata
from collections import Counter
from functools import lru_cache

# Sizes and brands put Latin letters into any name, so a letter of another script counts this much.
_LATIN_LETTERS_FOR_ONE = 3
# Japanese mixes these with Chinese characters, so all count as one script.
_JAPANESE = ("HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "IDEOGRAPHIC")


def script_of(text: str) -> str | None:
    """Return the first word of most of its letters' Unicode names, or None if it has no letters."""
    if text.isascii():
        return "LATIN" if any(map(str.isalpha, text)) else None
    scripts = set(map(_script, text)) - {None}
    if len(scripts) < 2:
        return scripts.pop() if scripts else None
    counts = Counter(filter(None, map(_script, text)))
    latin = counts.pop("LATIN", 0)
    if counts.total() * _LATIN_LETTERS_FOR_ONE >= latin:
        return counts.most_common(1)[0][0]
    return "LATIN"


@lru_cache(maxsize=1 << 14)
def _script(character: str) -> str | None:
    letter = unicodedata.normalize("NFKC", character)[0]
    if not letter.isalpha():
        return None
    script = unicodedata.name(letter, "?").split()[0]
    return "CJK" if script in _JAPANESE else script
