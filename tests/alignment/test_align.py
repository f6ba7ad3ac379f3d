import csv
import json
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ct

import colortools
from colortools.color.spaces import hex_to_lab, rgb_to_hex
from colortools.records.segments import Segmenter, Segmenting

ALL = ["lmap", "rsa", "gw", "cka", "knn"]
LMAP = ["--method", "lmap"]


def rows(count=300, **fields):
    rgb = np.random.default_rng(0).random((count, 3))
    return [
        {"name": f"n{i}", "hex": code, "embedding": [*rgb[i], 1], "embedding_model": "m"}
        | {key: value(i) for key, value in fields.items()}
        for i, code in enumerate(rgb_to_hex(rgb))
    ]


def sizes(values, by="x", **asked):
    segmenter = Segmenter(Segmenting(by, **asked))
    for value in values:
        segmenter.add(value if isinstance(value, dict) else {by: value})
    return {label: len(rows) for label, rows in segmenter.groups()}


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


def kinds():
    return rows(kind=lambda i: "a" if i < 180 else "b" if i < 290 else "c")


@pytest.mark.parametrize(
    ("flags", "used"),
    [([], [180, 110, 0]), (["--separate"], [110, 110, 0]), (["--unequal"], [180, 110, 0])],
)
def test_only_separate_fits_are_cut_and_a_small_segment_does_not_set_their_n(flags, used):
    results = ct("align", "--by", "kind", "--min-n", 50, *LMAP, *flags, stdin=kinds()).rows
    assert [(r["n"], r["n_available"]) for r in results] == list(
        zip(used, [180, 110, 10], strict=True)
    )
    assert results[2]["score"] is None and "--min-n" in results[2]["reason"]


def test_by_default_a_small_segment_learns_from_the_others():
    listed = rows(630, kind=lambda i: "large" if i >= 30 else "small")
    turn = np.random.default_rng(0).normal(size=(60, 60))
    for row, noise in zip(listed, np.random.default_rng(1).random((630, 56)), strict=True):
        row["embedding"] = (np.append(row["embedding"], noise) @ turn).tolist()
    asked = {"by": "kind", "method": ["lmap"], "min_n": 30, "space": "rgb"}
    assert colortools.align(listed, **asked)[1]["score"] > 0.85
    assert colortools.align(listed, **asked, separate=True)[1]["score"] < 0.6


def test_a_second_by_is_crossed():
    listed = rows(kind=lambda i: "ab"[i % 2], big=lambda i: i >= 100)
    results = ct("align", "--by", "kind", "--by", "big", "--min-n", 20, *LMAP, stdin=listed).rows
    assert {result["by"] for result in results} == {"kind × big"}
    assert {result["segment"]: result["n"] for result in results} == {
        "a × false": 50,
        "a × true": 100,
        "b × false": 50,
        "b × true": 100,
    }


def survey(names=80, each=6, perfect=False):
    """Names with several colours each. The vectors are random, or else the colours meant."""
    random = np.random.default_rng(0)
    meant, vectors = random.uniform(0.3, 0.7, (names, 3)), random.normal(size=(names, 16))
    if perfect:
        vectors = np.column_stack([meant - 0.5, np.full(names, 9)])
    return [
        {"name": f"n{i}", "hex": code, "embedding": vectors[i].tolist()}
        for i in range(names)
        for code in rgb_to_hex(meant[i] + 0.1 * random.normal(size=(each, 3)))
    ]


def test_random_vectors_on_repeated_names_score_no_more_than_the_control():
    for result in colortools.align(survey(), method=ALL):
        assert (result["n"], result["n_names"]) == (480, 80)
        assert abs(result["score"] - result["control"]) < (
            0.15 if result["method"] == "lmap" else 0.02
        )
        assert result["p_value"] > 0.02


@pytest.mark.parametrize("centroids", [False, True])
def test_a_perfect_model_meets_the_noise_ceiling(centroids):
    listed = survey(250, 4, perfect=True)
    for result in colortools.align(listed, method=ALL, space="rgb", centroids=centroids):
        assert result["noise_ceiling"] == pytest.approx(result["score"], abs=0.05)


def test_the_noise_ceiling_lies_between_rsatoolboxs_bounds():
    from rsatoolbox.data import Dataset
    from rsatoolbox.inference import boot_noise_ceiling
    from rsatoolbox.rdm import calc_rdm

    listed = survey()
    people = hex_to_lab(row["hex"] for row in listed).reshape(80, 6, 3).swapaxes(0, 1)
    rdms = calc_rdm([Dataset(person) for person in people], "euclidean")
    low, high = boot_noise_ceiling(rdms, "cosine_cov")
    assert low < colortools.align(listed, method=["cka"])[0]["noise_ceiling"] < high
    assert colortools.align(rows(), method=["cka"])[0]["noise_ceiling"] is None


