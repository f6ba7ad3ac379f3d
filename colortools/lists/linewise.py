"""Forms with one entry a line: plain names, `name #hex`, X11's rgb.txt and GIMP palettes."""

import re
from collections.abc import Iterable, Iterator, Sequence

from colortools.color.parse import LABELLED_CHANNELS
from colortools.lists import formulas, headers
from colortools.lists.building import Builder, Item
from colortools.lists.columns import Columns
from colortools.lists.text import PAUSE
from colortools.records.record import MAX_NAME, BadRow

_COMMENT = re.compile(r"#(?:[\s#]|$)|//|```")
_BULLET = re.compile(r"^(?:[-*+•]|\d{1,4}[.)])\s+")
_RGB_LINE = re.compile(r"(\d{1,3}\s+\d{1,3}\s+\d{1,3})(?:\s+([^\t]*))?")
_RGB_HEADER = re.compile(r"r(?:ed)?\s+g(?:reen)?\s+b(?:lue)?\s+[a-z ]+", re.IGNORECASE)
_GIMP_HEADING = re.compile(r"[#!]|GIMP Palette|Name:|Columns:", re.IGNORECASE)
_COLOR = r"#(?:[0-9a-f]{6}|[0-9a-f]{8}|[0-9a-f]{3})|(?:rgb|hsl)a?\([^()]{5,60}\)"
_COLOR_FIRST = re.compile(rf"`?({_COLOR})`?(?:[\s:=,;|]+(.*))?", re.IGNORECASE)
_COLOR_LAST = re.compile(rf"[\s:=,;|][(\"'`]?({_COLOR})[)\"'`]?[,;]?$", re.IGNORECASE)
_BARE_FIRST = re.compile(r"(?P<color>[0-9a-fA-F]{6})[\s:=-]+(?P<name>.+)")
_BARE_LAST = re.compile(r"(?P<name>.*[^\s:=-])[\s:=-]+(?P<color>(?:0x)?[0-9a-fA-F]{6})")
_CHANNELS = rf"[(\[]?\d{{1,3}}(?:[, ]+\d{{1,3}}){{2}}[)\]]?|(?i:{LABELLED_CHANNELS.pattern})"
_CHANNELS_FIRST = re.compile(rf"(?P<color>{_CHANNELS})[\s:=-]+(?P<name>.+)")
_CHANNELS_LAST = re.compile(rf"(?P<name>.*[^\s:=-])[\s:=-]+(?P<color>{_CHANNELS})")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_IN_QUOTES = re.compile(r"""(["'`]|\*\*)((?:(?!\1).)+)\1""")
_NAME_THEN_COLOR = Columns(0, (1,))
_HEADER_WITHIN = 4
_LONGEST_LINE = MAX_NAME + 20


def is_rgb_text(head: Sequence[str]) -> bool:
    entries = [line.strip() for line in head if line.strip() and line[0] not in "#!"]
    if any("\t" in line and headers.header_strength(line.split("\t")) for line in entries[:30]):
        return False  # TSV that has its channels first
    return sum(bool(_RGB_LINE.fullmatch(line)) for line in entries) > len(entries) / 2


def is_paired(head: Sequence[str]) -> bool:
    """Whether each line is one name and its colour, however wide the space between them."""
    texts = [entry[1] for entry in _numbered(head) if entry and not _COMMENT.match(entry[1])]
    bare = _bare_form(texts)
    pairs = [_split_color(text) or _split_bare(text, bare) for text in texts]
    return all(pair and not re.search(r"\s\s|\t", pair[0]) for pair in pairs)


def read_rgb_text(lines: Iterable[str], builder: Builder) -> Iterator[Item]:
    """`red green blue name`, as X11 and GIMP write it."""
    for entry in _numbered(lines):
        if entry is None:
            yield None
        elif match := _RGB_LINE.fullmatch(entry[1]):
            yield builder.build(entry[0], {}, [match[2] or "", match[1]], _NAME_THEN_COLOR)
        elif not _GIMP_HEADING.match(entry[1]) and not _RGB_HEADER.fullmatch(entry[1]):
            yield BadRow(entry[0], "expected red, green and blue from 0 to 255, then the name")


