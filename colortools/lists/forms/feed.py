"""Google Merchant feeds in RSS and Atom. One in TSV is a table, which `layout.shops` knows."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from colortools.lists.context import ReadContext
from colortools.lists.shapes import Numbered
from colortools.records.jsontext import cell_text
from colortools.records.record import Record, make_room

# Feeds also give it with https.
GOOGLE = "://base.google.com/ns/1.0"
_COLOR = ("color", "colour")
_ELEMENT = re.compile(rb"<[^>]*/>|<.*?</[^>]*>", re.DOTALL)


def items(root: Element, context: ReadContext) -> Iterator[Numbered]:
    """An item's name is its colour, or else its title."""
    for number, item in enumerate(_items(root), 1):
        record = _members(item)
        values = [record.get(key) for key in (*_COLOR, "title")]
        texts = [x for value in values for x in (value if isinstance(value, list) else [value])]
        name = next((cell_text(text) for text in texts if text), None)
        make_room([record], ("name", "hex"), context.notify)
        yield number, record | {"name": name, "hex": None}


def write_document(document: Any, records: Sequence[Record]) -> bytes:
    """The feed's own text, with a colour put into each item whose record has gained one."""
    text, decoder = document
    data, pieces, place = text.encode(), [], 0
    root, spans = _located(data)
    # Where the root does not declare Google's prefix, each new element does.
    declared = re.search(rf"xmlns:([\w.-]+)=.https?{GOOGLE}", data[: spans[root[0]][0]].decode())
    tag = f"{declared[1]}:color" if declared else "color"
    opening = tag if declared else f'color xmlns="http{GOOGLE}"'
    # A text that is all ASCII does not show which encoding it declares.
    codec = "ascii" if text.isascii() else "utf-8"
    for item, record in zip(_items(root), records, strict=True):
        old = [child for child in item if local_name(child.tag).lower() in _COLOR]
        color = record.get("color") or record.get("colour")
        if not color or any("".join(child.itertext()).strip() for child in old):
            continue
        if old and (empty := _ELEMENT.match(data, spans[old[0]][0])):
            start, end, indent = *empty.span(), b""
        else:  # after the last element, and indented as that is
            start = end = place + len(data[place : spans[item][1]].rstrip())
            before = data[spans[item][0] : spans[item[-1]][0]]
            indent = before[len(before.rstrip()) :]
        new = f"<{opening}>{html.escape(str(color), quote=False)}</{tag}>"
        pieces += [data[place:start], indent, new.encode(codec, "xmlcharrefreplace")]
        place = end
    whole = "\ufeff" * decoder.has_byte_order_mark + b"".join([*pieces, data[place:]]).decode()
    return bytes(whole.encode(decoder.encoding, "xmlcharrefreplace"))


def _items(root: Element) -> list[Element]:
    paths = ("{*}channel/{*}item", "{*}item", "{*}entry")  # RSS 2, RSS 1 and Atom
    return [item for path in paths for item in root.iterfind(path)]


def _members(element: Element) -> Record:
    """An attribute that is repeated gives a list, and one with parts an object."""
    found: dict[str, list[Any]] = {}
    for child in element:
        text = (child.text or "").strip() or child.get("href", "")
        found.setdefault(local_name(child.tag).lower(), []).append(text or _members(child) or "")
    return {key: values[0] if len(values) == 1 else values for key, values in found.items()}


def _located(data: bytes) -> tuple[Element, dict[Element, list[int]]]:
    """The tree, and where each element's two tags start."""
    builder, parser = TreeBuilder(), expat.ParserCreate("utf-8", "}")
    spans: dict[Element, list[int]] = {}

    def start(tag: str, attributes: dict[str, str]) -> None:
        spans[builder.start("{" + tag if "}" in tag else tag, {})] = [parser.CurrentByteIndex]

    parser.StartElementHandler, parser.CharacterDataHandler = start, builder.data
    parser.EndElementHandler = lambda tag: spans[builder.end(tag)].append(parser.CurrentByteIndex)
    parser.Parse(data, True)
    return builder.close(), spans


def local_name(tag: str) -> str:
    """Without its namespace."""
    return tag.rpartition("}")[2]
