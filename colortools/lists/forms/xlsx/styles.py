"""A style for each swatch: its colour as the cell's fill, under black or white text."""

import re
from collections.abc import Iterator

from colortools.lists.forms.xlsx.package import PREFIX

# Excel opens no workbook with more than 65,490.
_MOST_STYLES = 64_000


class Styles:
    """Adds to the XML of a workbook's styles. `refused` counts the swatches past the limit."""

    def __init__(self, xml: str) -> None:
        self._xml = xml
        self._lists = (_List(xml, "fonts", "font"), _List(xml, "fills", "fill"))
        self._formats = _List(xml, "cellXfs", "xf")
        self.exist = all(each.count for each in (*self._lists, self._formats))
        self._attributes: dict[str, str] = {}
        self.refused = 0

    def filled(self, color: str) -> str:
        """The attribute of a cell of this colour."""
        if color not in self._attributes:
            if self._formats.count >= _MOST_STYLES or not self.exist:
                self.refused += self.exist
                return ""
            red, green, blue = bytes.fromhex(color[1:])
            ink = "FFFFFF" if 0.299 * red + 0.587 * green + 0.114 * blue < 140 else "000000"
            font = self._lists[0].number(
                f'<font><sz val="11"/><color rgb="FF{ink}"/><name val="Calibri"/></font>'
            )
            fill = self._lists[1].number(
                f'<fill><patternFill patternType="solid"><fgColor rgb="FF{color[1:].upper()}"/>'
                "</patternFill></fill>"
            )
            number = self._formats.number(
                f'<xf numFmtId="0" fontId="{font}" fillId="{fill}" borderId="0"'
                ' applyFont="1" applyFill="1"/>'
            )
            self._attributes[color] = f' s="{number}"'
        return self._attributes[color]

    def patched(self) -> Iterator[str]:
        """To be run after the last call of `filled`."""
        xml = self._xml
        for each in (*self._lists, self._formats):
            xml = xml.replace(each.old, each.xml(), 1)
        yield xml


class _List:
    """The fonts, the fills or the formats. An item from an earlier run is used again."""

    def __init__(self, xml: str, name: str, item: str) -> None:
        found = re.search(rf"<({PREFIX}){name}\b[^>]*>(.*?)</\1{name}>", xml, re.DOTALL)
        self.old, self._tag, items = found.group(0, 1, 2) if found else ("", "", "")
        self._name = self._tag + name
        self._items = re.split(rf"(?=<{self._tag}{item}\b)", items)[1:]
        self._numbers = {text: number for number, text in enumerate(self._items)}

    @property
    def count(self) -> int:
        return len(self._items)

    def number(self, item: str) -> int:
        item = re.sub(r"</?", rf"\g<0>{self._tag}", item) if self._tag else item
        if self._numbers.setdefault(item, self.count) == self.count:
            self._items.append(item)
        return self._numbers[item]

    def xml(self) -> str:
        return f'<{self._name} count="{self.count}">{"".join(self._items)}</{self._name}>'