def read_names(
    lines: Iterable[str], head: Sequence[str], builder: Builder, *, is_csv: bool, verbatim: bool
) -> Iterator[Item]:
    """A name a line, with or without a colour beside it. With `verbatim` a line is the name."""
    start = [entry for entry in _numbered(head) if entry and not _COMMENT.match(entry[1])]
    header_line, header = (0, "") if verbatim else _find_header(start, builder)
    bullets = sum(bool(_BULLET.match(text)) for _, text in start)
    bulleted = bullets > max(len(start) / 2, 1) and not (verbatim or header or is_csv)
    if bulleted:
        start = [(line, _BULLET.sub("", text)) for line, text in start]
    key = headers.header_key(header)
    only_colors = headers.says_color(key) or (
        not builder.options.need_name
        and all(headers.BARE_HEX.fullmatch(text) for line, text in start if line > header_line)
    )
    # "Pencil #123" among plain names is a name.
    paired = sum(_split_color(text) is not None for _, text in start) >= len(start) / 2
    colored = not verbatim and sum(bool(headers.HEX_IN_TEXT.search(t)) for _, t in start) >= max(
        len(start) / 2, 2
    )
    bare = None if verbatim else _bare_form([t for line, t in start if line > header_line])
    for entry in _numbered(lines):
        if entry is None:
            yield None
            continue
        line, text = entry
        if line <= header_line or (not verbatim and _COMMENT.match(text)):
            continue
        if bulleted:
            text = _unquoted(_BULLET.sub("", text))
        if header or is_csv:
            quoted = _QUOTED.fullmatch(text)
            text = formulas.unescape(quoted[1].replace('""', '"') if quoted else text)
            if not text.strip():
                continue
        cells = ["", text] if only_colors else None if verbatim else _split_color(text)
        if cells is None or (not paired and not only_colors and len(cells[1]) < 7):
            cells = _split_bare(text, bare) or [text, ""]
        if colored and headers.HEX_IN_TEXT.search(cells[0]):
            yield BadRow(
                line, "more than a name and a colour; remove the rest, or put it in columns"
            )
            continue
        record = {header: cells[only_colors]} if header else {}
        columns = _NAME_THEN_COLOR if cells[0] or builder.options.need_name else Columns(None, (1,))
        yield builder.build(line, record, cells, columns)


def _find_header(start: Sequence[tuple[int, str]], builder: Builder) -> tuple[int, str]:
    asked = builder.options.name_field
    for position, (line, text) in enumerate(start[:_HEADER_WITHIN]):
        key = headers.header_key(text)
        # "Shade" and "Colours" are names too, so they count only on the first line.
        sure = key in ("name", "names", "colorname", "colornames", "hex", "hexcode")
        if (
            sure
            or (position == 0 and key in headers.EITHER_HEADERS and len(start) > 1)
            or (asked and key == headers.header_key(asked))
        ):
            if position:
                builder.notify(f"passed over {position} line(s) above the header {text!r}")
            return line, text.strip('"')
    return 0, ""


def _bare_form(texts: Sequence[str]) -> re.Pattern[str] | None:
    """Where most lines have r g b, or hex without #, beside the name. Six digits alone are a
    product number, and six letters a word such as "facade"."""
    for form in (_BARE_LAST, _BARE_FIRST, _CHANNELS_LAST, _CHANNELS_FIRST):
        codes = [
            match["color"] for text in texts if (match := form.fullmatch(text[:_LONGEST_LINE]))
        ]
        if len(codes) > 0.8 * len(texts) and not all(c.isdigit() or c.isalpha() for c in codes):
            return form
    return None


def _split_bare(text: str, form: re.Pattern[str] | None) -> list[str] | None:
    match = form.fullmatch(text) if form and len(text) < _LONGEST_LINE else None
    return [_unquoted(match["name"]), match["color"]] if match else None


def _split_color(text: str) -> list[str] | None:
    if "#" not in text and "(" not in text:
        return None
    if match := _COLOR_LAST.search(text):
        return [_unquoted(text[: match.start()].rstrip(" \t:=,;|-–—")), match[1]]
    if match := _COLOR_FIRST.fullmatch(text):
        return [_unquoted(re.sub(r"^[-–—] ", "", match[2] or "")), match[1]]
    return None


def _unquoted(name: str) -> str:
    match = _IN_QUOTES.fullmatch(name)
    return match[2].removesuffix(":") if match else name


def _numbered(lines: Iterable[str]) -> Iterator[tuple[int, str] | None]:
    count = 0
    for line in lines:
        if line == PAUSE:
            yield None
            continue
        count += 1
        if text := line.strip():
            yield count, text
