"""Total stored rankings as `ct-compare --summary` would, without running the model again.

A pair belongs to a segment if both its names do. Pairs with a name that is not in ROWS, which
ct-filter dropped, are left out.
"""

import argparse
import sys
from collections.abc import Sequence

import numpy as np

from colortools.comparatives.comparing import Comparer
from colortools.comparatives.gold import Tuples
from colortools.comparatives.pairs import read_pair, sample_pairs
from colortools.comparatives.rankers import Answer, Query
from colortools.lists.reader import read_records
from colortools.lists.writer import stream_writer
from colortools.records.segments import Segmenter, Segmenting

FEWEST_PAIRS, PAIRS_FOR_FREQUENCIES = 20, 2000
TUPLES = Tuples()


class StoredRanker:
    commit, is_prompted = None, False

    def __init__(self, ranked: list[dict]) -> None:
        self.label = ranked[0]["model"]
        self._scores = {
            (row["name"], row["other"]): -np.argsort(row["ranking"])
            for row in ranked
            if row["ranking"]
        }

    def answer(self, queries: Sequence[Query]) -> list[Answer]:
        return [Answer(self._scores.get((query.name, query.other))) for query in queries]

    def seen(self, names: Sequence[str]) -> None:
        return None


def summaries(given: argparse.Namespace) -> list[dict]:
    rows, ranked = list(read_records(given.rows)), list(read_records(given.ranked))
    swapped = list(read_records(given.swapped)) if given.swapped else []
    pairs = [read_pair(row) for row in ranked[: len(swapped) or None]]
    comparer = Comparer(TUPLES, StoredRanker(ranked + swapped), accept=given.accept)
    segmenter, records = Segmenter(Segmenting(given.by)), []
    for row in rows:
        segmenter.add(row)
    for label, members in segmenter.groups():
        colors = [(rows[i]["name"], rows[i]["hex"]) for i in members]
        names = {name for name, _ in colors}
        own = [pair for pair in pairs if names.issuperset(pair.names)]
        others = sample_pairs(colors, PAIRS_FOR_FREQUENCIES, "frequencies", avoid=own)
        scored = comparer.score(own, comparer.labelled(others)) if len(own) >= FEWEST_PAIRS else []
        record = comparer.summary(scored) | {"by": given.by, "segment": label, "k": given.k}
        records.append(record if swapped else record | {"mrr_swapped": None})
    return records


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", metavar="ROWS", help="the list, filtered and scored")
    parser.add_argument("ranked", help="pairs from ct-compare")
    parser.add_argument("--swapped", help="the first of those pairs, ranked with names swapped")
    parser.add_argument("--by")
    parser.add_argument("--accept", type=int, default=1)
    parser.add_argument("--k", type=int, default=10, help="what the pairs were ranked with")
    with stream_writer(sys.stdout.buffer, "jsonl") as write:
        write(summaries(parser.parse_args()))
