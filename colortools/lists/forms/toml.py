"""Read TOML as a tree."""

import re
import tomllib

from colortools.errors import ColortoolsError
from colortools.lists.context import ReadContext
from colortools.lists.forms.json import quote_hex_numbers
from colortools.lists.python_rows import plain
from colortools.lists.shapes import Shape
from colortools.lists.source import Source
from colortools.lists.trees import read_tree

_LINE = re.compile(r"""\[\[?[\w."' -]+\]\]?\s*(?:#|$)|(?:[\w.-]+|"[^"]*")\s*=\s*\S""")


def sniff(source: Source) -> bool:
    """Say whether the start parses as TOML, since INI files and `Sage = #9caf88` look like it."""
    lines = [line.strip() for line in source.head if line.strip() and line.strip()[0] != "#"]
    if not lines or not _LINE.match(lines[0]) or not any("=" in line for line in lines):
        return False
    try:
        tomllib.loads(quote_hex_numbers("".join(source.head)))
    except ValueError as error:
        return "end of document" in str(error)  # the head may end inside a value
    return True


def read(source: Source, context: ReadContext) -> list[Shape]:
    try:
        tree = tomllib.loads(quote_hex_numbers(source.text()))
    except ValueError as error:
        raise ColortoolsError(f"not valid TOML ({error}); mend it, or set --input-format") from None
    return read_tree(plain(tree), context)
