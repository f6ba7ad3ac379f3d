"""A style for each swatch: its colour as the cell's fill, under black or white text."""

import re
from collections.abc import Iterator

# Excel opens no workbook with more than 65,490 cell styles.
_MOST_STYLES = 64_000
_LISTS = {"font": "fonts", "fill": "fills", "xf": "cellXfs"}


class Styles:
    """Adds to the XML of a workbook's styles. `refused` counts the swatches past the limit."""

    def __init__(self, xml: str) -> None:
        self._xml, self.refused = xml, 0
        self._items: dict[str, list[str]] = {}
        for tag, name in _LISTS.items():
            found = re.search(rf"(?s)<{name}\b[^>]*>(.*?)</{name}>", xml)
            self._items[tag] = re.split(rf"(?=<{tag}\b)", found[1] if found else "")[1:]
        self._numbers = {item: n for items in self._items.values() for n, item in enumerate(items)}
        self.exist = all(self._items.values())

    def filled(self, color: str) -> str:
        """Give the style attribute for a cell that is filled with this colour."""
        if len(self._items["xf"]) >= _MOST_STYLES or not self.exist:
            self.refused += self.exist
            return ""
        red, green, blue = bytes.fromhex(color[1:])
        ink = "FFFFFF" if 0.299 * red + 0.587 * green + 0.114 * blue < 140 else "000000"
        text = f'<font><sz val="11"/><color rgb="FF{ink}"/><name val="Calibri"/></font>'
        color = f'<fgColor rgb="FF{color[1:].upper()}"/>'
        solid = f'<patternFill patternType="solid">{color}</patternFill>'
        font, fill = self._number("font", text), self._number("fill", f"<fill>{solid}</fill>")
        ids = f'numFmtId="0" fontId="{font}" fillId="{fill}" borderId="0"'
        number = self._number("xf", f'<xf {ids} applyFont="1" applyFill="1"/>')
        return f' s="{number}"'

    def patched(self) -> Iterator[str]:
        """Yield the new XML. It is a generator so that it runs after the last call of `filled`."""
        xml = self._xml
        for tag, name in _LISTS.items():
            before, after = re.split(rf"(?s)<{name}\b.*?</{name}>", xml, maxsplit=1)
            items = self._items[tag]
            xml = f'{before}<{name} count="{len(items)}">{"".join(items)}</{name}>{after}'
        yield xml

    def _number(self, tag: str, item: str) -> int:
        """Give the index of a font, fill or format, and add it if the workbook lacks it."""
        if item not in self._numbers:
            self._numbers[item] = len(self._items[tag])
            self._items[tag].append(item)
        return self._numbers[item]
