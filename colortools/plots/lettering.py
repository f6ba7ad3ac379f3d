"""Users' text in a figure: safe to draw, cut to a width, and in a font that has its letters."""

import re
import unicodedata
from functools import cache

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from colortools.records.jsontext import cell_text

# This font comes with matplotlib, and has Latin, Greek and Cyrillic.
FONT = "DejaVu Sans"
_UNDRAWABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\ud800-\udfff\ufffe\uffff]")


def label(value: object, longest: int = 28) -> str:
    text = _UNDRAWABLE.sub(" ", cell_text(value))
    return text if len(text) <= longest else text[: longest - 1] + "…"


def wrapped(text: str, ems: float, most_lines: int) -> list[str]:
    """Cut text into lines of up to `ems` times the font's size, with … if some is left over."""
    lines: list[str] = []
    while text:
        end = _fitting(text, ems)
        if end < len(text) and len(lines) == most_lines - 1:
            return [*lines, text[: _fitting(text, ems - 1)].rstrip() + "…"]
        if end < len(text):
            breaks = [at for at in range(1, end + 1) if text[at] == " " or text[at - 1] in "-/"]
            end = max(breaks, default=end)
        lines.append(text[:end].rstrip())
        text = text[end:].lstrip()
    return lines


def _fitting(text: str, ems: float) -> int:
    """Count how many of the first characters fit in the width. The count is at least one."""
    for count, character in enumerate(text):
        ems -= _ems(character)
        if ems < 0:
            return max(count, 1)
    return len(text)


@cache
def _ems(character: str) -> float:
    font = _default_font()
    if not font.get_char_index(ord(character)):
        return 0 if unicodedata.combining(character) else 1
    font.set_size(100, 72)
    return font.load_char(ord(character)).linearHoriAdvance / 65536 / 100


@cache
def _default_font() -> FT2Font:
    return FT2Font(font_manager.findfont(FONT))


def choose_fonts(figure: Figure) -> set[str]:
    """Give the figure's texts the installed fonts that they need.

    Returns the characters that no font has.
    """
    texts = figure.findobj(Text)
    characters = {c for text in texts for c in text.get_text() if c.isprintable()}
    missing = {c for c in characters if not _default_font().get_char_index(ord(c))}
    if not missing:
        return missing
    families = [FONT]
    for path in _installed_fonts():
        try:
            font = FT2Font(path)
            found = {c for c in missing if font.scalable and font.get_char_index(ord(c))}
            if found:
                # matplotlib's own list may be older than the font.
                font_manager.fontManager.addfont(path)
                families.append(font.family_name)
        except (OSError, RuntimeError):
            # FreeType cannot use this font.
            continue
        missing -= found
        if not missing:
            break
    for text in texts:
        if not text.get_text().isascii():
            text.set_fontfamily(families)
    return missing


@cache
def _installed_fonts() -> list[str]:
    """List the font files, the sans-serif ones first."""
    # The font Last Resort claims every character, and draws a box for each.
    paths = [path for path in font_manager.findSystemFonts() if "lastresort" not in path.lower()]
    return sorted(paths, key=lambda path: ("sans" not in path.lower(), path))
