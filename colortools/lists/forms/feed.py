"""Google Merchant feeds in RSS and Atom. One in TSV is a table, which `layout.shops` knows."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from colortools.lists.reading import Document, Numbered, Reading
from colortools.records.jsontext import cell_text
from colortools.records.record import ROW, Record

GOOGLE = "http://base.google.com/ns/1.0"
_COLOR = ("color", "colour")
_ELEMENT = re.compile(rb"<[^>]*/>|<.*?</[^>]*>", re.DOTALL)


def items(root: Element, reading: Reading) -> Iterator[Numbered]:
    """An item's name is its colour, or else its title."""
    for number, item in enumerate(_items(root), 1):
        record = _members(item)
        texts = (_first_text(record.get(key)) for key in (*_COLOR, "title"))
        name = next(filter(None, texts), None)
        yield number, reading.overwrites.add(record, {"name": name, "hex": None})


def write_document(document: Document, records: Sequence[Record]) -> bytes:
    """The feed's own text, with a colour put into each item whose record has gained one."""
    text, decoder = document.content
    data, pieces, place = text.encode(), [], 0
    root, spans, prefixes = _located(data)
    colors = {record[ROW]: record.get("color") or record.get("colour") for record in records}
    for number, item in enumerate(_items(root), 1):
        old = [child for child in item if _local(child.tag) in _COLOR]
        if not colors[number] or any("".join(child.itertext()).strip() for child in old):
            continue
        tag = f"{prefixes[item]}:color" if prefixes[item] else "color"
        opening = tag if prefixes[item] else f'{tag} xmlns="{GOOGLE}"'
        new = f"<{opening}>{html.escape(str(colors[number]), quote=False)}</{tag}>"
        if old and (empty := _ELEMENT.match(data, spans[old[0]][0])):
            start, end, indent = *empty.span(), b""
        else:  # after the last element, and indented as that is
            start = end = place + len(data[place : spans[item][1]].rstrip())
            before = data[spans[item][0] : spans[item[-1]][0]]
            indent = before[len(before.rstrip()) :]
        # A text that is all ASCII does not show which encoding it declares.
        codec = "ascii" if text.isascii() else "utf-8"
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
        found.setdefault(_local(child.tag), []).append(text or _members(child) or "")
    return {key: values[0] if len(values) == 1 else values for key, values in found.items()}


def _first_text(value: Any) -> str:
    values = value if isinstance(value, list) else [value]
    return next((cell_text(each) for each in values if each), "")


def _located(data: bytes) -> tuple[Element, dict[Element, list[int]], dict[Element, str]]:
    """The tree, where each element's two tags start, and the prefix that means Google in it."""
    builder, parser = TreeBuilder(), expat.ParserCreate("utf-8", "}")
    spans: dict[Element, list[int]] = {}
    prefixes: dict[Element, str] = {}
    declared: list[tuple[str | None, str | None]] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        element = builder.start("{" + tag if "}" in tag else tag, attributes)
        spans[element] = [parser.CurrentByteIndex]
        prefixes[element] = {uri: p or "" for p, uri in dict(declared).items()}.get(GOOGLE, "")

    parser.StartElementHandler, parser.CharacterDataHandler = start, builder.data
    parser.EndElementHandler = lambda tag: spans[builder.end(tag)].append(parser.CurrentByteIndex)
    parser.StartNamespaceDeclHandler = lambda prefix, uri: declared.append((prefix, uri))
    parser.EndNamespaceDeclHandler = lambda prefix: declared.pop()
    parser.Parse(data, True)
    return builder.close(), spans, prefixes


def _local(tag: str) -> str:
    return tag.rpartition("}")[2].lower()
