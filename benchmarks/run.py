"""Run each tool beside its peer, and print Markdown tables. Arguments name cases or modules.

A module of this folder lists its cases in `CASES`: functions that yield a `Row` for each figure.
The names come from examples/names.csv, or from the list that the variable LIST gives.
"""

import importlib
import re
import sys

from measure import HERE, WORK, command, list_file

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


def cases() -> dict[str, str]:
    """The module of each case. They are read as text, since some are slow to import."""
    return {
        case: path.stem
        for path in sorted(HERE.glob("*.py"))
        for listed in re.findall(r"^CASES = \[(.*?)\]", path.read_text(), re.MULTILINE | re.DOTALL)
        for case in re.findall(r"\w+", listed)
    }


def main(chosen: list[str]) -> None:
    known = cases()
    choices = sorted({"scale", *known, *known.values()})
    if unknown := set(chosen) - set(choices):
        sys.exit(f"no benchmark {unknown.pop()}; choose among {', '.join(choices)}")
    print("| work | peer | ours | peer's | times as fast | agreement |\n|---|---|---|---|---|---|")
    for case, module in known.items():
        if not chosen or case in chosen or module in chosen:
            for row in getattr(importlib.import_module(module), case)():
                print(row, flush=True)
    if not chosen or "scale" in chosen:
        scale()


if __name__ == "__main__":
    main(sys.argv[1:])
