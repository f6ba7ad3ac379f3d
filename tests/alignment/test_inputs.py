"""Layers, --vectors, --versus and --similarity."""

import itertools

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import kendalltau
from support import SHARED, ct, jsonl, needs_shared

import colortools
from colortools.color.spaces import hex_to_lab, rgb_to_hex

RANDOM = np.random.default_rng(0)
RGB = RANDOM.random((210, 3))
PLAIN = [{"name": f"n{i}", "hex": code} for i, code in enumerate(rgb_to_hex(RGB))]
POOR = RANDOM.normal(size=(210, 3)).astype("f4")
GOOD = (RGB + 0.1 * POOR).astype("f4")
RSA = ["--method", "rsa"]


def embedded(matrix, model="m", **fields):
    return [
        row | {"embedding": vector.tolist(), "embedding_model": model, **fields}
        for row, vector in zip(PLAIN, matrix, strict=False)
    ]


def score(matrix):
    return colortools.align(embedded(matrix), method=["rsa"], min_n=10)[0]["score"]


def test_each_model_and_layer_gets_its_own_records():
    null = [row | {"embedding": None} for row in embedded(POOR, layer=0)]
    layers = zip(null, embedded(POOR, layer=1), embedded(GOOD, layer=2), strict=True)
    listed = [*itertools.chain(*layers), *embedded(GOOD[:, :2], "other")]
    results = ct("align", *RSA, stdin=listed).rows
    assert [(r["embedding_model"], r["layer"], r["score"]) for r in results] == [
        ("m", 0, None),
        ("m", 1, score(POOR)),
        ("m", 2, score(GOOD)),
        ("other", None, score(GOOD[:, :2])),
    ]


def test_a_matrix_has_a_row_for_every_row_of_the_list(tmp_path):
    matrix = GOOD.astype(float)
    matrix[-1] = np.nan
    np.save(tmp_path / "x.npy", np.vstack([POOR[:1], matrix]))
    listed = [{"name": "no colour"}, *PLAIN]
    (result,) = ct("align", *RSA, "--vectors", tmp_path / "x.npy", stdin=listed).rows
    assert (result["embedding_model"], result["score"]) == ("x.npy", score(GOOD[:-1]))
    layers = colortools.align(PLAIN, method=["rsa"], vectors=np.stack([POOR, GOOD], axis=1))
    assert [(r["layer"], r["score"]) for r in layers] == [(0, score(POOR)), (1, score(GOOD))]


@pytest.mark.parametrize(
    ("matrix", "cause"),
    [
        (GOOD[:-1], "209 rows, and the list 210"),
        (np.vstack([GOOD, GOOD]), "420 rows"),
        (GOOD[:, 0], "shape"),
        (GOOD.astype(str), "give numbers"),
        (GOOD.astype(object), "numpy.save"),
        (np.where(RGB > 0.99, np.inf, GOOD), "not finite"),
        (None, "numpy.save"),
    ],
)
def test_a_wrong_matrix_is_refused(tmp_path, matrix, cause):
    (tmp_path / "x.npy").touch()
    if matrix is not None:
        np.save(tmp_path / "x.npy", matrix)
    assert ct("align", "--vectors", tmp_path / "x.npy", stdin=PLAIN).failed_with(1, cause)


def test_versus_gives_the_paired_difference_from_a_list_in_any_order_or_a_matrix(tmp_path):
    (tmp_path / "poor.jsonl").write_text(jsonl(embedded(POOR, "poor")[::-1]))
    np.save(tmp_path / "poor.npy", POOR)
    listed, matrix = (
        ct("align", "--versus", tmp_path / file, stdin=embedded(GOOD)).rows
        for file in ("poor.jsonl", "poor.npy")
    )
    assert listed == [result | {"versus": "poor"} for result in matrix]
    assert listed[1]["score"] == pytest.approx(score(GOOD) - score(POOR))
    for result in listed[:2]:
        assert result["score"] == pytest.approx(result["first_score"] - result["versus_score"])
        assert 0 < result["low"] < result["score"] < result["high"] and result["p_value"] == 0.001


def test_a_model_does_not_differ_from_itself():
    results = colortools.align(embedded(GOOD), versus=embedded(GOOD))
    assert {(r["score"], r["low"], r["high"], r["p_value"]) for r in results} == {(0, 0, 0, 1)}


