"""Pairs of names: read from a row, or sampled from named colours."""

import random
from collections.abc import Collection, Sequence
from typing import NamedTuple

from colortools.color.parse import TranslucentColor, parse_color
from colortools.lists.headers import header_key
from colortools.names.words import name_key
from colortools.records.jsontext import cell_text
from colortools.records.record import MAX_NAME, Record

_TRIES_PER_PAIR = 50
_OTHER = ("other", "othername")


class Pair(NamedTuple):
    name: str
    hex: str | None
    other: str
    other_hex: str | None


def is_pair(record: Record) -> bool:
    return _field(record, *_OTHER) is not None


def read_pair(record: Record) -> Pair:
    """Raises ValueError with the cause."""
    other = (_field(record, *_OTHER) or "").strip()
    if not 0 < len(other) <= MAX_NAME:
        raise ValueError("'other' must be a name of 1 to 1,000 characters, as in the first row")
    color = (_field(record, "otherhex") or _field(record, "othercolor") or "").strip()
    try:
        return Pair(record["name"], record["hex"], other, parse_color(color) if color else None)
    except TranslucentColor:
        return Pair(record["name"], record["hex"], other, None)


def _field(record: Record, *wanted: str) -> str | None:
    return next((cell_text(v) for key, v in record.items() if header_key(key) in wanted), None)


def sample_pairs(
    colors: Sequence[tuple[str, str]], count: int, seed: str, avoid: Collection[Pair] = ()
) -> list[Pair]:
    """Up to `count` pairs of different names, none twice or among `avoid` in either order."""
    chance = random.Random(seed)
    taken = {frozenset([pair[:2], pair[2:]]) for pair in avoid}
    pairs: list[Pair] = []
    for _ in range(_TRIES_PER_PAIR * min(count, len(colors) ** 2)):
        first, second = chance.choice(colors), chance.choice(colors)
        if name_key(first[0]) != name_key(second[0]) and frozenset([first, second]) not in taken:
            taken.add(frozenset([first, second]))
            pairs.append(Pair(*first, *second))
            if len(pairs) == count:
                break
    return pairs
