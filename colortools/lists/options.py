"""How to read a list."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from colortools.records.record import Owner


@dataclass(frozen=True)
class UserOptions:
    """Those that are flags or keywords. A field is a header, or a number from 1."""

    name_field: str | None = None
    color_field: str | None = None
    option: Sequence[str] | str | None = None
    input_format: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    skip_bad: bool = False


USER_OPTIONS = tuple(each.name for each in fields(UserOptions))


@dataclass(frozen=True)
class ReadOptions(UserOptions):
    # Without this, a list whose names cannot be found is read all the same.
    need_name: bool = True
    # Overlong names are passed on for the caller to judge.
    any_name: bool = False
    # So are the rows that `skip_bad` skips for their colour, with the cause under BAD_COLOR.
    any_color: bool = False
    # False for a list that an option names. Any flags are the main input's, and none is advised.
    has_flags: bool = True
    # True where `name_field` and `color_field` were found in this very list, and so count for it.
    are_fields_known: bool = False
    # The tool that is about to add its fields, and so drops its earlier ones.
    owner: Owner | None = None

    def cure(self, flag: str) -> str:
        """Say how the user can tell which column is meant."""
        if self.has_flags:
            return f"choose with {flag}"
        copy = f"ct-filter FILE --allow all {flag.split()[0].rstrip(',')} COLUMN -o copy.jsonl"
        return f"choose in a copy, as with `{copy}`, and give that"
