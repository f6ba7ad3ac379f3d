"""How to read a list."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from colortools.records.record import Owner


@dataclass(frozen=True)
class UserOptions:
    """The options that a user gives as flags or keywords. A field is a header or a number."""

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
    # If this is false, a list whose names cannot be found is read all the same.
    need_name: bool = True
    # If this is true, overlong names are passed on for the caller to judge.
    any_name: bool = False
    # If this is true, a row that is skipped for its colour is passed on, with BAD_COLOR set.
    any_color: bool = False
    # This is false for a list that an option names, as the flags are for the main input.
    has_flags: bool = True
    # This is true where `name_field` and `color_field` were found in this very list.
    are_fields_known: bool = False
    # The tool that is about to add its fields, and so drops its earlier ones.
    owner: Owner | None = None

    def cure(self, flag: str) -> str:
        """Say how the user can choose what `flag` chooses."""
        if self.has_flags:
            return f"choose with {flag}"
        # The flags are the main input's, so the choice is made in a copy, which needs none.
        flag = flag.split()[0].rstrip(",")
        value = {"--sheet": "TITLE", "--encoding": "NAME"}.get(flag, "COLUMN")
        return (
            f"choose with `ct-filter FILE --allow all {flag} {value} -o copy.jsonl`, and give that"
        )
