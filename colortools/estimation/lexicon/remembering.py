"""Make a memory of whole names from lists."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from colortools.arrays import Ints
from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab, rgb_to_lab
from colortools.estimation.lexicon.memory import SAME_ROW, Entry, Memory, key_of, packed
from colortools.estimation.lexicon.reading import NameReader
from colortools.estimation.lexicon.vocabulary import Vocabulary, plain_words
from colortools.names.languages import load

# A user's own row outweighs the words, and what a few other lists say.
OWN_TRUST = 4.0
_MOST_FROM_A_LIST = 6


def cleaned_words(vocabulary: Vocabulary, names: Iterable[str]) -> dict[str, Sequence[str]]:
    """The words that each name of one colour will be looked up by, once it is remembered.

    Sizes, placeholders and names of several colours are left out.
    """
    names = list(dict.fromkeys(names))
    # Whether "milk and honey" is one colour depends on its being listed, which it is about to be.
    nothing = Entry(np.zeros((0, 3), np.uint8), np.zeros(0), np.zeros(3, np.uint8))
    typed = (plain_words(name.replace("&", " and ")) for name in names)
    listed = {key_of(filter(str.isalpha, words)): nothing for words in typed}
    reader, cleaned = NameReader(vocabulary, Memory(packed(listed))), {}
    for name in names:
        parts = [part for part in reader.parts(name, load("en"))[0] if part.kind != "none"]
        if len(parts) == 1 and parts[0].kind == "color" and not parts[0].unknown:
            cleaned[name] = parts[0].words
    return cleaned


def entries_of(lists: Iterable[tuple[float, Iterable[tuple[int, str]]]]) -> dict[int, Entry]:
    """From each list's trust and its (key, hex) rows.

    A list's rows for one name weigh its trust, and more by the log of their number.
    """
    weighted: dict[int, list[tuple[float, str]]] = defaultdict(list)
    for trust, rows in lists:
        colors: dict[int, dict[str, None]] = defaultdict(dict)
        for key, code in rows:
            colors[key][code] = None
        for key, codes in colors.items():
            kept = _representatives(list(codes))
            weight = trust * (1 + math.log(len(codes))) / len(kept)
            weighted[key] += [(weight, code) for code in kept]
    return {key: _without_copies(colors) for key, colors in weighted.items()}


def own_entries(vocabulary: Vocabulary, rows: Sequence[tuple[str, str]]) -> dict[int, Entry]:
    """From a user's (name, hex) rows."""
    words = cleaned_words(vocabulary, (name for name, _ in rows))
    keyed = [(key_of(words[name]), code) for name, code in rows if name in words]
    return entries_of([(OWN_TRUST, keyed)])


def _representatives(codes: list[str]) -> list[str]:
    """A few that are spread evenly from the most central colour to the most outlying."""
    if len(codes) <= _MOST_FROM_A_LIST:
        return codes
    codes = codes[:: -(-len(codes) // 200)]
    lab = hex_to_lab(codes)
    order = delta_e(lab[:, None], lab).sum(axis=1).argsort(kind="stable")
    return [codes[i] for i in order[np.arange(_MOST_FROM_A_LIST) * len(codes) // _MOST_FROM_A_LIST]]


def _without_copies(colors: list[tuple[float, str]]) -> Entry:
    """Lists copy one another, and a copy is no further evidence. The swatch is the most central."""
    colors = sorted(
        {code: (weight, code) for weight, code in sorted(colors)}.values(), reverse=True
    )
    channels, weights = _bytes([code for _, code in colors]), np.array([w for w, _ in colors])
    if len(colors) == 1:
        return Entry(channels, weights, channels[0])
    lab = rgb_to_lab(channels / 255)
    distances = delta_e(lab[:, None], lab)
    kept = ~np.tril(distances < SAME_ROW, -1).any(axis=1)
    return Entry(channels[kept], weights[kept], channels[(distances @ (weights * kept)).argmin()])


def _bytes(codes: Sequence[str]) -> Ints:
    return np.frombuffer(bytes.fromhex("".join(codes).replace("#", "")), np.uint8).reshape(-1, 3)
