"""Rows of cells, from delimited text or a worksheet: find the header, then make records."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from colortools.color.parse import CANONICAL
from colortools.lists import headers
from colortools.lists.building import Builder, Item
from colortools.lists.columns import Columns, choose_columns
from colortools.lists.options import ReadOptions
from colortools.records.record import BadRow, Record

Row: TypeAlias = tuple[int, list[str]]

_HEADER_WITHIN = 30
_SAMPLE_ROWS = 2000
_EMPTY_OR_RULE = re.compile(r"\s*(?::?-{3,}:?\s*)?")


def read_table(rows: Iterable[Row | BadRow | None], builder: Builder) -> Iterator[Item]:
    remaining = (row for row in rows if not isinstance(row, tuple) or not _is_filler(row[1]))
    start = _read_start(remaining, builder.options)
    sample = [row for row in start if isinstance(row, tuple)]
    header, first = _locate([cells for _, cells in sample], builder.options)
    if first == len(sample):
        yield from (row for row in start if isinstance(row, BadRow))
        return
    if titles := first - (header is not None):
        builder.notify(f"passed over {titles} line(s) above the list: {sample[0][1][0][:40]!r}")
    if header and not headers.header_strength(header):
        builder.notify(f"took line {sample[first - 1][0]} as the header")

    if (
        header is None
        and not headers.holds_color(sample[first][1])
        and any(headers.holds_color(cells) for _, cells in sample)
    ):
        builder.notify(
            f"line {sample[first][0]} has no colour and is read as a name; "
            "if it is a title, remove it or put a header under it"
        )

    body = [cells for _, cells in sample[first:]]
    width = len(header) if header else _usual_width(body)
    keys = _unique_keys(header or [""] * width)
    padded = [(cells + [""] * width)[:width] for cells in body]
    columns = choose_columns(keys if header else None, padded, builder.options)
    unheaded = [index for index in range(width) if not (header and header[index].strip())]
    # The commonest table needs nothing added or parsed.
    is_ours = not unheaded and [keys[i] for i in (columns.name or 0, *columns.color)] == [
        "name",
        "hex",
    ]
    is_ours &= columns.name is not None

    for row in itertools.chain(start[start.index(sample[first]) :], remaining):
        if not isinstance(row, tuple):
            yield row
            continue
        line, cells = row
        if cells == header:  # lists joined with cat repeat it
            continue
        record = dict(zip(keys, cells, strict=False))
        if len(cells) < width:
            cells = cells + [""] * (width - len(cells))
            record = dict(zip(keys, cells, strict=True))
        elif len(cells) > width and "".join(cells[width:]).strip():
            if not _surplus_is_harmless(cells, columns):
                yield BadRow(
                    line,
                    f"{len(cells)} cells where the list has {width}; "
                    "put quotes round a cell that holds the separator",
                )
                continue
            record = dict(zip(_unique_keys(keys + [""] * (len(cells) - width)), cells, strict=True))
        elif is_ours and CANONICAL.fullmatch(record["hex"]):
            record["name"] = record["name"].strip()
            yield builder.checked(line, record)
            continue
        item = builder.build(line, record, cells, columns)
        if unheaded and isinstance(item, tuple):
            _drop_unheaded(record, keys, unheaded, columns)
        yield item


def looks_like_list(rows: Sequence[Sequence[str]]) -> bool:
    return any(headers.holds_color(cells) or headers.header_strength(cells) for cells in rows)


def _read_start(
    rows: Iterator[Row | BadRow | None], options: ReadOptions
) -> list[Row | BadRow | None]:
    """Enough rows to judge the columns by, but no more than a slow producer has sent."""
    start: list[Row | BadRow | None] = []
    size = 0
    for row in rows:
        start.append(row)
        if row is None:
            sample = [each[1] for each in start if isinstance(each, tuple)]
            if _locate(sample, options)[1] < len(sample):
                break
        elif isinstance(row, tuple):
            size += sum(map(len, row[1]))
        if len(start) >= _SAMPLE_ROWS or (size > 1 << 20 and len(start) > _HEADER_WITHIN):
            break
    return start


def _is_filler(cells: list[str]) -> bool:
    """An empty row, a rule of dashes or a comment. `#ff0000,red` and `# name,hex` are none."""
    first = cells[0] if cells else ""
    if not first.startswith(("#", "//", "```")):
        return not first.strip(" \t:-") and all(map(_EMPTY_OR_RULE.fullmatch, cells))
    if headers.holds_color(cells) or (len(cells) > 1 and headers.header_strength(cells)):
        return False
    return bool(re.match(r"#[\s#]|//|```", first)) or (first == "#" and not any(cells[1:]))


def _locate(rows: Sequence[list[str]], options: ReadOptions) -> tuple[list[str] | None, int]:
    """The header, if there is one, and the position of the first row of data."""
    colored = next((i for i, cells in enumerate(rows) if headers.holds_color(cells)), None)
    fields = (options.name_field, options.color_field)
    asked = {headers.header_key(field) for field in fields if field and not field.isdecimal()}
    width = _usual_width(rows)

    def strength(position: int) -> tuple[int, int]:
        cells = rows[position]
        filled = sum(bool(cell.strip()) for cell in cells)
        known = headers.header_strength(cells) + 5 * sum(
            headers.header_key(cell) in asked for cell in cells
        )
        # A title such as "Colours" stands alone in its row.
        return (known, filled) if known and (filled > 1 or width == 1) else (0, 0)

    above = range(min(len(rows) if colored is None else colored, _HEADER_WITHIN))
    best = max(above, key=strength, default=None)
    if best is not None and strength(best)[0]:
        return rows[best], best + 1
    if not colored:
        return None, 0
    if _heads(rows[colored - 1], rows[colored]):
        return rows[colored - 1], colored
    # Without a header, only a line with no separator at all is surely not a row.
    return None, next(i for i, cells in enumerate(rows) if len(cells) > 1 or i == colored)


def _heads(cells: Sequence[str], below: Sequence[str]) -> bool:
    """Whether a row is a header in words that we do not know, such as `Farbe;Wert`."""
    over_colors = [
        above.strip()
        for above, cell in zip(cells, below, strict=False)
        if headers.holds_color([cell]) or headers.BYTE.fullmatch(cell.strip())
    ]
    return bool(over_colors) and all(re.fullmatch(r"[^\W\d][^\d#]*", c) for c in over_colors)


def _usual_width(rows: Sequence[Sequence[str]]) -> int:
    widths = Counter(len(cells) for cells in rows if headers.holds_color(cells))
    widths = widths or Counter(map(len, rows))
    return max(widths, key=lambda width: (widths[width], width), default=1)


def _unique_keys(header: Sequence[str]) -> list[str]:
    keys: dict[str, None] = {}
    for position, cell in enumerate(header, 1):
        key = cell.strip() or f"column_{position}"
        while key in keys:
            key = f"{key}_{position}"
        keys[key] = None
    return list(keys)


def _surplus_is_harmless(cells: Sequence[str], columns: Columns) -> bool:
    """A colour in its right place, after the name, shows that the name was not cut in two."""
    after_name = bool(columns.color) and columns.color[0] > (columns.name or 0)
    return after_name and headers.holds_color([cells[index] for index in columns.color])


def _drop_unheaded(
    record: Record, keys: Sequence[str], unheaded: Sequence[int], columns: Columns
) -> None:
    """A column with no header stays only where it says more than `name` and `hex` do."""
    for index in unheaded:
        used = index == columns.name or (index in columns.color and record["hex"])
        if used or not record[keys[index]].strip():
            del record[keys[index]]
