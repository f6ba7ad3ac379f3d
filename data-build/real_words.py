"""Write the rare and foreign words that --spelling would otherwise take for English typos.

Usage: python -m real_words WORD_LIST...

The word lists are SCOWL's largest, from Debian's wamerican-insane and wbritish-insane. Whole
dictionaries would take several megabytes, so the file keeps only the words that lie one slip from
a far likelier English word.
"""

import re
import sys
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import marisa_trie
import wordfreq

from colortools.names.languages import english
from colortools.names.parse.tables import COLOR_WORDS
from colortools.names.parse.tokens import fold
from colortools.names.spelling import MARGIN, REAL_WORDS, Speller

# The languages that English colour names borrow from most.
LANGUAGES = ("ca", "cs", "da", "de", "es", "fi", "fr", "it", "nb", "nl", "pl", "pt", "sv", "tr")
# A Zipf frequency of 2.5 is once in three million words. Rarer "words" include English typos.
LEAST_ZIPF = 2.5
# The file also keeps words that just escape being flagged, so that it outlasts small changes to
# the language files.
SLACK = 0.4
LONG_WORD, SHORTEST_MISSPELLING = 8, 5
DOUBLED = re.compile(r"(.)\1")


def foreign_words(code: str) -> Iterator[str]:
    for word, frequency in wordfreq.get_frequency_dict(code).items():
        if wordfreq.freq_to_zipf(frequency) >= LEAST_ZIPF:
            yield word


def common_misspellings() -> set[tuple[str, str]]:
    """Read codespell's pairs of a misspelling and the word that is meant.

    SCOWL's largest lists have some of them, such as "autum" and "flourescent".
    """
    text = (files("codespell_lib") / "data" / "dictionary.txt").read_text(encoding="utf-8")
    pairs = set()
    for line in text.splitlines():
        typed, _, meant = line.partition("->")
        if len(typed) >= SHORTEST_MISSPELLING:
            pairs |= {(typed, word.strip()) for word in meant.split(",")}
    return pairs


def is_english_slip(foreign: str, mended: str) -> bool:
    """Tell whether a foreign word is likelier, in an English list, to be a typo for `mended`.

    "Biege" is a German verb and "agressive" a French adjective, but English lists mean neither.
    """
    is_jumbled_color = mended in COLOR_WORDS and sorted(foreign) == sorted(mended)
    differs_by_doubling = DOUBLED.sub(r"\1", foreign) == DOUBLED.sub(r"\1", mended)
    return is_jumbled_color or (differs_by_doubling and len(foreign) >= LONG_WORD)


def main(*word_lists: Path) -> None:
    english_words = {fold(word) for path in word_lists for word in path.read_text("utf-8").split()}
    foreign = {fold(word) for code in LANGUAGES for word in foreign_words(code)}
    speller, kept = Speller(english(), real_words=(), margin=MARGIN - SLACK), []
    misspellings = common_misspellings()
    for word in sorted(english_words | foreign):
        mended = word.isascii() and word.isalpha() and speller.mend_word(word)
        if not mended or (word, mended) in misspellings:
            continue
        if word in english_words or not is_english_slip(word, mended):
            kept.append(word)
    REAL_WORDS.write_bytes(marisa_trie.Trie(kept).tobytes())
    print(f"{len(kept):,} words, {REAL_WORDS.stat().st_size:,} bytes", file=sys.stderr)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
