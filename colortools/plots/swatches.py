"""Sheets of swatches: of a list's rows, or of each cluster's most typical rows."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from matplotlib.figure import Figure

from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab
from colortools.plots.canvas import Drawing
from colortools.plots.fields import color_of
from colortools.plots.lettering import label
from colortools.plots.sheet import Section, sheets
from colortools.plots.tiles import Tile, tile_of
from colortools.records.record import Record, as_number

_COLUMNS = 8
# A longer sheet of one page is made wider, to keep it readable.
_LONG_SHEET, _MORE_COLUMNS = 200, 14
_CURE = "raise --max-rows, or write an .html page"


class SwatchSheet(Drawing):
    """Draws the first `most` different tiles, in order. Forty rows of Navy make one tile."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._tiles: Counter[Tile] = Counter()
        self._rows = self._blank = 0

    def add(self, record: Record) -> None:
        if not (tile := tile_of(record)):
            self._blank += 1
            return
        self._rows += 1
        self.count += tile.shows_color
        if tile in self._tiles or len(self._tiles) < self._most:
            self._tiles[tile] += 1

    def pages(self, title: str, paged: bool) -> Iterator[Figure]:
        tiles = [
            tile._replace(remark=f"{tile.remark}, {rows:,} rows".lstrip(", ")) if rows > 1 else tile
            for tile, rows in self._tiles.items()
        ]
        columns = _MORE_COLUMNS if len(tiles) > _LONG_SHEET and not paged else _COLUMNS
        return sheets([Section(tiles)], columns, title, self._omissions(), paged)

    def left_out(self) -> str:
        cure = [_CURE] if self._tiles.total() < self._rows else []
        return "; ".join([*reversed(self._omissions()), *cure])

    def _omissions(self) -> list[str]:
        notes = []
        if self._tiles.total() < self._rows:
            notes.append(f"only {self._tiles.total():,} of {self._rows:,} rows are drawn")
        if self._blank:
            notes.append(f"rows with no name or colour, left out: {self._blank:,}")
        return notes


@dataclass
class _Cluster:
    title: str
    color: str | None
    rows: int = 0
    # The tiles nearest to the centre so far, with their distances from it.
    typical: dict[Tile, float] = field(default_factory=dict)

    def offer(self, tile: Tile, distance: float) -> None:
        self.typical[tile] = min(distance, self.typical.get(tile, distance))
        if len(self.typical) > _COLUMNS:
            del self.typical[self.ranked()[-1]]

    def ranked(self) -> list[Tile]:
        return sorted(self.typical, key=self.typical.__getitem__)


class ClusterSheet(Drawing):
    """Draws a line for each cluster, largest first, with at most `most` tiles in all."""

    def __init__(self, most: int) -> None:
        self._most_clusters = max(1, most // _COLUMNS)
        self._clusters: dict[tuple[str, str], _Cluster] = {}

    def add(self, record: Record) -> None:
        if record.get("cluster") in (None, "") or "cluster_label" not in record:
            return
        self.count += 1
        key = number, words = label(record["cluster"]), label(record["cluster_label"], 80)
        if key not in self._clusters:
            title = f"{number}  {words}"
            self._clusters[key] = _Cluster(title, color_of(record.get("cluster_hex")))
        self._clusters[key].rows += 1
        if tile := tile_of(record):
            self._clusters[key].offer(tile, _from_centre(record))

    def pages(self, title: str, paged: bool) -> Iterator[Figure]:
        largest = sorted(self._clusters.values(), key=lambda cluster: -cluster.rows)
        sections = [
            Section(cluster.ranked(), f"{cluster.title}  (n = {cluster.rows:,})", cluster.color)
            for cluster in largest[: self._most_clusters]
        ]
        note = f"the most typical rows of {len(sections):,} of {len(largest):,} clusters"
        if len(sections) == len(largest):
            note = "each cluster's most typical rows, nearest to its centre first"
        return sheets(sections, _COLUMNS, title, [note], paged)

    def left_out(self) -> str:
        if len(self._clusters) <= self._most_clusters:
            return ""
        return (
            f"only {self._most_clusters:,} of {len(self._clusters):,} clusters are drawn; {_CURE}"
        )


def _from_centre(record: Record) -> float:
    """Return a row's distance from the centre of its cluster."""
    if (distance := as_number(record.get("cluster_distance"))) is not None:
        return distance
    # Records of release 0.1.0 have no `cluster_distance`, so it is taken from their colours.
    colors = [code for key in ("hex", "cluster_hex") if (code := color_of(record.get(key)))]
    return float(delta_e(*hex_to_lab(colors))) if len(colors) == 2 else float("inf")
