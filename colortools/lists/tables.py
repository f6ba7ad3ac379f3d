"""Make records of a table's rows."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Any

from colortools.color.parse import CANONICAL, PLAIN, Notation, are_canonical
from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.cells import holds_color
from colortools.lists.layout import Layout, choose_layout, header_row
from colortools.lists.layout.columns import SAMPLE_ROWS, Column
from colortools.lists.origin import Origin, Trip, unique_keys
from colortools.lists.reading import Numbered, Reading, Row, Table, are_tidy
from colortools.records.record import MAX_COLUMNS, ROW, Record

_MAY_BE_NO_DATA = re.compile(r"\0(?:#[\s#\0]|//|```|\s*[:+]?[-=]{3})")
_SAMPLE_CHARACTERS = 8 << 20


def table_records(table: Table, reading: Reading, trip: Trip | None) -> Iterator[list[Numbered]]:
    """With a `trip`, the table is to be written back, and each record is tied to its row."""
    chunks = iter(table.chunks)
    start, sample_size = _read_start(chunks)
    sample = [cells for _, cells, _ in start[:sample_size]]
    if max(map(len, sample), default=0) > MAX_COLUMNS:
        raise ColortoolsError(
            "over the limit of 16,384 columns; put each name on a line of its own"
        )
    place, first = header_row.find_header(sample, reading.options, table.is_headed)
    header = None if place is None else sample[place]
    _tell_of_guesses(start, place, first, reading)

    body = [cells for cells in sample[first:] if not header_row.is_empty(cells)]
    width = len(header) if header else header_row.usual_width(body)
    body = [cells for cells in body if not _is_no_data(cells, header, width)]
    origin = Origin(table, unique_keys(header or [""] * width), header, start[:first])
    if trip and start:
        trip.origin = origin
        origin.first_line = start[first - 1][0] + 1 if first else 1
        text = start[min(first if place is None else place, len(start) - 1)][2]
        origin.line_end = next((end for end in ("\r\n", "\r") if text.endswith(end)), "\n")
    if not body and sample_size < SAMPLE_ROWS:
        origin.others = start
        return
    columns = [
        Column(key, header[i] if header else "", [row[i] if i < len(row) else "" for row in body])
        for i, key in enumerate(origin.keys)
    ]
    layout = choose_layout(columns, reading.options, reading.note)
    origin.read = layout.keys
    maker = _Maker(origin, layout, reading, is_kept=trip is not None)
    for chunk in itertools.chain([start[first:]], chunks):
        origin.last_line = chunk[-1][0] if chunk else origin.last_line
        made = maker.all_at_once(chunk) or maker.one_by_one(chunk)
        origin.row_count += len(made)
        yield made
    if layout.shop:
        layout.shop.finish(reading.note)


class _Maker:
    def __init__(self, origin: Origin, layout: Layout, reading: Reading, is_kept: bool) -> None:
        self._origin, self._layout, self._reading, self._is_kept = origin, layout, reading, is_kept
        header = origin.header or [""] * len(origin.keys)
        self._unheaded = [
            k for k, cell in zip(origin.keys, header, strict=True) if not cell.strip()
        ]
        # Whether every column stays as it is, or is the name or the colour itself.
        in_the_way = {"name", "hex"}.intersection(origin.keys) - {
            "name" if layout.name_key == "name" else None,
            "hex" if layout.color.keys == ("hex",) else None,
        }
        self._is_simple = not (
            in_the_way or origin.table.faults or set(self._unheaded) - origin.read
        )

    def all_at_once(self, rows: list[Row]) -> list[Numbered]:
        """Column by column, which is three times as fast. Nothing if any row needs more care."""
        keys, name_key, color = self._origin.keys, self._layout.name_key, self._layout.color
        table = [cells for _, cells, _ in rows]
        is_even = set(map(len, table)) == {len(keys)} and self._origin.header not in table
        if not (self._is_simple and is_even and name_key and len(color.keys) <= 1):
            return []
        own = dict(zip(keys, zip(*table, strict=True), strict=True))
        names = list(map(str.strip, own[name_key]))
        codes = _codes(own[color.keys[0]], color.notation) if color.keys else [None] * len(rows)
        if (
            not codes
            or not are_tidy(names)
            or (color.is_in_names and "\0#" in "\0".join(["", *names]))
            or _MAY_BE_NO_DATA.search("\0".join(["", *own[keys[0]]]))
        ):
            return []
        columns: dict[str, Sequence[Any]] = {k: own[k] for k in keys if k not in self._unheaded}
        columns.update(name=names, hex=codes)
        if self._is_kept:
            columns[ROW] = rows
        records: list[Record] = [{} for _ in rows]
        for key, values in columns.items():
            for record, value in zip(records, values, strict=True):
                record[key] = value
        return list(zip([line for line, _, _ in rows], records, strict=True))

    def one_by_one(self, rows: list[Row]) -> list[Numbered]:
        keys, header, faults = self._origin.keys, self._origin.header, self._origin.table.faults
        width, complete, layout = len(keys), self._reading.complete, self._layout
        made = []
        for row in rows:
            line, cells, _ = row
            if len(cells) == width and cells[0][:1].isalnum() and cells != header:
                record: Record = dict(zip(keys, cells, strict=False))
            elif not (record := self._irregular(row)):
                continue
            if (faults and self._is_faulty(line)) or not complete(line, record, record, layout):
                continue
            if self._unheaded:
                self._drop_unheaded(record)
            if self._is_kept:
                record[ROW] = row
            made.append((line, record))
        return made

    def _irregular(self, row: Row) -> Record:
        """The fields of a row that may be short, long or no data. Empty where it gives none."""
        line, cells, _ = row
        keys = self._origin.keys
        if _is_no_data(cells, self._origin.header, len(keys)):
            if self._is_kept:
                self._origin.others.append(row)
            return {}
        if not "".join(cells[len(keys) :]).strip():
            return dict(zip(keys, cells + [""] * len(keys), strict=False))
        if self._is_name_whole(cells):
            return dict(zip(unique_keys(keys + [""] * len(cells)), cells, strict=False))
        self._reading.bad_row(
            line,
            f"{len(cells)} cells where the list has {len(keys)}; "
            "put quotes round a cell that holds the separator",
        )
        return {}

    def _is_name_whole(self, cells: list[str]) -> bool:
        """A colour in its right place, after the name, shows that the name was not cut in two."""
        keys, name = self._origin.keys, self._layout.name_key
        places = [keys.index(key) for key in self._layout.color.keys]
        is_after = bool(places) and places[0] > (keys.index(name) if name else 0)
        return is_after and holds_color([cells[place] for place in places])

    def _is_faulty(self, line: int) -> bool:
        for place, problem in self._origin.table.faults.get(line, {}).items():
            if self._origin.read.intersection(self._origin.keys[place : place + 1]):
                self._reading.bad_row(line, problem)
                return True
        return False

    def _drop_unheaded(self, record: Record) -> None:
        """A column with no header stays only where it says more than `name` and `hex` do."""
        for key in self._unheaded:
            is_said = key == self._layout.name_key or (key in self._origin.read and record["hex"])
            if is_said or not record[key].strip():
                del record[key]


def _codes(cells: Sequence[str], notation: Notation) -> list[str] | None:
    """None unless all are six digits of hex, in either case, all with # or all without."""
    mark = "#" * (notation == PLAIN and not cells[0].startswith("#"))
    codes = (mark + f" {mark}".join(cells)).lower().split(" ")
    return codes if len(codes) == len(cells) and are_canonical(codes) else None


