"""The training lists, split by normalised name across all of them.

Usage: corpus.py DATA OUT writes the first stage's lists, train.jsonl and tune.jsonl.
"""

import csv
import sys
import zlib
from collections import defaultdict
from pathlib import Path

import numpy as np

import colortools
from colortools.estimation.lexicon.memory import key_of
from colortools.estimation.lexicon.remembering import cleaned_words
from colortools.estimation.lexicon.vocabulary import Vocabulary
from colortools.lists.reader import read_records
from colortools.names.words import fold

TRADES = ("fabric", "filament", "foundation", "house-paints", "model-paints", "reference-lists")
FILES = {
    **{trade: f"trades/{trade}.csv.gz" for trade in TRADES},
    "imagined": "people/imagined.csv.gz",
    "crowd": "colornames/train.csv",
    "paints": "color-name-list.csv",
    "survey": "munroe/train.csv.gz",
    "test-crowd": "colornames/dev.csv",
}
HELD_OUT = ("test-crowd", "test-paints", "tune-crowd", "tune-paints")
Rows = list[tuple[str, str]]


def letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name))).replace("gray", "grey")


def share(name: str) -> float:
    """A fixed number from 0 to 1 for each name."""
    return zlib.crc32(letters(name).encode()) / 2**32


def read_lists(data: Path) -> tuple[dict[str, Rows], dict[str, set[str]]]:
    """Each list's (name, hex) rows, and the trades' makers that use each name."""
    lists, makers = defaultdict(list), defaultdict(set)
    for label, file in FILES.items():
        for row in read_records(data / file):
            if row["name"] and row["hex"]:
                lists[label].append((row["name"], row["hex"]))
                if label in TRADES:
                    makers[row["name"]].add(row["source"])
    return dict(lists), makers


def first_split(lists: dict[str, Rows]) -> dict[str, Rows]:
    """Hold out a tenth of the paint names to test on, and 1,500 names to make choices on."""
    survey, crowd, paints = (
        {letters(name) for name in {name for name, _ in lists[label]}}
        for label in ("survey", "crowd", "paints")
    )
    only_paints = sorted(paints - crowd - survey, key=share)
    tenth = len(paints) // 10
    part = dict.fromkeys(only_paints[:tenth], "test-paints")
    part |= dict.fromkeys(only_paints[tenth : tenth + 600], "tune-paints")
    part |= dict.fromkeys(sorted(crowd - paints - survey, key=share)[:900], "tune-crowd")
    split = defaultdict(list)
    for label in ("crowd", "paints"):
        for row in lists[label]:
            split[part.get(letters(row[0]), label)].append(row)
    return lists | split


class Corpus:
    """`train` and `held_out` share no name, as the estimator reads names: without codes or case."""

    def __init__(self, lists: dict[str, Rows], makers: dict[str, set], vocabulary: Vocabulary):
        lists = first_split(lists)
        self.words = cleaned_words(vocabulary, (n for rows in lists.values() for n, _ in rows))
        users = defaultdict(set)
        for name, its_makers in makers.items():
            users[self.key(name)] |= its_makers
        # A name that several makers use is one that the model must know, so it goes back.
        self.held_out = {"test-crowd": lists["test-crowd"]}
        for label in HELD_OUT[1:]:
            self.held_out[label] = [row for row in lists[label] if len(users[self.key(row[0])]) < 2]
            lists[label.partition("-")[2]] += lists[label]
        held = {self.key(name) for rows in self.held_out.values() for name, _ in rows}
        self.whole = {label: rows for label, rows in lists.items() if label not in HELD_OUT}
        is_held = {
            name: self.key(name) in held for rows in self.whole.values() for name in dict(rows)
        }
        self.train = {
            label: [row for row in rows if label == "survey" or not is_held[row[0]]]
            for label, rows in self.whole.items()
        }
        # The survey's names were always trained on, so a held-out name that reads as one goes.
        seen = {self.key(name) for name in dict(self.train["survey"])}
        for label, rows in self.held_out.items():
            self.held_out[label] = [row for row in rows if self.key(row[0]) not in seen]

    def key(self, name: str) -> int:
        return key_of(self.words.get(name) or [letters(name)])


def object_rows(data: Path, survey: Rows) -> Rows:
    """For each everyday object, colours that the survey gave the terms that people chose for it."""
    called, random, rows = defaultdict(list), np.random.default_rng(0), []
    for name, code in survey:
        called[name].append(code)
    with open(data / "people/objects.csv", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            name = row.pop("name")
            for term, part in row.items():
                codes = called[term.replace("gray", "grey")]
                picks = random.integers(len(codes), size=round(20 * float(part)))
                rows += [(name, codes[pick]) for pick in picks]
    return rows


if __name__ == "__main__":
    data, out = map(Path, sys.argv[1:])
    split = first_split(read_lists(data)[0])
    for file, labels in (("train", ("crowd", "paints")), ("tune", ("tune-crowd", "tune-paints"))):
        rows = [{"name": name, "hex": code} for label in labels for name, code in split[label]]
        colortools.write(rows, out / f"{file}.jsonl")
