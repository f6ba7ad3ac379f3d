"""An xlsx worksheet as rows of cells."""

import io
import itertools
import re
import warnings
from collections.abc import Iterator
from typing import Any

from colortools.errors import ColortoolsError
from colortools.lists.tables import Row, looks_like_list


def sheet_rows(stream: io.BufferedIOBase, sheet: str | None) -> Iterator[Row]:
    import openpyxl

    # It warns of styles and extensions that it skips; neither holds a cell's value.
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
        yield from _rows(_choose_sheet(book.worksheets, sheet))
    except (ColortoolsError, MemoryError):
        raise
    except Exception as error:  # openpyxl has no error type of its own for a damaged file
        raise ColortoolsError(f"the workbook is damaged ({error}); save it again") from None


def _choose_sheet(sheets: list[Any], title: str | None) -> Any:
    if title is not None:
        chosen = [sheet for sheet in sheets if sheet.title.casefold() == title.casefold()]
    else:
        starts = {s: [cells for _, cells in itertools.islice(_rows(s), 50)] for s in sheets}
        chosen = (
            [sheet for sheet in sheets if looks_like_list(starts[sheet])]
            or [sheet for sheet in sheets if starts[sheet]]
            or sheets[:1]
        )
    if len(chosen) != 1:
        titles = ", ".join(repr(sheet.title) for sheet in chosen or sheets)
        raise ColortoolsError(f"choose one of the sheets {titles} with --sheet")
    return chosen[0]


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # the stated size is often wrong, which would cut the list short
    for line, row in enumerate(sheet.iter_rows(), 1):
        cells = [_shown(cell) for cell in row]
        if any(cells):
            yield line, cells


def _shown(cell: Any) -> str:
    if cell.value is None:
        return ""
    if isinstance(cell.value, int) and re.fullmatch("0+", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    if isinstance(cell.value, int) and cell.value >= 10**15:
        return f"{cell.value:.2E}"
    return str(cell.value)
