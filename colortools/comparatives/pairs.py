"""Pairs of names: read from a row, or sampled from named colours."""

import random
from collections.abc import Collection, Sequence
from typing import NamedTuple

from colortools.color.parse import NoSingleColor, parse_color
from colortools.lists.headers import header_key
from colortools.names.parse.tokens import name_key
from colortools.records.jsontext import cell_text
from colortools.records.record import MAX_NAME, Record

_TRIES_PER_PAIR = 50
_OTHER = ("other", "othername")
_OTHER_COLOR = ("otherhex", "othercolor")


class Pair(NamedTuple):
    """Two names, each perhaps with a colour. A missing name is the empty string."""

    name: str
    hex: str | None
    other: str
    other_hex: str | None

    @property
    def names(self) -> tuple[str, str]:
        return self.name, self.other


def is_pair(record: Record) -> bool:
    return any(header_key(key) in _OTHER for key in record)


def read_pair(record: Record) -> Pair:
    """Read the pair in a row. A bad cell raises ValueError with the cause."""
    other, color = _text(record, _OTHER), _text(record, _OTHER_COLOR)
    if len(other) > MAX_NAME:
        raise ValueError(f"'other' is over the limit of {MAX_NAME:,} characters")
    try:
        other_hex = parse_color(color) if color else None
    except NoSingleColor:
        other_hex = None
    return Pair(record["name"] or "", record["hex"], other, other_hex)


def _text(record: Record, headers: Sequence[str]) -> str:
    """Find the first cell with text under one of these headers, however the header is spelled."""
    cells = (value for each in headers for key, value in record.items() if header_key(key) == each)
    return next(filter(None, (cell_text(cell).strip() for cell in cells)), "")


def sample_pairs(
    colors: Sequence[tuple[str, str]], count: int, seed: str, avoid: Collection[Pair] = ()
) -> list[Pair]:
    """Draw up to `count` pairs of different names.

    No pair is drawn twice or is in `avoid`, whichever way round its names stand.
    """
    chance = random.Random(seed)
    taken = {frozenset([pair[:2], pair[2:]]) for pair in avoid}
    pairs: list[Pair] = []
    for _ in range(_TRIES_PER_PAIR * min(count, len(colors) ** 2)):
        first, second = chance.choice(colors), chance.choice(colors)
        if frozenset([first, second]) not in taken and name_key(first[0]) != name_key(second[0]):
            taken.add(frozenset([first, second]))
            pairs.append(Pair(*first, *second))
            if len(pairs) == count:
                break
    return pairs
