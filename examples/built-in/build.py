"""The second stage: from the first stage's model to the built-in one.

Usage: build.py DATA FIRST.npz OUT [TRADE ...] writes OUT/built-in.npz, and for each TRADE a model
that has not seen it, OUT/without-TRADE.npz.
"""

import sys
from pathlib import Path

import numpy as np
from corpus import Corpus, Rows, object_rows, read_lists, share
from mute import mute_words
from remember import remembered, survey_foci
from widen import widened

from colortools.color.spaces import hex_to_lab
from colortools.estimation.cells import shipped_cells
from colortools.estimation.lexicon import modifiers
from colortools.estimation.lexicon.calibration import calibration
from colortools.estimation.lexicon.examples import Examples
from colortools.estimation.lexicon.model import Lexicon
from colortools.estimation.lexicon.training import counted, word_uses
from colortools.estimation.modelfile import ModelFile, unpack_texts
from colortools.estimation.observations import Observations

# This share of the house paints that no other list has is kept from the network, to calibrate on.
CALIBRATING = 0.6


def open_corpus(data: Path, first: Path):
    start = {k: v for k, v in ModelFile.read(first).arrays.items() if not k.startswith("memory.")}
    lists, makers = read_lists(data)
    # Counting words takes no colours, so it may include held-out names.
    uses = word_uses(list({name for rows in lists.values() for name, _ in rows}))
    vocabulary = counted(unpack_texts(start["words"]), uses)
    start |= vocabulary.arrays() | shipped_cells().arrays()
    start["least_move"] = np.array(modifiers.LEAST)
    return start, vocabulary, Corpus(lists, makers, vocabulary)


def calibrating_rows(corpus: Corpus) -> Rows:
    others = {
        corpus.key(n) for k, rows in corpus.train.items() if k != "house-paints" for n in dict(rows)
    }
    paints = corpus.train["house-paints"]
    return [
        row for row in paints if corpus.key(row[0]) not in others and share(row[0]) < CALIBRATING
    ]


def main(data: Path, first: Path, out: Path, trades: list[str]) -> None:
    start, vocabulary, corpus = open_corpus(data, first)
    aside, foci = calibrating_rows(corpus), survey_foci(corpus)
    held = {corpus.key(name) for rows in (aside, *corpus.held_out.values()) for name, _ in rows}
    taught = corpus.train | {"objects": object_rows(data, corpus.train["survey"])}
    examples = {}
    for label, rows in taught.items():
        observed = Observations.gather((label, *row) for row in rows)
        unheld = observed.named([corpus.key(name) not in held for name in observed.names])
        examples[label] = Examples(unheld, vocabulary, "cpu")
    pairs = corpus.held_out["tune-crowd"] + corpus.held_out["tune-paints"] + aside

    for left_out in (None, *trades):
        arrays = start | widened(start, {k: v for k, v in examples.items() if k != left_out})
        arrays["mute"] = mute_words(Lexicon(arrays | {"mute": start["uses"][:0]}))
        lists = {label: rows for label, rows in corpus.train.items() if label != left_out}
        arrays |= remembered(arrays, corpus, lists, foci)
        arrays |= calibration(arrays, [name for name, _ in pairs], hex_to_lab(c for _, c in pairs))
        facts = {"encoder": "lexicon", "head": "cells", "rows": sum(map(len, lists.values()))}
        with open(out / f"{f'without-{left_out}' if left_out else 'built-in'}.npz", "wb") as file:
            ModelFile(facts, arrays).write(file)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:4]), sys.argv[4:])
