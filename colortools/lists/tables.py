"""Make records of a table's rows."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Any

from colortools.color.parse import CANONICAL, PLAIN, Notation, are_canonical
from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.cells import holds_color, is_wording
from colortools.lists.layout import header_row
from colortools.lists.layout.columns import SAMPLE_ROWS, Column
from colortools.lists.layout.copies import has_other_notation, layout_and_copies
from colortools.lists.origin import Origin, Trip, unique_keys
from colortools.lists.reading import Numbered, Reading, Row, Table, are_tidy
from colortools.records.record import MAX_COLUMNS, ROW, Record
from colortools.records.results import ROW_TOOLS, Owner, find_results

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
    titles = [cell.strip() for cell in header or [""] * header_row.usual_width(body)]
    body = [cells for cells in body if not header_row.is_no_data(cells, header, len(titles))]
    results = find_results(tuple(titles))
    columns = _columns(titles, body, results)
    origin = Origin(table, [column.key for column in columns], header, start[:first])
    if trip and start:
        trip.origin = origin
        origin.first_line = start[first - 1][0] + 1 if first else 1
        text = start[min(first if place is None else place, len(start) - 1)][2]
        origin.line_end = next((end for end in ("\r\n", "\r") if text.endswith(end)), "\n")
    if not body and sample_size < SAMPLE_ROWS:
        origin.others = start
        return
    maker = _Maker(origin, columns, results, reading, is_tied=trip is not None)
    for chunk in itertools.chain([start[first:]], chunks):
        origin.last_line = chunk[-1][0] if chunk else origin.last_line
        made = maker.records(chunk)
        origin.row_count += len(made)
        yield made
    if maker.layout.shop:
        maker.layout.shop.finish(reading.note)


class _Maker:
    def __init__(
        self,
        origin: Origin,
        columns: list[Column],
        results: dict[int, Owner],
        reading: Reading,
        is_tied: bool,
    ) -> None:
        self._origin, self._columns, self._reading = origin, columns, reading
        self._is_tied = is_tied
        self.layout, self._copies = layout_and_copies(columns, reading.options, reading.note)
        origin.read = self.layout.keys
        owners = {origin.keys[i]: results[i] for i in sorted(results)}
        owners = {key: owner for key, owner in owners.items() if key not in origin.read}
        origin.ours = {*self._copies, *owners}
        origin.may_own_hex = "name" in origin.read and has_other_notation(columns, self.layout)
        self._kept = self._results_to_keep(owners)
        self._own = [key for key in origin.keys if key not in origin.ours]
        self._unheaded = [c.key for c in columns if not c.header and c.key in self._own]
        # A column that the sample never fills may turn out to hold the names or the colours.
        known = origin.keys if self.layout.shop else origin.read | set(owners)
        self._blank = [i for i, c in enumerate(columns) if not c.values and c.key not in known]
        self._last_other = -1

    def records(self, rows: list[Row]) -> list[Numbered]:
        self._check_blank_columns(rows)
        return self._all_at_once(rows) or self._one_by_one(rows)

    def _results_to_keep(self, owners: dict[str, Owner]) -> list[str]:
        """Those of other tools. Only our copies can show that a row has not been edited since."""
        options = self._reading.options
        others = {key: owner for key, owner in owners.items() if owner != options.owner}
        if others and options.owner.tool in ROW_TOOLS and len(self._copies) < 2:
            self._reading.note(
                f"left out the earlier results from {next(iter(others))!r} on, since the rows may "
                "have been edited; to have both, pipe one tool into the other"
            )
            return []
        return list(others)

    def _all_at_once(self, rows: list[Row]) -> list[Numbered]:
        """Column by column, which is three times as fast. Nothing if any row needs more care."""
        origin, layout, color = self._origin, self.layout, self.layout.color
        table = [cells for _, cells, _ in rows]
        is_even = set(map(len, table)) == {len(origin.keys)} and origin.header not in table
        is_in_the_way = any(
            key in self._own and read != (key,)
            for key, read in (("name", (layout.name_key,)), ("hex", color.keys))
        )
        needs_care = origin.table.faults or layout.rival or len(color.keys) > 1
        if not is_even or not layout.name_key or is_in_the_way or needs_care:
            return []
        cells = dict(zip(origin.keys, zip(*table, strict=True), strict=True))
        names = list(map(str.strip, cells[layout.name_key]))
        codes = _codes(cells[color.keys[0]], color.notation) if color.keys else [None] * len(rows)
        if (
            not codes
            or not are_tidy(names)
            or set(self._unheaded) - origin.read
            or (color.is_in_names and "\0#" in "\0".join(["", *names]))
            or _MAY_BE_NO_DATA.search("\0".join(["", *cells[origin.keys[0]]]))
        ):
            return []
        columns: dict[str, Sequence[Any]] = {
            key: cells[key] for key in self._own if key not in self._unheaded
        }
        columns.update(name=names, hex=codes)
        for key in self._copies if self._kept else ():
            if [cell or None for cell in cells[key]] != columns[key]:
                return []
        columns.update({key: cells[key] for key in self._kept})
        if self._is_tied:
            columns[ROW] = rows
        records: list[Record] = [{} for _ in rows]
        for key, values in columns.items():
            for record, value in zip(records, values, strict=True):
                record[key] = value
        return list(zip([line for line, _, _ in rows], records, strict=True))

    def _one_by_one(self, rows: list[Row]) -> list[Numbered]:
        keys, header, ours = self._origin.keys, self._origin.header, self._origin.ours
        faults, complete = self._origin.table.faults, self._reading.complete
        made = []
        for row in rows:
            line, texts, _ = row
            if len(texts) == len(keys) and texts[0][:1].isalnum() and texts != header:
                cells: Record = dict(zip(keys, texts, strict=False))
            elif not (cells := self._irregular(row)):
                continue
            record = {k: cell for k, cell in cells.items() if k not in ours} if ours else cells
            if (faults and self._is_faulty(line)) or not complete(line, record, cells, self.layout):
                continue
            if self._unheaded:
                self._drop_unheaded(record)
            if self._kept:
                self._keep_results(record, cells)
            if self._is_tied:
                record[ROW] = row
            made.append((line, record))
        return made

    def _keep_results(self, record: Record, cells: Record) -> None:
        is_edited = any(cells[key].strip() != (record[key] or "") for key in self._copies)
        record.update((key, None if is_edited else cells[key]) for key in self._kept)
        self._reading.counts["new or edited rows, left without earlier results"] += is_edited

    def _irregular(self, row: Row) -> Record:
        """The cells of a row that may be short, long or no data. Empty where it gives none."""
        line, cells, _ = row
        keys, is_after_other = self._origin.keys, self._last_other == line - 1
        if header_row.is_no_data(cells, self._origin.header, len(self._own), is_after_other):
            self._last_other = line
            self._origin.others += [row] * self._is_tied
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
        keys, name = self._origin.keys, self.layout.name_key
        places = [keys.index(key) for key in self.layout.color.keys]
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
            is_said = key == self.layout.name_key or (key in self._origin.read and record["hex"])
            if is_said or not record[key].strip():
                del record[key]

    def _check_blank_columns(self, rows: list[Row]) -> None:
        """Ask if the first cell of a column would have changed the choice of columns."""
        for place in list(self._blank):
            filled = (row for row in rows if len(row[1]) > place and row[1][place].strip())
            line, cells, _ = next((r for r in filled if r[1] != self._origin.header), (0, [], ""))
            if not line:
                continue
            self._blank.remove(place)
            padded = zip(self._columns, itertools.chain(cells, itertools.repeat("")), strict=False)
            columns = [Column(c.key, c.header, [*c.cells[:99], x], c.is_ours) for c, x in padded]
            key, options = columns[place].key, self._reading.options
            try:
                layout, _ = layout_and_copies(columns, options, lambda message: None)
            except ColortoolsError:  # one cell is too little to cast doubt
                continue
            if key in layout.keys:
                cure = options.cure(f"--{'name' if key == layout.name_key else 'color'}-field", key)
                raise ColortoolsError(
                    f"{self._reading.unit} {line}: {key!r} was empty until here, and so was not "
                    f"read; {cure}"
                )


def _columns(titles: list[str], body: list[list[str]], results: dict[int, Owner]) -> list[Column]:
    # A table that had no header is given ours, which says nothing of its columns.
    titles = ["" if title == f"column_{i}" else title for i, title in enumerate(titles, 1)]
    # Where the user has a column with the name of a result, theirs gets the key.
    named = ["" if i in results and titles.count(t) > 1 else t for i, t in enumerate(titles)]
    return [
        Column(key, titles[i], [row[i] if i < len(row) else "" for row in body], i in results)
        for i, key in enumerate(unique_keys(named))
    ]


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
            is_second = count == 2 and header_row.is_plain_header(start[0][1]) and len(cells) > 1
            if is_second and CANONICAL.fullmatch(cells[1]) and is_wording(cells[0]):
                return start, count
    return start, len(start)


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
