"""Make records of a table's rows."""

import itertools
import re
from collections.abc import Iterator, Sequence

from colortools.color.parse import CANONICAL
from colortools.errors import ColortoolsError, UnclearNames
from colortools.lists import header_row
from colortools.lists.cell_kinds import holds_color, is_sure_color, is_wording
from colortools.lists.context import ReadContext
from colortools.lists.headers import NAMING
from colortools.lists.layout.columns import SAMPLE_ROWS, SAMPLE_SIZE, Cells, Column
from colortools.lists.ownership.earlier import EarlierRuns
from colortools.lists.shapes import Numbered, Row, Table, unique_keys
from colortools.records.record import MAX_COLUMNS, Batch, Record, set_columns

# A number with a decimal comma, such as a price. Three digits after a comma may be thousands.
_DECIMAL_COMMA = re.compile(r"^-?(?:[\d.]+,\d\d?|0,\d+) ?[€%]?$", re.MULTILINE)


def table_batches(table: Table, context: ReadContext, is_tied: bool) -> Iterator[Batch]:
    """Read a table. If it `is_tied`, it is to be written back, and batches carry their rows."""
    chunks = iter(table.chunks)
    start, sample_size = _read_start(chunks)
    if not (sample := [cells for _, cells, _ in start[:sample_size]]):
        return
    if max(map(len, sample)) > MAX_COLUMNS:
        raise ColortoolsError("over the limit of 16,384 columns; put each name on its own line")
    place, first = header_row.find_header(sample, context.options, table.is_headed)
    if table.keeps_every_row and place != 0:
        place, first = None, 0
    header_row.tell_of_guesses(start, place, first, context)
    table.header, table.others = None if place is None else sample[place], start[:first]
    table.first_line = start[first - 1][0] + 1 if first else 1
    text = start[min(first if place is None else place, len(start) - 1)][2]
    table.line_end = next((end for end in ("\r\n", "\r") if text.endswith(end)), "\n")

    body = [cells for cells in sample[first:] if not header_row.is_empty(cells)]
    titles = [cell.strip() for cell in table.header or [""] * header_row.usual_width(body)]
    body = [cells for cells in body if not header_row.is_no_data(cells, table.header, len(titles))]
    if not body and sample_size < SAMPLE_ROWS:
        table.keys, table.others = unique_keys(titles), start
        return
    sample_columns = _by_column(body, len(titles)) or [()] * len(titles)
    reader = _TableReader(table, EarlierRuns(titles, sample_columns, context), context, is_tied)
    yield from map(reader.batch, itertools.chain([start[first:]], chunks))


