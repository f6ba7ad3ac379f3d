"""Read a JSON document, also one that has comments or is a JavaScript module."""

import json
import re
from typing import Any

from colortools.errors import ColortoolsError
from colortools.lists.context import ReadContext
from colortools.lists.forms.source_code import SOURCE_CODE
from colortools.lists.shapes import Shape
from colortools.lists.source import Source
from colortools.lists.trees import read_tree
from colortools.records import jsontext

_COMMENTS = r"(?:\s++|//.*+|/\*(?s:.*?)\*/)*+"
_ASSIGNMENT = (
    r"(?:module\.exports\s*=|export default"
    r"|(?:export )?(?:(?:const|let|var) )?\w+(?::[^=\n]*+)? *=)"
)
# These two match what a JavaScript module or a code fence has before and after the value.
_BEFORE = re.compile(rf"{_COMMENTS}(?:```\w*\s+)?(?:{_ASSIGNMENT}\s*(?=[\[{{]\s*\n))?")
_AFTER = re.compile(r"(?: as const)?[;\s]*(?:(?:export default|module\.exports =) \w+;?|```)?\s*")
# This matches the start of an object or a list, but not of a name such as "[new] Sage" or of an INI
# section.
_OPENING = re.compile(
    rf"""\{{{_COMMENTS}(?:["'}}]|[\w$]+\s*:)"""
    rf"""|\[{_COMMENTS}(?:[{{"'\]]|\[\s*[^\w\s]|\[\d|\Z)|\[{{3}}"""
)
_HEX_NUMBER = re.compile(r"(?<=[:=,\[ ])(0x[0-9a-fA-F]{6,8})(?=\s*(?:[,}\]#]|//|$))", re.MULTILINE)


def sniff(source: Source) -> bool:
    return bool(_OPENING.match(_BEFORE.sub("", "".join(source.head), 1)))


def read(source: Source, context: ReadContext) -> list[Shape]:
    if not (text := source.text()).strip():
        return []
    try:
        root = jsontext.parse_document(text)
    except json.JSONDecodeError as error:
        return read_tree(_parse_loosely(text, error), context)
    return read_tree(root, context, has_lost_comments=False)


def quote_hex_numbers(text: str) -> str:
    """Put quotes round codes such as 0x00ff00, which would lose their zeros as numbers."""
    return _HEX_NUMBER.sub(r'"\1"', text) if "0x" in text else text


def _parse_loosely(text: str, error: json.JSONDecodeError) -> Any:
    import pyjson5

    value = _BEFORE.sub("", text, 1)
    end = max(value.rfind("}"), value.rfind("]")) + 1
    bare = value[:end] if _AFTER.fullmatch(value, end) else value
    try:
        return pyjson5.decode(quote_hex_numbers(bare), maxdepth=100)
    except (pyjson5.Json5Exception, ValueError):
        if re.search(r"=|export", text[: len(text) - len(value)]) or re.search(r": *\(", value):
            raise ColortoolsError(SOURCE_CODE) from None
        raise ColortoolsError(
            f"line {error.lineno}: not valid JSON ({error.msg}); "
            "mend it, or set --input-format if it is another form"
        ) from None
