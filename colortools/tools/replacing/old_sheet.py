"""Check that what a person put in a review sheet is in the file that replaces it."""

import re
from collections.abc import Iterator

from colortools.color.parse import PLAIN, read_color
from colortools.errors import ColortoolsError, SettingError
from colortools.lists.options import ReadOptions
from colortools.lists.ownership.provenance import find_provenance
from colortools.names.parse.tokens import name_key
from colortools.tools.replacing.stored import Stored, has_additions

# A sheet's column `proposed` has a kind, an estimate and a family, such as `color #9caf88 green`.
_PROPOSAL = re.compile(r"(?:[a-z]+|-) (?:#[0-9a-f]{6}|-)\S* .+")
_CORRECTION = "corrections"


def is_sheet(table: Stored) -> bool:
    return any(_PROPOSAL.fullmatch(row.get("proposed", "")) for row in table.start)


class OldSheet:
    """`is_read` says that the run reads this sheet, as it does one given to --known."""

    def __init__(self, path: str, sheet: Stored, is_read: bool) -> None:
        self._path, self._is_read = path, is_read
        if has_additions(sheet):
            raise SettingError(
                f"{path} holds other sheets, formulas, comments or pictures, which a new review "
                "sheet would erase; write to another file"
            )
        self._entries = list(_entries(sheet))

    def check(self, draft: str) -> None:
        """Raises SettingError with the cure, unless the draft has each correction and note."""
        if not self._entries:
            return
        try:
            written = set(_entries(Stored(draft, ReadOptions())))
        except ColortoolsError:
            written = set()
        for name, what, text in self._entries:
            if (name, what, text) not in written:
                cure = "write to another file"
                if not self._is_read:
                    cure = f"keep them with ct-estimate --distinct --known {self._path}, or {cure}"
                raise SettingError(
                    f"{self._path} holds {what} that this run would erase, as for {name!r}; {cure}"
                )


def _entries(sheet: Stored) -> Iterator[tuple[str, str, str]]:
    """Yield each thing that a person typed: the key of its row's name, what it is, and its text."""
    from colortools.estimation.review_sheet import COLUMNS, read_correction

    ours: set[str] | None = None
    for row in sheet.rows():
        if ours is None:
            place, record = find_provenance(list(row)) or (0, None)
            ours = {*COLUMNS, *([list(row)[place], *record.columns] if record else ())}
        name = name_key(row.get("name", ""))
        for key, text in row.items():
            if key.lower() not in ours and key not in ours and text.strip():
                yield name, f"cells under {key!r}", text.strip()
        color = row.get("hex", "").strip()
        try:
            record_of_row = row | {
                "name": name,
                "hex": (color and read_color(color, PLAIN)) or color or None,
            }
            fields = read_correction(record_of_row).fields if "proposed" in row else {}
        except ValueError as error:  # a cell that cannot be read was typed by someone
            fields = {"unreadable": str(error)}
        for field, value in fields.items():
            yield name, _CORRECTION, f"{field} {name_key(value)}"
