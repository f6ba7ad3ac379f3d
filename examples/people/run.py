"""How well do four models line up with the colours that people gave? Prints one Markdown table.

    python examples/people/run.py [FOLDER [MODEL...]]

FOLDER holds the data that docs/alignment.md lists, and is ../shared/data/people by default.
"""

import csv
import random
import sys
from pathlib import Path

import numpy as np

import colortools
from colortools.color.spaces import hex_to_lab, lab_to_hex

DATA = Path(sys.argv[1] if sys.argv[1:] else Path(__file__).parents[3] / "shared/data/people")
MODELS = sys.argv[2:] or [
    "bert-base-uncased",
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    "google/siglip2-base-patch16-224",
    "ngrams",
]
PAINT_NAMES = 600
SENTENCE = "The colour of the box is {}."
RATINGS = DATA / "similarity-14.csv"
SETTINGS = {
    "English terms": {"method": ["rsa", "gw"], "centroids": True},
    "English terms in a sentence": {"method": ["rsa"], "centroids": True},
    "Russian terms": {"method": ["rsa"], "centroids": True},
    "rated hex codes": {"method": ["rsa", "cka", "gw"], "similarity": RATINGS},
    "objects": {"method": ["lmap", "rsa"]},
    "paint names": {"method": ["lmap", "rsa", "cka", "knn"]},
}
PUBLISHED = {
    ("English terms in a sentence", "rsa"): "above chance on 18 terms (Abdou et al. 2021)",
    ("rated hex codes", "cka"): "r 0.82 to 0.85 for models' own ratings (Marjieh et al. 2024)",
    ("rated hex codes", "gw"): "0.914 of 93 colours for GPT-4's ratings (Kawakita et al. 2024)",
    ("paint names", "lmap"): "0.38 to 0.40 for BERT-large on crowd names (Loyola et al. 2023)",
}


def named_colors(file: str) -> list[dict]:
    return [{"name": row["name"], "hex": row["hex"]} for row in colortools.read(DATA / file)]


def objects(chips: list[dict]) -> list[dict]:
    """Give each object the mean colour of the terms that people chose for it.

    A term's colour is the mean of its chips. The chips have no "white", so that is #ffffff.
    """
    with open(DATA / "objects.csv", encoding="utf-8") as file:
        (_, *terms), *rows = csv.reader(file)
    codes = [[chip["hex"] for chip in chips if chip["name"] == term] for term in terms]
    centres = np.array([hex_to_lab(each or ["#ffffff"]).mean(axis=0) for each in codes])
    shares = np.array([row[1:] for row in rows], float)
    colors = lab_to_hex(shares @ centres / shares.sum(axis=1, keepdims=True))
    return [{"name": row[0], "hex": code} for row, code in zip(rows, colors, strict=True)]


def lists() -> dict[str, list[dict]]:
    chips, imagined = named_colors("chips-en.csv.gz"), named_colors("imagined.csv.gz")
    chosen = set(random.Random(0).sample(sorted({row["name"] for row in imagined}), PAINT_NAMES))
    codes = RATINGS.read_text().splitlines()[0].split(",")[1:]
    return {
        "English terms": chips,
        "English terms in a sentence": chips,
        "Russian terms": named_colors("chips-ru.csv.gz"),
        # As Marjieh et al. did, show the model each colour's code.
        "rated hex codes": [{"name": code, "hex": code} for code in dict.fromkeys(codes)],
        "objects": objects(chips),
        "paint names": [row for row in imagined if row["name"] in chosen],
    }


def cell(result: dict) -> str:
    if result["score"] is None:
        return "–"
    if result["method"] == "gw":
        return f"{result['matching']:.2f} ({result['matching_control']:.2f})"
    star = "\\*" if result["p_value"] < 0.05 else ""
    figures = "{score:.2f} [{low:.2f}, {high:.2f}] ({control:.2f})".format(**result)
    return figures.replace("-0.00", "0.00") + star


def main() -> None:
    data, results = lists(), {}
    for model in MODELS:
        for title, rows in data.items():
            template = SENTENCE if title.endswith("sentence") and model != "ngrams" else "{}"
            embedded = colortools.embed(rows, model=model, template=template, base64=True)
            for result in colortools.align(embedded, **SETTINGS[title]):
                results.setdefault((title, result["method"]), []).append(result)
    models = [model.rpartition("/")[2] for model in MODELS]
    table = [["data", "names", "measure", *models, "noise ceiling", "published"]]
    table.append(["---"] * len(table[0]))
    for (title, method), found in results.items():
        ceiling = None if method == "gw" else found[0]["noise_ceiling"]
        table.append(
            [
                *(title, str(found[0]["n_names"]), "gw matching" if method == "gw" else method),
                *map(cell, found),
                "" if ceiling is None else f"{ceiling:.2f}",
                PUBLISHED.get((title, method), ""),
            ]
        )
    print("\n".join(f"| {' | '.join(row)} |" for row in table))


if __name__ == "__main__":
    main()
