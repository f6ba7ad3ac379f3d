"""Google Merchant feeds in RSS and Atom. A feed in TSV is a table, which `lists.shops` handles."""

import html
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from colortools.lists.context import ReadContext, WriteContext
from colortools.lists.shapes import Numbered, Objects
from colortools.records.jsontext import cell_text
from colortools.records.record import Record, make_room

# Google's namespace is without its scheme here, since feeds give it with http or https.
GOOGLE = "://base.google.com/ns/1.0"
_COLOR = ("color", "colour")


class _Located(NamedTuple):
    """A parsed feed, with the byte at which each element starts and the one where its content ends.

    `prefix` is the one that the root declares for Google's namespace, if any.
    """

    root: Element
    starts: dict[Element, int]
    ends: dict[Element, int]
    prefix: str | None


def items(root: Element, context: ReadContext) -> Iterator[Numbered]:
    """Yield a record for each item, whose name is the item's colour or else its title.

    Several colours are joined by a slash.
    """
    for number, item in enumerate(_items(root), 1):
        record = _members(item)
        colors = [text for key in _COLOR for text in _texts(record.get(key))]
        name = "/".join(colors or _texts(record.get("title"))[:1]) or None
        make_room([record], ("name", "hex"), context.notify)
        yield number, record | {"name": name, "hex": None}


def write_document(objects: Objects, records: Sequence[Record], context: WriteContext) -> bytes:
    """Write the feed's text back, with a colour put into each item whose record has gained one."""
    text, decoder = objects.document
    data, pieces, place = text.encode(), [], 0
    feed = _locate(data)
    # A text that is all ASCII does not show which encoding it declares.
    codec = "ascii" if text.isascii() else "utf-8"
    for item, record in zip(_items(feed.root), records, strict=True):
        old = [child for child in item if local_name(child.tag).lower() in _COLOR]
        colors = [text for key in _COLOR for text in _texts(record.get(key))]
        if colors and not any("".join(child.itertext()).strip() for child in old):
            start, end, new = _edit(data, feed, item, html.escape(colors[0], quote=False))
            pieces += [data[place:start], new.encode(codec, "xmlcharrefreplace")]
            place = end
    whole = "\ufeff" * decoder.has_byte_order_mark + b"".join([*pieces, data[place:]]).decode()
    return bytes(whole.encode(decoder.encoding, "xmlcharrefreplace"))


def _edit(data: bytes, feed: _Located, item: Element, color: str) -> tuple[int, int, str]:
    """Give the start and end of the bytes to replace, and the new text, to add an item's colour."""
    if feed.prefix:
        element = f"<{feed.prefix}:color>{color}</{feed.prefix}:color>"
    else:
        element = f'<color xmlns="http{GOOGLE}">{color}</color>'
    empty = next((child for child in item if child.tag.endswith(GOOGLE + "}color")), None)
    # A new element goes after the item's last one, with the same indentation.
    if empty is None:
        before_last = data[feed.starts[item] : feed.starts[item[-1]]]
        indent = before_last[len(before_last.rstrip()) :].decode()
        end = feed.starts[item] + len(data[feed.starts[item] : feed.ends[item]].rstrip())
        return end, end, indent + element
    start, end = feed.starts[empty], feed.ends[empty]
    if not len(empty) and data.endswith(b"/>", start, end):
        return start, end, element
    return start + len(data[start:end].rstrip()), end, color


def _texts(value: Any) -> list[str]:
    """List the non-empty texts of an attribute, which may be repeated."""
    return [cell_text(each) for each in (value if isinstance(value, list) else [value]) if each]


def _items(root: Element) -> list[Element]:
    paths = ("{*}channel/{*}item", "{*}item", "{*}entry")  # RSS 2, RSS 1 and Atom
    return [item for path in paths for item in root.iterfind(path)]


def _members(element: Element) -> Record:
    """Make an object of an element's children. A repeated child gives a list."""
    found: dict[str, list[Any]] = {}
    for child in element:
        text = (child.text or "").strip() or child.get("href", "")
        found.setdefault(local_name(child.tag).lower(), []).append(text or _members(child) or "")
    return {key: values[0] if len(values) == 1 else values for key, values in found.items()}


def _locate(data: bytes) -> _Located:
    """Parse with expat, which unlike ElementTree tells where in the bytes it is."""
    builder, parser = TreeBuilder(), expat.ParserCreate("utf-8", "}")
    starts: dict[Element, int] = {}
    ends: dict[Element, int] = {}
    prefixes: list[str | None] = []

    def declare(prefix: str | None, address: str | None) -> None:
        if not starts and (address or "").endswith(GOOGLE):
            prefixes.append(prefix)

    def start(tag: str, attributes: dict[str, str]) -> None:
        starts[builder.start("{" + tag if "}" in tag else tag, {})] = parser.CurrentByteIndex

    def end(tag: str) -> None:
        ends[builder.end(tag)] = parser.CurrentByteIndex

    parser.StartNamespaceDeclHandler, parser.CharacterDataHandler = declare, builder.data
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.Parse(data, True)
    return _Located(builder.close(), starts, ends, next(filter(None, prefixes), None))


def local_name(tag: str) -> str:
    """Give a tag without its namespace."""
    return tag.rpartition("}")[2]
