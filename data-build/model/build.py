"""Build the built-in model from word features and the manifest's tables.

A model is a network, which takes most of the time to train, and a memory of whole names. The
memory is keyed by the parser's words, so after a change to the parser --network renews it alone.
"""

import argparse
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import get_args

import numpy as np
import torch

from colortools.devices import training_device
from colortools.estimation.gamut_cells import shipped_cells
from colortools.estimation.lexicon.calibration import calibration
from colortools.estimation.lexicon.examples import Examples
from colortools.estimation.lexicon.memory import empty_memory
from colortools.estimation.lexicon.training import teaching_words
from colortools.estimation.modelfile import GOODS, Arrays, ModelFile, pack_texts
from colortools.estimation.observations import Observations
from colortools.names.parse.parser import Parser
from colortools.names.parse.tokens import fingerprint
from colortools.tools.settings import Trade
from model.distilling import Lessons, Sources, distilled, earlier_network
from model.features import MODELS, features, vocabulary
from model.memory import Words, memory
from model.uninformative import as_in_earlier_model, uninformative_words
from tables import COMMON_TABLES, MANIFEST, Split, Table, is_left_out, read_tables, split, with_dev

TRADES = [GOODS, *get_args(Trade)]
# Beyond this many names, a table's total weight grows only as the square root of its length.
FULL_WEIGHT_NAMES = 8000
# This is the chance that an example is shown with its trade but no source, and also the chance that
# it is shown with neither. A table's `like_trade` and `like_goods` scale the two.
AS_TRADE = 0.35


def read_names(parts: Split) -> tuple[Split, Words]:
    """Parse every name, and drop a training name that is read as a held-out one."""
    words: Words = {}
    for table in (table for part in parts for table in part):
        parser = Parser(table.language)
        new = {row.name for row in table.rows}.difference(words)
        words |= {name: teaching_words(parser.parse(name)) for name in new}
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
    """Make an example of each source's use of each name, and weigh it."""
    groups: dict[tuple[int, str, tuple[str, ...]], int] = {}
    rows = [
        (groups.setdefault((number, row.source, words[row.name]), len(groups)), row.hex)
        for number, table in enumerate(tables)
        for row in table.rows
    ]
    data = Observations.gather((str(group), "", color) for group, color in rows)
    examples = Examples.of(data, [key[2] for key in groups], ids, "cpu")
    every_group = list(groups)
    kept = [every_group[group] for group in examples.groups]
    owners = np.array([number for number, _, _ in kept])

    # Makers in one table copy one another, so each further maker that uses a name counts for less.
    makers = Counter((number, name) for number, _, name in kept)
    maker_counts = np.array([makers[number, name] for number, _, name in kept])
    examples.weights *= (1 + np.log(maker_counts)) / maker_counts

    name_counts = np.bincount([number for number, _ in makers], minlength=len(tables))
    for_length = np.minimum(1, FULL_WEIGHT_NAMES / np.maximum(name_counts, 1)) ** 0.5
    examples.weights *= (for_length * [table.weight for table in tables])[owners]

    sources = {source: n for n, source in enumerate(dict.fromkeys(key[:2] for key in kept))}
    return examples, Sources(
        trades=np.array([TRADES.index(table.trade) for table in tables])[owners],
        sources=np.array([sources[key[:2]] for key in kept]),
        as_trade=np.array([AS_TRADE * table.like_trade for table in tables])[owners],
        as_goods=np.array([AS_TRADE * table.like_goods for table in tables])[owners],
    )


