"""The words that say nothing of colour, such as "invoice" and "warranty"."""

from collections import Counter

import numpy as np
from sklearn.linear_model import LogisticRegression

from colortools.estimation.lexicon.numpy_network import NumpyNetwork
from colortools.estimation.modelfile import Arrays, table_rows, unpack_texts
from colortools.names.languages import english
from colortools.names.parse.tables import PLACEHOLDERS

# A word's absence from colour names is evidence only if it is at least this common in running text.
COMMON = 3e-6
# A word is unlike those of colour names if a classifier gives it a lower chance of being one.
LEAST_CHANCE = 0.2


def uninformative_words(arrays: Arrays, words: list[str], uses_by_word: Counter[str]) -> np.ndarray:
    """Find the indexes of words that are rare in colour names, and unlike the usual ones."""
    uses = np.array([uses_by_word[word] for word in words])
    frequencies = 10 ** -np.array([english().text_cost(word) for word in words])
    expected, forward = frequencies * uses.sum(), NumpyNetwork(arrays)
    parts = np.array_split(np.arange(len(words))[:, None], 20)
    shares = np.concatenate([forward.shares(part.tolist()) for part in parts])
    # `telling` is the Kullback-Leibler divergence of a word's distribution from the mean
    # distribution of the words that colour names use.
    telling = (shares * np.log(shares / shares[uses > 0].mean(axis=0))).sum(axis=1)
    table = table_rows(arrays, slice(None))
    features = np.column_stack([table / table.std(), 3 * np.log(telling)])
    common = frequencies > COMMON
    model = LogisticRegression(C=0.01, max_iter=200)
    model.fit(features[common], (uses > expected / 2)[common])
    is_unlike = model.predict_proba(features)[:, 1] < LEAST_CHANCE
    is_uninformative = is_unlike & (uses <= np.maximum(1, expected / 10))
    # Word 0 is the unknown word.
    is_uninformative[0] = True
    return np.flatnonzero(is_uninformative | np.isin(words, list(PLACEHOLDERS))).astype(np.uint32)


def as_in_earlier_model(earlier: Arrays, words: list[str]) -> np.ndarray:
    """Find the indexes of the words that an earlier model found uninformative.

    About a fifth of the list changes by chance with each training. Keeping it means that a value
    such as "Warranty" does not start to get a swatch with a new release.
    """
    earlier_words = unpack_texts(earlier["words"])
    uninformative = {earlier_words[number] for number in earlier["mute"]}
    return np.array([n for n, word in enumerate(words) if word in uninformative], np.uint32)
