"""Run each tool beside its peer, and print Markdown tables. Arguments name some benchmarks.

The names come from examples/names.csv, or from the list that the variable LIST gives.
"""

import importlib
import sys

from measure import HERE, WORK, command, list_file

BENCHMARKS = {
    **dict.fromkeys(["start", "score", "filter", "estimate"], "row_tools"),
    **dict.fromkeys(["embed", "compare"], "models"),
    **dict.fromkeys(["lmap", "rsa", "gw"], "alignment"),
}
WIDE = "ct-embed --model ngrams --base64"
# What feeds the measured tool, and that tool.
AT_SCALE = [
    ("cat", "ct-filter -q"),
    ("cat", "ct-score"),
    ("cat", "ct-estimate -q"),
    ("cat", WIDE),
    ("cat", "ct-cluster"),
    (WIDE, "ct-align --sample all"),
]


def scale() -> None:
    print("\n| from a pipe | 100,000 rows | 1,000,000 rows |\n|---|---|---|")
    for source, tool in AT_SCALE:
        cells = []
        for count in (100_000, 1_000_000):
            seconds = command(f"{source} {list_file(count)} | python {HERE}/peak.py peak {tool}")
            cells.append(f"{seconds:.1f} s, {(WORK / 'peak').read_text()} MB")
        print(f"| `{tool.removesuffix(' -q')}` | {' | '.join(cells)} |", flush=True)


def main(chosen: list[str]) -> None:
    if unknown := set(chosen) - {*BENCHMARKS, "scale"}:
        sys.exit(f"no benchmark {unknown.pop()}; choose among {', '.join(BENCHMARKS)}, scale")
    print("| work | peer | ours | peer's | times as fast | agreement |\n|---|---|---|---|---|---|")
    for name in chosen:
        if name != "scale":
            for row in getattr(importlib.import_module(BENCHMARKS[name]), name)():
                print(row, flush=True)
    if "scale" in chosen:
        scale()


if __name__ == "__main__":
    main(sys.argv[1:] or [*BENCHMARKS, "scale"])
