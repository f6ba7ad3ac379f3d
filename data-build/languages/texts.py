"""How often each word stands in running text, and its dictionary form."""

from importlib.metadata import distribution

import simplemma
import wordfreq

from colortools.names.languages.language import LONGEST_WORD
from colortools.names.parse.tokens import is_word
from languages.cache import cached


def text_words(code: str, rarest: float) -> dict[str, float]:
    """Return the words as they are written, commonest first, each with its share of all words."""
    listed = _thai_words() if code == "th" else wordfreq.get_frequency_dict(code)
    return {
        word: frequency
        for word, frequency in listed.items()
        if frequency >= rarest and is_word(word) and len(word) <= LONGEST_WORD
    }


def _thai_words() -> dict[str, float]:
    """wordfreq has no Thai. PyThaiNLP ships the counts of the Thai National Corpus."""
    path = distribution("pythainlp").locate_file("pythainlp/corpus/tnc_freq.txt")
    lines = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    counts = {word: int(count) for word, count in lines}
    total = sum(counts.values())
    return {word: counts[word] / total for word in sorted(counts, key=counts.get, reverse=True)}


def lemmas(code: str, rarest: float) -> dict[str, str]:
    """Return the dictionary form of each of `text_words`, or nothing if simplemma lacks them."""

    def look_up() -> dict[str, str]:
        try:
            return {word: simplemma.lemmatize(word, code) for word in text_words(code, rarest)}
        except ValueError:
            return {}

    return cached(f"lemmas-{code}-{rarest}", look_up)
