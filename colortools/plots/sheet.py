"""Lay tiles out in lines, on one sheet or on pages. Lengths are in inches, from the top left."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from colortools.plots.canvas import MUTED
from colortools.plots.lettering import wrapped
from colortools.plots.tiles import Tile, TilePart

_PITCH, _WIDTH, _HEIGHT = 1.42, 1.3, 0.55
_MARGIN, _HEADING, _SPACE = 0.25, 0.3, 0.17
_NAME_POINTS, _SMALL_POINTS, _TITLE_POINTS = 8.0, 6.5, 13.0
_LEADING = 1.3 / 72
# With 8 tiles a line, this height gives a page the shape of A4 upright.
_PAGE_HEIGHT = 16.6
_SLANT = 0.12
_EDGE, _UNKNOWN = "#00000038", "#dddddd"

Corners = list[tuple[float, float]]


class Section(NamedTuple):
    tiles: Sequence[Tile]
    heading: str = ""
    color: str | None = None


def sheets(
    sections: Sequence[Section], columns: int, title: str, notes: Sequence[str], paged: bool
) -> Iterator[Figure]:
    """Yield one figure, or if `paged` as many as it takes. Each has the title and notes."""
    columns = max(3, min(columns, max(len(section.tiles) for section in sections)))
    notes = [*notes, *_key(sections)]
    sheet, height = _Sheet(columns, title, notes), 0.0
    for section in sections:
        for start in range(0, len(section.tiles), columns):
            if paged and sheet.top > _PAGE_HEIGHT - 1.7:
                height = _PAGE_HEIGHT
                yield sheet.finished(height)
                sheet = _Sheet(columns, title, notes)
            if section.heading and start == 0:
                sheet.add_heading(section.heading, section.color)
            sheet.add_line(section.tiles[start : start + columns])
    yield sheet.finished(height)


def _key(sections: Sequence[Section]) -> list[str]:
    """Explain the halves and marks that these tiles use."""
    tiles = [tile for section in sections for tile in section.tiles]
    pairs = dict.fromkeys(tuple(swatch.role for swatch in tile.swatches) for tile in tiles)
    key = [f"left: {roles[0]}, right: {roles[1]}" for roles in pairs if len(roles) == 2]
    if ("estimate",) in pairs:
        key.append("~ estimated from the name")
    if any(tile.is_suggested for tile in tiles):
        key.append("“ ” a suggested name")
    return key


class _Sheet:
    """A sheet grows downwards. It gathers its shapes and draws them at once, which is faster."""

    def __init__(self, columns: int, title: str, notes: Sequence[str]) -> None:
        self._figure = Figure()
        self._figure.set_layout_engine("none")
        self._axes: Axes = self._figure.add_axes((0, 0, 1, 1))
        self._width = columns * _PITCH - (_PITCH - _WIDTH)
        self._fills: list[tuple[Corners, str]] = []
        self._frames: list[tuple[Corners, str]] = []
        self.top = self._write(title, 0, _MARGIN, self._width, _TITLE_POINTS, lines=3)
        self.top = self._write("; ".join(notes), 0, self.top, self._width, 8, MUTED, lines=4)
        self.top += _SPACE * bool(title or notes)

    def add_heading(self, text: str, color: str | None) -> None:
        if color:
            self._add_swatches([TilePart("", (color,))], 0, self.top + 0.03, 0.17, 0.17)
        self._write(text, 0.25 * bool(color), self.top + 0.03, self._width - 0.25, 10)
        self.top += _HEADING

    def add_line(self, tiles: Sequence[Tile]) -> None:
        bottoms = [self._add_tile(tile, place * _PITCH) for place, tile in enumerate(tiles)]
        self.top = max(bottoms) + _SPACE

    def finished(self, least_height: float) -> Figure:
        height = max(least_height, self.top - _SPACE + _MARGIN)
        self._axes.add_collection(
            PolyCollection(
                [corners for corners, _ in self._fills],
                facecolors=[color for _, color in self._fills],
                edgecolors="face",
                linewidths=0.2,
            )
        )
        for line in ("solid", "dashed"):
            frames = [corners for corners, style in self._frames if style == line]
            self._axes.add_collection(
                PolyCollection(frames, facecolors="none", edgecolors=_EDGE, lw=0.7, ls=line)
            )
        self._axes.set(xlim=(-_MARGIN, self._width + _MARGIN), ylim=(height, 0))
        self._axes.set_axis_off()
        self._figure.set_size_inches(self._width + 2 * _MARGIN, height)
        return self._figure

    def _add_tile(self, tile: Tile, left: float) -> float:
        """Draw a tile, and return the height at which its text ends."""
        self._add_swatches(tile.swatches, left, self.top, _WIDTH, _HEIGHT)
        first = tile.swatches[0]
        mark = "~ " if first.role == "estimate" and first.colors else ""
        caption = mark + " | ".join(swatch.caption for swatch in tile.swatches)
        name = f"“{tile.name}”" if tile.is_suggested else tile.name
        top = self._write(name, left, self.top + _HEIGHT + 0.04, _WIDTH, _NAME_POINTS, lines=2)
        for text in (caption, tile.remark):
            top = self._write(text, left, top, _WIDTH, _SMALL_POINTS, MUTED, lines=2)
        return top

    def _add_swatches(
        self, swatches: Sequence[TilePart], x: float, y: float, width: float, height: float
    ) -> None:
        """Draw swatches in one frame, since a line between two colours hides their difference."""
        is_empty = any(not each.colors and each.kind in ("", "vague", "none") for each in swatches)
        self._frames.append((_box(x, y, width, height), "dashed" if is_empty else "solid"))
        width /= len(swatches)
        for place, swatch in enumerate(swatches):
            for corners, color in _shapes(swatch, width / height):
                left = x + place * width
                self._fills.append(
                    ([(left + u * width, y + v * height) for u, v in corners], color)
                )

    def _write(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        points: float,
        color: str = "black",
        lines: int = 1,
    ) -> float:
        """Write wrapped text, and return the height at which it ends."""
        for line in wrapped(text, width * 72 / points, lines):
            self._axes.text(x, y + points / 72, line, size=points, color=color)
            y += points * _LEADING
        return y


def _shapes(swatch: TilePart, aspect: float) -> Iterator[tuple[Corners, str]]:
    """Yield a swatch's shapes in a unit square: checks if it is clear, or one stripe per colour."""
    tint = swatch.colors[0] if swatch.colors else _UNKNOWN
    if swatch.kind == "clear":
        across, down = round(4 * aspect), 4
        for i, j in itertools.product(range(across), range(down)):
            if (i + j) % 2:
                yield _box(i / across, j / down, 1 / across, 1 / down), tint
        return
    # The other colours of a pattern are not known, so none is made up.
    is_pattern = swatch.kind == "multi" and len(swatch.colors) < 2
    stripes = (tint, "#ffffff") * 4 if is_pattern else swatch.colors
    for place, color in enumerate(stripes):
        (a, b), (c, d) = (_stripe_edge(edge, len(stripes)) for edge in (place, place + 1))
        yield [(a, 0), (c, 0), (d, 1), (b, 1)], color


def _box(x: float, y: float, width: float, height: float) -> Corners:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def _stripe_edge(edge: int, stripes: int) -> tuple[float, float]:
    """Return where a stripe's edge meets the top and the bottom. The outer edges are upright."""
    slant = min(_SLANT, 1 / stripes) if 0 < edge < stripes else 0
    return edge / stripes + slant, edge / stripes - slant
