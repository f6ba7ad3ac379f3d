"""Make records of objects: from JSONL, from a tree or a palette, or from Python."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

from colortools.color.parse import CANONICAL, are_canonical
from colortools.errors import ColortoolsError
from colortools.lists.layout import Layout, choose_layout
from colortools.lists.layout.columns import SAMPLE_ROWS, Cells, Column
from colortools.lists.reading import Numbered, Objects, Reading, are_tidy
from colortools.records.jsontext import cell_text
from colortools.records.record import MAX_NAME, Record

_MOST_LAYOUTS = 1000
_SAMPLE_CELLS = 100_000
_DEEPEST = 3
_WIDEST = 40
_CODE = re.compile(r"#?[0-9a-fA-F]{6,8}|#[0-9a-fA-F]{3}|[\d.%]+")
_UNSAID = object()


def object_records(objects: Objects, reading: Reading) -> Iterator[list[Numbered]]:
    chunks = iter(objects.chunks)
    options = reading.options
    trusts_records = not (options.name_field or options.color_field or options.option)
    layouts = _Layouts(reading)
    for chunk in chunks:
        # In a maker's own file, a `name` that is a number may not be the colour's.
        if reading.unit == "item" and chunk and chunk[0][0] == 1:
            trusts_records &= not cell_text(chunk[0][1].get("name")).isdecimal()
        if trusts_records and _are_records([record for _, record in chunk]):
            yield chunk
            continue
        made = []
        for place, item in enumerate(chunk):
            line, record = item
            name, color = record.get("name", _UNSAID), record.get("hex", _UNSAID)
            if color is _UNSAID and len(record) == 1 and isinstance(name, str):
                color = record["hex"] = None
            is_ours = (name is None or type(name) is str) and (
                color is None or (type(color) is str and CANONICAL.fullmatch(color))
            )
            if is_ours and trusts_records:
                name = record["name"] = name and name.strip()
                if (name and len(name) <= MAX_NAME) or reading.accepts_name(line, record):
                    made.append(item)
                continue
            if layouts.columns is None:
                # The loop goes on into what this adds to the chunk.
                layouts.take_sample(chunk, place, chunks)
            if layouts.complete(line, record):
                made.append(item)
        yield made
    layouts.finish()


def _are_records(objects: list[Record]) -> bool:
    """Whether all have a tidy name and colour, as in a pipe. Far faster than asking of each."""
    try:
        names = [each["name"] for each in objects]
        codes = [code for each in objects if (code := each["hex"]) is not None]
        return are_tidy(names) and list(map(str.strip, names)) == names and are_canonical(codes)
    except (KeyError, TypeError):
        return False


def flat_cells(members: Record, prefix: str = "", depth: int = _DEEPEST) -> dict[str, str]:
    """An object as a row, in which a nested member has a key such as `rgb.r` or `name.en`."""
    cells = {}
    for key, value in members.items():
        if isinstance(value, dict) and depth > 1 and 0 < len(value) <= _WIDEST:
            cells.update(flat_cells(value, f"{prefix}{key}.", depth - 1))
        else:
            cells[prefix + key] = value if type(value) is str else _cell(value)
    return cells


class _Layouts:
    """Objects with the same keys share a layout. All are judged on one sample of each key."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._chosen: dict[tuple[str, ...], Layout | str] = {}
        self._told: set[str] = set()
        self.columns: dict[str, Column] | None = None

    def take_sample(
        self, chunk: list[Numbered], place: int, more: Iterator[list[Numbered]]
    ) -> None:
        rows: list[Cells] = []
        keys: dict[str, None] = {}
        size = 0
        while len(rows) < SAMPLE_ROWS and max(size, len(rows) * len(keys)) < _SAMPLE_CELLS:
            if place + len(rows) == len(chunk):
                if (later := next(more, None)) is None:
                    break
                chunk += later
                continue
            record = chunk[place + len(rows)][1]
            rows.append(flat_cells(record))
            keys.update(dict.fromkeys(rows[-1]))
            size += sum(len(value) // 16 for value in record.values() if isinstance(value, list))
        self.columns = {key: Column(key, key, [row.get(key, "") for row in rows]) for key in keys}

    def complete(self, line: int, record: Record) -> bool:
        cells = flat_cells(record) or {"name": ""}
        layout = self._chosen.get(tuple(cells)) or self._choose(cells)
        if isinstance(layout, str):
            self._reading.bad_row(line, layout)
            return False
        return self._reading.complete(line, record, cells, layout)

    def finish(self) -> None:
        for layout in self._chosen.values():
            if isinstance(layout, Layout) and layout.shop:
                layout.shop.finish(self._tell_once)

    def _choose(self, cells: Cells) -> Layout | str:
        """A layout, or why there is none."""
        sampled = self.columns or {}
        is_sampled = all(k in sampled and (sampled[k].values or not cells[k]) for k in cells)
        if is_sampled:
            columns = [sampled[key] for key in cells]
        else:
            columns = [Column(key, key, [cell]) for key, cell in cells.items()]
        if len(self._chosen) >= _MOST_LAYOUTS:
            self._chosen = dict(itertools.islice(self._chosen.items(), 1))
        layout: Layout | str
        try:
            layout = choose_layout(columns, self._reading.options, self._tell_once)
        except ColortoolsError as error:
            # Where most objects are like this one, it is not a row that is bad but the list.
            if is_sampled and all(2 * len(each.values) > len(each.cells) for each in columns):
                raise
            layout = str(error)
        self._chosen[tuple(cells)] = layout
        return layout

    def _tell_once(self, message: str) -> None:
        if message not in self._told and len(self._told) < 5:
            self._told.add(message)
            self._reading.note(message)


def _cell(value: Any) -> str:
    """A list is a colour's channels, or its codes, or else neither a colour nor a name."""
    if isinstance(value, list) and all(isinstance(each, str) for each in value[:1]):
        is_codes = len(value) <= 8 and all(_CODE.fullmatch(cell_text(each)) for each in value)
        return cell_text(value) if is_codes else "[...]"
    return "[...]" if isinstance(value, list | dict) and len(value) > 5 else cell_text(value)
