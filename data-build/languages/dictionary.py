"""What goes into a language's file, and the statistics that every language needs."""

import json
import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field

import marisa_trie
import numpy as np
import simplemma
import wordfreq

from colortools.names.languages.files import NEVER, STEPS, LanguageFile
from colortools.names.languages.language import LONGEST_WORD, trigrams
from colortools.names.parse.identify import script_of
from colortools.names.parse.tokens import fold
from languages.glossary import Grammar, spellings_of

_UNLISTED = 1e-8


@dataclass
class Dictionary:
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
    list_counts: Counter[int] = field(default_factory=Counter)

    def write(self, code: str) -> None:
        trie = marisa_trie.Trie({*self.in_text, *self.in_names, *self.meanings})
        words = list(map(trie.restore_key, range(len(trie))))
        english = marisa_trie.Trie({"", *self.meanings.values()})
        about = {
            "name": self.name,
            "script": main_script(self.in_text),
            **asdict(self.grammar),
            "small_words": self.small_words,
            "leniency": {},
            "names": self.names,
            "letters": ["".join(self.letters), "".join(self.letters.values())],
        }
        text_costs = pack_costs(cost_of(self.in_text.get(word)) for word in words)
        name_costs = pack_costs(cost_of(self._chance_in_name(word)) for word in words)
        stems = (trie.get(self.stems.get(word) or word, trie[word]) for word in words)
        write_arrays(
            code,
            about=pack_json(about),
            words=np.frombuffer(trie.tobytes(), np.uint8),
            text_costs=text_costs,
            name_costs=name_costs,
            costs=np.minimum(name_costs, pack_costs(map(_guessed_cost, text_costs / STEPS))),
            stems=np.fromiter(stems, np.uint32),
            english=np.frombuffer(english.tobytes(), np.uint8),
            meanings=np.array([english[self.meanings.get(word, "")] for word in words], np.uint32),
            trigrams=pack_json(_trigram_costs(self.in_text) if self.grammar.has_spaces else {}),
            **pack_list_counts(self.list_counts),
        )

    def _chance_in_name(self, word: str) -> float | None:
        if word not in self.in_names:
            return None
        guessed = _guessed_cost(cost_of(self.in_text.get(word, _UNLISTED)))
        return self.in_names[word] + 10**-guessed


def write_arrays(code: str, **arrays: np.ndarray) -> None:
    np.savez_compressed(LanguageFile(code).path, allow_pickle=False, **arrays)


def pack_json(value: object) -> np.ndarray:
    return np.frombuffer(json.dumps(value, sort_keys=True).encode(), np.uint8)


def pack_costs(costs: Iterable[float]) -> np.ndarray:
    return np.rint(np.clip(np.fromiter(costs, float) * STEPS, 0, NEVER)).astype(np.uint8)


def pack_list_counts(counts: Counter[int]) -> dict[str, np.ndarray]:
    keys = sorted(counts)
    return {
        "listed": np.array(keys, np.uint64),
        "list_counts": np.array([counts[key] for key in keys], np.uint8),
    }


def cost_of(frequency: float | None) -> float:
    return -math.log10(frequency) if frequency else math.inf


def _guessed_cost(text_cost: float) -> float:
    """In a name, of a word known only from text. Names use rare words far more than text does."""
    return 2.8 + 0.55 * text_cost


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
    shares = {run: n / (contexts[run[:2]] + 5) for run, n in counts.items() if n >= 1}
    return {run: round(cost_of(share), 1) for run, share in shares.items()}