class _TableReader:
    def __init__(self, table: Table, earlier: EarlierRuns, context: ReadContext, is_tied: bool):
        self._table, self._earlier, self._context, self._is_tied = table, earlier, context, is_tied
        self.layout, columns = earlier.layout, earlier.columns
        table.keys, table.read = [column.key for column in columns], self.layout.keys
        table.ours, table.retitled, table.typed = earlier.ours, earlier.retitled, earlier.typed
        context.round_trip.earlier, context.round_trip.read_keys = earlier.provenance, table.read
        if self.layout.shop:
            context.at_end.append(self.layout.shop.finish)
        self._own = [column for column in columns if column.key not in table.ours]
        table.has_decimal_commas = any(_DECIMAL_COMMA.search("\n".join(c.cells)) for c in self._own)
        self._blank = [c for c in self._own if not c.values and c.key not in table.read]
        self._width, self._own_width, self._last_other_line = len(columns), len(self._own), -1

    def batch(self, chunk: list[Row]) -> Batch:
        rows = list(filter(self._is_data, chunk))
        if not rows:
            return self._context.batch([])
        lines, texts, _ = zip(*rows, strict=True)
        cells = dict(zip(self._table.keys, _by_column(texts, len(self._table.keys)), strict=False))
        self._ask_about_late_columns(lines, cells)
        self._earlier.ask_about_rival(lines, cells)
        own_cells = {column.key: cells[column.key] for column in self._own}
        if self._is_tied and self._context.round_trip.is_in_place:
            self._table.tally.update({key: sum(map(hash, each)) for key, each in own_cells.items()})
        records: list[Record] = [{} for _ in rows]
        set_columns(records, own_cells)
        numbered = list(zip(lines, records, strict=True))
        numbered = self._context.complete(numbered, cells, self.layout)
        self._drop_unheaded(numbered)
        self._earlier.carry_over(lines, records, cells, cells)
        batch = self._context.batch(numbered)
        if self._is_tied:
            batch.rows = rows
            if len(numbered) < len(rows):  # some were skipped
                read = set(batch.lines)
                batch.rows = [row for row in rows if row[0] in read]
        return batch

    def _is_data(self, row: Row) -> bool:
        """Whether a row is data, and neither a comment nor a bad row that is skipped."""
        line, cells, _ = row
        table = self._table
        # Comments, rules and empty rows start with no letter or digit.
        may_be_other = not (cells and cells[0][:1].isalnum()) or cells == table.header
        if may_be_other and not table.keeps_every_row:
            is_after_other = self._last_other_line == line - 1
            if header_row.is_no_data(cells, table.header, self._own_width, is_after_other):
                self._last_other_line = line
                table.others += [row] if self._is_tied else []
                return False
        table.row_count += 1
        if len(cells) > self._width and "".join(cells[self._width :]).strip():
            return self._takes_long_row(line, cells)
        for place, problem in table.faults[line].items() if line in table.faults else ():
            if table.read.intersection(table.keys[place : place + 1]):
                self._context.bad_row(line, problem)
                return False
        return True

    def _takes_long_row(self, line: int, cells: list[str]) -> bool:
        """Whether a row with too many cells can be read.

        It can if the colour is in its place after the name, since the name was then not cut in two.
        """
        keys, name = self._table.keys, self.layout.name_key
        places = [keys.index(key) for key in self.layout.color.keys]
        is_after = places and places[0] > (keys.index(name) if name else 0)
        if not is_after or not holds_color([cells[place] for place in places]):
            cure = "put quotes round a cell that holds the separator"
            self._context.bad_row(line, f"{len(cells)} cells, and not {self._width}; {cure}")
            return False
        self._table.keys = unique_keys(keys + [""] * (len(cells) - len(keys)))
        self._own += [Column(key, "", []) for key in self._table.keys[len(keys) :]]
        return True

    def _drop_unheaded(self, rows: list[Numbered]) -> None:
        """A column with no header stays only where it says more than `name` and `hex` do."""
        for key in (column.key for column in self._own if not column.header):
            for _, record in rows:
                is_said = key == self.layout.name_key or (key in self._table.read and record["hex"])
                if is_said or not record[key].strip():
                    del record[key]

    def _ask_about_late_columns(self, lines: Sequence[int], cells: Cells) -> None:
        """Stop where a column that the sample left empty turns out to hold names or colours."""
        options, layout = self._context.options, self.layout
        for column in [each for each in self._blank if "".join(cells[each.key]).strip()]:
            self._blank.remove(column)
            place = next(i for i, cell in enumerate(cells[column.key]) if cell.strip())
            is_color = layout.is_color_in_names and is_sure_color(cells[column.key][place])
            if not layout.shop and (is_color or (column.role in NAMING and not options.name_field)):
                cure = options.cure("--color-field" if is_color else "--name-field")
                problem = f"{column.key!r} was empty until here, and so was not read"
                error = ColortoolsError if is_color else UnclearNames
                raise error(f"{self._context.unit} {lines[place]}: {problem}; {cure}")


def _by_column(rows: Sequence[list[str]], width: int) -> list[tuple[str, ...]]:
    """Turn rows into columns. A short row is filled up with empty cells."""
    return list(zip(*(x if len(x) >= width else x + [""] * width for x in rows), strict=False))


def _read_start(chunks: Iterator[list[Row]]) -> tuple[list[Row], int]:
    """Read the first rows, and say how many of them the layout is to be judged by."""
    start: list[Row] = []
    size = 0
    for chunk in chunks:
        start += chunk
        for count, (_, cells, text) in enumerate(chunk, len(start) - len(chunk) + 1):
            size += len(text)
            if count == SAMPLE_ROWS or (size > SAMPLE_SIZE and count > 50):
                return start, count
            # The commonest table needs no sample, so that a slow producer's rows go on at once.
            is_second = count == 2 and header_row.is_plain_header(start[0][1]) and len(cells) > 1
            if is_second and CANONICAL.fullmatch(cells[1]) and is_wording(cells[0]):
                return start, count
    return start, len(start)
