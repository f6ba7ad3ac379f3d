"""Fit the weights of colortools/data/confidence.json, or print how true `confidence` is.

Both need a model that was built with some makers left out: `fit` one with --leave-out dev, and
`report` one with --leave-out test. So the report's names and makers are new to the weights too.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from colortools.color.spaces import hex_to_lab
from colortools.estimation import confidence
from colortools.estimation.answers import predictions
from colortools.estimation.estimator import MIN_CONFIDENCE, Estimator
from colortools.estimation.modelfile import GOODS
from colortools.lists.reader import read_records
from colortools.names.parse.reading import Reading
from markdown import print_table
from tables import Row, Table, is_left_out, read_tables, split, split_key

# A list of more rows than this weighs no more, so that no one trade sets the weights for all.
FULL_WEIGHT_ROWS = 1500
# The standard deviations of the priors on a fact's shift and factor. They hold rare facts near 0.
SHIFT_PRIOR, FACTOR_PRIOR = 0.5, 0.2
# A name that so few rows have, with this very colour in training, was copied between lists.
MOST_ROWS_OF_A_COPY = 4
FEWEST_REPORTED = 30
KINDS = {
    "unknown": "a word is in no dictionary",
    "new word": "a word is new to the model",
    "ignored": "words were dropped",
    "expanded": "a short form was written out",
    "mended": "a typo was mended",
    "guessed": "a coinage was guessed at",
    "split": "a compound was split",
    "translated": "words were translated",
    "is_language_guessed": "the language was guessed",
    "is_described": "a description was resolved",
}


class Cases(NamedTuple):
    """Some rows of one table, estimated under one trade. The arrays have a value for each row."""

    table: Table
    trade: str
    chances: np.ndarray
    are_right: np.ndarray
    facts: confidence.Facts


def held_out_rows(data: Path, fold: str) -> Iterator[tuple[Table, list[Row]]]:
    """Yield each table with its rows that the fold's model has not seen."""
    parts = split(read_tables(data))
    trained = defaultdict(list)
    for table in parts.train:
        if table.label != "survey":
            for row in set(table.rows):
                if not is_left_out(table, row, fold):
                    trained[split_key(row.name)].append(row.hex)

    def is_copy(row: Row) -> bool:
        colors = trained.get(split_key(row.name), ())
        return row.hex in colors and len(colors) <= MOST_ROWS_OF_A_COPY

    for table, new_names in zip(parts.train, getattr(parts, fold), strict=True):
        # The survey has thousands of answers to each name, and our own labels are no truth.
        if table.label != "survey" and not table.label.startswith("model-labelled"):
            new_makers = [row for row in table.rows if is_left_out(table, row, fold)]
            yield table, new_names.rows + [row for row in new_makers if not is_copy(row)]


def other_languages(data: Path) -> tuple[Table, list[Row]]:
    """These lists are only ever measured on."""
    rows = read_records(data / "languages/more.csv.gz")
    table = Table("other languages", "", GOODS, "", "", "")
    return table, [Row(row["name"], row["hex"], row["source"]) for row in rows if row["name"]]


def cases_of(table: Table, rows: list[Row], model: Path) -> Iterator[Cases]:
    """Estimate the rows as a user might: with no --trade, and with their own."""
    pairs = sorted({(row.name, row.hex) for row in rows})
    for trade in dict.fromkeys([GOODS, table.trade]):
        estimator = Estimator(model, trade=trade)
        parsed = [(estimator.parse(name), code) for name, code in pairs]
        single = [(each.colors[0], code) for each, code in parsed if each.kind == "color"]
        colors = [color for color, _ in single]
        truth = estimator.families.of_colors(hex_to_lab(code for _, code in single))
        blocks = []
        for prediction, places, rows in predictions(estimator.model, estimator.families, colors):
            read = [colors[place] for place in places]
            facts = confidence.with_facts_of_reading(prediction.facts, rows, read)
            are_right = prediction.family[rows] == truth[places]
            blocks.append((prediction.confidence[rows], are_right, facts))
        if blocks:
            chances, are_right, facts = zip(*blocks, strict=True)
            joined = {fact: np.concatenate([each[fact] for each in facts]) for fact in facts[0]}
            yield Cases(table, trade, np.concatenate(chances), np.concatenate(are_right), joined)


def row_weights(cases: Cases) -> np.ndarray:
    """A row that was estimated under two trades counts half under each."""
    share = min(1, FULL_WEIGHT_ROWS / len(cases.chances))
    return np.full(len(cases.chances), share if cases.table.trade == GOODS else share / 2)


