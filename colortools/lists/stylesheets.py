"""CSS custom properties, and SCSS and Less variables, whose whole value is a literal colour."""

import re
from collections.abc import Iterator

from colortools.color.parse import TranslucentColor, parse_color
from colortools.lists.building import Builder, Item
from colortools.records.record import BadRow

DECLARATION = re.compile(
    r"(?:^|(?<=[{;\s]))(?:--|[$@])([\w-]+)\s*:\s*([^;{}\n]{0,200})(?=[;}\n]|\Z)", re.MULTILINE
)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|(?<![:(\"'])//[^\n]*", re.DOTALL)
_LITERAL = re.compile(
    r"#\w+|(?:rgba?|hsla?|hwb|(?:ok)?(?:lab|lch))\((?:[\d\s.,%/+-]|deg|turn)+\)", re.IGNORECASE
)


def read_stylesheet(text: str, builder: Builder) -> Iterator[Item]:
    text = _COMMENT.sub(lambda comment: " " + "\n" * comment[0].count("\n"), text)
    line, position = 1, 0
    for match in DECLARATION.finditer(text):
        line += text.count("\n", position, match.start())
        position = match.start()
        value = match[2].partition("!")[0].strip()
        if not _LITERAL.fullmatch(value):
            builder.counts["variables passed over as not a literal colour"] += 1
            continue
        try:
            yield builder.checked(line, {"name": match[1], "hex": parse_color(value)})
        except TranslucentColor:
            builder.counts["variables passed over as translucent"] += 1
        except ValueError as error:
            yield BadRow(line, str(error))
