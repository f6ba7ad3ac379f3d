"""Fit the weights of colortools/data/confidence.json, or print how true `confidence` is.

Both take the two models that were built with --leave-out dev and --leave-out test. The weights are
fitted on what the first has not seen, and reported on what the second has not seen.

No maker of house paints falls in the fold dev. So every other one of those in the fold test is lent
to the fit, and is left out of the report.
"""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab
from colortools.estimation import confidence
from colortools.estimation.answers import predictions
from colortools.estimation.estimator import MIN_CONFIDENCE, Estimator
from colortools.estimation.lexicon.memory import SAME_ROW
from colortools.estimation.modelfile import GOODS
from colortools.lists.reader import read_records
from colortools.names.parse.reading import Reading
from colortools.names.parse.tokens import words
from markdown import print_table
from tables import Row, Split, Table, is_left_out, read_tables, split, split_key

# A list of more rows than this weighs no more, so that no one trade sets the weights for all.
FULL_WEIGHT_ROWS = 1500
# The standard deviations of the priors on a fact's shift and factor. They hold rare facts near 0.
SHIFT_PRIOR, FACTOR_PRIOR = 0.5, 0.2
# Each thing that the parser does starts as if it had been wrong once, and right so many times.
PRIOR_MISREAD, PRIOR_READ = 1, 19
# If so few training rows have a name, and one looks just like a new row, one list copied the other.
MOST_ROWS_OF_A_COPY = 4
FEWEST_REPORTED = 10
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

TableRows = tuple[Table, list[Row]]


class Cases(NamedTuple):
    """Some rows of one table, estimated under one trade. The arrays have a value for each row.

    `weight` is what each row counts for in the fit, and `chances` are the model's own.
    """

    trade: str
    weight: float
    chances: np.ndarray
    are_right: np.ndarray
    facts: confidence.Facts
    done: confidence.Facts


def held_out_rows(parts: Split, fold: str) -> Iterator[TableRows]:
    """Yield each table with its rows that the fold's model has not seen."""
    trained = defaultdict(list)
    for table in parts.train:
        if table.label != "survey":
            for row in set(table.rows):
                if not is_left_out(table, row, fold):
                    trained[split_key(row.name)].append(row.hex)

    def is_copy(row: Row) -> bool:
        colors = trained.get(split_key(row.name), ())
        if not 0 < len(colors) <= MOST_ROWS_OF_A_COPY:
            return False
        return delta_e(hex_to_lab(colors), hex_to_lab([row.hex])).min() < SAME_ROW

    for table, new_names in zip(parts.train, getattr(parts, fold), strict=True):
        # The survey has thousands of answers to each name, and our own labels are no truth.
        if table.label != "survey" and not table.label.startswith("model-labelled"):
            new_makers = [row for row in table.rows if is_left_out(table, row, fold)]
            yield table, new_names.rows + [row for row in new_makers if not is_copy(row)]


def lent_and_kept(tables: Iterable[TableRows]) -> tuple[list[TableRows], list[TableRows]]:
    """Take the rows of every other left-out maker of house paints out of the fold test."""
    lent, kept = [], []
    for table, rows in tables:
        left_out = sorted({row.source for row in rows if is_left_out(table, row, "test")})
        makers = left_out[::2] if table.label == "house-paints" else []
        lent.append((table, [row for row in rows if row.source in makers]))
        kept.append((table, [row for row in rows if row.source not in makers]))
    return lent, kept


def other_languages(data: Path) -> TableRows:
    """Read the lists in other languages, which are only ever measured on."""
    rows = read_records(data / "languages/more.csv.gz")
    table = Table("other languages", "", GOODS, "", "", "")
    return table, [Row(row["name"], row["hex"], row["source"]) for row in rows if row["name"]]


def all_cases_of(tables: Iterable[TableRows], model: Path) -> list[Cases]:
    return [cases for table, rows in tables if rows for cases in cases_of(table, rows, model)]


def cases_of(table: Table, rows: list[Row], model: Path) -> Iterator[Cases]:
    """Estimate the rows as a user might: with no --trade, and with their own."""
    # A maker may repeat a row in each of its charts, whose titles start with the maker's name.
    distinct = sorted({(row.name, row.hex, words(row.source)[0]) for row in rows})
    for trade in dict.fromkeys([GOODS, table.trade]):
        estimator = Estimator(model, trade=trade)
        parsed = [(estimator.parse(name), code) for name, code, _ in distinct]
        single = [(each.colors[0], code) for each, code in parsed if each.kind == "color"]
        colors = [color for color, _ in single]
        truth = estimator.families.of_colors(hex_to_lab(code for _, code in single))
        for prediction, places, rows in predictions(estimator.model, estimator.families, colors):
            yield Cases(
                trade,
                weight=min(1, FULL_WEIGHT_ROWS / len(single)) / len({GOODS, table.trade}),
                chances=prediction.confidence[rows],
                are_right=prediction.family[rows] == truth[places],
                facts={fact: values[rows] for fact, values in prediction.facts.items()},
                done=confidence.what_the_parser_did([colors[place] for place in places]),
            )


