"""The words that say nothing of colour, such as "invoice" and "warranty"."""

import numpy as np
import wordfreq
from sklearn.linear_model import LogisticRegression

from colortools.estimation.lexicon import catalogue
from colortools.estimation.lexicon.model import Lexicon
from colortools.estimation.modelfile import table_rows

COMMON, LEAST_CHANCE = 3e-6, 0.2


def mute_words(lexicon: Lexicon) -> np.ndarray:
    """Those that colour names seldom use, and that do not look like the words that they do use."""
    vocabulary, english = lexicon.vocabulary, wordfreq.get_frequency_dict("en")
    uses = np.array(vocabulary.uses)
    frequencies = np.array([english.get(word, 0) for word in vocabulary.words])
    expected = frequencies * uses.sum()
    parts = np.array_split(np.arange(len(uses))[:, None], 20)
    shares = np.concatenate([lexicon.forward.shares(part.tolist()) for part in parts])
    telling = (shares * np.log(shares / shares[uses > 0].mean(axis=0))).sum(axis=1)
    table = table_rows(lexicon.arrays, slice(None))
    features = np.column_stack([table / table.std(), 3 * np.log(telling)])
    common = frequencies > COMMON
    model = LogisticRegression(C=0.01, max_iter=200).fit(
        features[common], (uses > expected / 2)[common]
    )
    is_mute = (model.predict_proba(features)[:, 1] < LEAST_CHANCE) & (
        uses <= np.maximum(1, expected / 10)
    )
    return np.flatnonzero(is_mute | np.isin(vocabulary.words, list(catalogue.NO_COLOR))).astype(
        np.uint32
    )
