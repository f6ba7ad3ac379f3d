"""Check that the notes in a sheet of ct-score --findings are in the file that replaces it."""

from collections.abc import Iterator

from colortools.errors import SettingError
from colortools.lists.options import ReadOptions
from colortools.tools.replacing.stored import Stored, has_additions, our_columns

_CURE = "name a new file, or delete that one"


def is_findings(table: Stored) -> bool:
    return {"line", "problem", "cure"} <= table.start[0].keys()


class OldFindings:
    """Guards the cells in the columns that a person has added to a sheet of findings."""

    def __init__(self, path: str, sheet: Stored) -> None:
        if has_additions(sheet):
            raise SettingError(
                f"{path} holds other sheets, formulas, links, comments or pictures; {_CURE}"
            )
        self._path, self._notes = path, list(_notes(sheet))

    def check(self, draft: str) -> None:
        """Raises SettingError with the cure, unless the draft has each note."""
        written = set(_notes(Stored(draft, ReadOptions()))) if self._notes else set()
        for name, key, text in self._notes:
            if (name, key, text) not in written:
                raise SettingError(
                    f"{self._path} holds cells under {key!r} that this run would erase, "
                    f"as for {name!r}; {_CURE}"
                )


def _notes(sheet: Stored) -> Iterator[tuple[str, str, str]]:
    """Yield the row's name, the header and the text of each filled cell that no tool wrote."""
    from colortools.curation.findings import FINDING_FIELDS

    for row in sheet.rows():
        ours = {*FINDING_FIELDS, *our_columns(row)}
        for key, text in row.items():
            if text.strip() and key.removeprefix("source_") not in ours and key not in ours:
                yield row.get("name", ""), key, text.strip()
