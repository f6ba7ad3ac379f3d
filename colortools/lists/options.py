"""How to read a list."""

from dataclasses import dataclass

from colortools.records.results import Owner

_NO_TOOL = Owner("", "")
# The options that are the user's to give, as flags or as keywords.
USER_OPTIONS = (
    "name_field",
    "color_field",
    "option",
    "input_format",
    "encoding",
    "sheet",
    "skip_bad",
)


@dataclass(frozen=True)
class ReadOptions:
    """`name_field` and `color_field` take a header or a 1-based column number.

    Without `need_name`, a list whose names cannot be found is read all the same. With `any_name`,
    overlong names are passed on for the caller to judge. With `any_color`, so are the rows that
    `skip_bad` skips for their colour, with the cause under BAD_COLOR. Without `has_flags` the list
    is one that an option names: no message advises a flag, and any that are set are the main
    input's. `owner` is the tool that is about to add its fields, and so drops its earlier ones.
    """

    name_field: str | None = None
    color_field: str | None = None
    input_format: str | None = None
    sheet: str | None = None
    skip_bad: bool = False
    need_name: bool = True
    any_name: bool = False
    option: str | None = None
    encoding: str | None = None
    has_flags: bool = True
    any_color: bool = False
    owner: Owner = _NO_TOOL

    def cure(self, flag: str, header: str) -> str:
        """How the user can say which column is meant."""
        return f"choose with {flag}" if self.has_flags else f"give it the header '{header}'"
