"""The shipped tables about words, which examples/scores/tables.py builds."""

import gzip
from functools import cache
from pathlib import Path
from typing import Any

import orjson


@cache
def table(name: str) -> Any:
    path = Path(__file__).parent.parent / f"data/{name}.json.gz"
    return orjson.loads(gzip.decompress(path.read_bytes()))
