"""Measure makers' lists, for ct-score --report to compare a user's list with.

Usage: python -m yardsticks DATA DEV_MODEL TEST_MODEL

The models were built with --leave-out dev and --leave-out test. Each list is scored by the one that
has not seen its maker, as a user's new list is by the built-in model.
"""

import json
import random
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from colortools.curation.entry import Entry
from colortools.curation.findings import review
from colortools.curation.report import figures
from colortools.curation.yardsticks import COMPARED, YARDSTICKS
from colortools.names.parse.tokens import name_key, words
from tables import Row, Table, is_left_out, read_tables

FOLDS = ("dev", "test")
FEWEST_NAMES, MOST_NAMES = 30, 1000
# Without a cap, the many makers of foundation and thread would set the scale for every trade.
MOST_FROM_A_TABLE = 12


class MakersList(NamedTuple):
    table: str
    source: str
    fold: str
    rows: list[Row]

    def entries(self) -> list[Entry]:
        """Give the rows in their own order, or a fixed sample of them if there are very many."""
        count = len(self.rows)
        lines = sorted(random.Random(0).sample(range(count), min(count, MOST_NAMES)))
        return [Entry(self.rows[n].name, self.rows[n].hex, self.source, "line", n) for n in lines]


def makers_lists(tables: list[Table]) -> Iterator[MakersList]:
    """Yield the longest list of each maker that a fold leaves out."""
    makers = set()
    for table in tables:
        if not table.path.startswith("trades/") or table.label == "reference-lists":
            continue
        # A catalogue has a name once for each product that comes in that colour.
        by_source: dict[str, dict[str, Row]] = defaultdict(dict)
        for row in table.rows:
            by_source[row.source].setdefault(name_key(row.name), row)
        taken = 0
        for source in sorted(by_source, key=lambda source: -len(by_source[source])):
            rows, maker = list(by_source[source].values()), words(source)[0]
            fold = next((fold for fold in FOLDS if is_left_out(table, rows[0], fold)), None)
            is_wanted = len(rows) >= FEWEST_NAMES and taken < MOST_FROM_A_TABLE
            if fold and is_wanted and maker not in makers:
                makers.add(maker)
                taken += 1
                yield MakersList(table.label, source, fold, rows)


def main(data: str, *models: str) -> None:
    model_of = dict(zip(FOLDS, models, strict=True))
    lines, flattery = [], []
    for each in sorted(makers_lists(read_tables(Path(data))), key=lambda each: each.fold):
        reviewed = review(each.entries(), model=model_of[each.fold])
        if reviewed.is_known:
            found = figures(reviewed)
            compared = {key: found[key] for key in COMPARED}
            lines.append(json.dumps({"list": each.source, "table": each.table, **compared}))
            flattery.append(review(each.entries()).bits.mean() - found["information"])
    YARDSTICKS.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")
    print(
        f"{len(lines)} lists. The built-in model, which was trained on them, scores them "
        f"{statistics.fmean(flattery):.2f} bits higher on average."
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
