"""Cut the gamut into cells, and learn each cell's basic colour terms from lists of names.

Usage: python -m model.cells DATA OUT.npz
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans

from colortools.color.difference import delta_e
from colortools.color.spaces import even_lab, hex_to_lab, hsv_to_rgb, rgb_to_lab
from colortools.estimation.gamut_cells import Cells, lab_volume, spread_points
from colortools.names.parse.tables import BASIC_TERMS
from colortools.names.parse.tokens import words
from tables import Row, read_tables, split

COUNT, NEIGHBOURS, POINTS = 512, 20, 200_000
# Each of these words counts as its basic term. People use them in place of that term, so their
# colours would otherwise seldom be counted for it.
KINDS_OF = {
    "gray": "grey", "silver": "grey", "beige": "brown", "tan": "brown", "taupe": "brown",
    "ivory": "white", "cream": "white", "navy": "blue", "olive": "green", "lilac": "purple",
    "lavender": "purple", "violet": "purple", "burgundy": "red", "charcoal": "grey",
    "peach": "orange", "apricot": "orange", "rose": "pink", "blush": "pink", "gold": "yellow",
}  # fmt: skip


def total_membership(cells: Cells, lab: np.ndarray, weights: np.ndarray) -> np.ndarray:
    parts = np.array_split(np.arange(len(lab)), len(lab) // 2000 + 1)
    return sum(weights[part] @ cells.membership(lab[part]) for part in parts)


def term_shares(cells: Cells, rows: list[Row]) -> np.ndarray:
    """Count where the names that end in each basic term lie, as (cells, terms) summing to 1."""
    called: dict[str, list[str]] = {term: [] for term in BASIC_TERMS}
    for row in rows:
        for last in words(row.name)[-1:]:
            called.get(KINDS_OF.get(last, last), []).append(row.hex)
    counts = np.array(
        [
            total_membership(cells, hex_to_lab(codes), np.ones(len(codes)))
            for codes in called.values()
        ]
    ).T
    return counts / counts.sum()


def main(data: Path, out: Path) -> None:
    rows = {table.label: table.rows for table in split(read_tables(data)).train}
    survey, others = rows["survey"], rows["crowd"] + rows["color-name-list"]
    hsv = spread_points(POINTS)
    lab, volumes = rgb_to_lab(hsv_to_rgb(hsv)), lab_volume(hsv) / POINTS
    # Points that are even in HSV crowd round the greys, where the eye tells most apart.
    some = slice(60_000)
    weights = np.sqrt(volumes[some])
    labels = KMeans(COUNT, random_state=0).fit_predict(even_lab(lab[some]), sample_weight=weights)
    centres = np.array(
        [np.average(lab[some][labels == k], 0, weights[labels == k]) for k in range(COUNT)]
    )
    distances = delta_e(centres[:, None], centres).astype(np.float32)
    nearest = distances.argsort(axis=1)[:, :NEIGHBOURS].astype(np.int16)
    cells = Cells(centres.astype(np.float32), np.empty(0), distances, nearest, np.empty(0))

    # The survey showed mostly vivid colours, so paint names are needed for the pale and muted.
    counts = 3 * term_shares(cells, survey) + term_shares(cells, others)
    cells = replace(
        cells,
        volumes=total_membership(cells, lab, volumes).astype(np.float32),
        families=(counts / counts.sum(axis=1, keepdims=True)).astype(np.float32),
    )
    np.savez_compressed(out, **cells.arrays())


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