def test_versus_needs_every_row_and_drops_a_null_one_from_both(tmp_path):
    (tmp_path / "short.jsonl").write_text(jsonl(embedded(POOR[:-1])))
    failed = ct("align", "--versus", tmp_path / "short.jsonl", stdin=embedded(GOOD))
    assert failed.failed_with(1, "line 210", "'n209'")
    second = [*embedded(POOR[:-1]), PLAIN[-1] | {"embedding": None}]
    (result,) = colortools.align(embedded(GOOD), method=["rsa"], versus=second)
    assert (result["n"], result["first_score"]) == (209, score(GOOD[:-1]))


RATED = np.round(1 - cdist(RGB[:12], RGB[:12]) ** 0.3 / 2, 6)
NAMES, CODES = ([row[key] for row in PLAIN[:12]] for key in ("name", "hex"))
PAIRS = [(NAMES[i], NAMES[j], RATED[i, j]) for i, j in itertools.combinations(range(12), 2)]


def text(table, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in table)


def square(labels, cells):
    return [["", *labels], *([label, *row] for label, row in zip(labels, cells, strict=True))]


@pytest.mark.parametrize(
    "content",
    [
        text(square(NAMES, RATED)),
        text(square([code.upper() for code in CODES], RATED), "\t"),
        text(square(NAMES, np.where(np.tri(12, k=-1), RATED.astype(str), ""))),
        "Our ratings\n\n" + text(square(NAMES, RATED), ";").replace(".", ","),
        text(PAIRS),
        text([("word 1", "word 2", "mean"), *PAIRS]).upper(),
        text([("Similarity", "rater", "other", "name"), *((c, 1, a, b) for a, b, c in PAIRS)]),
        text([*((a, b, c + 1) for a, b, c in PAIRS), *((b, a, c - 1) for a, b, c in PAIRS)]),
        jsonl({"name": a, "other": b, "similarity": c} for a, b, c in PAIRS),
    ],
    ids=range(9),
)
def test_ratings_stand_for_colour_distance(tmp_path, content):
    (tmp_path / "rated.txt").write_text(content)
    listed = embedded(GOOD[:20])
    if "#" not in content:
        listed = [row | {"hex": None} for row in listed]
    results = ct("align", "--similarity", tmp_path / "rated.txt", stdin=listed).rows
    rows = enumerate(zip(cdist(GOOD[:12], GOOD[:12], "cosine"), -RATED, strict=True))
    taus = [kendalltau(np.delete(a, i), np.delete(b, i)).statistic for i, (a, b) in rows]
    assert [(r["method"], r["n"]) for r in results] == [("rsa", 12), ("gw", 12)]
    assert results[0]["score"] == pytest.approx(np.mean(taus))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (text(PAIRS[1:]), "lacks 1 of the pairs, such as 'n0' and 'n1'"),
        (text(square(NAMES, 1 - RATED)), "distances"),
        (text([("a", "b", "distance"), *PAIRS]), "no similarity"),
        (text([*PAIRS, ("n0", "n1", "very")]), "'n0', 'n1', 'very'"),
        (text([*square(NAMES, RATED), ["Total", *RATED.sum(0)]]), "'Total' is on only one edge"),
        ("n0\nn1\n", "no ratings"),
    ],
    ids=range(6),
)
def test_unclear_ratings_are_refused(tmp_path, content, cause):
    (tmp_path / "rated.csv").write_text(content)
    failed = ct("align", "--similarity", tmp_path / "rated.csv", stdin=embedded(GOOD))
    assert failed.failed_with(1, cause)


@needs_shared
def test_ekmans_ratings_follow_the_colours():
    file = SHARED / "data/people/similarity-14.csv"
    codes = file.read_text().splitlines()[0].split(",")[1:]
    listed = [{"name": f"chip {i}", "hex": code} for i, code in enumerate(codes)]
    vectors = hex_to_lab(codes) - [50, 0, 0]
    results = colortools.align(
        listed, vectors=vectors, similarity=file, method=["rsa", "cka", "knn"]
    )
    assert all(r["n"] == 14 and r["score"] > 0.6 and r["p_value"] == 0.001 for r in results)
