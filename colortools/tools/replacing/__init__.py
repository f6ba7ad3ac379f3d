"""The one owner of writing over a file.

A file that the run reads, a review sheet, a sheet of findings and a file of rejects hold what a
user put there. Each is replaced only if all of that is in the new file or in this run's rejects,
which is checked on the cells before any file is renamed. Any other file is replaced, as by any Unix
tool.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO

from colortools.errors import SettingError
from colortools.files import is_same_file, whole_file
from colortools.lists.shapes import RoundTrip
from colortools.records.record import Batch, Output
from colortools.tools.replacing.in_place import InPlace
from colortools.tools.replacing.old_findings import OldFindings, is_findings
from colortools.tools.replacing.old_rejects import OldRejects, is_rejects
from colortools.tools.replacing.old_sheet import OldSheet, is_sheet
from colortools.tools.replacing.stored import stored_tables

__all__ = ["Replacing", "also_an_input"]


class Replacing:
    """Opens a run's output files.

    `inputs` are the paths that the run reads, and `-` is stdin. `own_input` is the one among them
    that may come back whole, if there is one.
    """

    def __init__(self, round_trip: RoundTrip) -> None:
        self.inputs: Sequence[str] = ()
        self.own_input: str | None = None
        self._round_trip = round_trip
        self._in_place: InPlace | None = None
        self._guards: dict[str, InPlace | OldSheet | OldRejects | OldFindings] = {}
        self._drafts: dict[str, BinaryIO] = {}

    def protect(self, path: str, *, is_for_rejects: bool = False) -> None:
        """Decide what must survive of the file at `path`. Raises SettingError if nothing could."""
        if path in self._guards or not os.path.isfile(path):
            return
        is_read = any(is_same_file(each, path) for each in self.inputs)
        if is_read and is_for_rejects:
            raise also_an_input(path)
        if self.own_input is not None and is_same_file(self.own_input, path):
            self._guards[path] = self._in_place = InPlace(path, self._round_trip)
            self._round_trip.is_in_place = True
            return
        tables = stored_tables(path)
        if sheet := next(filter(is_sheet, tables), None):
            self._guards[path] = OldSheet(path, sheet, is_read)
        elif is_read:
            raise also_an_input(path)
        elif rejects := next((each for each in tables if is_rejects(each, is_for_rejects)), None):
            self._guards[path] = OldRejects(path, rejects, self._round_trip)
        elif findings := next(filter(is_findings, tables), None):
            self._guards[path] = OldFindings(path, findings)

    @contextmanager
    def file(self, path: str, *, is_for_rejects: bool = False) -> Iterator[BinaryIO]:
        """Give a draft, which takes the place of `path` if the block and every check succeed."""
        self.protect(path, is_for_rejects=is_for_rejects)
        with whole_file(path) as draft:
            self._drafts[path] = draft
            if is_for_rejects and self._in_place:
                self._in_place.rejects = path, draft
            yield draft
            self._check()

    def is_in_place(self, path: str) -> bool:
        return self._in_place is not None and self._in_place.path == path

    def refuse_new_table(self) -> None:
        """Say at once what the check would find after all the work."""
        if self._in_place:
            raise also_an_input(self._in_place.path)

    def saw(self, output: Output, *, is_dropped: bool = False) -> None:
        """Take note of rows on their way to an output."""
        if not isinstance(output, Batch):
            return
        for guard in self._guards.values():
            if isinstance(guard, OldRejects):
                guard.cross_off(output, is_dropped)
        if is_dropped and self._in_place:
            self._in_place.drop(output)

    def _check(self) -> None:
        """Check every draft when the first is finished, so that a refusal changes no file."""
        for draft in self._drafts.values():
            draft.flush()
        guards, self._guards, drafts, self._drafts = self._guards, {}, self._drafts, {}
        for path in drafts.keys() & guards.keys():
            guards[path].check(drafts[path].name)


def also_an_input(path: str) -> SettingError:
    return SettingError(
        f"{path} is also an input, and only a list that comes back whole can be written over; "
        "write to another file"
    )
