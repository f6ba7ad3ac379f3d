"""Keep a new review sheet from erasing the corrections in the last one."""

import os
from collections.abc import Sequence

from colortools.cli import paths
from colortools.errors import ColortoolsError, SettingError
from colortools.lists.options import ReadOptions
from colortools.lists.reader import read_records
from colortools.records.results import REVIEW_SHEET

_ANY_ROW = ReadOptions(color_field="none", skip_bad=True, need_name=False)


def check_sheet(path: str, known: Sequence[str]) -> bool:
    """Whether `path` is a sheet in `known`, whose corrections carry over, so it may be replaced.

    Raises SettingError if it is another sheet, and has corrections.
    """
    if not _is_sheet(path):
        return False
    if any(paths.is_same(each, path) for each in known):
        return True
    if _has_corrections(path):
        raise SettingError(
            f"{path} holds corrections, which a new sheet would erase; "
            f"keep them with --known {path}, or write to another file"
        )
    return False


def _is_sheet(path: str) -> bool:
    if not os.path.isfile(path):
        return False
    try:
        return REVIEW_SHEET in next(read_records(path, _ANY_ROW), ())
    except ColortoolsError:
        return False


def _has_corrections(path: str) -> bool:
    from colortools.estimation.review_sheet import read_correction

    try:
        records = read_records(path, ReadOptions(has_flags=False))
        return any(read_correction(record).fields for record in records if record["name"])
    except (ColortoolsError, ValueError):  # a cell that cannot be read was typed by someone
        return True
