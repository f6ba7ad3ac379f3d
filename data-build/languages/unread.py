"""Build the mixture of languages that are not read. It has words but no meanings.

Their names get no swatch and are turned away by ct-filter, and their words are never mended.
"""

from collections import Counter
from pathlib import Path

import wordfreq

from languages.dictionary import Dictionary, accented_words, folded, trigram_costs
from languages.glossary import Grammar, key
from languages.texts import text_words

STARTS = Path(__file__).parent / "unread.txt"
SCRIPTS = ["LATIN", "CYRILLIC", "ARABIC"]
RAREST = 2e-6
# A name is this much less likely to be in any one of them than in a widely written language.
RARITY = 1.0
# The frequency in names of a colour word, and the most letters that its ending may have.
_COLOR_FREQUENCY, _LONGEST_ENDING = 3e-3, 2
_ENDINGS = ("", "а", "о", "и", "е")


def build_unread() -> Dictionary:
    mixture = Dictionary("another language", Grammar(joint_cost=0.5), [], Counter(), {})
    lines = STARTS.read_text(encoding="utf-8").splitlines()
    colors = []
    for code, line in (line.split(" = ") for line in lines if not line.startswith("#")):
        written = text_words(code, RAREST) if code in wordfreq.available_languages() else {}
        mixture.in_text |= folded(written, [])
        starts = line.split()
        if written:
            colors += [word for word in written if any(_is_form(word, each) for each in starts)]
        else:
            colors += [word for each in starts for word in _likely_forms(each)]
    mixture.in_names = dict.fromkeys(map(key, colors), _COLOR_FREQUENCY)
    mixture.accented = accented_words(colors)
    mixture.scripts, mixture.rarity = SCRIPTS, RARITY
    mixture.trigram_costs = trigram_costs(mixture.in_text)
    return mixture


def _is_form(word: str, start: str) -> bool:
    return word.startswith(start) and len(word) <= len(start) + _LONGEST_ENDING


def _likely_forms(start: str) -> list[str]:
    """Add the usual Slavic endings to a Cyrillic word, where there is no text to find forms in."""
    return [start] if key(start).isascii() else [start + ending for ending in _ENDINGS]
