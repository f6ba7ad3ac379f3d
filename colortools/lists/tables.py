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
from colortools.lists.layout.colors import is_close
from colortools.lists.layout.columns import SAMPLE_ROWS, SAMPLE_SIZE, Cells, Column
from colortools.lists.layout.copies import layout_and_copies
from colortools.lists.shapes import Numbered, Row, Table, unique_keys
from colortools.records.record import MAX_COLUMNS, ROW, Record, set_columns
from colortools.records.results import RESULTS_FOR, ROW_TOOLS, Owner, find_results, results_for

# As in a price. With three digits after it, a comma may mark thousands.
_DECIMAL_COMMA = re.compile(r"^-?(?:[\d.]+,\d\d?|0,\d+) ?[€%]?$", re.MULTILINE)


def table_records(table: Table, context: ReadContext, is_tied: bool) -> Iterator[list[Numbered]]:
    """With `is_tied`, the table is to be written back, and each record has its row under ROW."""
    chunks = iter(table.chunks)
    start, sample_size = _read_start(chunks)
    if not (sample := [cells for _, cells, _ in start[:sample_size]]):
        return
    if max(map(len, sample)) > MAX_COLUMNS:
        raise ColortoolsError("over the limit of 16,384 columns; put each name on its own line")
    place, first = header_row.find_header(sample, context.options, table.is_headed)
    header_row.tell_of_guesses(start, place, first, context)
    table.header, table.others = None if place is None else sample[place], start[:first]
    table.first_line = start[first - 1][0] + 1 if first else 1
    text = start[min(first if place is None else place, len(start) - 1)][2]
    table.line_end = next((end for end in ("\r\n", "\r") if text.endswith(end)), "\n")

    body = [cells for cells in sample[first:] if not header_row.is_empty(cells)]
    titles = [cell.strip() for cell in table.header or [""] * header_row.usual_width(body)]
    body = [cells for cells in body if not header_row.is_no_data(cells, table.header, len(titles))]
    columns = _columns(titles, body)
    table.keys = [column.key for column in columns]
    if not body and sample_size < SAMPLE_ROWS:
        table.others = start
        return
    reader = _TableReader(table, columns, context, is_tied)
    yield from map(reader.records, itertools.chain([start[first:]], chunks))


class _TableReader:
    def __init__(self, table: Table, columns: list[Column], context: ReadContext, is_tied: bool):
        self._table, self._context, self._is_tied = table, context, is_tied
        self.layout, self._copies = layout_and_copies(columns, context.options, context.note)
        self._copies += [key for key in table.keys if key == RESULTS_FOR]
        table.read = self.layout.keys
        results = find_results(tuple(column.header for column in columns))
        owners = {key: results[i] for i, key in enumerate(table.keys) if i in results}
        owners = {key: owner for key, owner in owners.items() if key not in table.read}
        table.ours = {*self._copies, *owners}
        table.may_own_hex = "name" in table.read and self.layout.color.is_unlike_hex
        self._kept_results = self._results_to_keep(owners)
        self._own = [column for column in columns if column.key not in table.ours]
        table.has_decimal_commas = any(_DECIMAL_COMMA.search("\n".join(c.cells)) for c in self._own)
        self._blank = [c for c in self._own if not c.values and c.key not in table.read]
        self._width, self._own_width, self._last_other_line = len(columns), len(self._own), -1

    def records(self, chunk: list[Row]) -> list[Numbered]:
        rows = list(filter(self._is_data, chunk))
        if not rows:
            return []
        lines, texts, _ = zip(*rows, strict=True)
        cells = dict(zip(self._table.keys, _by_column(texts, len(self._table.keys)), strict=False))
        self._ask_about_late_columns(lines, cells)
        self._ask_about_rival(lines, cells)
        records: list[Record] = [{} for _ in rows]
        set_columns(records, {column.key: cells[column.key] for column in self._own})
        numbered = list(zip(lines, records, strict=True))
        numbered = self._context.complete(numbered, cells, self.layout)
        self._drop_unheaded(numbered)
        if self._kept_results:
            self._add_earlier_results(records, cells)
        set_columns(records, {ROW: rows} if self._is_tied else {})
        return numbered

    def _is_data(self, row: Row) -> bool:
        """False for a comment or the like, and for a bad row that is skipped."""
        line, cells, _ = row
        table = self._table
        # Comments, rules and empty rows start with no letter or digit.
        if not (cells and cells[0][:1].isalnum()) or cells == table.header:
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
        """It does if the colour is in its place after the name, which was then not cut in two."""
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

    def _results_to_keep(self, owners: dict[str, Owner]) -> list[str]:
        """Those of other tools, if an edit since their run would show, or this tool needs them."""
        owner = self._context.options.owner
        others = [key for key in owners if owners[key] != owner]
        would_show = RESULTS_FOR in self._copies or len(self._copies) == 2
        doubtful = [key for key in others if owners[key].can_go_stale and not would_show]
        if not doubtful or not owner or owner.tool not in ROW_TOOLS:
            return others
        self._context.note(
            f"left out the results from {doubtful[0]!r} on, since without a column {RESULTS_FOR!r} "
            f"they may be out of date; to keep them, first run ct-{owners[doubtful[0]].tool} again"
        )
        return [key for key in others if key not in doubtful]

    def _add_earlier_results(self, records: list[Record], cells: Cells) -> None:
        """They are emptied in a row whose name or colour is no longer the one in our copies."""
        set_columns(records, {key: cells[key] for key in self._kept_results})
        edited = set()
        for key in self._copies:
            now = (results_for(x) if key == RESULTS_FOR else x.get(key) or "" for x in records)
            edited |= {place for place, text in enumerate(now) if text != cells[key][place].strip()}
        for place in edited:
            records[place].update(dict.fromkeys(self._kept_results))
        self._context.counts["new or edited rows, left without earlier results"] += len(edited)

    def _ask_about_rival(self, lines: Sequence[int], cells: Cells) -> None:
        if rival := self.layout.rival:
            codes = [each.codes(each.texts(cells)) for each in (self.layout.color, rival)]
            for line, one, other in zip(lines, *codes, strict=True):
                if not is_close(one, other):
                    raise ColortoolsError(
                        f"{self._context.unit} {line}: 'hex' and {','.join(rival.keys)!r} differ, "
                        "and either may be the one that was edited; choose with --color-field"
                    )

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


def _columns(titles: list[str], body: list[list[str]]) -> list[Column]:
    results = find_results(tuple(titles))
    # A table that had no header is given ours, which says nothing of its columns.
    titles = ["" if title == f"column_{i}" else title for i, title in enumerate(titles, 1)]
    # Where the user has a column with the name of a result, theirs gets the key.
    named = ["" if i in results and titles.count(t) > 1 else t for i, t in enumerate(titles)]
    keys = unique_keys(named)
    cells = _by_column(body, len(keys)) or [()] * len(keys)
    return [Column(key, titles[i], cells[i], i in results) for i, key in enumerate(keys)]


def _by_column(rows: Sequence[list[str]], width: int) -> list[tuple[str, ...]]:
    """A short row is filled up with empty cells."""
    return list(zip(*(x if len(x) >= width else x + [""] * width for x in rows), strict=False))


def _read_start(chunks: Iterator[list[Row]]) -> tuple[list[Row], int]:
    """The rows read so far, and how many of them the layout is judged by."""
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
