"""Read XML that has an element for each colour: Android's, Scribus's, LibreOffice's and others."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from colortools.color.parse import Notation
from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.cell_kinds import is_mixed_hex, is_wording
from colortools.lists.context import ReadContext
from colortools.lists.forms import feed, markdown
from colortools.lists.forms.feed import local_name
from colortools.lists.shapes import Numbered, Objects, Shape, UnknownColor, in_chunks
from colortools.lists.source import Source
from colortools.lists.trees.entries import is_entry, own_name

_START = re.compile(r"<(?:\?xml|!--|!doctype|[\w:.-]+(?:\s[^<>]*)?>?(?:$|\s*<))", re.IGNORECASE)
_ALPHA_FIRST = Notation(alpha="first")
_LONGEST_CHAIN = 100


def sniff(source: Source) -> bool:
    """Say whether the text starts with a tag, and is not Markdown, which may start with HTML."""
    is_tagged = bool(_START.match(source.first_line))
    return is_tagged and source.suffix != ".md" and not markdown.sniff(source)


def read(source: Source, context: ReadContext) -> list[Shape]:
    text = source.text().lstrip()
    if re.match(r"(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|table)", text, re.IGNORECASE):
        raise ColortoolsError("this is a web page; save the list in it as CSV")
    if "<!ENTITY" in text:
        raise ColortoolsError("the XML declares entities, which are not read; write them out")
    try:
        root = fromstring(text)
    except ParseError as error:
        raise ColortoolsError(f"not valid XML ({error}); mend it") from None
    context.unit = "item"
    if feed.GOOGLE in text and local_name(root.tag).lower() in ("rss", "rdf", "feed"):
        return [Objects(in_chunks(feed.items(root, context)), ("feed",), (text, source.decoder))]
    readers = {"resources": _android, "scribuscolors": _scribus}
    return [Objects(in_chunks(readers.get(local_name(root.tag).lower(), _any)(root, context)))]


def _android(root: Element, context: ReadContext) -> Iterator[Numbered]:
    colors = [
        (element.get("name"), (element.text or "").strip())
        for element in root
        if element.tag == "color" or element.get("type") == "color"
    ]
    if len(root) and not colors:
        raise ColortoolsError("these resources have no <color>; save their list as CSV")
    values = {f"@color/{name}": text for name, text in colors}
    for number, (name, text) in enumerate(colors, 1):
        for _ in range(_LONGEST_CHAIN if text in values else 0):
            text = values.get(text, text)
        if text in ("@android:color/white", "@android:color/black", "@android:color/transparent"):
            text = text.partition("/")[2]
        elif text.startswith(("@", "?")):
            text = UnknownColor(text)
        yield from context.swatch(number, name, text, _ALPHA_FIRST)


def _scribus(root: Element, context: ReadContext) -> Iterator[Numbered]:
    """Read Scribus's colours. Old files have RGB="#rrggbb", and new ones a number a channel."""
    for number, element in enumerate(root.iter("COLOR"), 1):
        has = element.attrib
        space = has.get("SPACE", "").upper()
        if space in ("RGB", "CMYK", "LAB") and all(channel in has for channel in space):
            unit = "%" if space == "CMYK" else ""
            text = f"{space.lower()}({' '.join(has[channel] + unit for channel in space)})"
        elif "RGB" not in has and re.fullmatch(r"#[0-9a-fA-F]{8}", has.get("CMYK", "")):
            inks = bytes.fromhex(has["CMYK"][1:])
            text = f"cmyk({' '.join(f'{ink / 2.55:.4f}%' for ink in inks)})"
        else:
            text = has.get("RGB") or has.get("CMYK", "")
        yield from context.swatch(number, has.get("NAME"), text)


def _any(root: Element, context: ReadContext) -> Iterator[Numbered]:
    """Read XML of no known kind, by finding the tags of elements with a name and a colour.

    Every named element with such a tag is read. Where no element has a name, any words serve as
    one. Where none has a colour, names alone are read.
    """
    elements = [(element.tag, _members(element)) for element in root.iter()]
    for is_named in (own_name, lambda members: any(map(_is_words, members.values()))):
        named = [(tag, members) for tag, members in elements if is_named(members)]
        if tags := {tag for tag, members in named if is_entry(members)}:
            return enumerate((members for tag, members in named if tag in tags), 1)
    if names := _names_alone(root):
        return enumerate(names, 1)
    raise ColortoolsError("no element of this XML has a name and a colour; save it as CSV")


def _names_alone(root: Element) -> list[dict[str, Any]]:
    """Find the elements with words that are called <colour>, or that stand in a <colours>."""
    called_color = [element for element in root.iter() if _speaks_of_color(element)]
    innermost = [each for each in called_color if not any(map(_speaks_of_color, each))]
    # In <colours><item>...</item><item>...</item></colours> the children are the list.
    listed = [child for each in innermost for child in (each if _is_list(each) else [each])]
    found = [_members(element) for element in listed]
    return found if any(_is_words(value) for each in found for value in each.values()) else []


def _speaks_of_color(element: Element) -> bool:
    return headers.role(local_name(element.tag)) in ("name or color", "color name")


def _is_list(element: Element) -> bool:
    return len({child.tag for child in element}) < len(element)


def _members(element: Element, depth: int = 2) -> dict[str, Any]:
    """Make an object of an element's attributes, its text, and its children unless they repeat."""
    members: dict[str, Any] = {local_name(key): value for key, value in element.attrib.items()}
    tags = [local_name(child.tag) for child in element]
    if depth and len(set(tags)) == len(tags):
        for tag, child in zip(tags, element, strict=True):
            members[tag] = (child.text or "").strip() or _members(child, depth - 1) or ""
    if text := (element.text or "").strip():
        members.setdefault("name" if "name" not in members and _is_words(text) else "value", text)
    return members


def _is_words(text: object) -> bool:
    return isinstance(text, str) and is_wording(text) and not is_mixed_hex(text)
