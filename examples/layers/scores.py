"""Score the vectors that the Makefile stored in OUT, with ct-align's linear map.

`layers` scores a model's layers on the choosing rows. `table` takes each model's best layer from
those scores, and reports it on the other rows, beside the last layer and beside spelling.
"""

import argparse
import json
from pathlib import Path

import numpy as np

import colortools


def aligned(rows: Path, vectors: np.ndarray, **settings: object) -> dict:
    (record,) = colortools.align(rows, vectors=vectors, method="lmap", **settings)
    return record


def score_layers(out: Path, model: str) -> None:
    vectors = np.load(out / f"choosing-{model}.npy", mmap_mode="r")
    records = [
        aligned(out / "choosing.jsonl", vectors[:, layer])
        | {"embedding_model": model, "layer": layer}
        for layer in range(vectors.shape[1])
    ]
    colortools.write(records, out / f"layers-{model}.jsonl")


def reported_vectors(out: Path, model: str) -> dict[str, np.ndarray]:
    """Give the vectors of each of the model's lines in the table, by what the line calls them."""
    if (out / f"whole-{model}.npy").exists():
        return {"its own vector": np.load(out / f"whole-{model}.npy")}
    scores = map(json.loads, (out / f"layers-{model}.jsonl").read_text().splitlines())
    best = max(scores, key=lambda record: record["score"])["layer"]
    vectors = np.load(out / f"reported-{model}.npy", mmap_mode="r")
    return {f"{best}, chosen": vectors[:, best], f"{vectors.shape[1] - 1}, last": vectors[:, -1]}


def print_table(out: Path, models: list[str]) -> None:
    rows, spelling = out / "reported.jsonl", np.load(out / "whole-ngrams.npy")
    print("| model | layer | R | R less spelling's (95% interval) |")
    print("| --- | --- | --- | --- |")
    print(f"| ngrams | – | {aligned(rows, spelling)['score']:.3f} | – |")
    for model in models:
        for layer, vectors in reported_vectors(out, model).items():
            record = aligned(rows, vectors, versus=spelling)
            difference = "{score:+.3f} ({low:+.3f} to {high:+.3f})".format_map(record)
            print(f"| {model} | {layer} | {record['first_score']:.3f} | {difference} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["layers", "table"])
    parser.add_argument("out", metavar="OUT", type=Path)
    parser.add_argument("models", metavar="MODEL", nargs="+")
    given = parser.parse_args()
    if given.what == "table":
        print_table(given.out, given.models)
    else:
        for name in given.models:
            score_layers(given.out, name)
