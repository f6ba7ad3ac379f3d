"""JSON text in and out, with every number intact."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import Any

import orjson

from colortools.errors import ColortoolsError

_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"000000000")
# Fewer digits always survive a float. Long runs are rare, so only they take the slow parser.
_LONG_RUN = b"0" * 16
_LONG_FRACTION = re.compile(rb"0{2}\.0{14}|0{5}\.0{8}|0{9}\.0{2}|0{15}\.")
_OPTIONS = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_PASSTHROUGH_DATACLASS
_LINE_END = orjson.Fragment(b"\n")


@dataclass(frozen=True)
class ExactNumber:
    """A number too long for 64 bits, kept as it was written."""

    text: str

    def __str__(self) -> str:
        return self.text

    def __float__(self) -> float:
        return float(self.text)


class RepeatedKeys(dict[str, Any]):
    """An object that repeats a key. `pairs` holds every member."""

    pairs: list[tuple[str, Any]]


def parse_record(text: str) -> Any:
    """One JSONL line. Raises ValueError."""
    data = text.encode()
    value = orjson.loads(data)
    shape = data.translate(_DIGITS_TO_ZERO)
    if _LONG_RUN in shape or (b"00.0" in shape and _LONG_FRACTION.search(shape)):
        return json.loads(text, parse_int=_exact_int, parse_float=_exact_float)
    return value


def parse_document(text: str) -> Any:
    """A whole JSON file. Raises ValueError or RecursionError."""
    return json.loads(
        text,
        parse_int=_exact_int,
        parse_float=_exact_float,
        parse_constant=lambda name: None,
        object_pairs_hook=_object,
    )


def dump(value: Any) -> bytes:
    try:
        return orjson.dumps(value, default=_fragment, option=_OPTIONS)
    except orjson.JSONEncodeError as error:
        raise ColortoolsError(
            f"a record is nested too deeply or holds broken Unicode ({error}); mend the input"
        ) from None


def dump_lines(values: Sequence[Any]) -> bytes:
    """A line for each. As one array, since each call of orjson sets aside several kilobytes."""
    spaced: list[Any] = [_LINE_END] * (2 * len(values) + 1)
    spaced[::2] = [*values, 0]
    return dump(spaced).replace(b",\n,", b"\n").removeprefix(b"[").removesuffix(b"0]")


def cell_text(value: Any) -> str:
    """A field as the text of a table cell."""
    if isinstance(value, str):
        return value
    return "" if value is None else dump(value).decode()


def _exact_int(text: str) -> int | ExactNumber:
    return int(text) if len(text) < 19 else ExactNumber(text)


def _exact_float(text: str) -> float | ExactNumber:
    number = float(text)
    try:
        survives = repr(number) == text or Decimal(repr(number)) == Decimal(text)
    except InvalidOperation:
        survives = False
    return number if survives else ExactNumber(text)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) == len(pairs):
        return members
    repeated = RepeatedKeys(members)
    repeated.pairs = pairs
    return repeated


def _fragment(value: Any) -> orjson.Fragment:
    if isinstance(value, ExactNumber):
        return orjson.Fragment(value.text)
    raise TypeError(type(value).__name__)
