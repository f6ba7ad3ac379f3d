"""The parts of a workbook, which is a zip of XML files."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import BinaryIO, NamedTuple

from colortools.errors import ColortoolsError
from colortools.lists.archives import damage

MOST_ROWS = 1_048_576
BOOK, STYLES = "xl/workbook.xml", "xl/styles.xml"
STRINGS, THEME = "xl/sharedStrings.xml", "xl/theme/theme1.xml"
# Some programs write every tag with a prefix, as in <x:row>.
PREFIX = r"(?:\w+:)?"
_DATA = re.compile(rf"<({PREFIX})sheetData\b[^>]*?(?:/>|>(.*)</{PREFIX}sheetData>)", re.DOTALL)
CELL = re.compile(rf"<{PREFIX}c\b([^>]*?)(?:/>|>(.*?)</{PREFIX}c>)", re.DOTALL)
FORMULA = re.compile(rf"<{PREFIX}f\b[^>]*?(?:/>|>([^<]*)</{PREFIX}f>)")
VALUE = re.compile(rf"<{PREFIX}v(?: [^>/]*)?>([^<]+)")
_ROW = re.compile(rf"<{PREFIX}row\b([^>]*?)(?:/>|>(.*?)</{PREFIX}row>)", re.DOTALL)
_PLACE = re.compile(r' r="([A-Z]+)(\d+)"')


class Sheet(NamedTuple):
    """A workbook's bytes, and the title of one of its sheets."""

    book: bytes
    title: str

    def names(self) -> list[str]:
        return zipfile.ZipFile(io.BytesIO(self.book)).namelist()

    def part(self, name: str) -> str:
        """Empty if there is none."""
        try:
            return self._bytes(name).decode() if name in self.names() else ""
        except UnicodeDecodeError as error:
            raise damaged(error) from None

    def path(self) -> str:
        from xml.etree.ElementTree import fromstring

        sheets = fromstring(self.part(BOOK)).iterfind(".//{*}sheet")
        sheet = next(each for each in sheets if each.get("name") == self.title)
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        links = fromstring(self.part("xl/_rels/workbook.xml.rels"))
        target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
        return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")

    def data(self) -> re.Match[str]:
        """The sheet's cells within its XML. The groups are the tags' prefix and the rows."""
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
        faults: tuple[type[Exception], ...] = (*damage(), ValueError, OSError, RuntimeError)
        try:
            return zipfile.ZipFile(io.BytesIO(self.book)).read(name)
        except faults as error:
            raise damaged(error) from None


def damaged(cause: object) -> ColortoolsError:
    return ColortoolsError(f"the workbook is damaged ({cause}); save it again")


def rows_of(data: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each row of a sheet's data with its number. A match has its attributes and its content."""
    line = 0
    for row in _ROW.finditer(data):
        stated = re.search(r' r="(\d+)"', row[1])
        line = int(stated[1]) if stated else line + 1
        yield line, row


def cells_of(row: str) -> Iterator[tuple[int, re.Match[str]]]:
    """As `rows_of`, for the cells of a row's content, from 0."""
    place = -1
    for cell in CELL.finditer(row):
        stated = cell_place(cell[1])
        place = stated[1] if stated else place + 1
        yield place, cell


def cell_place(attributes: str) -> tuple[int, int] | None:
    """A cell's row from 1 and column from 0, where it states them."""
    match = _PLACE.search(attributes)
    return (int(match[2]), column_number(match[1])) if match else None


@cache
def column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(letters[::-1])) - 1


@cache
def column_letters(number: int) -> str:
    return (column_letters(number // 26 - 1) if number >= 26 else "") + chr(65 + number % 26)
