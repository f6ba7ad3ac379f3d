"""What a sheet of swatches shows of one row."""

from typing import NamedTuple

from colortools.plots.fields import color_of, estimates_of, kind_of, suggestion_of
from colortools.plots.lettering import label
from colortools.records.jsontext import cell_text
from colortools.records.record import Record, as_number

_LONGEST = 80
_OTHER = "its neighbour in the list"


class TilePart(NamedTuple):
    """One swatch of a tile. Its `colors` are drawn as stripes.

    `kind` is "", "multi", "clear", "vague" or "none". `role` names the swatch in the sheet's key.
    """

    role: str
    colors: tuple[str, ...]
    kind: str = ""

    @property
    def caption(self) -> str:
        if self.kind == "none":
            return "no colour"
        if self.kind == "vague":
            return "could be many colours"
        if self.kind == "clear" or (self.kind and len(self.colors) < 2):
            return " ".join([self.kind, *self.colors])
        return " ".join(self.colors) or "unknown"


class Tile(NamedTuple):
    """A tile has a name, and one swatch or two to compare."""

    name: str
    swatches: tuple[TilePart, ...]
    remark: str = ""
    is_suggested: bool = False

    @property
    def shows_color(self) -> bool:
        return any(swatch.colors or swatch.kind for swatch in self.swatches)


def tile_of(record: Record) -> Tile | None:
    """Return a row's tile, or None if the row has neither a name nor a colour."""
    name, color = label(record.get("name"), _LONGEST), color_of(record.get("hex"))
    swatches = [TilePart("listed colour", (color,))] if color else []
    if estimates_of(record) or (name and "estimate" in record):
        kind = kind_of(record)
        swatches.append(TilePart("estimate", () if kind == "none" else estimates_of(record), kind))
    if not name and not swatches:
        return None
    swatches = swatches or [TilePart("listed colour", ())]
    suggestion = label(suggestion_of(record), _LONGEST)
    remark = f"suggested: {suggestion}" if name and suggestion else ""
    if match := _match_of(record):
        swatch, remark = match
        is_gap = not name and swatch.role == _OTHER
        swatches = [swatches[0]._replace(role="the gap") if is_gap else swatches[0], swatch]
    return Tile(name or suggestion, tuple(swatches), remark, bool(suggestion and not name))


def _match_of(record: Record) -> tuple[TilePart, str] | None:
    """Return the swatch and caption of the row's first `nearest` match, or of its `other` row."""
    nearest, keys = record.get("nearest"), ("name", "hex", "distance", "code")
    role = "nearest"
    if isinstance(nearest, list) and nearest and isinstance(nearest[0], dict):
        name, color, distance, product = map(nearest[0].get, keys)
    elif "nearest_hex" in record:
        # A table holds the first match in separate columns.
        name, color, distance, product = (record.get(f"nearest_{key}") for key in keys)
    else:
        role, product = _OTHER, None
        name, color, distance = map(record.get, ("other", "other_hex", "distance"))
    if not (code := color_of(color)):
        return None
    apart = "" if (number := as_number(distance)) is None else f"{number:.1f} from "
    title = f"{cell_text(product)} {cell_text(name)}".strip()
    return TilePart(role, (code,)), apart + (label(title, _LONGEST) or code)
