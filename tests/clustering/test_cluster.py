import numpy as np
import pytest
from sklearn.cluster import KMeans
from support import NAMES, ct

import colortools
from colortools.clustering.kmeans import fit_centres, nearest_centres
from colortools.color.difference import delta_e
from colortools.color.nearest import ColorIndex
from colortools.color.spaces import hex_to_lab, rgb_to_lab


def test_clusters_chain_and_are_labelled():
    listed = [
        {"name": f"{thing} {i}", "hex": f"{start}{i:02x}"}
        for thing, start in (("lemon", "#f0e0"), ("banana", "#f0e0"), ("forest", "#1060"))
        for i in range(20)
    ]
    by_color = ct("cluster", "--k", 2, "--sample", 30, stdin=[*listed, {"name": "none"}])
    assert by_color.column("cluster") == [0] * 40 + [1] * 20 + [None]
    assert by_color.rows[50]["cluster_label"].startswith("forest")
    assert by_color.rows[50]["cluster_hex"].startswith("#1060")
    embedded = ct("embed", "--model", "ngrams", "--base64", stdin=by_color.rows[:40])
    both = ct("cluster", "--on", "embedding", "--k", 2, "--prefix", "text_", stdin=embedded).rows
    assert all(row["text_cluster_label"].startswith(row["name"].split()[0]) for row in both)
    assert {row["cluster"] for row in both} == {0}


@pytest.mark.parametrize("k", [1, 5, 30])
def test_clusters_are_as_tight_as_scikit_learns(paints, k):
    lab = hex_to_lab(row["hex"] for row in paints)
    _, distances = nearest_centres(lab, fit_centres(lab, k, 0))
    assert (
        np.square(distances).sum() <= 1.02 * KMeans(k, n_init=4, random_state=0).fit(lab).inertia_
    )


def test_the_most_typical_row_has_the_least_distance():
    rows = colortools.cluster([{"hex": code} for code in ("#707070", "#808080", "#909090")], k=1)
    assert [round(row["cluster_distance"]) for row in rows] == [6, 0, 6]


@pytest.mark.parametrize("size", [1, 60])
def test_each_gap_is_as_wide_as_any_colour_of_a_lattice(paints, size):
    listed = paints[:size]
    lab = hex_to_lab(row["hex"] for row in listed)
    lattice = rgb_to_lab(np.indices((16, 16, 16)).reshape(3, -1).T / 15)
    gaps = colortools.cluster(listed, gaps=4)
    assert gaps[0]["distance"] >= 0.99 * ColorIndex(lab).nearest(lattice)[1].max()

    found = hex_to_lab(gap["hex"] for gap in gaps)
    table = delta_e(found[:, None], lab)
    assert [gap["distance"] for gap in gaps] == pytest.approx(table.min(axis=1), abs=0.005)
    assert [gap["other"] for gap in gaps] == [listed[row]["name"] for row in table.argmin(axis=1)]
    left = ColorIndex(np.vstack([lab, found])).nearest(lattice)[1].max()
    apart = delta_e(found[:, None], found)[np.triu_indices(4, 1)]
    assert min(apart.min(), gaps[-1]["distance"]) >= 0.98 * left


def test_gaps_need_colours():
    assert ct("cluster", "-n", "red", "--gaps", 1).failed_with(1, "too few rows")
    assert ct("cluster", NAMES, "--gaps", 1, "--on", "embedding").failed_with(2, "--gaps")
