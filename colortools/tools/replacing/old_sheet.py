"""Check that what a person put in a review sheet is in the file that replaces it."""

import re
from collections.abc import Iterator

from colortools.color.parse import PLAIN, read_color
from colortools.errors import ColortoolsError, SettingError
from colortools.lists.options import ReadOptions
from colortools.names.parse.tokens import name_key
from colortools.records.results import is_review_sheet
from colortools.tools.replacing.stored import Stored, has_additions, our_columns

# A sheet's column `proposed` has a kind, an estimate and a family, such as `color #9caf88 green`.
_PROPOSAL = re.compile(r"(?:[a-z]+|-) (?:#[0-9a-f]{6}|-)\S* .+")
_TYPED = "notes in our column"


def is_sheet(table: Stored) -> bool:
    has_proposals = any(_PROPOSAL.fullmatch(row.get("proposed", "")) for row in table.start)
    return has_proposals or is_review_sheet(table.start[0])


class OldSheet:
    """Guards a review sheet. `is_read` says that the run reads it, as it does one in --known.

    With `is_given_back`, the workbook itself comes back, with whatever else it holds.
    """

    def __init__(
        self, path: str, sheet: Stored, is_read: bool, is_given_back: bool = False
    ) -> None:
        self._path, self._is_read, self._options = path, is_read, ReadOptions()
        if is_given_back:
            self._options = sheet.options
        elif has_additions(sheet):
            raise SettingError(
                f"{path} holds other sheets, formulas, links, comments or pictures, which a new "
                "review sheet would erase; write to another file"
            )
        self._entries = list(_entries(sheet))

    def check(self, draft: str) -> None:
        """Raises SettingError with the cure, unless the draft has each correction and note."""
        if not self._entries:
            return
        try:
            written = set(_entries(Stored(draft, self._options)))
        except ColortoolsError:
            written = set()
        for name, what, text in self._entries:
            if (name, what, text) not in written:
                cure = "write to another file"
                if what.startswith(_TYPED):
                    cure = f"move them to a column of your own, or {cure}"
                elif not self._is_read:
                    cure = f"keep them with ct-estimate --distinct --known {self._path}, or {cure}"
                raise SettingError(
                    f"{self._path} holds {what} that this run would erase, as for {name!r}; {cure}"
                )


def _entries(sheet: Stored) -> Iterator[tuple[str, str, str]]:
    """Yield each thing that a person typed: the key of its row's name, what it is, and its text."""
    from colortools.estimation import review_sheet

    for row in sheet.rows():
        cells = review_sheet.cells_of(row)
        name = name_key(cells.get("name", ""))
        ours = our_columns(row).keys() | review_sheet.own_columns(tuple(row))
        for key, text in row.items():
            if text.strip() and key not in ours:
                yield name, f"cells under {key.removeprefix('source_')!r}", text.strip()
        if "proposed" in cells or is_review_sheet(row):
            for key, text in review_sheet.typed_information(cells).items():
                yield name, f"{_TYPED} {key!r}", text
            for field, value in _corrections(cells).items():
                yield name, "corrections", f"{field} {name_key(value)}"


def _corrections(cells: dict[str, str]) -> dict[str, str]:
    from colortools.estimation.review_sheet import read_correction

    color = cells.get("hex") or None
    if color:
        color = read_color(color, PLAIN) or color
    try:
        return read_correction({"name": "", **cells, "hex": color}).fields
    except ValueError as error:  # a cell that cannot be read was typed by someone
        return {"unreadable": str(error)}
