"""JSON text in and out, with every number intact."""

import json
import re
from collections.abc import Sequence
from typing import Any, Self

import orjson

from colortools.errors import ColortoolsError

LIST_SEPARATOR = "; "

_DIGITS_TO_ZERO = bytes(48 if byte in b"0123456789" else 32 for byte in range(256))
# A float's own text has at most 17 digits, and orjson reads integers of up to 18 exactly.
_LONG = 18
# The zeros are spelled out, since a search for plain text is faster than one for digits.
_LONG_RUN = re.compile(b"0" * _LONG + b"0*")
_OPTIONS = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_PASSTHROUGH_SUBCLASS
_NUMBER_TYPES = frozenset({int, float, bool, type(None)})


class LongInt(int):
    """An integer that may not fit in 64 bits, which orjson would refuse."""


class LongFloat(float):
    """A number with more digits than a float holds. It is written as it was read."""

    text: str

    def __new__(cls, text: Any) -> Self:
        number = super().__new__(cls, text)
        number.text = str(text)
        return number


class RepeatedKeys(dict[str, Any]):
    """An object that repeats a key. `pairs` holds every member."""

    pairs: list[tuple[str, Any]]


def parse_record(text: str) -> Any:
    """Parse one line of JSONL. Raises ValueError."""
    value = orjson.loads(text)
    if _has_long_number(text):
        return json.loads(text, parse_int=_exact_int, parse_float=_exact_float)
    return value


def parse_lines(lines: Sequence[str]) -> list[Any]:
    """Do what `parse_record` does to each line, but faster."""
    return list(map(parse_record if _has_long_number("".join(lines)) else orjson.loads, lines))


def parse_document(text: str) -> Any:
    """Parse a whole JSON file. Raises ValueError or RecursionError."""
    is_long = _has_long_number(text)
    return json.loads(
        text,
        parse_int=_exact_int if is_long else None,
        parse_float=_exact_float if is_long else None,
        parse_constant=lambda name: None,
        object_pairs_hook=make_object,
    )


def make_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) == len(pairs):
        return members
    repeated = RepeatedKeys(members)
    repeated.pairs = pairs
    return repeated


def dump(value: Any, is_indented: bool = False) -> bytes:
    try:
        return orjson.dumps(value, _writable, _OPTIONS | orjson.OPT_INDENT_2 * is_indented)
    except orjson.JSONEncodeError as error:
        raise ColortoolsError(
            f"a record is nested too deeply or holds broken Unicode ({error}); mend the input"
        ) from None


def dump_lines(values: Sequence[Any]) -> bytes:
    # Adding the newline copies each line out of orjson's far larger buffer, which is then reused.
    # OPT_APPEND_NEWLINE would keep all those buffers, and is slower.
    return b"".join([dump(value) + b"\n" for value in values])


def cell_text(value: Any) -> str:
    """Write a field as the text of a table's cell.

    A list of words, or of named things, reads `Sage #9caf88; Moss #8a9a5b`. Others are JSON.
    """
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple) and all(phrases := [_phrase(each) for each in value]):
        return LIST_SEPARATOR.join(phrases)
    return "" if value is None else dump(value).decode()


def cell_texts(column: Sequence[Any]) -> list[str]:
    """Do what `cell_text` does to each value, but faster."""
    if column and are_numbers(column):
        return dump(column)[1:-1].decode().replace("null", "").split(",")
    return [value if type(value) is str else cell_text(value) for value in column]


def are_numbers(values: Sequence[Any]) -> bool:
    """Whether each value is a number, a truth value or null."""
    return _NUMBER_TYPES.issuperset(map(type, values))


def is_phrase(value: Any) -> bool:
    """Tell whether a value is an object that reads well without its keys, as `Sage #9caf88`."""
    return isinstance(value, dict) and ("name" in value or "word" in value)


def _phrase(value: Any) -> str:
    """Write an item of a list in plain words, or return "" if it needs JSON."""
    if is_phrase(value):
        value = " ".join(cell_text(member) for member in value.values() if member is not None)
    return value if isinstance(value, str) and ";" not in value else ""


def _has_long_number(text: str) -> bool:
    """Whether there is a run of more significant digits than orjson reads exactly."""
    data = text.encode(errors="replace").translate(None, b".")
    zeros = data.translate(_DIGITS_TO_ZERO)
    runs = _LONG_RUN.finditer(zeros) if b"0" * _LONG in zeros else ()
    return any(len(data[run.start() : run.end()].lstrip(b"0")) >= _LONG for run in runs)


def _exact_int(text: str) -> int | float:
    if len(text) < 19:
        return int(text)
    # Python refuses to convert an integer of over 4,300 digits.
    return LongInt(text) if len(text) < 4000 else LongFloat(text)


def _exact_float(text: str) -> float:
    number = float(text)
    return number if len(text) < 17 or repr(number) == text else LongFloat(text)


def _writable(value: Any) -> Any:
    if isinstance(value, LongFloat):
        return orjson.Fragment(value.text)
    if isinstance(value, int):
        return orjson.Fragment(str(int(value)))
    # orjson cannot write a NumPy array that is not contiguous.
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, dict):
        return dict(value)
    if isinstance(value, str):
        return str(value)
    raise TypeError(type(value).__name__)
