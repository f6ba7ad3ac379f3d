"""What one language brings to the table, and the statistics that every language needs."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from colortools.names.languages.scripts import script_of
from colortools.names.languages.table import trigrams
from colortools.names.parse.tokens import is_word
from languages.glossary import Grammar, key, spellings_of

# A letter is in a language's alphabet if at least this share of its running words have it.
_RAREST_LETTER = 5e-5


@dataclass
class Dictionary:
    """Frequencies are shares of all words. colortools/names/languages explains the other fields."""

    name: str
    grammar: Grammar
    small_words: list[str]
    in_text: dict[str, float]
    in_names: dict[str, float] = field(default_factory=dict)
    stems: dict[str, str] = field(default_factory=dict)
    meanings: dict[str, str] = field(default_factory=dict)
    accented: set[str] = field(default_factory=set)
    scripts: list[str] = field(default_factory=lambda: ["LATIN"])
    alphabet: str = ""
    rarity: float = 0.0
    other_codes: list[str] = field(default_factory=list)
    names: list[tuple[str, str | None]] = field(default_factory=list)
    headers: dict[str, list[str]] = field(default_factory=dict)
    letters: dict[str, str] = field(default_factory=dict)
    list_counts: Counter[int] = field(default_factory=Counter)
    trigram_costs: dict[str, float] = field(default_factory=dict)


def cost_of(frequency: float | None) -> float:
    return -math.log10(frequency) if frequency else math.inf


def folded(written: dict[str, float], rules: list[tuple[str, str]]) -> Counter[str]:
    frequencies: Counter[str] = Counter()
    for word, frequency in written.items():
        for spelling in spellings_of(word, rules):
            if is_word(spelling):
                frequencies[spelling] += frequency
    return frequencies


def stems_of(lemmas: dict[str, str]) -> dict[str, str]:
    """Fold words and their lemmas. Where two words fold alike, the first one's lemma is kept."""
    stems: dict[str, str] = {}
    for word, lemma in lemmas.items():
        stems.setdefault(key(word), key(lemma))
    return {word: stem for word, stem in stems.items() if stem != word and is_word(stem)}


def accented_words(written: Iterable[str]) -> set[str]:
    """Fold the words that have accents. Where two words fold alike, the first one decides."""
    firsts: dict[str, str] = {}
    for word in written:
        firsts.setdefault(key(word), word)
    return {plain for plain, word in firsts.items() if plain.isascii() and not word.isascii()}


def main_script(words: Iterable[str]) -> str:
    return Counter(map(script_of, islice(words, 1000))).most_common(1)[0][0]


def alphabet_of(written: dict[str, float]) -> str:
    shares: Counter[str] = Counter()
    for word, frequency in written.items():
        for letter in set(word):
            shares[letter] += frequency
    return "".join(sorted(letter for letter, share in shares.items() if share >= _RAREST_LETTER))


def trigram_costs(frequencies: dict[str, float]) -> dict[str, float]:
    """Return the cost of each letter after each two.

    Rare words count for little, as many of them are foreign.
    """
    counts: Counter[str] = Counter()
    for word, frequency in frequencies.items():
        weight = min(frequency * 1e6, 1)
        for run in trigrams(word):
            counts[run] += weight
    contexts: Counter[str] = Counter()
    for run, count in counts.items():
        contexts[run[:2]] += count
    shares = {run: n / (contexts[run[:2]] + 5) for run, n in counts.items() if n >= 1}
    return {run: round(cost_of(share), 1) for run, share in shares.items()}
