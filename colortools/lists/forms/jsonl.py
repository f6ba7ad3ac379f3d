"""Read JSONL, which has an object on each line."""

import re
from collections.abc import Iterator
from typing import Any

from colortools.lists.context import ReadContext
from colortools.lists.shapes import Numbered, Objects, Shape
from colortools.lists.source import Source
from colortools.records import jsontext
from colortools.records.record import MAX_RECORD
from colortools.records.results import is_report

_NESTED = re.compile(r'":\s*(?:\[\s*[\["]|\[?\s*\{)')


def sniff(source: Source) -> bool:
    """Tell JSONL from a JSON document. One object alone is JSONL only if it is a record."""
    line = source.first_line
    if source.suffix in (".jsonl", ".ndjson"):
        return not line.startswith("[")
    if not line.startswith("{"):
        return False
    # A line this long is an overlong record, which is to be refused at once, or a large tree.
    if len(line) > MAX_RECORD:
        return '"name"' in line[:4096] and not _NESTED.search(line[:4096])
    try:
        first = jsontext.parse_record(line)
    except (ValueError, RecursionError):
        first = None
    if first and (_is_record(first) or is_report(first)):
        return True
    lines = [text.strip() for text in source.head if text.strip()]
    is_followed = len(lines) > 1 and lines[1].startswith("{")
    return is_followed and not line.endswith(("[", ",", ":"))


def read(source: Source, context: ReadContext) -> list[Shape]:
    return [Objects(_chunks(source, context))]


def _is_record(members: dict[str, Any]) -> bool:
    is_named = isinstance(members.get("name"), str) and len(members) == 1
    return is_named or "embedding" in members or isinstance(members.get("hex", []), str | None)


def _chunks(source: Source, context: ReadContext) -> Iterator[list[Numbered]]:
    count = 1
    for lines in source.chunks():
        try:
            values = jsontext.parse_lines(lines)
        except (ValueError, RecursionError):
            values = []
        if set(map(type, values)) == {dict}:
            yield list(enumerate(values, count))
        else:
            yield list(_one_by_one(lines, count, context))
        count += len(lines)


def _one_by_one(lines: list[str], first: int, context: ReadContext) -> Iterator[Numbered]:
    for number, line in enumerate(lines, first):
        if line.isspace():
            continue
        try:
            value = jsontext.parse_record(line)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "nested too deeply")
            if re.search(r"NaN|Infinity", line):
                cause = "NaN and Infinity are not finite numbers; write null"
            context.bad_row(number, f"not valid JSON ({cause}); mend the line")
            continue
        if isinstance(value, dict):
            yield number, value
        else:
            context.bad_row(number, 'expected an object such as {"name": "teal"}')
