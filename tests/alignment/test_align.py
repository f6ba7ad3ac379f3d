import math

import numpy as np
import pytest
from support import ct

from colortools.color.spaces import rgb_to_hex
from colortools.records.segments import Segmenter, Segmenting


def rows(count=300, **fields):
    rgb = np.random.default_rng(0).random((count, 3))
    return [
        {"name": f"n{i}", "hex": code, "embedding": [*rgb[i], 1], "embedding_model": "m"}
        | {key: value(i) for key, value in fields.items()}
        for i, code in enumerate(rgb_to_hex(rgb))
    ]


def sizes(values, by="x", **settings):
    segmenter = Segmenter(Segmenting(by, **settings))
    for value in values:
        segmenter.add(value if isinstance(value, dict) else {by: value})
    return {segment.label: segment.available for segment in segmenter.segments(1, None, False, 0)}


def test_every_method_has_n_an_interval_and_a_control():
    results = ct("align", "--sample", 100, "--space", "rgb", stdin=rows()).rows
    assert [(r["method"], r["n"], r["n_available"]) for r in results] == [
        ("lmap", 300, 300),
        ("rsa", 100, 300),
        ("gw", 100, 300),
    ]
    for result in results:
        assert result["low"] <= result["score"] <= result["high"]
        assert (result["score"] > result["control"]) == result["higher_is_better"]


def test_segments_have_equal_n_and_a_small_one_does_not_set_it():
    listed = rows(kind=lambda i: "a" if i < 180 else "b" if i < 290 else "c")
    results = ct("align", "--by", "kind", "--min-n", 50, "--method", "lmap", stdin=listed).rows
    assert [(r["n"], r["n_available"]) for r in results] == [(110, 180), (110, 110), (0, 10)]
    assert results[2]["score"] is None and "--min-n" in results[2]["reason"]


def test_rows_without_coverage_are_unrated_unless_merged():
    values = [
        {"subjectivity": s, "subjectivity_coverage": c}
        for s, c in [(0, 0), (0, 1), (0.6, 1), (1, 1)]
    ]
    assert sizes(values, "subjectivity") == {
        "[0, 0.2)": 1,
        "[0.2, 0.4)": 0,
        "[0.4, 0.6)": 0,
        "[0.6, 0.8)": 1,
        "[0.8, 1]": 1,
        "unrated": 1,
    }
    assert sizes(values, "subjectivity", merge_unrated=True)["[0, 0.2)"] == 2


def test_quantile_bins_survive_ties():
    values = [0] * 70 + [i / 40 for i in range(1, 41)]
    assert list(sizes(values, binning="quantile").values()) == [70, 10, 10, 10, 10]


def test_small_integers_and_text_are_categories_also_from_csv():
    assert sizes([2, 10, 2]) == sizes(["2", "10", "2"]) == {"2": 2, "10": 1}
    assert sizes([True, False, None]) == {"false": 1, "true": 1, "unrated": 1}


@pytest.mark.parametrize("metric", ["distance", "cosine"])
def test_black_and_greys_give_finite_results(metric):
    greys = rows(hex=lambda i: "#" + f"{i % 256:02x}" * 3)
    results = ct("align", "--color-metric", metric, "--sample", 300, stdin=greys).rows
    assert all(
        math.isfinite(r[key]) for r in results for key in ("score", "low", "high", "control")
    )


def test_the_sample_is_of_the_whole_stream_and_the_plan_is_a_coupling(tmp_path):
    for file in ("plan.npy", "plan.csv"):
        assert ct(
            "align", "--method", "gw", "--sample", 50, "--plan", tmp_path / file, stdin=rows()
        ).rows
    plan = np.load(tmp_path / "plan.npy")
    np.testing.assert_allclose([plan.sum(0), plan.sum(1)], 1 / 50)
    entries = ct("filter", "--allow", "all", "--color-field", "hex", tmp_path / "plan.csv").rows
    assert [int(entry["column"]) for entry in entries] == plan.argmax(1).tolist()
    assert max(int(entry["name"][1:]) for entry in entries) > 250


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ({"embedding_model": "other"}, "mixes"),
        ({"embedding": [1, 2]}, "2 values"),
        ({"embedding": [1, 2, 3, 1e39]}, "not finite"),
        ({"embedding": [1, 2, 3, math.nan]}, "not finite"),
        ({"embedding": [[1, 2], [3]]}, "flat array"),
    ],
)
def test_bad_embeddings_are_refused_by_line(last, cause):
    listed = rows()
    assert ct("align", stdin=[*listed, listed[0] | last]).failed_with(1, "line 301", cause)


def test_too_many_segments_and_unknown_fields_are_refused():
    assert ct("align", "--by", "name", stdin=rows()).failed_with(1, "over 100 segments")
    assert ct("align", "--by", "concreteness", stdin=rows()).failed_with(1, "ct-score")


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
