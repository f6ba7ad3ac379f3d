"""How often does lmap's 95% interval hold the truth, on subsamples of a real embedded list?

    python benchmarks/lmap_coverage.py EMBEDDED.jsonl SIZE...

The truth is the mean score of all the subsamples of one size. Keep a size under a twentieth of the
list, or the subsamples overlap and vary too little. Prints a row of Markdown for each size.
"""

import sys
from pathlib import Path

import numpy as np

from colortools.alignment.linear_map import LinearMap
from colortools.color.spaces import hex_to_lab
from colortools.lists.reader import read_records
from colortools.records.vectors import read_vector

SUBSAMPLES = 400


def coverage(scores: list) -> str:
    truth = np.mean([each.score for each in scores])
    return f"{np.mean([each.low <= truth <= each.high for each in scores]):.1%}"


def main(path: str, sizes: list[int]) -> None:
    records = [record for record in read_records(path) if record["hex"] and record["embedding"]]
    vectors = np.array([read_vector(record["embedding"]) for record in records])
    colors = hex_to_lab(record["hex"] for record in records)
    names = np.unique([record["name"].casefold() for record in records], return_inverse=True)[1]
    random = np.random.default_rng(0)
    for size in sizes:
        wholes, segments = [], []
        for _ in range(SUBSAMPLES):
            rows = random.choice(len(records), size, replace=False)
            fitted = LinearMap(vectors[rows].__getitem__, colors[rows], names[rows])
            wholes.append(fitted.score(np.arange(size)))
            segments.append(fitted.score(np.arange(size // 3)))
        score = np.mean([each.score for each in wholes])
        cells = [Path(path).stem, size, f"{score:.2f}", coverage(wholes), coverage(segments)]
        print(f"| {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], [int(size) for size in sys.argv[2:]])
