"""Score served models on crowd names, people's chips and objects, and comparatives, as a table.

DATA is a folder with colornames/dev.csv, people/chips-en.csv.gz and people/objects.csv, which
docs/asking.md describes. Answers are cached, so a second run asks nothing.
"""

import argparse
import csv
import random
from pathlib import Path

import colortools

PEOPLE_AN_OBJECT = 50
OBJECT_PROMPT = 'What is the usual colour of this thing: "{}"?'
HEADERS = ["data", "measure", "model", "score", "less the estimator's", "estimator", "constant"]


def crowd_names(data: Path, count: int) -> list[dict]:
    return random.Random(0).sample(colortools.read(data / "colornames/dev.csv"), count)


def chips(data: Path, count: int) -> list[dict]:
    """Draw some chips, each with the terms of all the people who named it."""
    rows = colortools.read(data / "people/chips-en.csv.gz")
    drawn = random.Random(0).sample(sorted({row["hex"] for row in rows}), count)
    return [row for row in rows if row["hex"] in drawn]


def objects(data: Path, count: int) -> list[dict]:
    """Draw some objects, each with a sample of people's terms for it, as the terms' swatches."""
    with (data / "people/objects.csv").open(encoding="utf-8") as file:
        table = list(csv.DictReader(file))
    terms = list(table[0])[1:]
    swatches = [row["estimate"] for row in colortools.estimate(terms)]
    chance, rows = random.Random(0), []
    for row in chance.sample(table, count):
        shares = [float(row[term]) for term in terms]
        drawn = chance.choices(swatches, shares, k=PEOPLE_AN_OBJECT)
        rows += [{"name": row["name"], "hex": swatch} for swatch in drawn]
    return rows


def number(value: float | None, places: int) -> str:
    return "–" if value is None else f"{value:z.{places}f}"


def with_interval(record: dict, keys: tuple[str, str, str], places: int) -> str:
    value, low, high = (number(record[key], places) for key in keys)
    return f"{value} ({low} to {high})"


def asked_line(data: str, record: dict) -> list[str]:
    places = 1 if record["measure"] == "delta_e" else 2
    return [
        data,
        "error" if record["measure"] == "delta_e" else "right family",
        record["answer_model"],
        with_interval(record, ("score", "low", "high"), places),
        with_interval(record, ("difference", "difference_low", "difference_high"), places),
        *(number(record[key], places) for key in ("estimator", "constant", "people")),
        str(record["n_unreadable"]),
    ]


def compared_line(record: dict, grounded: dict, count: int) -> list[str]:
    return [
        "comparatives",
        "right word",
        record["model"],
        with_interval(record, ("accuracy", "accuracy_low", "accuracy_high"), 2),
        "–",
        number(grounded["accuracy"], 2),
        number(record["accuracy_frequency"], 2),
        "–",
        str(count - record["n"]),
    ]


def lines_of(data: Path, count: int, served: dict) -> list[list[str]]:
    error, family = colortools.ask(crowd_names(data, count), summary=True, **served)
    (chip,) = colortools.ask(chips(data, count), task="name", summary=True, **served)
    _, thing = colortools.ask(objects(data, count), prompt=OBJECT_PROMPT, summary=True, **served)
    crowd = data / "colornames/dev.csv"
    (compared,) = colortools.compare(crowd, pairs=count, k=0, summary=True, **served)
    (grounded,) = colortools.compare(crowd, pairs=count, summary=True)
    return [
        asked_line("crowd names", error),
        asked_line("crowd names", family),
        asked_line("chips", chip),
        asked_line("objects", thing),
        compared_line(compared, grounded, count),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", metavar="DATA", type=Path)
    parser.add_argument("server", metavar="URL")
    parser.add_argument("models", metavar="MODEL", nargs="+")
    parser.add_argument("--count", type=int, default=50, help="questions of each kind")
    given = parser.parse_args()
    by_model = [
        lines_of(given.data, given.count, {"server": given.server, "model": model, "parallel": 2})
        for model in given.models
    ]
    headers = [*HEADERS, "people", "unreadable"]
    lines = [line for same_measure in zip(*by_model, strict=True) for line in same_measure]
    for line in [headers, ["---"] * len(headers), *lines]:
        print(f"| {' | '.join(line)} |")


if __name__ == "__main__":
    main()
