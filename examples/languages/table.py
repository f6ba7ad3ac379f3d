"""What goes into a language's file, and the statistics that every language needs."""

import json
import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field

import simplemma
import wordfreq
from glossary import spellings_of

from colortools.names.languages.files import LanguageFile, pack_costs, pack_lines
from colortools.names.languages.identification import script_of
from colortools.names.languages.lexicon import LONGEST_WORD, Grammar, guessed_cost, trigrams
from colortools.names.words import fold

_UNLISTED = 1e-8


@dataclass
class Table:
    """Frequencies are shares of all words. colortools/names/languages/files.py has the format."""

    name: str
    grammar: Grammar
    small_words: list[str]
    in_text: dict[str, float]
    in_names: dict[str, float] = field(default_factory=dict)
    stems: dict[str, str] = field(default_factory=dict)
    meanings: dict[str, str] = field(default_factory=dict)
    names: list[tuple[str, str | None]] = field(default_factory=list)
    letters: dict[str, str] = field(default_factory=dict)

    def write(self, code: str) -> None:
        words = sorted({*self.in_text, *self.in_names})
        about = {
            "name": self.name,
            "script": main_script(self.in_text),
            "small_words": self.small_words,
            "grammar": asdict(self.grammar),
        }
        costs = _trigram_costs(self.in_text) if self.grammar.spaced else {}
        LanguageFile(code).write(
            {
                "about": json.dumps(about).encode(),
                "words": pack_lines(words),
                "text_costs": pack_costs(_cost(self.in_text.get(word)) for word in words),
                "name_costs": pack_costs(_cost(self._chance_in_name(word)) for word in words),
                "stems": pack_lines(self.stems.get(word, "") for word in words),
                "meanings": pack_lines(self.meanings.get(word, "") for word in words),
                "names": pack_lines(f"{name}\t{color or ''}" for name, color in self.names),
                "trigrams": pack_lines(f"{run}\t{cost:.1f}" for run, cost in sorted(costs.items())),
                "letters": pack_lines(map("\t".join, sorted(self.letters.items()))),
                "leniency": b"",
            }
        )

    def _chance_in_name(self, word: str) -> float | None:
        if word not in self.in_names:
            return None
        return self.in_names[word] + 10 ** -guessed_cost(_cost(self.in_text.get(word, _UNLISTED)))


def _cost(frequency: float | None) -> float:
    return -math.log10(frequency) if frequency else math.inf


def text_words(code: str, rarest: float) -> dict[str, float]:
    """wordfreq's words as they are written, commonest first."""
    listed = wordfreq.get_frequency_dict(code)
    return {
        word: frequency
        for word, frequency in listed.items()
        if frequency >= rarest and word.isalpha() and len(word) <= LONGEST_WORD
    }


def folded(written: dict[str, float], rules: list[tuple[str, str]]) -> Counter[str]:
    frequencies: Counter[str] = Counter()
    for word, frequency in written.items():
        for spelling in spellings_of(word, rules):
            if spelling.isalpha():
                frequencies[spelling] += frequency
    return frequencies


def stems_of(written: Iterable[str], code: str) -> dict[str, str]:
    """Folded. Where two words fold alike, the first one's lemma is kept."""
    try:
        lemmas = {word: simplemma.lemmatize(word, code) for word in written}
    except ValueError:  # simplemma lacks the language, which may have no inflections
        return {}
    stems: dict[str, str] = {}
    for word, lemma in lemmas.items():
        stems.setdefault(fold(word), fold(lemma))
    return {word: stem for word, stem in stems.items() if stem != word and stem.isalpha()}


def main_script(words: Iterable[str]) -> str | None:
    scripts = Counter(script_of(word) for word, _ in zip(words, range(1000), strict=False))
    return scripts.most_common(1)[0][0]


def _trigram_costs(frequencies: dict[str, float]) -> dict[str, float]:
    """Of each letter after each two. Rare words count for little, as many are foreign."""
    counts: Counter[str] = Counter()
    for word, frequency in frequencies.items():
        for run in trigrams(word):
            counts[run] += min(frequency * 1e6, 1)
    contexts: Counter[str] = Counter()
    for run, count in counts.items():
        contexts[run[:2]] += count
    return {run: -math.log10(n / (contexts[run[:2]] + 5)) for run, n in counts.items() if n >= 1}
