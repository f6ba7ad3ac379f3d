"""What a column's header, or one cell, says about what the column holds."""

import re
from collections.abc import Sequence

NAME_HEADERS = frozenset(
    {"name", "names", "colorname", "colornames", "bestname", "shade", "shadename", "colorway"}
)
# These hold a name in one list and a colour in the next.
EITHER_HEADERS = frozenset({"color", "colors"})
_COLOR_HEADERS = frozenset({"rgb", "srgb", "html", "htmlcode", "css", "colorvalue", "rgbvalue"})
_HEX_HEADER = re.compile(
    r".{0,30}hex(?:a|adecimal)?(?:color|rgb)?(?:code|value|triplet|wert)?s?\d?"
)
_CHANNELS = (("r", "g", "b"), ("red", "green", "blue"))
_ALPHAS = ("a", "alpha", "opacity")

_MARKED_COLOR = re.compile(
    r"#(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})|0x[0-9a-f]{6}"
    r"|(?:rgba?|hsla?|hwb|(?:ok)?(?:lab|lch)|color)\([^()]*\)",
    re.IGNORECASE,
)
HEX_IN_TEXT = re.compile(r"#[0-9a-fA-F]{6}\b")
BARE_HEX = re.compile(r"[0-9a-fA-F]{6}")
TRIPLE = re.compile(r"[(\[]?\s*\d{1,3}(?:[\s,;/-]+\d{1,3}){2}\s*[)\]]?")
BYTE = re.compile(r"[01]?\d?\d|2[0-4]\d|25[0-5]")


def header_key(header: str) -> str:
    """A header without its case, spacing, punctuation or British spelling."""
    return re.sub(r"[\W_]+", "", header.casefold()).replace("colour", "color")


def says_color(key: str) -> bool:
    return key in _COLOR_HEADERS or bool(_HEX_HEADER.fullmatch(key))


def is_marked_color(cell: str) -> bool:
    """Whether a cell is a colour beyond doubt: #fa0, 0xffaa00, rgb(...)."""
    return bool(_MARKED_COLOR.fullmatch(cell.strip()))


def holds_color(cells: Sequence[str]) -> bool:
    """Whether a row looks like data with a colour in it."""
    run = 0
    for cell in map(str.strip, cells):
        run = run + 1 if BYTE.fullmatch(cell) else 0
        if run == 3 or is_marked_color(cell) or BARE_HEX.fullmatch(cell) or TRIPLE.fullmatch(cell):
            return True
    return False


def channel_columns(headers: Sequence[str]) -> list[tuple[int, ...]]:
    """Each set of red, green and blue columns, such as `R,G,B` or `rgb_r,rgb_g,rgb_b`, with the
    alpha that follows it."""
    parts = [re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", h).lower()) for h in headers]
    found = []
    for red, green, blue in _CHANNELS:
        for words in parts:
            if red in words:
                wanted = [[c if w == red else w for w in words] for c in (red, green, blue)]
                if all(each in parts for each in wanted):
                    places = [parts.index(each) for each in wanted]
                    alphas = [[a if w == red else w for w in words] for a in _ALPHAS]
                    after = places[2] + 1
                    if after < len(parts) and parts[after] in alphas:
                        places.append(after)
                    found.append(tuple(places))
    return found


def header_strength(cells: Sequence[str]) -> int:
    """How many of a row's cells are headers that we know. 0 for a row of data."""
    if holds_color(cells):
        return 0
    keys = [header_key(cell) for cell in cells]
    known = sum(
        key in NAME_HEADERS
        or key in EITHER_HEADERS
        or key in ("productname", "paintname", "sku", "id", "code")
        or says_color(key)
        for key in keys
    )
    return known + 3 * len(channel_columns(cells))
