"""Draw the rows and the pairs that the large models are run on.

    python draw.py rows LIST COUNT      a random sample of the list
    python draw.py strata LIST COUNT    COUNT pairs for each bin of the two scales
    python draw.py pairs LIST COUNT     COUNT random pairs

Random pairs seldom have both names in a rare bin, so `strata` seeks those out. It takes its rough
scores straight from TextBlob and Brysbaert's table, so that hours of ranking stay valid when
ct-score changes. The results are segmented by ct-score's own values later.
"""

import random
import sys
from collections import defaultdict
from statistics import mean

import simplemma
from textblob import TextBlob

from colortools.comparatives.pairs import sample_pairs
from colortools.lists.reader import read_records
from colortools.lists.writer import stream_writer
from colortools.names import concreteness

BINS = 5
# A bin with fewer names is not sought out.
FEWEST_NAMES = 100


def bins_of(name: str, ratings: dict[str, float]) -> tuple[int | None, int | None]:
    """Give a name's bins of concreteness and of subjectivity. A bin is None if no word is rated."""
    words = name.lower().replace("grey", "gray").replace("'s", "").replace("-", " ").split()
    found = (ratings.get(word) or ratings.get(simplemma.lemmatize(word, "en")) for word in words)
    rated, sentiment = list(filter(None, found)), TextBlob(name).sentiment_assessments
    shares = (
        (mean(rated) - 1) / 4 if rated else None,
        sentiment.subjectivity if sentiment.assessments else None,
    )
    return tuple(None if share is None else min(int(share * BINS), BINS - 1) for share in shares)


def stratified_pairs(rows: list[dict], count: int, chance: random.Random) -> list[dict]:
    """Draw about `count` pairs or more for each bin that has enough names.

    The two names of a pair share a bin on both scales, so that one ranking serves both.
    """
    ratings = concreteness.ratings()
    in_cell, in_bin = defaultdict(list), defaultdict(list)
    for row in rows:
        cell = bins_of(row["name"], ratings)
        in_cell[cell].append(row)
        for scale, number in enumerate(cell):
            if number is not None:
                in_bin[scale, number].append((row, cell))
    filled = {key: 0 for key, members in in_bin.items() if len(members) >= FEWEST_NAMES}
    pairs = []
    while filled and min(filled.values()) < count:
        first, cell = chance.choice(in_bin[min(filled, key=filled.get)])
        second = chance.choice(in_cell[cell])
        pairs.append(first | {"other": second["name"], "other_hex": second["hex"]})
        for key in filled.keys() & set(enumerate(cell)):
            filled[key] += 1
    chance.shuffle(pairs)
    return [pair for pair in pairs if pair["name"] != pair["other"]]


def draw(what: str, path: str, count: int) -> list[dict]:
    colors = [(row["name"], row["hex"]) for row in read_records(path) if row["name"] and row["hex"]]
    if what == "pairs":
        return [pair._asdict() for pair in sample_pairs(colors, count, "0")]
    rows, chance = [{"name": name, "hex": code} for name, code in colors], random.Random(0)
    if what == "rows":
        return chance.sample(rows, min(count, len(rows)))
    return stratified_pairs(rows, count, chance)


if __name__ == "__main__":
    with stream_writer(sys.stdout.buffer, "jsonl") as write:
        write(draw(sys.argv[1], sys.argv[2], int(sys.argv[3])))
