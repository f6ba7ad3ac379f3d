"""Refuse a whole file that is not a list, such as source code.

Nearly any text can be cut into lines or cells. Its rows are not bad one by one, so --skip-bad
must not make a list of the rest.
"""

import re
from collections.abc import Sequence

from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.cell_kinds import HEX_IN_TEXT
from colortools.lists.shapes import Row
from colortools.lists.source import Source

SOURCE_CODE = "it looks like source code, in no form that we know; save its list as CSV"
_SOURCE_SUFFIX = re.compile(
    r"\.(?:[cm]?[jt]sx?|pyi?|rb|php|pl|lua|r|jl|sh|sql|vim|el|hs|elm|exs?|erl|clj|ml|fs|vb"
    r"|[ch](?:pp)?|cc|cs|m|java|kts?|scala|swift|dart|go|rs|zig|nim|vue|svelte|glsl)"
)
# One such line is enough: SQL, or an assignment that opens a bracket.
_STATEMENT = re.compile(
    r"(?:INSERT INTO|(?:CREATE|DROP|ALTER) TABLE|COPY) \S+.*(?:[(;]|VALUES)"
    r"|.*[\w)] ?(?:=|<-) ?(?:.*[{\[]|.*\w\()$"
)
# This matches the lines that a program has around its data: brackets alone, a line that opens a
# block, and one that starts with a keyword. The rows between them may look just like those of a
# list.
_FRAME = re.compile(
    r"[\[\]{}()]+[,;]?$|(?:.*[\w)=>:] |.*\()[{\[]$|/\*\*?$|\*/$"
    r"|(?:import|export|return|const|let|var|function|def|package|using) .*[;(<=:]$"
)
# Among lines that have a colour, one without is code if it is a statement, call or assignment.
_PROGRAM_LINE = re.compile(
    r"(?:import|return|package|module|using|use|require|namespace|class|end|pass)(?: \S+)?$"
    r"|(?:from|import) \S+ (?:import|as) |[a-z_][\w.]*\(.*\)[:;]?$|[\w.]+ ?= ?\S"
    r"|(?:def|class|function|func|fn|sub|if|elif|for|while|with|return) .*(?:\w[(\[]|[={])"
)
# These signs of code count only if many lines have them, since a name may have a colon or a
# bracket.
_CODE = re.compile(
    r"(?:#define|#include|const|let|var|val|export|import|from|public|private|static|def|class)"
    r" \w|.*[{\[(]$|[\])}]+[,;]?$|[\w.\"' -]+(?:=|: )\s*\S|.*;$|\\\w+|<\w+[^<>]*>$|</\w+>"
    r"|\S+ ?<$|.*\{.*:|(?:.*?[\x01-\x08\x0e-\x1a]){2}|(?:[\d.]+\s+){2}[\d.]+|[\[{(].*,.*[\])}],?$"
)


def refuse_program(source: Source, form: str) -> None:
    """Refuse a file that has the extension of source code, or a program's lines at its start.

    `form` is the value of --input-format that reads it all the same.
    """
    if _SOURCE_SUFFIX.fullmatch(source.suffix):
        raise ColortoolsError(f"{SOURCE_CODE}, or give --input-format {form}")
    lines = [(line, text.strip()) for line, text in enumerate(source.head, 1)]
    frame = [(line, text) for line, text in lines if _FRAME.match(text[:300])]
    has_list_items = sum(text.endswith((",", ";")) for _, text in lines) > len(lines) / 2
    if len(frame) > 1 or has_list_items:
        _refuse([], frame, form)


def refuse_unless_names(lines: Sequence[tuple[int, str]], names: Sequence[str]) -> None:
    """Refuse a file if too many of the `names` from its first `lines` do not look like names."""
    odd = [line for line, name in zip(lines, names, strict=False) if _is_no_name(name)]
    has_blocks = sum(name.endswith(("{", "[", "}", "};")) for name in names) > 1
    usual_share = 0.3 if len(names) > 9 else 0.5
    allowed_share = 0.1 if has_blocks else usual_share
    are_too_many = len(odd) > max(allowed_share * len(names), 1)
    _refuse(lines, odd if are_too_many else [], "lines")


def refuse_program_line(line: int, text: str) -> None:
    """Refuse a file of names with colours at a line that has no colour and is a program's."""
    if _PROGRAM_LINE.match(text[:300]):
        _refuse([], [(line, text)], "lines")


def refuse_unless_table(source: Source, rows: Sequence[Row]) -> None:
    """Refuse a file if its first `rows` look like code, whose brackets stay open when it is cut."""
    lines = [(line, text.strip()) for line, _, text in rows]
    first = rows[0][1] if rows else []
    is_header = len(first) > 1 and headers.known_headers(first[:100]) and not _has_open_cell(first)
    # Under a known header, the cells may hold anything.
    if not rows or is_header:
        _refuse(lines[:1], [], "csv")
        return
    # A quoted cell of several lines may hold a style sheet, as a product's description does.
    if not any("\n" in text for _, text in lines):
        refuse_program(source, "csv")
    odd = [(line, text.strip()) for line, cells, text in rows if _has_open_cell(cells)]
    _refuse(lines, odd if len(odd) > max(0.3 * len(rows), 1) else [], "csv")


def _has_open_cell(cells: Sequence[str]) -> bool:
    return any(map(_is_open, cells))


def _is_no_name(text: str) -> bool:
    """Say whether a text is code or a sentence, or has a second colour or an open bracket."""
    is_code = _CODE.match(text[:300]) or _is_open(text) or HEX_IN_TEXT.search(text, 1)
    return bool(is_code) or text.count(" ") > 9


def _is_open(text: str) -> bool:
    return sum(map(text.count, "([{")) != sum(map(text.count, ")]}"))


def _refuse(lines: Sequence[tuple[int, str]], odd: Sequence[tuple[int, str]], form: str) -> None:
    """Raise an error for the first of `lines` that is a statement, or else for the first `odd`."""
    statements = [(line, text) for line, text in lines if _STATEMENT.match(text[:300])]
    for line, text in statements or odd:
        cure = f"{SOURCE_CODE}, or give --input-format {form}"
        raise ColortoolsError(f"line {line}: {text[:40]!r} is no row: {cure}")
