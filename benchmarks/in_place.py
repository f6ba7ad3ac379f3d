"""A run over its own input, with the check of the cells, beside the same run into a new file."""

import shutil
from collections.abc import Iterator

from measure import WORK, Row, check, command, distinct_rows

import colortools

_JOBS = (
    ("ct-score", "csv", 200_000),
    ("ct-estimate", "csv", 200_000),
    ("ct-score", "xlsx", 50_000),
)


def in_place() -> Iterator[Row]:
    for tool, form, count in _JOBS:
        source, same, other = (WORK / f"{name}.{form}" for name in ("source", "same", "other"))
        rows = enumerate(distinct_rows(count))
        records = ({"SKU": sku, "Colour name": name, "Swatch": code} for sku, (name, code) in rows)
        colortools.write(records, source)
        ours, theirs = [], []
        for _ in range(3):
            shutil.copy(source, same)
            other.unlink(missing_ok=True)
            ours.append(command(f"{tool} -q {same} -o {same}"))
            theirs.append(command(f"{tool} -q {source} -o {other}"))
        agreement = check(same.read_bytes() == other.read_bytes(), "the same bytes")
        work = f"`{tool}` in place, {count:,} rows of {form}"
        yield Row(work, "into a new file", min(ours), min(theirs), agreement)


CASES = [in_place]