def column(all_cases: list[Cases], fact: str) -> np.ndarray:
    return np.concatenate([c.facts.get(fact, np.zeros(len(c.chances), bool)) for c in all_cases])


def fitted(all_cases: list[Cases]) -> dict[str, list[float]]:
    """Find the likeliest weights of the logistic regression that `confidence.calibrated` runs."""
    names = list(dict.fromkeys(fact for cases in all_cases for fact in cases.facts))
    chances = np.concatenate([cases.chances for cases in all_cases])
    are_right = np.concatenate([cases.are_right for cases in all_cases])
    weights = np.concatenate([row_weights(cases) for cases in all_cases]) * (chances < 1)
    facts = np.column_stack([column(all_cases, name) for name in names])
    own_odds = confidence.log_odds(chances)
    inputs = np.hstack([facts, facts * own_odds[:, None]])
    precisions = np.repeat([SHIFT_PRIOR**-2, FACTOR_PRIOR**-2], len(names))

    def loss_and_gradient(numbers: np.ndarray) -> tuple[float, np.ndarray]:
        odds = own_odds + inputs @ numbers
        loss = weights @ (np.logaddexp(0, odds) - are_right * odds) + precisions @ numbers**2 / 2
        errors = 1 / (1 + np.exp(-odds)) - are_right
        return loss, (weights * errors) @ inputs + precisions * numbers

    best = minimize(loss_and_gradient, np.zeros(inputs.shape[1]), jac=True, method="L-BFGS-B").x
    return dict(zip(names, best.reshape(2, -1).T.round(3).tolist(), strict=True))


def figures(all_cases: list[Cases], among: np.ndarray | bool = True) -> dict[str, str] | None:
    """Compare `confidence` with the truth, on the rows that get a family by default."""
    own = np.concatenate([cases.chances for cases in all_cases])
    final = np.concatenate([confidence.calibrated(c.chances, c.facts) for c in all_cases])
    kept = among & (final >= MIN_CONFIDENCE)
    if kept.sum() < FEWEST_REPORTED:
        return None
    right = np.concatenate([cases.are_right for cases in all_cases])[kept].mean()
    margin = 1.96 * np.sqrt(right * (1 - right) / kept.sum())
    return {
        "rows": f"{kept.sum():,}",
        "family is right": f"{right:.2f} ± {margin:.2f}",
        "mean `confidence`": f"{final[kept].mean():.2f}",
        "the model's own chance": f"{own[kept].mean():.2f}",
    }


def report(all_cases: list[Cases]) -> None:
    by_default = [cases for cases in all_cases if cases.trade == GOODS]
    was_changed = np.any([column(by_default, fact) for fact in Reading._fields], axis=0)
    kinds = {"read as typed": ~was_changed}
    kinds |= {wording: column(by_default, fact) for fact, wording in KINDS.items()}
    by_kind = {wording: figures(by_default, among) for wording, among in kinds.items()}
    print_table({"reading": wording} | row for wording, row in by_kind.items() if row)

    trades = sorted({cases.trade for cases in all_cases})
    by_trade = {trade: figures([c for c in all_cases if c.trade == trade]) for trade in trades}
    print_table({"`--trade`": trade} | row for trade, row in by_trade.items() if row)

    final = np.concatenate([confidence.calibrated(c.chances, c.facts) for c in by_default])
    bands = [(0.25, 0.4), (0.4, 0.6), (0.6, 0.8), (0.8, 0.9), (0.9, 1)]
    print_table(
        {"`confidence`": f"{low} to {high}"} | figures(by_default, (final > low) & (final <= high))
        for low, high in bands
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["fit", "report"])
    parser.add_argument("data", type=Path, help="the folder of the manifest's tables")
    parser.add_argument("model", type=Path)
    args = parser.parse_args()
    tables = list(held_out_rows(args.data, "dev" if args.task == "fit" else "test"))
    if args.task == "report":
        tables.append(other_languages(args.data))
    all_cases = [cases for table, rows in tables for cases in cases_of(table, rows, args.model)]
    if args.task == "report":
        report(all_cases)
        return
    weights = fitted(all_cases).items()
    lines = ",\n".join(f"  {json.dumps(fact)}: {pair}" for fact, pair in weights)
    confidence.SHIPPED.write_text(f"{{\n{lines}\n}}\n", "ascii")


if __name__ == "__main__":
    main()