def _read_start(chunks: Iterator[list[Row]]) -> tuple[list[Row], int]:
    """The rows read so far, and how many of them the layout is judged by."""
    start: list[Row] = []
    size = 0
    for chunk in chunks:
        before = len(start)
        start += chunk
        for count, (_, cells, text) in enumerate(chunk, before + 1):
            size += len(text)
            if count == SAMPLE_ROWS or (size > _SAMPLE_CHARACTERS and count > 50):
                return start, count
            # The commonest table needs no sample, so that a slow producer's rows go on at once.
            is_second = count == 2 and header_row.is_plain_header(start[0][1])
            if is_second and CANONICAL.fullmatch("".join(cells[1:2])):
                return start, count
    return start, len(start)


def _is_no_data(cells: Sequence[str], header: Sequence[str] | None, width: int) -> bool:
    """Under a header, a row with all of its fields is data, even `# 1 Crush,b`."""
    if header_row.is_empty(cells) or cells == header:  # lists joined with cat repeat it
        return True
    is_full = header is not None and len(cells) == width and (width == 1 or any(cells[1:]))
    return header_row.is_comment(cells) and (not is_full or cells == ["```"])


def _tell_of_guesses(rows: list[Row], place: int | None, first: int, reading: Reading) -> None:
    above = [cells for _, cells, _ in rows[: first if place is None else place]]
    titles = [c for c in above if not header_row.is_empty(c) and not header_row.is_comment(c)]
    if titles:
        title = next(filter(None, titles[0]))[:40]
        reading.note(f"passed over {len(titles)} line(s) above the list: {title!r}")
    if place is not None and not headers.known_headers(rows[place][1]):
        reading.note(f"took {reading.unit} {rows[place][0]} as the header")
    if place is None and first < len(rows):
        colored = [holds_color(cells) for _, cells, _ in rows[first : first + 30]]
        if any(colored) and not colored[0]:
            reading.note(
                f"{reading.unit} {rows[first][0]} has no colour and is read as a name; "
                "if it is a title, remove it or put a header under it"
            )
