"""Write the figures of ct-score --report for four known lists.

Usage: python -m yardsticks DATA MODEL

MODEL was built with --hold-out-more. What rests on the model is measured on the names that it has
not seen, and the rest on the whole list.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from colortools.color.spaces import hex_to_lab, lab_to_hex
from colortools.curation.entry import Entry
from colortools.curation.report import YARDSTICKS, Reporter
from colortools.estimation.estimator import Estimator
from colortools.names.languages import english
from tables import Row, Table, read_tables, split, with_more_held_out

# Each list's title, table and source.
LISTS = [
    ("xkcd", "survey", "survey"),
    ("clothes", "apparel", "Bella + Canvas"),
    ("paints", "house-paints", "dunn-edwards"),
    ("crowd", "crowd-test", "crowd-test"),
]
FROM_THE_MODEL = ("information", "low", "high", "vague", "misfits", "typos")


def entries(tables: list[Table], label: str, source: str) -> list[Entry]:
    rows = [row for t in tables if t.label == label for row in t.rows if row.source == source]
    if label == "survey":
        rows = survey_swatches(rows)
    if label == "apparel":
        # The catalogue has a name once for each garment.
        rows = list({row.name: row for row in rows}.values())
    return [Entry(row.name, row.hex, label, "line", line) for line, row in enumerate(rows)]


def survey_swatches(rows: list[Row]) -> list[Row]:
    answers = defaultdict(list)
    for row in rows:
        answers[row.name].append(row.hex)
    medians = lab_to_hex(
        np.array([np.median(hex_to_lab(each), axis=0) for each in answers.values()])
    )
    return [Row(name, color, "survey") for name, color in zip(answers, medians, strict=True)]


def main(data: Path, model: Path) -> None:
    tables, estimator = with_more_held_out(read_tables(data)), Estimator(model)
    held_out, reporter, found = split(tables).test, Reporter(estimator, english(), 0), []
    for title, label, source in LISTS:
        candidates = entries(held_out, label, source)
        is_seen = estimator.has_seen([entry.name for entry in candidates])
        unseen = reporter.report(
            [e for e, seen in zip(candidates, is_seen, strict=True) if not seen]
        )
        figures = reporter.report(entries(tables, label, source))
        del figures["weakest"], figures["seen"]
        figures |= {key: unseen[key] for key in FROM_THE_MODEL}
        found.append({"list": title, **figures, "n_unseen": unseen["n"]})
    YARDSTICKS.write_text(json.dumps(found, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
