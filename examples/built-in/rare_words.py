"""Print rarer English words than those of common_words.py, such as "edamame" and "taiga".

SigLIP is slow, so these get only the other features.
"""

import sys

import wordfreq

from colortools.lists.reader import read_records
from colortools.records.jsontext import dump

COMMONEST, SHORTEST = 100_000, 5

known = {row["name"] for row in read_records(sys.argv[1])}
for word in wordfreq.top_n_list("en", COMMONEST):
    # The estimator reads a regular form by its stem.
    stems = {word, *(word.removesuffix(ending) for ending in ("s", "es", "ed", "d", "ing", "ly"))}
    if len(word) >= SHORTEST and word.isascii() and word.isalpha() and known.isdisjoint(stems):
        known.add(word)
        sys.stdout.buffer.write(dump({"name": word}) + b"\n")
