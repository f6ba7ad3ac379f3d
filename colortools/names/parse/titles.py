"""Find the stretch of a product's title that names its colour.

A small network, the tagger, reads each word with its neighbours and with a summary of the whole
title. It gives the word two scores: for being the colour's main word, and for lying inside the
colour's name. A title's words compete for the first with each other and with "no colour", which
gives the chance that the stretch is right. docs/titles.md has the method and its figures.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from colortools.arrays import Floats, Ints, Mask
from colortools.names.parse.title_facts import REACH, Items, Vocabulary
from colortools.names.parse.title_languages import languages_of

SHIPPED = Path(__file__).parents[2] / "data" / "titles.npz"
# The least chance at which a stretch is given as the title's colour.
LIKELY = 0.4
# The least chance at which a title's colour may be written into a shop's file.
SURE = 0.8
# These are log odds of lying inside the colour. A likely word joins it where the shop has set the
# whole stretch apart. Elsewhere a word must be sure, since a stray word does more harm than a lost
# one: "Blue" will do for "Ink Blue", but "Pen Blue" will not do for "Blue".
_LIKELY_INSIDE, _SURELY_INSIDE = 0.0, 2.5
# Titles are read this many at a time, so that the arrays stay in the processor's cache.
_AT_ONCE = 256


class TitleColor(NamedTuple):
    """A title's own words for its colour, and the chance that they name the product's colour.

    Where a title has no colour, `text` is empty and `chance` is 0.
    """

    text: str = ""
    chance: float = 0.0

    @property
    def is_sure(self) -> bool:
        return self.chance >= SURE


class Tagger:
    """The network in NumPy. `arrays` are those that data-build/titles/train.py makes."""

    def __init__(self, arrays: Mapping[str, Floats]) -> None:
        self._weights = dict(arrays)
        self._vocabulary = Vocabulary(arrays["words"].tobytes().decode().split("\n"))
        self._vectors = arrays["vectors"] * arrays["vector_step"]

    def colors(self, titles: Sequence[str], least_chance: float = LIKELY) -> list[TitleColor]:
        """Find the colour of each title."""
        found = [TitleColor()] * len(titles)
        languages = languages_of(titles) if titles else []
        for start in range(0, len(titles), _AT_ONCE):
            part = slice(start, start + _AT_ONCE)
            items = Items(titles[part], languages[part], self._vocabulary)
            firsts, lasts, shares = _best_stretches(items, *self.scores(items).T)
            chances = self._calibrated(shares)
            kept = np.flatnonzero(chances >= least_chance)
            places = start + items.title_of[firsts[kept]]
            texts = items.texts(firsts[kept], lasts[kept])
            for place, text, chance in zip(
                places.tolist(), texts, chances[kept].tolist(), strict=True
            ):
                found[place] = TitleColor(text, chance)
        return found

    def scores(self, items: Items) -> Floats:
        """Return (items, 2) log odds: of being the colour's main word, and of being inside it."""
        weights = self._weights
        inputs = np.hstack([items.facts, self._vectors.take(items.word_numbers, axis=0)])
        encoded = np.maximum(inputs @ weights["encoder"], 0)
        summaries = np.maximum.reduceat(encoded, items.firsts) @ weights["summary"]
        # Each candidate's window of neighbours is one row of the product.
        rows = np.flatnonzero(items.is_candidate)
        windows = encoded.take(rows[:, None] + np.arange(-REACH, REACH + 1), axis=0)
        hidden = windows.reshape(len(rows), len(weights["window"])) @ weights["window"]
        hidden += (summaries + weights["hidden_bias"])[items.title_of[rows]]
        scores = np.full((len(encoded), 2), -np.inf, np.float32)
        scores[rows] = np.maximum(hidden, 0) @ weights["output"] + weights["output_bias"]
        return scores

    def _calibrated(self, shares: Floats) -> Floats:
        """Correct the network's shares, which are too high in shops that it has not seen."""
        slope, offset = self._weights["calibration"]
        chances: Floats = 1 / (1 + np.exp(-(slope * log_odds(shares) + offset)))
        return chances


def log_odds(shares: Floats) -> Floats:
    shares = np.clip(shares, 1e-6, 1 - 1e-6)
    odds: Floats = np.log(shares / (1 - shares))
    return odds


def _best_stretches(items: Items, main: Floats, inside: Floats) -> tuple[Ints, Ints, Floats]:
    """Return the first word, last word and probability of the best stretch of each title that has
    words. A stretch is a run of items that are inside a colour, around the likeliest main word."""
    weights = np.exp(main.astype(np.float64)) * items.is_content
    # "No colour" has a weight of 1.
    shares = weights / (1 + np.bincount(items.title_of, weights))[items.title_of]
    is_best = items.is_content & (
        shares == np.maximum.reduceat(shares, items.firsts)[items.title_of]
    )
    _, places = np.unique(items.title_of[is_best], return_index=True)
    bests = np.flatnonzero(is_best)[places]
    tied = items.tied()
    inside[tied] = inside[tied - 1] = (inside[tied] + inside[tied - 1]) / 2
    is_likely = inside > _LIKELY_INSIDE
    # A colour term, or what joins two, is never the word for the goods.
    is_safe = (inside > _SURELY_INSIDE) | (is_likely & (items.is_term | ~items.is_content))
    firsts, lasts = _runs_around(bests, items, is_likely)
    sure_firsts, sure_lasts = _runs_around(bests, items, is_safe)
    # The padding between titles is a divider too, but a title's start sets nothing apart.
    is_set_apart = items.is_divider[firsts - 1] & items.is_item[firsts - 1]
    is_set_apart &= items.is_divider[lasts + 1]
    sums = np.cumsum(shares)
    return (
        np.where(is_set_apart, firsts, sure_firsts),
        np.where(is_set_apart, lasts, sure_lasts),
        sums[lasts] - sums[firsts - 1],
    )


def _runs_around(bests: Ints, items: Items, is_inside: Mask) -> tuple[Ints, Ints]:
    """Return the first and the last word of the run that each of the best words lies in."""
    is_inside[bests] = True
    run_of = np.cumsum(~is_inside)
    words = np.flatnonzero(items.is_content & is_inside)
    firsts = words[np.searchsorted(run_of[words], run_of[bests], side="left")]
    lasts = words[np.searchsorted(run_of[words], run_of[bests], side="right") - 1]
    return firsts, lasts


def title_colors(titles: Sequence[str]) -> list[TitleColor]:
    """Find the colour of each title, with the tagger that is shipped."""
    return shipped().colors(titles)


@cache
def shipped() -> Tagger:
    with np.load(SHIPPED) as arrays:
        return Tagger(arrays)
