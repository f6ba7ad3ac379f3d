"""Read a name a line, perhaps with a colour beside it, or a bullet or number before it."""

import re

from colortools.color.notation import notation_of
from colortools.color.parse import is_marked_color
from colortools.lists import headers
from colortools.lists.cell_kinds import COMMENT, HEX_IN_TEXT
from colortools.lists.context import ReadContext
from colortools.lists.forms.delimited import one_column
from colortools.lists.forms.line_pairs import Splitter, unquoted
from colortools.lists.forms.source_code import (
    refuse_program,
    refuse_program_line,
    refuse_unless_names,
)
from colortools.lists.header_row import find_header, is_empty
from colortools.lists.palettes import Palette
from colortools.lists.shapes import Numbered, Objects, Shape
from colortools.lists.source import Source

_BULLET = re.compile(r"^(?:[-*+•]|\d{1,4}[.)])\s+")
_IMAGE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)")
_SECTION = re.compile(r"\[.*\]$|.*:$|!")
_SAMPLE_LINES = 300


def sniff(source: Source) -> bool:
    """Accept any text, as the last resort. `read` refuses what is not a list of names."""
    return True


def read(source: Source, context: ReadContext) -> list[Shape]:
    if context.options.input_format == "lines":
        return [Objects(source.each_line(lambda line, text: [(line, {"name": text})]))]
    numbered = enumerate(map(str.strip, source.head), 1)
    start = [(line, text) for line, text in numbered if not _is_no_entry(text)][:_SAMPLE_LINES]
    texts = [text for _, text in start]
    is_bulleted = sum(bool(_BULLET.match(text)) for text in texts) > max(len(texts) / 2, 1)
    entries = [_unbulleted(text) for text in texts] if is_bulleted else texts
    splitter = Splitter(entries)
    has_header = find_header([[text] for text in texts], context.options, False)[0] is not None
    if splitter.is_paired:
        # Lines of colours alone are read as a column, if a header or --name-field refers to it.
        is_column = has_header or bool(context.options.name_field)
        is_column &= all(map(is_marked_color, entries[has_header:]))
    else:
        is_column = has_header or source.suffix in (".csv", ".tsv")
    pairs = list(map(splitter.split, entries))
    if not has_header:
        refuse_program(source, "lines")
    refuse_unless_names(start, [] if is_column else [name for name, _ in pairs])
    if is_column:
        return [one_column(source, context)]
    notation = notation_of([color for _, color in pairs if color])
    has_codes = sum(bool(HEX_IN_TEXT.search(text)) for text in entries) >= max(len(entries) / 2, 2)

    def swatch(line: int, text: str) -> list[Numbered]:
        if not text[0].isalnum() and _is_no_entry(text):
            return []
        entry = _unbulleted(text) if is_bulleted else text
        name, color = splitter.split(entry)
        if splitter.is_paired and not color:
            refuse_program_line(line, entry)
        # Among lines that have a colour or a bullet, one with neither may be a heading.
        is_odd = (splitter.is_paired or is_bulleted) and not color and entry == text
        if has_codes and HEX_IN_TEXT.search(name):
            context.bad_row(line, "more than a name and a colour; remove the rest, or use columns")
        elif is_odd and ((splitter.is_paired and is_bulleted) or _is_heading(text)):
            context.counts["headings passed over"] += 1
        else:
            return context.swatch(line, name, color, notation)
        return []

    return [Objects(source.each_line(swatch))]


def write_palette(palette: Palette) -> bytes:
    """Write lines of `Name: #hex` for shop themes, which split at the colon and ignore case."""
    lines: dict[str, str] = {}
    for name, color, _ in palette.swatches:
        if (name := " ".join(name.split())) and ":" not in name:
            lines.setdefault(name.casefold(), f"{name}: {color}\n")
        else:
            palette.counts["rows with no name or a colon in it, left out of the swatches"] += 1
    return "".join(lines.values()).encode()


def _unbulleted(text: str) -> str:
    return unquoted(_IMAGE.sub("", _BULLET.sub("", text)).strip()) or text


def _is_no_entry(text: str) -> bool:
    """Say whether a line is empty or a comment. Paint.NET's comments start with a semicolon."""
    return bool(COMMENT.match(text)) or text.startswith(";") or is_empty([text])


def _is_heading(text: str) -> bool:
    words = text.split()
    return bool(_SECTION.match(text)) or headers.known_headers(words) > len(words) / 2