def column(all_cases: list[Cases], key: str) -> np.ndarray:
    """Mark the rows of all the cases that have a fact, or to which the parser did something."""
    return np.concatenate(
        [(each.facts | each.done).get(key, np.zeros(len(each.chances), bool)) for each in all_cases]
    )


def fitted(all_cases: list[Cases]) -> confidence.Weights:
    """Find the likeliest weights, under priors that hold those with few rows near their start."""
    names = list(dict.fromkeys(fact for cases in all_cases for fact in cases.facts))
    chances = np.concatenate([cases.chances for cases in all_cases])
    are_right = np.concatenate([cases.are_right for cases in all_cases])
    weights = np.concatenate([np.full(len(each.chances), each.weight) for each in all_cases])
    weights *= chances < 1
    facts = np.column_stack([column(all_cases, name) for name in names])
    done = np.column_stack([column(all_cases, way) for way in Reading._fields]).astype(float)
    own_odds = confidence.log_odds(chances)
    inputs = np.hstack([facts, facts * own_odds[:, None]])
    precisions = np.repeat([SHIFT_PRIOR**-2, FACTOR_PRIOR**-2], len(names))

    def loss_and_gradient(numbers: np.ndarray) -> tuple[float, np.ndarray]:
        of_odds, misread = np.split(numbers, [inputs.shape[1]])
        if_read_rightly = expit(own_odds + inputs @ of_odds)
        final = if_read_rightly * np.exp(done @ np.log1p(-misread))
        log_likelihood = weights @ np.log(np.where(are_right, final, 1 - final))
        log_prior = np.sum(PRIOR_MISREAD * np.log(misread) + PRIOR_READ * np.log1p(-misread))
        log_prior -= precisions @ of_odds**2 / 2
        # This is the slope of each row's log likelihood against the log of its final chance.
        slopes = weights * np.where(are_right, 1, -final / (1 - final))
        by_odds = (slopes * (1 - if_read_rightly)) @ inputs - precisions * of_odds
        by_misread = PRIOR_MISREAD / misread - (slopes @ done + PRIOR_READ) / (1 - misread)
        return -log_likelihood - log_prior, -np.concatenate([by_odds, by_misread])

    start = np.concatenate([np.zeros(inputs.shape[1]), np.full(done.shape[1], 0.05)])
    bounds = [(-3, 3)] * inputs.shape[1] + [(1e-4, 0.9)] * done.shape[1]
    best = minimize(loss_and_gradient, start, jac=True, bounds=bounds).x.round(3)
    of_odds, misread = np.split(best, [inputs.shape[1]])
    return confidence.Weights(
        odds=dict(zip(names, of_odds.reshape(2, -1).T.tolist(), strict=True)),
        misread=dict(zip(Reading._fields, misread.tolist(), strict=True)),
    )


def final_confidence(all_cases: list[Cases]) -> np.ndarray:
    return np.concatenate(
        [
            confidence.calibrated(each.chances, each.facts)
            * confidence.chances_of_right_reading(each.done)
            for each in all_cases
        ]
    )


def figures(all_cases: list[Cases], among: np.ndarray | bool = True) -> dict[str, str] | None:
    """Compare `confidence` with the truth, on the rows that get a family by default."""
    own = np.concatenate([cases.chances for cases in all_cases])
    final = final_confidence(all_cases)
    kept = among & (final >= MIN_CONFIDENCE)
    if kept.sum() < FEWEST_REPORTED:
        return None
    right = np.concatenate([cases.are_right for cases in all_cases])[kept].mean()
    margin = 1.96 * np.sqrt(right * (1 - right) / kept.sum())
    return {
        "rows": f"{kept.sum():,}",
        "family is right": f"{right:.2f} ± {margin:.2f}",
        "mean `confidence`": f"{final[kept].mean():.2f}",
        "uncorrected": f"{own[kept].mean():.2f}",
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

    final = final_confidence(by_default)
    bands = [(0.25, 0.4), (0.4, 0.6), (0.6, 0.8), (0.8, 0.9), (0.9, 1)]
    print_table(
        {"`confidence`": f"{low} to {high}"} | figures(by_default, (final > low) & (final <= high))
        for low, high in bands
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["fit", "report"])
    parser.add_argument("data", type=Path, help="the folder of the manifest's tables")
    parser.add_argument("dev_model", type=Path)
    parser.add_argument("test_model", type=Path)
    args = parser.parse_args()
    parts = split(read_tables(args.data))
    lent, reported = lent_and_kept(held_out_rows(parts, "test"))
    if args.task == "report":
        report(all_cases_of([*reported, other_languages(args.data)], args.test_model))
        return
    all_cases = all_cases_of(held_out_rows(parts, "dev"), args.dev_model)
    all_cases += all_cases_of(lent, args.test_model)
    text = json.dumps(fitted(all_cases)._asdict(), indent=2)
    # Each pair of numbers stays on one line.
    confidence.SHIPPED.write_text(re.sub(r"\[\s+(\S+)\s+(\S+)\s+]", r"[\1 \2]", text) + "\n")


if __name__ == "__main__":
    main()
