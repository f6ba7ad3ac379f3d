"""Make records of objects: from JSONL, from a tree or a palette, or from Python."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

from colortools.color.parse import are_canonical
from colortools.errors import ColortoolsError
from colortools.lists.context import ReadContext
from colortools.lists.layout import Layout, choose_layout
from colortools.lists.layout.columns import SAMPLE_ROWS, SAMPLE_SIZE, Column
from colortools.lists.ownership.earlier import EarlierRuns, may_hold_copies
from colortools.lists.ownership.provenance import find_provenance
from colortools.lists.shapes import Numbered, Objects
from colortools.records.jsontext import cell_text, cell_texts, dump
from colortools.records.record import Batch, Record
from colortools.records.results import drop_results

_MOST_LAYOUTS = 1000
# A nested object is searched for a name or a colour only if it is no deeper or wider than this.
_DEEPEST, _WIDEST = 3, 40
_CODE = re.compile(r"#?[0-9a-fA-F]{6,8}|#[0-9a-fA-F]{3}|[\d.%]+")


def object_batches(objects: Objects, context: ReadContext, is_tied: bool) -> Iterator[Batch]:
    """Read objects. If the file `is_tied`, batches carry the numbers of their items."""
    chunks: Iterator[list[Numbered]] = filter(None, objects.chunks)
    start = next(chunks, [])
    chunks = itertools.chain([start], chunks)
    keys = list(start[0][1]) if start else []
    has_record = find_provenance(keys) is not None
    if has_record or (objects.is_frame and "name" in keys and "hex" in keys):
        chunks = _as_table(keys, chunks, context, has_record)
    if not has_record:
        chunks = _ObjectReader(chunks, context).chunks()
        context.round_trip.additions.may_hold_results = True
    owner = context.options.owner
    for chunk in chunks:
        batch = context.batch(chunk)
        # A row that passes ct-filter gains nothing, so no new reason would replace its old one.
        if owner and not owner.can_go_stale and not has_record:
            for record in (each for each in batch.records if owner.prefix + "reason" in each):
                drop_results(record, owner)
        if is_tied:
            objects.numbers += batch.lines
            batch.rows = list(batch.lines)
        yield batch


def _as_table(
    keys: list[str], chunks: Iterator[list[Numbered]], context: ReadContext, has_record: bool
) -> Iterator[list[Numbered]]:
    """Read objects that were the rows of a table, as those of a DataFrame are.

    With a record, they are completed by it. Without one they pass, unless their `name` or `hex`
    may be an old copy of a column that was edited since.
    """
    start: list[Numbered] = []
    while len(start) < SAMPLE_ROWS and (later := next(chunks, None)) is not None:
        start += later
    sample = [cell_texts([each.get(key) for _, each in start[:SAMPLE_ROWS]]) for key in keys]
    if not has_record and not may_hold_copies(keys, sample, context.options):
        yield from itertools.chain([start], chunks)
        return
    earlier = EarlierRuns(keys, sample, context, may_migrate=False)
    keys = [column.key for column in earlier.columns]
    if has_record:
        context.round_trip.earlier = earlier.provenance
        context.round_trip.read_keys = earlier.layout.keys
    for chunk in itertools.chain([start], chunks):
        lines, records = [line for line, _ in chunk], [record for _, record in chunk]
        values = {key: [record.get(key) for record in records] for key in keys}
        cells = {key: cell_texts(column) for key, column in values.items()}
        earlier.ask_about_rival(lines, cells)
        if has_record:
            for record, key in itertools.product(records, earlier.ours):
                record.pop(key, None)
            chunk = context.complete(chunk, cells, earlier.layout)
            earlier.carry_over(lines, records, cells, values)
        yield chunk


class _ObjectReader:
    """A record passes as it is. Other objects are rows of a table, with a layout for their keys."""

    def __init__(self, chunks: Iterator[list[Numbered]], context: ReadContext) -> None:
        self._chunks, self._context, options = chunks, context, context.options
        self._trusts_records = not (options.name_field or options.color_field or options.option)
        self._sample: list[dict[str, str]] = []
        self._layouts: dict[tuple[str, ...], Layout] = {}

    def chunks(self) -> Iterator[list[Numbered]]:
        for chunk in filter(None, self._chunks):
            # In a maker's own file, a `name` that is a number may not be the colour's.
            if self._context.unit == "item" and chunk[0][0] == 1:
                self._trusts_records &= not cell_text(chunk[0][1].get("name")).isdecimal()
            if self._are_records(chunk):
                yield self._context.with_names_checked(chunk)
            else:
                yield list(self._completed(chunk if self._sample else self._sampled(chunk)))

    def _are_records(self, rows: list[Numbered]) -> bool:
        """Whether each has a name and a canonical `hex`, or nulls, or has nothing but a name."""
        try:
            names = [each["name"] for _, each in rows]
            codes = [each["hex"] if len(each) > 1 else each.setdefault("hex") for _, each in rows]
            are_texts = set(map(type, names + codes)) <= {str, type(None)}
        except KeyError:
            return False
        given = [code for code in codes if code is not None]
        return self._trusts_records and are_texts and are_canonical(given)

    def _sampled(self, chunk: list[Numbered]) -> list[Numbered]:
        """Take the sample from the first object that is no record. The chunk grows to hold it."""
        start = next(place for place, row in enumerate(chunk) if not self._are_records([row]))
        end = start + min(SAMPLE_ROWS, 1 + SAMPLE_SIZE // len(dump(chunk[start][1])))
        while len(chunk) < end and (later := next(self._chunks, None)) is not None:
            chunk += later
        self._sample = [_flat_cells(each) for _, each in chunk[start:end]]
        return chunk

    def _completed(self, chunk: list[Numbered]) -> Iterator[Numbered]:
        flat = ((row, {} if self._are_records([row]) else _flat_cells(row[1])) for row in chunk)
        for keys, pairs in itertools.groupby(flat, key=lambda pair: tuple(pair[1])):
            rows, texts = map(list, zip(*pairs, strict=True))
            if not keys:
                yield from self._context.with_names_checked(rows)
                continue
            try:
                layout = self._layouts.get(keys) or self._choose_layout(texts[0])
            except ColortoolsError as error:
                # Where most objects are like these, it is not a row that is bad but the list.
                if 2 * sum(tuple(each) == keys for each in self._sample) > len(self._sample):
                    raise
                for line, _ in rows:
                    self._context.bad_row(line, str(error))
                continue
            cells = {key: [each[key] for each in texts] for key in keys}
            if key := layout.name_key:
                pairs_of_names = zip(rows, cells[key], strict=True)
                cells[key] = [self._name(line, key, cell) for (line, _), cell in pairs_of_names]
            yield from self._context.complete(rows, cells, layout)

    def _name(self, line: int, key: str, cell: str) -> str:
        """A list of texts is a name of several colours. No other list or object is a name."""
        if not isinstance(cell, _Nested):
            return cell
        if isinstance(cell.value, list) and all(isinstance(each, str) for each in cell.value):
            return "/".join(filter(None, map(str.strip, cell.value)))
        options = self._context.options
        if not cell.value or not options.need_name:
            return ""
        cure = "take the names out of it first, as jq can"
        if not options.name_field:
            cure += f", or if another field has them, {options.cure('--name-field')}"
        problem = f"{key!r} holds a list or an object that is no name"
        raise ColortoolsError(f"{self._context.unit} {line}: {problem}; {cure}")

    def _choose_layout(self, row: dict[str, str]) -> Layout:
        """Choose by the sample, or by this row alone if it fills a key that the sample does not."""
        columns = [Column(key, key, [each.get(key, "") for each in self._sample]) for key in row]
        if any(row[column.key] and not column.values for column in columns):
            columns = [Column(key, key, [cell]) for key, cell in row.items()]
        if len(self._layouts) == _MOST_LAYOUTS:
            self._layouts.popitem()
        layout = choose_layout(columns, self._context.options, self._context.note)
        if layout.shop:
            self._context.at_end.append(layout.shop.finish)
        return self._layouts.setdefault(tuple(row), layout)


def _flat_cells(members: Record, prefix: str = "", depth: int = _DEEPEST) -> dict[str, str]:
    """Make a row of an object, in which a nested member has a key such as `rgb.r` or `name.en`."""
    cells = {}
    for key, value in members.items():
        if isinstance(value, dict) and depth > 1 and 0 < len(value) <= _WIDEST:
            cells.update(_flat_cells(value, f"{prefix}{key}.", depth - 1))
        else:
            cells[prefix + key] = value if type(value) is str else _cell(value)
    return cells or {"name": ""}


class _Nested(str):
    """The text that stands for a list or an object in a row. `value` is the thing itself."""

    value: Any


def _cell(value: Any) -> str:
    if not isinstance(value, list | dict):
        return cell_text(value)
    cell = _Nested(_nested_text(value))
    cell.value = value
    return cell


def _nested_text(value: Any) -> str:
    """A list is a colour's channels, or its codes, or else neither a colour nor a name."""
    if isinstance(value, list) and all(isinstance(each, str) for each in value[:1]):
        is_codes = len(value) <= 8 and all(_CODE.fullmatch(cell_text(each)) for each in value)
        return cell_text(value) if is_codes else "[...]"
    return "[...]" if len(value) > 5 else cell_text(value)
