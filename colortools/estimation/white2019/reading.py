"""Read a name for the paper's models, which know nothing of catalogues but the slash."""

from collections.abc import Callable, Sequence

from colortools.estimation.prediction import SLASH, Basis, Reading

# A colour's token numbers, of which there are none without evidence, and its unknown words.
Tokens = tuple[tuple[int, ...], Sequence[str]]


def read_colors(name: str, read_one: Callable[[str], Tokens], basis: Basis) -> Reading:
    colors = [read_one(part) for part in SLASH.split(name) if part.strip()]
    parts = [ids for ids, _ in colors if ids]
    unknown = [word for _, words in colors for word in words]
    if not parts:
        return Reading((), "none", unknown=unknown)
    return Reading(parts, "multi" if len(parts) > 1 else "color", basis, "en", unknown)
