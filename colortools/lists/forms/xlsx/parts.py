"""The parts of a workbook, which is a zip of XML files."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import BinaryIO, NamedTuple
from xml.etree.ElementTree import fromstring

from colortools.errors import ColortoolsError
from colortools.lists.archives import DAMAGE

MOST_ROWS = 1_048_576
BOOK, STYLES = "xl/workbook.xml", "xl/styles.xml"
STRINGS, THEME = "xl/sharedStrings.xml", "xl/theme/theme1.xml"
# Some programs write every tag with a prefix, as in <x:row>.
_PREFIXED_ROOT = re.compile(r'(?:[^<]*<\?[^>]*>)?[^<]*<(\w+):[^>]*?( xmlns:\1)="[^"]*spreadsheetml')
_DATA = re.compile(r"<sheetData\b[^>]*?(?:/>|>(.*)</sheetData>)", re.DOTALL)
CELL = re.compile(r"<c\b([^>]*?)(?:/>|>(.*?)</c>)", re.DOTALL)
FORMULA = re.compile(r"<f\b[^>]*?(?:/>|>([^<]*)</f>)")
VALUE = re.compile(r"<v(?: [^>/]*)?>([^<]+)")
_ROW = re.compile(r"<row\b([^>]*?)(?:/>|>(.*?)</row>)", re.DOTALL)
PLACE = re.compile(r' r="([A-Z]+)(\d+)"')


class Worksheet(NamedTuple):
    """A workbook's bytes, and the title of one of its sheets."""

    book: bytes
    title: str

    def names(self) -> list[str]:
        return zipfile.ZipFile(io.BytesIO(self.book)).namelist()

    def part(self, name: str) -> str:
        """Give a part's XML with no prefix on the tags, or nothing if there is no such part."""
        try:
            xml = self._bytes(name).decode() if name in self.names() else ""
        except UnicodeDecodeError as error:
            raise damaged(error) from None
        if root := _PREFIXED_ROOT.match(xml):
            xml = re.sub(f"(</?){root[1]}:", r"\1", xml.replace(root[2] + "=", " xmlns=", 1))
        return xml

    def path(self) -> str:
        sheets = fromstring(self.part(BOOK)).iterfind(".//{*}sheet")
        sheet = next(each for each in sheets if each.get("name") == self.title)
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        links = fromstring(self.part("xl/_rels/workbook.xml.rels"))
        target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
        return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")

    def data(self) -> re.Match[str]:
        """Find the sheet's cells within its XML. The match's group holds the rows."""
        if data := _DATA.search(self.part(self.path())):
            return data
        raise damaged("a sheet has no cells")

    def save(self, stream: BinaryIO, changed: Mapping[str, Iterable[str]]) -> None:
        """Write the workbook with some parts replaced, in their order in `changed`."""
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as new:
            for name in [*(name for name in self.names() if name not in changed), *changed]:
                pieces = map(str.encode, changed[name]) if name in changed else [self._bytes(name)]
                with new.open(name, "w") as part:
                    part.writelines(pieces)

    def _bytes(self, name: str) -> bytes:
        faults: tuple[type[Exception], ...] = (*DAMAGE, ValueError, OSError, RuntimeError)
        try:
            return zipfile.ZipFile(io.BytesIO(self.book)).read(name)
        except faults as error:
            raise damaged(error) from None


def damaged(cause: object) -> ColortoolsError:
    return ColortoolsError(f"the workbook is damaged ({cause}); save it again")


def rows_of(data: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Yield each row of a sheet with its number. A match has its attributes and its content."""
    line = 0
    for row in _ROW.finditer(data):
        stated = re.search(r' r="(\d+)"', row[1])
        line = int(stated[1]) if stated else line + 1
        yield line, row


def cells_of(row: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Yield each cell of a row with its column from 0, in a match like that of `rows_of`."""
    place = -1
    for cell in CELL.finditer(row):
        stated = PLACE.search(cell[1])
        place = column_number(stated[1]) if stated else place + 1
        yield place, cell


@cache
def column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(letters[::-1])) - 1


@cache
def column_letters(number: int) -> str:
    return (column_letters(number // 26 - 1) if number >= 26 else "") + chr(65 + number % 26)