def test_centroids_are_each_names_mean_colour_and_vector():
    means, listed = np.random.default_rng(0).integers(30, 220, (18, 3)), []
    for sign in (-1, 1):
        for i, code in enumerate(rgb_to_hex((means + 20 * sign) / 255)):
            vector = np.append(means[i], 100) + sign * (i % 5)
            listed.append(
                {"name": f"{'nN'[sign > 0]} {i}", "hex": code, "embedding": vector.tolist()}
            )
    averaged = [
        {"name": f"n {i}", "hex": code, "embedding": [*means[i].tolist(), 100]}
        for i, code in enumerate(rgb_to_hex(means / 255))
    ]
    ours = colortools.align(listed, method=ALL, space="rgb", centroids=True)
    expected = colortools.align(averaged, method=ALL, space="rgb", min_n=10)
    assert [r["n"] for r in ours] == [18] * 5
    assert [r["score"] for r in ours] == pytest.approx([r["score"] for r in expected], abs=1e-3)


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
    results = colortools.align(greys, method=ALL, color_metric=metric)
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
    entries = list(csv.DictReader((tmp_path / "plan.csv").read_text("utf-8-sig").splitlines()))
    assert [int(entry["column"]) for entry in entries] == plan.argmax(1).tolist()
    assert max(int(entry["name"][1:]) for entry in entries) > 250


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ({"embedding": [1, 2]}, "2 values"),
        ({"embedding": [1, 2, 3, 1e39]}, "not finite"),
        ({"embedding": [1, 2, 3, math.nan]}, "not finite"),
        ({"embedding": [[1, 2], [3]]}, "flat array"),
    ],
)
def test_bad_embeddings_are_refused_by_line(last, cause):
    listed = rows()
    assert ct("align", stdin=[*listed, listed[0] | last]).failed_with(1, "line 301", cause)


def test_the_entropic_form_and_several_starts_are_recorded(tmp_path):
    flags = ["--method", "gw", "--sample", 40, "--starts", 2, "--plan", tmp_path / "plan.npy"]
    (result,) = ct("align", *flags, "--epsilon", 0.5, stdin=rows()).rows
    assert (result["epsilon"], result["starts"], result["converged"]) == (0.5, 2, True)
    plan = np.load(tmp_path / "plan.npy")
    np.testing.assert_allclose([plan.sum(0), plan.sum(1)], 1 / 40, rtol=0.01)
    assert plan.max() < 0.9 / 40
    stuck = ct("align", *flags, "--epsilon", 1e-6, stdin=rows())
    assert stuck.rows[0]["converged"] is False and "larger --epsilon" in stuck.errors
    assert ct("align", *LMAP, "--starts", 2, stdin=rows()).failed_with(2, "--method gw")


def test_too_many_segments_and_unknown_fields_are_refused():
    assert ct("align", "--by", "name", stdin=rows()).failed_with(1, "over 100 segments")
    assert ct("align", "--by", "concreteness", stdin=rows()).failed_with(1, "ct-score")


def test_settings_that_cannot_work_are_refused():
    assert ct("align", "--sample", 6000, stdin=rows()).failed_with(2, "5,000")
    assert ct("align", "--k", 5, stdin=rows()).failed_with(2, "--method knn")
    assert ct("align", stdin=rows(50)).failed_with(1, "too few rows: 50", "--min-n")


def test_what_cannot_be_scored_is_null_with_a_reason():
    for fields, reason in [
        ({"hex": lambda i: "#ff0000"}, "only one colour"),
        ({"embedding": lambda i: [1, 2]}, "only one embedding"),
        ({"name": lambda i: f"n{i % 9}"}, "under 10 distinct names"),
    ]:
        results = colortools.align(rows(**fields), method=ALL)
        assert {(r["score"], r["p_value"], r["reason"]) for r in results} == {(None, None, reason)}


@pytest.mark.filterwarnings("error")
@settings(max_examples=40)
@given(
    st.integers(10, 40),
    st.sampled_from([1, 2, 50]),
    st.sampled_from([1e-25, 1, 1e25]),
    st.sampled_from([2, 256]),
    st.sampled_from([1, 3]),
    st.sampled_from([{}, {"centroids": True}, {"color_metric": "cosine"}, {"by": "kind"}]),
)
def test_odd_vectors_and_colours_give_sound_records(count, width, scale, levels, each, flags):
    random = np.random.default_rng(count)
    vectors = (random.integers(0, levels, (count, width)) * scale).tolist()
    codes = rgb_to_hex(random.integers(0, levels, (count * each, 3)) / (levels - 1))
    # No segment has only one vector or one colour, so each with ten names must be scored.
    vectors[:4] = [[0.0] * width] * 2 + [[scale] * width] * 2
    codes[:4] = ["#000000"] * 2 + ["#ffffff"] * 2
    listed = [
        {"name": f"n{i % count}", "hex": code, "embedding": vectors[i % count], "kind": i % 2}
        for i, code in enumerate(codes)
    ]
    results = colortools.align(listed, method=ALL, min_n=10, **flags)
    json.dumps(results, allow_nan=False)
    assert len(results) == len(ALL) * (2 if "by" in flags else 1)
    for result in results:
        own = [row for row in listed if result["segment"] in ("all", str(row["kind"]))]
        if len({row["name"] for row in own}) < 10:
            assert result["score"] is None and result["reason"].startswith("under")
        else:
            assert result["reason"] is None
            assert result["low"] <= result["score"] <= result["high"]
            assert 0.001 <= result["p_value"] <= 1
