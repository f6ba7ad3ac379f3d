"""A name a line, with or without a colour beside it, or a bullet or number before it."""

import re
from collections.abc import Iterator, Sequence

from colortools.color.notation import notation_of
from colortools.color.parse import is_marked_color
from colortools.lists import headers
from colortools.lists.cells import BARE_HEX, COMMENT, HEX_IN_TEXT, is_mixed_hex
from colortools.lists.forms import delimited
from colortools.lists.forms.foreign import refuse_unless_names
from colortools.lists.forms.line_pairs import Splitter, unquoted
from colortools.lists.layout.header_row import find_header, is_empty
from colortools.lists.palettes import Palette
from colortools.lists.reading import Numbered, Objects, Reading, Shape
from colortools.lists.source import Source

_BULLET = re.compile(r"^(?:[-*+•]|\d{1,4}[.)])\s+")
_IMAGE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)")
_SECTION = re.compile(r"\[.*\]$|.*:$|[;!]")
_SAMPLE_LINES = 300


def sniff(source: Source) -> bool:
    """The last resort. `read` refuses what does not look like a list of names."""
    return True


def read(source: Source, reading: Reading) -> list[Shape]:
    if reading.options.input_format == "lines":
        chunks = source.numbered()
        return [Objects([(line, {"name": text}) for line, text in each] for each in chunks)]
    numbered = enumerate(map(str.strip, source.head), 1)
    start = [(line, text) for line, text in numbered if not _is_no_entry(text)][:_SAMPLE_LINES]
    texts = [text for _, text in start]
    is_bulleted = sum(bool(_BULLET.match(text)) for text in texts) > max(len(texts) / 2, 1)
    entries = [_unbulleted(text) for text in texts] if is_bulleted else texts
    splitter = Splitter(entries)
    has_header = find_header([[text] for text in texts], reading.options)[0] is not None
    has_header &= not any(text.endswith(("[", "{", "(")) for text in texts[:4])  # COLORS = [
    if splitter.is_paired:  # colours alone are a column, which a header or a flag may speak of
        is_column = has_header or bool(reading.options.name_field)
        is_column &= all(map(is_marked_color, entries[has_header:]))
    else:
        is_column = has_header or source.suffix in (".csv", ".tsv")
    if is_column:
        return [delimited.one_column(source, reading)]
    refuse_unless_names(start, [splitter.split(text)[0] for text in entries])
    return [Objects(_chunks(source, reading, entries, splitter, is_bulleted))]


def write_palette(palette: Palette) -> bytes:
    """`Name: #hex`, as shop themes take it. They split at the colon, and ignore case."""
    lines: dict[str, str] = {}
    for name, color, _ in palette.swatches:
        if (name := " ".join(name.split())) and ":" not in name:
            lines.setdefault(name.casefold(), f"{name}: {color}\n")
        else:
            palette.counts["rows with no name or a colon in it, left out of the swatches"] += 1
    return "".join(lines.values()).encode()


def _chunks(
    source: Source, reading: Reading, entries: Sequence[str], splitter: Splitter, is_bulleted: bool
) -> Iterator[list[Numbered]]:
    codes = [text for text in entries if not text.startswith(";")]  # Paint.NET's comments
    only_colors = all(map(BARE_HEX.fullmatch, codes)) and any(map(is_mixed_hex, codes))
    colors = codes if only_colors else [splitter.split(text)[1] for text in entries]
    notation = notation_of([color for color in colors if color])
    has_codes = sum(bool(HEX_IN_TEXT.search(t)) for t in entries) >= max(len(entries) / 2, 2)
    is_prose_apart = splitter.is_paired and is_bulleted
    may_have_headings = splitter.is_paired or only_colors or is_bulleted
    for lines in source.numbered():
        made = []
        for line, text in lines:
            if not text[0].isalnum() and _is_no_entry(text):
                continue
            entry = _unbulleted(text) if is_bulleted else text
            is_code = only_colors and not text.startswith(";")
            name, color = ("", text) if is_code else splitter.split(entry)
            may_be_heading = may_have_headings and not color and entry == text
            if has_codes and HEX_IN_TEXT.search(name):
                problem = "more than a name and a colour; remove the rest, or put it in columns"
                reading.bad_row(line, problem)
            elif may_be_heading and (is_prose_apart or _is_heading(text)):
                reading.counts["headings passed over"] += 1
            else:
                made += reading.swatch(line, name, color, notation)
        yield made


def _unbulleted(text: str) -> str:
    return unquoted(_IMAGE.sub("", _BULLET.sub("", text)).strip()) or text


def _is_no_entry(text: str) -> bool:
    return bool(COMMENT.match(text)) or is_empty([text])


def _is_heading(text: str) -> bool:
    words = text.split()
    return bool(_SECTION.match(text)) or headers.known_headers(words) > len(words) / 2