def calibrated(arrays: Arrays, parts: Split) -> Arrays:
    """Measure each trade on set-aside pairs, among which `fit` ranks other pairs.

    The trade `screen` is measured on the crowd's names, and every other on the paint names.
    """
    found = []
    with_set_aside = [table for table in parts.dev if table.set_aside]
    for number, trade in enumerate(TRADES):
        alike = [t for t in with_set_aside if (t.trade == "screen") == (trade == "screen")]
        labels = {table.label for table in alike or with_set_aside}
        unseen, seen = pairs_in(parts.dev, labels), pairs_in(parts.train, labels)
        found.append(calibration(arrays, unseen, seen, number))
    if None in found:
        return {}
    palettes, ratios = zip(*found, strict=True)
    return {"palette": np.array(palettes), "ratios": np.array(ratios)}


def pairs_in(tables: list[Table], labels: set[str]) -> list[tuple[str, str]]:
    return [(row.name, row.hex) for table in tables if table.label in labels for row in table.rows]


def trained_network(parts: Split, words: Words, args: argparse.Namespace) -> Arrays:
    """Give the arrays of a model that remembers no names yet."""
    known, table = features(vocabulary(args.words), args.features, args.cache)
    ids = {word: number for number, word in enumerate(known)}
    training_device("cpu", seed=0)
    torch.set_flush_denormal(True)
    examples, sources = examples_of(parts.train, words, ids)
    lessons = Lessons(
        features=torch.from_numpy(table),
        train=examples,
        sources=sources,
        dev=examples_of(parts.dev, words, ids)[0],
        trade_count=len(TRADES),
        steps=args.steps,
        report=lambda line: print(line, file=sys.stderr),
    )
    earlier = ModelFile.read(args.earlier).arrays if args.earlier else None
    network = distilled(lessons, args.teachers, earlier and earlier_network(earlier, known))
    arrays = network.arrays() | shipped_cells().arrays() | empty_memory(len(TRADES))
    arrays |= {"words": pack_texts(known), "trades": pack_texts(TRADES)}
    if earlier:
        arrays["mute"] = as_in_earlier_model(earlier, known)
    else:
        names = {words[row.name] for table in parts.train for row in table.rows}
        uses = Counter(word for name in names for word in set(name))
        arrays["mute"] = uninformative_words(arrays, known, uses)
    return arrays


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the manifest's tables")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--manifest", type=Path, default=MANIFEST)
    parser.add_argument("--features", nargs="+", default=list(MODELS), help="pretrained models")
    parser.add_argument("--cache", type=Path, default=Path("out/features"))
    parser.add_argument("--words", type=int, help="keep only so many of the commonest")
    parser.add_argument("--teachers", type=int, default=4, help="how many networks to distil")
    parser.add_argument("--steps", type=int, help="for each teacher")
    parser.add_argument("--earlier", type=Path, help="a model that joins the teachers")
    parser.add_argument("--network", type=Path, help="a model whose network is kept as it is")
    parser.add_argument("--leave-out", choices=["dev", "test"], help="makers, to measure on")
    parser.add_argument("--without", default=[], nargs="+", help="tables, by their label's start")
    args = parser.parse_args()
    if args.earlier and args.leave_out:
        parser.error("an earlier model has seen the makers that --leave-out leaves out")
    return args


def main() -> None:
    args = arguments()
    tables = read_tables(args.data, args.manifest)
    parts = split([table for table in tables if not table.label.startswith(tuple(args.without))])
    for table in parts.train:
        table.rows[:] = [row for row in table.rows if not is_left_out(table, row, args.leave_out)]
    parts, words = read_names(parts)
    if args.network:
        network = ModelFile.read(args.network).arrays
    else:
        network = trained_network(parts, words, args)
    arrays = network | memory(parts.train, words, TRADES)
    arrays |= calibrated(arrays, parts)
    if not args.leave_out:
        # The set-aside names have done their work, so the shipped model may remember them too.
        arrays |= memory(with_dev(parts), words, TRADES)
    facts = {"encoder": "lexicon", "head": "cells", "rows": sum(len(t.rows) for t in parts.train)}
    with args.output.open("wb") as file:
        ModelFile(facts, arrays).write(file)


if __name__ == "__main__":
    main()
