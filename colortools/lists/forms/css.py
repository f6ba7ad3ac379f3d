"""CSS custom properties, and SCSS and Less variables, whose whole value is a literal colour."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from colortools.color.parse import MARKED
from colortools.errors import ColortoolsError
from colortools.lists.palettes import Identifiers, palette_writer
from colortools.lists.reading import Numbered, Objects, Reading, Shape, in_chunks, numbered_matches
from colortools.lists.source import Source
from colortools.lists.writing import Write, Writing

_DECLARATION = re.compile(
    r"(?<![^{;\s])(?:--|[$@])([\w-]++)\s*:\s*([^;{}\r\n]{0,200}+)(?=([;}])|[\r\n]|\Z)"
)
_MAP_PART = re.compile(
    r"""(?<![\w-])["']?([\w-]++)["']?\s*:\s*(?:(\()|(#\w+|\w+\([^()]*\)))|\w+\([^()]*\)|(\))"""
)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|(?<![:(\"'])//[^\n]*", re.DOTALL)
_CHANNELS = re.compile(r"[\d.]+(?:deg)?(?:,? [\d.]+%){2}|\d{1,3}(?:(?:, ?| )\d{1,3}){2}")
_COMPUTED = re.compile(r"[$@#].|\bfrom\b|\(\s*(?:white|black)")


def sniff(source: Source) -> bool:
    text = "".join(source.head)
    found = list(_DECLARATION.finditer(text))
    # Sass's indented syntax has no semicolons.
    return any(match[3] or match[2] == "(" for match in found) or len(found) > len(source.head) / 2


def read(source: Source, reading: Reading) -> list[Shape]:
    text = _COMMENT.sub(lambda comment: " " + "\n" * comment[0].count("\n"), source.text())
    found = [
        (line, match[1], match[2].partition("!")[0].strip())
        for line, match in numbered_matches(_DECLARATION, text)
    ]
    literal = [each for each in found if _is_literal(each[2])]
    # Where there is nothing else: bare channels, as for hsl(var(--x)), and then Sass maps.
    literal = literal or [each for each in found if _CHANNELS.fullmatch(each[2])]
    reading.counts["variables passed over as not a literal colour"] += len(found) - len(literal)
    literal = literal or list(_map_entries(text))
    if not literal and "".join(text.split()) not in ("", ":root{}"):
        raise ColortoolsError(
            "no variable here holds a colour, as in --sage: #9caf88; give the file that has them"
        )
    return [Objects(in_chunks(_opaque(literal, reading)))]


@contextmanager
def write(stream: BinaryIO, writing: Writing) -> Iterator[Write]:
    identifiers = Identifiers("-", writing)

    def write_swatch(name: str, color: str, group: str) -> None:
        words = re.findall(r"\w+", name.lower().replace("'", "").replace("’", ""))
        if identifier := identifiers.new("-".join(words), name, color):
            stream.write(f"  --{identifier}: {color};\n".encode())

    stream.write(b":root {\n")
    with palette_writer(write_swatch, writing) as write_batch:
        yield write_batch
    stream.write(b"}\n")


def _is_literal(value: str) -> bool:
    is_marked = MARKED.fullmatch(value) and not _COMPUTED.search(value, 1)
    return bool(is_marked or re.fullmatch(r"#\w+", value))  # a mistyped code is a bad row


def _map_entries(text: str) -> Iterator[tuple[int, str, str]]:
    """Sass maps, as in `$brand: (moss: (light: #cf9))`."""
    path: list[str] = []
    for line, match in numbered_matches(_MAP_PART, text):
        if match[2]:
            path.append(match[1])
        elif match[4]:
            del path[-1:]
        elif path and match[3] and _is_literal(match[3]):
            yield line, " ".join([*path[1:10], match[1]]), match[3]


def _opaque(literal: list[tuple[int, str, str]], reading: Reading) -> Iterator[Numbered]:
    for line, name, value in literal:
        yield from (each for each in reading.swatch(line, name, value) if each[1]["hex"])
