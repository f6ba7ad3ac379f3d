"""The tables of manifest.toml, split by normalised name across all of them."""

import hashlib
import tomllib
import zlib
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from colortools.lists.reader import read_records
from colortools.names.parse.tokens import name_key, words

HERE = Path(__file__).parent
MANIFEST = HERE / "manifest.toml"
# A name that this many tables have is one that the model must know.
COMMON_TABLES = 3


class Row(NamedTuple):
    name: str
    hex: str
    source: str


@dataclass(frozen=True)
class Table:
    """One table's rows, and its settings, which manifest.toml explains."""

    label: str
    path: str
    trade: str
    credit: str
    licence: str
    sha256: str
    weight: float = 1.0
    like_trade: float = 1.0
    like_goods: float = 1.0
    trust: float = 1.0
    trust_in_trade: float | None = None
    language: str = "en"
    mixed: bool = False
    hold_out: float = 0.0
    holds_out_common: bool = False
    set_aside: float = 0.0
    rows: list[Row] = field(default_factory=list)


class Split(NamedTuple):
    """The tables in three parts. No name is in two, whatever its case, spacing or codes."""

    train: list[Table]
    dev: list[Table]
    test: list[Table]


def read_tables(data: Path, manifest: Path = MANIFEST) -> list[Table]:
    tables = []
    for label, settings in tomllib.loads(manifest.read_text(encoding="utf-8")).items():
        table = Table(label, **settings)
        path = (manifest.parent if table.path.startswith("./") else data) / table.path
        if hashlib.sha256(path.read_bytes()).hexdigest() != table.sha256:
            raise SystemExit(f"{path} has changed; check it, and put its sha256 in {manifest.name}")
        table.rows.extend(
            Row(row["name"], row["hex"], row.get("source") or label)
            for row in read_records(path)
            if row["name"] and row["hex"]
        )
        tables.append(table)
    return tables


def split_key(name: str) -> str:
    uncoded = [word for word in words(name) if not any(map(str.isdigit, word))]
    return name_key(" ".join(uncoded) or name)


def split(tables: list[Table]) -> Split:
    keys = {name: split_key(name) for table in tables for name in {row.name for row in table.rows}}
    users = defaultdict(set)
    for table in tables:
        for row in table.rows:
            users[keys[row.name]].add(table.label)
    parts = {}
    for table in tables:
        for key in {keys[row.name] for row in table.rows}:
            is_common = len(users[key]) >= COMMON_TABLES or "survey" in users[key]
            place = _place(key, table.language)
            if place < table.hold_out and (table.holds_out_common or not is_common):
                parts[key] = "test"
            elif place < table.hold_out + table.set_aside and not is_common:
                parts.setdefault(key, "dev")

    def only(part: str) -> list[Table]:
        return [
            replace(table, rows=[r for r in table.rows if parts.get(keys[r.name], "train") == part])
            for table in tables
        ]

    return Split(*map(only, Split._fields))


def with_dev(parts: Split) -> list[Table]:
    return [
        replace(t, rows=t.rows + dev.rows) for t, dev in zip(parts.train, parts.dev, strict=True)
    ]


def is_left_out(table: Table, row: Row, fold: str | None) -> bool:
    """Whether the row's maker is in the fold.

    A third of the makers are in the fold "dev", to choose settings on, and a third in "test". A
    maker's charts, such as Madeira Rayon and Madeira Matt, stay together.
    """
    if fold is None or row.source in (table.label, "model-labelled"):
        return False
    maker = words(row.source)[0]
    return ("test", "dev", None)[zlib.crc32(maker.encode()) % 3] == fold


def _place(key: str, language: str) -> float:
    """Give each name a fixed number from 0 to 1, which decides its part of the split."""
    checksum = zlib.crc32(key.encode())
    return checksum / 2**32 if language == "en" else checksum % 10 / 10
