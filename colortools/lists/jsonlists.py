"""JSONL, and JSON documents in the shapes that colour lists take."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from colortools.color.parse import CANONICAL
from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.building import Builder, Item
from colortools.lists.columns import Columns, choose_columns
from colortools.lists.tables import read_table
from colortools.lists.text import PAUSE
from colortools.records import jsontext
from colortools.records.record import BadRow, Record

_MOST_SHAPES = 1000
_SAMPLE_RECORDS = 2000
_DEEPEST = 6
_LONG_DOCUMENT = re.compile(r'":\s*\[\s*[{"\[]|(?:":\s*"#\w{3,8}"[^#]*){3}')


def is_document(head: Sequence[str], ended: bool) -> bool:
    """Whether text that starts with { is one JSON value rather than a record a line."""
    lines = [line.strip() for line in head if line.strip()]
    if len(lines) > 1 and lines[1].startswith("{") and not lines[0].endswith(("[", ",", ":")):
        return False
    try:
        first = jsontext.parse_record(lines[0])
    except ValueError:
        cut_short = len(lines) == 1 and not ended
        return not cut_short or bool(_LONG_DOCUMENT.search(lines[0][:4096]))
    return len(lines) == 1 and not _is_record(first)


def read_jsonl(lines: Iterable[str], head: Sequence[str], builder: Builder) -> Iterator[Item]:
    objects = _Objects(builder, (item[1] for item in _parse_lines(head) if isinstance(item, tuple)))
    for item in _parse_lines(lines):
        yield objects.build(*item) if isinstance(item, tuple) else item


def read_document(text: str, builder: Builder) -> Iterator[Item]:
    if not text.strip():
        return
    try:
        entries = _entries(jsontext.parse_document(text), _DEEPEST)
    except json.JSONDecodeError as error:
        raise ColortoolsError(
            f"line {error.lineno}: not valid JSON ({error.msg}); "
            "mend it, or set --input-format if it is another form"
        ) from None
    except RecursionError:
        raise ColortoolsError("the JSON is nested too deeply to be a list of colours") from None
    if all(isinstance(entry, list) for entry in entries):
        rows = ([jsontext.cell_text(cell) for cell in entry] for entry in entries)
        yield from read_table(enumerate(rows, 1), builder)
        return
    records = [_from_text(entry) if isinstance(entry, str) else entry for entry in entries]
    objects = _Objects(builder, (each for each in records if isinstance(each, dict)))
    for number, record in enumerate(records, 1):
        if isinstance(record, dict):
            yield objects.build(number, record)
        else:
            yield BadRow(number, "expected a name, or an object with a name")


class _Objects:
    """Objects with the same keys are the rows of one table."""

    def __init__(self, builder: Builder, start: Iterable[Record]) -> None:
        self._builder = builder
        self._start = start
        self._samples: dict[tuple[str, ...], list[list[str]]] | None = None
        self._columns: dict[tuple[str, ...], Columns] = {}
        self._guessing = not (builder.options.name_field or builder.options.color_field)

    def build(self, line: int, record: Record) -> Item:
        name, color = record.get("name"), record.get("hex", "")
        if self._guessing and isinstance(name, str):
            is_ours = color is None or (isinstance(color, str) and CANONICAL.fullmatch(color))
            if is_ours:
                record["name"] = name.strip()
                return self._builder.checked(line, record)
        if (
            self._guessing
            and name is None
            and "name" in record
            and (color is None or CANONICAL.fullmatch(str(color)))
        ):
            return self._builder.checked(line, record)
        if isinstance(name, list | dict):
            if not self._builder.options.name_field:
                return BadRow(line, "the name is not text; choose a field with --name-field")
            self._builder.overwrites.move_aside(record, "name")
            record["name"] = None
        if not record:
            return BadRow(line, "the record is empty; remove it")
        keys, cells = tuple(record), _cells(record)
        try:
            columns = self._columns.get(keys) or self._choose(keys, cells)
        except ColortoolsError as error:
            return BadRow(line, str(error))
        return self._builder.build(line, record, cells, columns)

    def _choose(self, keys: tuple[str, ...], cells: list[str]) -> Columns:
        if self._samples is None:
            self._samples = {}
            for _, record in zip(range(_SAMPLE_RECORDS), self._start, strict=False):
                self._samples.setdefault(tuple(record), []).append(_cells(record))
        if len(self._columns) >= _MOST_SHAPES:
            self._columns.clear()
        rows = self._samples.get(keys, [cells])
        self._columns[keys] = choose_columns(keys, rows, self._builder.options)
        return self._columns[keys]


def _parse_lines(lines: Iterable[str]) -> Iterator[Item]:
    count = 0
    for line in lines:
        if line == PAUSE:
            yield None
            continue
        count += 1
        if line.isspace():
            continue
        try:
            record = jsontext.parse_record(line)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "nested too deeply")
            if re.search(r"NaN|Infinity", line):
                cause = "NaN and Infinity are not finite numbers; write null"
            yield BadRow(count, f"not valid JSON ({cause}); mend the line")
            continue
        if isinstance(record, dict):
            yield count, record
        else:
            yield BadRow(count, 'expected an object such as {"name": "teal"}')


def _cells(record: Record) -> list[str]:
    return [_cell(value) for value in record.values()]


def _cell(value: Any) -> str:
    if isinstance(value, dict):
        members = {key.lower(): member for key, member in value.items()}
        if isinstance(members.get("hex"), str):
            return str(members["hex"])
        for channels in (("r", "g", "b"), ("red", "green", "blue")):
            if members.keys() == set(channels):
                return jsontext.cell_text([members[channel] for channel in channels])
    return "[...]" if isinstance(value, list) and len(value) > 4 else jsontext.cell_text(value)


def _from_text(text: str) -> Record:
    return {"hex": text} if headers.is_marked_color(text) else {"name": text, "hex": None}


def _is_color(value: Any) -> bool:
    return headers.holds_color([_cell(value)])


def _holds_list(value: Any) -> bool:
    if isinstance(value, dict):
        return not _is_color(value) and any(
            isinstance(v, dict) or _is_color(v) for v in value.values()
        )
    return isinstance(value, list) and any(isinstance(entry, dict | list) for entry in value)


def _is_record(members: Record) -> bool:
    """Whether an object is one entry, rather than a list of them."""
    plain = {key: value for key, value in members.items() if not isinstance(value, list | dict)}
    if "hex" in plain or "embedding" in members:
        return True
    if any(map(_holds_list, members.values())):
        return False
    if len(plain) < len(members) and not any(map(_is_color, members.values())):
        lists_names = any(headers.header_strength([key]) for key in members.keys() - plain.keys())
        if lists_names or len(members) == 1:
            return False
    if any(headers.header_strength([key]) for key in members):
        return True
    colors = sum(map(_is_color, members.values())) + sum(map(headers.is_marked_color, members))
    return colors <= len(members) / 2 and bool(members)


def _entries(value: Any, depth: int) -> list[Any]:
    """The entries of the one list in a document."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict) or not depth:
        raise ColortoolsError("the JSON holds no list of colours; pipe one in with jq")
    if _is_record(value):
        return [value]
    pairs = value.pairs if isinstance(value, jsontext.RepeatedKeys) else list(value.items())
    if sum(headers.is_marked_color(key) for key, _ in pairs) > len(pairs) / 2:
        return [{"name": member, "hex": key} for key, member in pairs]
    objects = [member for _, member in pairs if isinstance(member, dict)]
    if pairs and len(objects) == len(pairs) and all(map(_is_keyed_entry, objects)):
        return [_keyed_entry(key, member) for key, member in pairs]
    if sum(_is_color(member) for _, member in pairs) >= len(pairs) / 2:
        return [{"name": key, "hex": member} for key, member in pairs]
    nested = [key for key, member in pairs if isinstance(member, list | dict)]
    lists = [key for key in nested if _holds_list(value[key])] or nested
    if len(lists) != 1:
        shown = ", ".join(map(repr, lists[:12]))
        raise ColortoolsError(f"several keys could hold the list: {shown}; pipe in one with jq")
    return _entries(value[lists[0]], depth - 1)


def _is_keyed_entry(members: Record) -> bool:
    keys = list(members)
    return bool(headers.header_strength(keys)) or "value" in keys


def _keyed_entry(key: str, members: Record) -> Record:
    has_name = any(headers.header_key(each) in headers.NAME_HEADERS for each in members)
    return {"key" if has_name else "name": key, **members}
