"""TOML."""

import re
from typing import Any

from colortools.errors import ColortoolsError
from colortools.lists.forms.json import quote_hex_numbers
from colortools.lists.reading import Reading, Shape
from colortools.lists.source import Source

_LINE = re.compile(r"""\[\[?[\w."' -]+\]\]?\s*(?:#|$)|(?:[\w.-]+|"[^"]*")\s*=\s*\S""")


def sniff(source: Source) -> bool:
    """INI files and `Sage = #9caf88` look like it, so it must also parse."""
    lines = [line.strip() for line in source.head if line.strip() and line.strip()[0] != "#"]
    if not lines or not _LINE.match(lines[0]) or not any("=" in line for line in lines):
        return False
    try:
        _parse("".join(source.head))
    except ValueError as error:
        return not source.head_is_all and "end of document" in str(error)
    return True


def read(source: Source, reading: Reading) -> list[Shape]:
    from colortools.lists.python_rows import plain
    from colortools.lists.trees import read_tree

    try:
        tree = _parse(source.text())
    except ValueError as error:
        raise ColortoolsError(f"not valid TOML ({error}); mend it, or set --input-format") from None
    return read_tree(plain(tree), reading)


def _parse(text: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(quote_hex_numbers(text))
