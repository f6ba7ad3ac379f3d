"""Read lines of red, green, blue and a name: X11's rgb.txt, and GIMP and JASC palettes."""

import re

from colortools.lists import headers
from colortools.lists.cell_kinds import HEX_IN_TEXT, is_wording
from colortools.lists.context import ReadContext
from colortools.lists.palettes import Palette
from colortools.lists.shapes import Numbered, Objects, Shape
from colortools.lists.source import Source
from colortools.records.record import Record

_ROW = re.compile(r"(\d{1,3})\s+(\d{1,3})\s+(\d{1,3})(?:\s+(.*))?")
_ALPHA = re.compile(r"(\d{1,3})(?:\s+(.*))?")
_HEADING = re.compile(
    r"[#!]|GIMP Palette|(?:Name|Columns|Channels):|r(?:ed)?\s+g(?:reen)?\s+b(?:lue)?\s+[a-z ]+$",
    re.IGNORECASE,
)
# GIMP saves this for a colour that was given no name.
_NO_NAME = "Untitled"
# After this line come a version and the number of colours.
_JASC = "JASC-PAL"


def sniff(source: Source) -> bool:
    lines = [line.strip() for line in source.head[:300] if line.strip() and line[0] not in "#!"]
    if any("\t" in line and headers.known_headers(line.split("\t")) for line in lines[:30]):
        # This is a TSV file whose first columns are the channels.
        return False
    rows = [match for line in lines if (match := _ROW.fullmatch(line))]
    return sum("\t" not in (match[4] or "") for match in rows) > len(lines) / 2


def read(source: Source, context: ReadContext) -> list[Shape]:
    is_jasc = source.first_line == _JASC
    # Aseprite's palettes say that they have a fourth number.
    has_alpha = is_jasc or any(re.match(r"(?i)channels: *rgba", line) for line in source.head)

    def swatch(line: int, text: str) -> list[Numbered]:
        match = _ROW.fullmatch(text)
        if match and max(channels := [int(match[1]), int(match[2]), int(match[3])]) < 256:
            name, color = match[4], "#" + bytes(channels).hex()
            if has_alpha and (alpha := _ALPHA.fullmatch(name or "")):
                name, color = alpha[2], f"{color}{int(alpha[1]):02x}"
            name, fields = _name_and_fields(name or "")
            rows = context.swatch(line, None if name == _NO_NAME else name, color)
            return [(line, record | fields) for _, record in rows]
        if not _HEADING.match(text) and not (is_jasc and line <= 3):
            context.bad_row(line, "expected red, green and blue from 0 to 255, then the name")
        return []

    return [Objects(source.each_line(swatch))]


def _name_and_fields(text: str) -> tuple[str, Record]:
    """Split the text after the channels at its tabs, into a name and other fields.

    A palette of threads has the maker's number there. The first part that is in words becomes the
    name, the first other part with a digit becomes `code`, and the rest becomes `note`.
    """
    if "\t" not in text:
        return text, {}
    parts = [part for part in map(str.strip, text.split("\t")) if part]
    parts = [part for part in parts if not HEX_IN_TEXT.fullmatch(part)] or parts
    name = next(filter(is_wording, parts), parts[0])
    parts.remove(name)
    fields = {}
    if code := next((part for part in parts if re.search(r"\d", part)), None):
        fields["code"] = code
        parts.remove(code)
    if parts:
        fields["note"] = " ".join(parts)
    return name, fields


def write_palette(palette: Palette) -> bytes:
    """Write the palette in GIMP's form."""
    lines = ["GIMP Palette", f"Name: {palette.title}", "#"] + [
        "{:3} {:3} {:3}\t{}".format(*bytes.fromhex(color[1:]), name.replace("\t", " ")).rstrip()
        for name, color, _ in palette.swatches
    ]
    return "".join(re.sub(r"[\r\n]", " ", line) + "\n" for line in lines).encode(errors="replace")
