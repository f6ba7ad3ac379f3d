"""Derive the paper's order set and unseen set, and write the rows of each task."""

import sys
from collections import Counter
from pathlib import Path

from colortools.estimation.white2019.tokens import tokenize
from colortools.lists.reader import Reader, read_records
from colortools.lists.writer import record_file

UNSEEN_NAMES, FEWEST_OTHER_USES = 100, 8


def order_names(names: list[str]) -> list[str]:
    """Find the names whose tokens also occur as a name in another order."""
    orders = Counter(tuple(sorted(tokens)) for tokens in {tuple(tokenize(n)) for n in names})
    return [name for name in names if orders[tuple(sorted(tokenize(name)))] > 1]


def unseen_names(counts: Counter[str]) -> list[str]:
    """Find the rarest names whose every token keeps eight uses in the names that are left."""
    uses = Counter(token for name in counts for token in tokenize(name))
    chosen = []
    # The paper does not say how ties break; this order gives the authors' list.
    for name in sorted(counts, key=lambda name: (counts[name], -len(tokenize(name)), name)):
        if all(uses[token] > FEWEST_OTHER_USES for token in tokenize(name)):
            uses.subtract(tokenize(name))
            chosen.append(name)
    return chosen[:UNSEEN_NAMES]


def select(source: Path, target: Path, names: set[str]) -> None:
    with record_file(str(target)) as write:
        for batch in Reader().read_file(source):
            write([row for row in batch.records if row["name"] in names])


def main(out: Path) -> None:
    counts = Counter(row["name"] for row in read_records(out / "train.jsonl"))
    sets = {"order": order_names(list(counts)), "unseen": unseen_names(counts)}
    for task, names in sets.items():
        (out / f"{task}-names.txt").write_text("".join(f"{name}\n" for name in sorted(names)))
        select(out / "test.jsonl", out / f"{task}.jsonl", set(names))
    for split in ("train", "dev"):
        seen = counts.keys() - set(sets["unseen"])
        select(out / f"{split}.jsonl", out / f"restricted-{split}.jsonl", seen)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
