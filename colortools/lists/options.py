"""How to read a list."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    """`name_field` and `color_field` take a header or a 1-based column number.

    Without `need_name`, rows may have only a colour. With `any_name`, empty and overlong
    names are passed on for the caller to judge.
    """

    name_field: str | None = None
    color_field: str | None = None
    input_format: str | None = None
    sheet: str | None = None
    skip_bad: bool = False
    need_name: bool = True
    any_name: bool = False
