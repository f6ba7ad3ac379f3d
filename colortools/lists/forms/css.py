"""Read the CSS custom properties, SCSS and Less variables, and Sass maps that hold a colour."""

import re
from operator import itemgetter

from colortools.color.parse import MARKED, PLAIN, read_color
from colortools.errors import ColortoolsError
from colortools.lists.cell_kinds import BARE_HEX
from colortools.lists.context import ReadContext
from colortools.lists.palettes import Palette
from colortools.lists.shapes import Objects, Shape, in_chunks
from colortools.lists.source import Source, numbered_matches

_DECLARATION = re.compile(
    r"(?<![^{;\s])(?:--|[$@])((?:[\w-]|\\[0-9a-fA-F]{1,6} ?|\\.)++)"
    r"\s*:\s*([^;{}\r\n]{0,200}+)(?=([;}])|[\r\n]|\Z)"
)
_ESCAPE = re.compile(r"\\(?:0*([0-9a-fA-F]{1,5}) ?|(.))")
_MAP_START = re.compile(r":\s*\(")
_MAP_PART = re.compile(
    r"""(?:["'](?P<quoted>[^"'\n]{1,200}+)["']|(?<![\w-])(?P<bare>[\w-]++))\s*:\s*"""
    r"(?:(?P<opening>\()|(?P<value>#\w+|\w+\([^()]*\)))|\w+\([^()]*\)|(?P<closing>[);])"
)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|(?<![:(\"'])//[^\n]*", re.DOTALL)
_CHANNELS = re.compile(r"[\d.]+(?:deg)?(?:,? [\d.]+%){2}|\d{1,3}(?:(?:, ?| )\d{1,3}){2}")
_COMPUTED = re.compile(r"[$@#].|\bfrom\b|\(\s*(?:white|black)")


def sniff(source: Source) -> bool:
    text = "".join(source.head)
    found = list(_DECLARATION.finditer(text))
    # Sass's indented syntax has no semicolons.
    return any(match[3] or match[2] == "(" for match in found) or len(found) > len(source.head) / 2


def read(source: Source, context: ReadContext) -> list[Shape]:
    text = _COMMENT.sub(lambda comment: " " + "\n" * comment[0].count("\n"), source.text())
    found = [
        (line, _ESCAPE.sub(_unescaped, match[1]), _value(match))
        for line, match in numbered_matches(_DECLARATION, text)
    ]
    # A value that opens a bracket starts a Sass map, which `_map_entries` reads.
    found = [each for each in found if not each[2].startswith("(")]
    literal = [each for each in found if _is_literal(each[2])]
    # Bare channels, as kept for hsl(var(--x)), count only in a file that has no other colours.
    literal = literal or [each for each in found if _CHANNELS.fullmatch(each[2])]
    context.counts["variables passed over as not a literal colour"] += len(found) - len(literal)
    literal = sorted(literal + _map_entries(text), key=itemgetter(0))
    if not literal and "".join(text.split()) not in ("", ":root{}"):
        raise ColortoolsError(
            "no variable here holds a colour, as in --sage: #9caf88; give the file that has them"
        )
    rows = (row for each in literal for row in context.swatch(*each))
    return [Objects(in_chunks(row for row in rows if row[1]["hex"]))]


def write_palette(palette: Palette) -> bytes:
    def spell(name: str) -> str:
        return "-".join(re.findall(r"\w+", re.sub("['’]", "", name.lower())))

    lines = [f"  --{name}: {color};\n" for name, color in palette.identified(spell, "-")]
    return f":root {{\n{''.join(lines)}}}\n".encode()


def _value(declaration: re.Match[str]) -> str:
    """Give a declaration's value. A custom property's keyword, such as teal, becomes its code."""
    value = declaration[2].partition("!")[0].strip()
    is_word = declaration[0].startswith("--") and value.isalpha() and not BARE_HEX.fullmatch(value)
    return (is_word and read_color(value, PLAIN)) or value


def _is_literal(value: str) -> bool:
    is_marked = MARKED.fullmatch(value) and not _COMPUTED.search(value, 1)
    # A mistyped code counts as a literal, so that it is reported as a bad row.
    return bool(is_marked or re.fullmatch(r"#\w+", value))


def _map_entries(text: str) -> list[tuple[int, str, str]]:
    """Give the line, name and colour of each entry of a Sass map: `$brand: (moss: #cf9)`.

    Where a file has several maps, each name starts with that of its map.
    """
    path: list[str] = []
    entries = []
    for line, part in numbered_matches(_MAP_PART, text) if _MAP_START.search(text) else ():
        key = part["quoted"] or part["bare"]
        if part["opening"]:
            path.append(key)
        elif part["closing"]:
            path = path[:-1] if part["closing"] == ")" else []
        elif path and part["value"] and _is_literal(part["value"]):
            entries.append((line, [*path[:10], key], part["value"]))
    is_one_map = len({keys[0] for _, keys, _ in entries}) == 1
    return [
        (line, " ".join(keys[1:] if is_one_map and not keys[1].isdecimal() else keys), value)
        for line, keys, value in entries
    ]


def _unescaped(escape: re.Match[str]) -> str:
    return escape[2] or chr(int(escape[1], 16) or 63).encode(errors="replace").decode()
