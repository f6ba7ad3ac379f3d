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
        self._counts = {
            name: len(re.findall(rf"<{PREFIX}{item}\b", found[2])) if found else 0
            for name, item in (("fonts", "font"), ("fills", "fill"), ("cellXfs", "xf"))
            for found in [self._list(name)]
        }
        self.exist = all(self._counts.values())
        self._attributes: dict[str, str] = {}
        self.refused = 0

    def filled(self, color: str) -> str:
        """The attribute of a cell of this colour."""
        if color not in self._attributes:
            number = self._counts["cellXfs"] + len(self._attributes)
            if number >= _MOST_STYLES or not self.exist:
                self.refused += self.exist
                return ""
            self._attributes[color] = f' s="{number}"'
        return self._attributes[color]

    def patched(self) -> Iterator[str]:
        """To be run after the last call of `filled`."""
        colors = list(self._attributes)
        fonts = [
            f'<font><sz val="11"/><color rgb="FF{ink}"/><name val="Calibri"/></font>'
            for ink in ("000000", "FFFFFF")
        ]
        fills = [
            f'<fill><patternFill patternType="solid"><fgColor rgb="FF{color[1:].upper()}"/>'
            "</patternFill></fill>"
            for color in colors
        ]
        formats = [
            f'<xf numFmtId="0" fontId="{self._counts["fonts"] + _is_dark(color)}" fillId="{fill}"'
            ' borderId="0" applyFont="1" applyFill="1"/>'
            for fill, color in enumerate(colors, self._counts["fills"])
        ]
        for name, items in (("fonts", fonts), ("fills", fills), ("cellXfs", formats)):
            if colors and (found := self._list(name)):
                tag, count = found[1], self._counts[name] + len(items)
                added = re.sub(r"</?", rf"\g<0>{tag}", "".join(items)) if tag else "".join(items)
                whole = f'<{tag}{name} count="{count}">{found[2]}{added}</{tag}{name}>'
                self._xml = self._xml[: found.start()] + whole + self._xml[found.end() :]
        yield self._xml

    def _list(self, name: str) -> re.Match[str] | None:
        return re.search(rf"<({PREFIX}){name}\b[^>]*>(.*?)</\1{name}>", self._xml, re.DOTALL)


def _is_dark(color: str) -> bool:
    red, green, blue = bytes.fromhex(color[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue < 140
