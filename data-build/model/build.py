"""Train the built-in model from word features and the manifest's tables, in one run."""

import argparse
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import get_args

import numpy as np
import torch

from colortools.devices import training_device
from colortools.estimation.lexicon.calibration import calibration
from colortools.estimation.lexicon.distilling import Sources, distilled
from colortools.estimation.lexicon.examples import Examples
from colortools.estimation.lexicon.model import words_of_one_color
from colortools.estimation.lexicon.training import bare_arrays
from colortools.estimation.modelfile import GOODS, Arrays, ModelFile
from colortools.estimation.observations import Observations
from colortools.estimation.training_settings import TrainingSettings
from colortools.names.parse.parser import Parser
from colortools.names.parse.tokens import fingerprint
from colortools.tools.settings import Trade
from model.features import MODELS, features, vocabulary
from model.memory import Words, memory
from model.uninformative import uninformative_words
from tables import (
    COMMON_TABLES,
    MANIFEST,
    Split,
    Table,
    is_left_out,
    read_tables,
    split,
    with_dev,
    with_more_held_out,
)

TRADES = [GOODS, *get_args(Trade)]
# A table of more names than this weighs only the square root of the excess more.
FULL_WEIGHT_NAMES = 8000
# The share of its turns in which an example stands for its trade, unless its palette is odd.
AS_TRADE = 0.35


def read_names(parts: Split) -> tuple[Split, Words]:
    """The words of each name. A training name that is read as a held-out one is dropped."""
    words: Words = {}
    for table in (table for part in parts for table in part):
        parser = Parser(table.language)
        new = {row.name for row in table.rows}.difference(words)
        words |= {name: words_of_one_color(parser, name) for name in new}
    keys = {name: fingerprint(each) for name, each in words.items()}
    users = Counter(key for table in parts.train for key in {keys[row.name] for row in table.rows})
    held = {keys[row.name] for t in parts.dev + parts.test if t.language == "en" for row in t.rows}
    # A name in common use stays, and the figures leave it out as one that the model has seen.
    dropped = {key for key in held if users[key] < COMMON_TABLES}
    train = [
        replace(
            table, rows=[r for r in table.rows if words[r.name] and keys[r.name] not in dropped]
        )
        for table in parts.train
    ]
    return parts._replace(train=train), words


def examples_of(tables: list[Table], words: Words, ids: dict[str, int]) -> tuple[Examples, Sources]:
    """An example is one source's use of one name."""
    groups: dict[tuple[int, str, tuple[str, ...]], int] = {}
    rows = [
        (groups.setdefault((number, row.source, words[row.name]), len(groups)), row.hex)
        for number, table in enumerate(tables)
        for row in table.rows
    ]
    data = Observations.gather((str(group), "", color) for group, color in rows)
    examples = Examples.of(data, [key[2] for key in groups], ids, "cpu")
    every = list(groups)
    kept = [every[group] for group in examples.groups]
    # Makers in one table copy one another, so each further one with a name counts for less.
    makers = Counter((number, name) for number, _, name in kept)
    examples.weights *= [(1 + np.log(makers[n, name])) / makers[n, name] for n, _, name in kept]
    owners = np.array([number for number, _, _ in kept])
    names = np.maximum(np.bincount([number for number, _ in makers], minlength=len(tables)), 1)
    weights = np.array([table.weight for table in tables])
    examples.weights *= (weights * np.minimum(1, FULL_WEIGHT_NAMES / names) ** 0.5)[owners]
    sources = {source: n for n, source in enumerate(dict.fromkeys(key[:2] for key in kept))}
    return examples, Sources(
        np.array([TRADES.index(table.trade) for table in tables])[owners],
        np.array([sources[key[:2]] for key in kept]),
        np.array([AS_TRADE * table.like_trade for table in tables])[owners],
        np.array([AS_TRADE * table.like_goods for table in tables])[owners],
    )


def calibrated(arrays: Arrays, parts: Split) -> Arrays:
    """A fit is ranked among the set-aside pairs: the crowd's for a screen, and else the others'."""
    found = []
    for number, trade in enumerate(TRADES):
        labels = [table.label for table in parts.dev if table.set_aside]
        like = [
            t.label
            for t in parts.dev
            if t.set_aside and (t.trade == "screen") == (trade == "screen")
        ]
        unseen, seen = (
            [row[:2] for table in part if table.label in (like or labels) for row in table.rows]
            for part in (parts.dev, parts.train)
        )
        found.append(calibration(arrays, unseen, seen, number))
    if None in found:
        return {}
    return {"palette": np.array([f[0] for f in found]), "ratios": np.array([f[1] for f in found])}


def network_arrays(
    parts: Split, words: Words, known: list[str], table: np.ndarray, settings: TrainingSettings
) -> Arrays:
    ids = {word: number for number, word in enumerate(known)}
    training_device("cpu", settings.seed)
    torch.set_flush_denormal(True)
    examples, sources = examples_of(parts.train, words, ids)
    dev, _ = examples_of(parts.dev, words, ids)
    network = distilled(torch.tensor(table), examples, sources, len(TRADES), dev, settings)
    return network.arrays() | bare_arrays(known, TRADES)


def finished(arrays: Arrays, parts: Split, words: Words, known: list[str]) -> Arrays:
    """With all that needs no more training."""
    names = {words[row.name] for table in parts.train for row in table.rows}
    arrays = arrays | memory(parts.train, words, TRADES)
    arrays["mute"] = uninformative_words(
        arrays, known, Counter(w for name in names for w in set(name))
    )
    arrays |= calibrated(arrays, parts)
    # The set-aside names have done their work, and may be remembered too.
    return arrays | memory(with_dev(parts), words, TRADES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the manifest's tables")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--manifest", type=Path, default=MANIFEST)
    parser.add_argument("--features", nargs="+", default=list(MODELS), help="pretrained models")
    parser.add_argument("--cache", type=Path, default=Path("out/features"))
    parser.add_argument("--words", type=int, help="keep only so many of the commonest")
    parser.add_argument("--teachers", type=int, default=5)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--leave-out", choices=["dev", "test"], help="makers, to measure on")
    parser.add_argument("--hold-out-more", action="store_true", help="names, for the yardsticks")
    parser.add_argument("--without", default=[], nargs="+", help="tables, by their label's start")
    args = parser.parse_args()

    tables = [
        t for t in read_tables(args.data, args.manifest) if not t.label.startswith((*args.without,))
    ]
    parts = split(with_more_held_out(tables) if args.hold_out_more else tables)
    for table in parts.train:
        table.rows[:] = [row for row in table.rows if not is_left_out(table, row, args.leave_out)]
    parts, words = read_names(parts)
    known, table = features(vocabulary(args.words), args.features, args.cache)
    settings = TrainingSettings(
        teachers=args.teachers, steps=args.steps, report=lambda line: print(line, file=sys.stderr)
    )
    arrays = finished(network_arrays(parts, words, known, table, settings), parts, words, known)
    facts = {"encoder": "lexicon", "head": "cells", "rows": sum(len(t.rows) for t in parts.train)}
    with args.output.open("wb") as file:
        ModelFile(facts, arrays).write(file)


if __name__ == "__main__":
    main()
