import numpy as np
import pytest
from support import NAMES, SHARED, ct, needs_shared

from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab, rgb_to_lab
from colortools.estimation.estimator import Estimator
from colortools.estimation.exact import ExactLayer
from colortools.estimation.modelfile import BUILT_IN, ModelFile, table_rows
from colortools.lists.reader import read_records
from colortools.names.colorwords import BASIC_TERMS

ESTIMATOR = Estimator()


def fields(name, color=None):
    return ESTIMATOR.estimate([name], [color])[0]


def lab(name):
    return hex_to_lab([fields(name)["estimate"]])[0]


def test_it_is_small_enough_to_ship():
    assert BUILT_IN.stat().st_size < 20e6


@pytest.mark.parametrize("term", sorted(set(BASIC_TERMS) - {"black", "white", "grey"}))
def test_modifiers_move_lightness(term):
    assert (
        lab(f"dark {term}")[0] < lab(term)[0] < min(lab(f"light {term}")[0], lab(f"pale {term}")[0])
    )


@pytest.mark.parametrize("term", BASIC_TERMS)
def test_a_basic_term_is_its_own_family(term):
    assert fields(term)["family"] == term


@pytest.mark.parametrize(
    ("name", "color"), [("white", "#ffffff"), ("grey", "#808080"), ("black", "#000000")]
)
def test_neutrals_are_neutral(name, color):
    assert np.hypot(*lab(name)[1:]) < 6
    assert fields(name, color)["fit"] > 0.3


@pytest.mark.parametrize(
    ("name", "family"), [("persimmon", "orange"), ("glacier", "blue"), ("matcha", "green")]
)
def test_ordinary_english(name, family):
    assert fields(name)["family"] == family


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("GhostWhite", "ghost white"),
        ("dusty_rose", "Dusty Rose"),
        ("slate GRAY", "slate grey"),
        ("lightgoldenrodyellow", "light goldenrod yellow"),
        ("mediumseagreen", "medium sea green"),
        ("persimmons", "persimmon"),
        ("Bubblegmu Heart", "bubblegum heart"),
        ("turqouise", "turquoise"),
        ("greeeeeeeen", "green"),
        ("Crème Brûlée", "creme brulee"),
        ("SteelBlue3", "steel blue"),
    ],
)
def test_names_are_read_however_they_are_typed(typed, plain):
    assert delta_e(lab(typed), lab(plain)) < 5


@pytest.mark.parametrize(
    "name", ["xqzt", "4711", "桜色", "N/A", "SW 7008", "#ff0000", "???", "sjkdfhskjd", "zxcvbn"]
)
def test_no_evidence_gives_null(name):
    result = fields(name, "#ff0000")
    assert [result[key] for key in ("estimate", "family", "spread", "delta_e", "fit")] == [None] * 5


def test_unknown_words_are_named_and_left_out():
    assert fields("xqzt blue") == fields("blue") | {"unknown_words": ["xqzt"]}


def test_a_slash_separates_colours():
    assert fields("Red/Black") == fields("red") | {"other_estimates": [fields("black")["estimate"]]}
    assert fields("navy w/ 1/2 stripe")["other_estimates"] == []


def test_spread_is_small_for_a_definite_name():
    assert 2 * fields("lemon yellow")["spread"] < fields("abstract idea")["spread"]


@pytest.mark.parametrize("name", ["lemon yellow", "heather oatmeal", "abstract idea", "black"])
def test_the_estimate_has_the_least_expected_error(name):
    shares, centres = ESTIMATOR.cell_shares([name])[0], ESTIMATOR.cells.centres
    rivals = np.vstack([rgb_to_lab(np.random.default_rng(0).random((1500, 3))), centres])
    risk = delta_e(lab(name), centres) @ shares
    assert risk < 1.02 * (delta_e(rivals[:, None], centres) @ shares).min()
    assert fields(name)["spread"] == pytest.approx(risk, rel=0.05)


def test_the_density_integrates_to_one_and_fit_is_even_on_its_own_samples():
    distributions = ESTIMATOR.model.predict([ESTIMATOR.model.read("sea").ids]).distributions
    hsv = np.random.default_rng(0).random((40_000, 3))
    assert distributions.bin_probability(
        np.zeros(40_000, int), hsv
    ).mean() * 256**3 == pytest.approx(1, abs=0.04)
    colors = ct("estimate", "-n", "sea", "--samples", 3000).column("samples")[0]
    fits = [result["fit"] for result in ESTIMATOR.estimate(["sea"] * 3000, colors)]
    np.testing.assert_allclose(np.quantile(fits, [0.1, 0.5, 0.9]), [0.1, 0.5, 0.9], atol=0.06)


def test_exact_products_are_near_the_true_ones_and_the_same_in_any_order():
    random = np.random.default_rng(0)
    rows, weights = random.normal(size=(50, 384)), random.normal(size=(70, 384))
    products = ExactLayer(weights)(rows)
    assert np.abs(products - rows @ weights.T).max() < 0.01 * np.sqrt(384)
    assert np.array_equal(products, [ExactLayer(weights)(row[None])[0] for row in rows])


def test_numpy_prediction_matches_the_torch_network():
    import torch

    from colortools.estimation.lexicon.network import Adjusted, Network

    arrays = ModelFile.read(BUILT_IN).arrays
    words = Adjusted(torch.tensor(table_rows(arrays, slice(None))), torch.tensor([0]))
    network = Network(words, len(arrays["volumes"]), 0.5).eval()
    network.start_from(arrays)
    names = [
        ESTIMATOR.model.read(n).ids for n in ("red", "dusty rose", "matcha with too much milk")
    ]
    np.testing.assert_allclose(
        ESTIMATOR.model.shares(names), network(names).softmax(1).detach(), rtol=0.03, atol=1e-7
    )


@needs_shared
def test_error_and_calibration_on_unseen_crowd_names():
    rows = list(read_records(SHARED / "data/colornames/dev.csv"))
    results = [result for result in ct("estimate", stdin=rows).rows if result["estimate"]]
    assert len(results) >= 0.98 * len(rows)
    assert np.mean([result["delta_e"] for result in results]) <= 21
    assert 0.03 <= np.mean([result["fit"] < 0.05 for result in results]) <= 0.08


def test_the_audit_ranks_a_planted_misfit_near_the_top(paints):
    rows = [*paints[:300], {"name": "Sunflower", "hex": "#1abc9c"}, {"name": "teal"}]
    result = ct("estimate", "--worst", 3, stdin=rows)
    assert "Sunflower" in result.column("name") and result.column("fit") == sorted(
        result.column("fit")
    )
    assert "without a colour, not judged: 1" in result.errors


def test_muted_colours_keep_the_family_of_their_hue():
    families = [fields(name)["family"] for name in ("dusty lilac", "olivetone", "taupe", "tan")]
    assert families == ["purple", "green", "brown", "brown"]


def test_the_gate_fails_but_drops_no_row():
    rows = [{"name": "red", "hex": "#dd1122"}, {"name": "red", "hex": "#00ff88"}]
    assert ct("estimate", "--min-fit", 0.01, stdin=rows).column("fits") == [True, False]
    assert [
        ct("estimate", "--min-fit", 0.01, "--check", stdin=rows[:n]).status for n in (1, 2)
    ] == [0, 1]
    assert ct("estimate", "--min-fit", 0.01, "--check", "-n", "red").failed_with(
        1, "nothing was checked"
    )


def test_suggestions_for_bare_colours(paints):
    white, black, red, sky = ct(
        "estimate", "--suggest", 3, stdin="#ffffff\n#000000\n#e50000\n#87ceeb\n"
    ).column("suggestions")
    assert (white[0], black[0], red[0]) == ("white", "black", "red") and "sky blue" in sky
    own = ct("estimate", "--suggest", 5, "--candidates", NAMES, stdin=[{"hex": paints[7]["hex"]}])
    assert own.column("suggestions")[0][0] == paints[7]["name"]


def test_tuning_learns_a_lists_own_words_and_keeps_the_rest(tmp_path):
    things = [row["name"] for row in read_records(NAMES)][:60]
    rows = [{"name": f"{thing} zqxv", "hex": "#10c040"} for thing in things]
    rows += [{"name": thing, "hex": fields(thing)["estimate"]} for thing in things]
    assert ct("train", "-o", tmp_path / "own.npz", stdin=rows).status == 0
    result = ct("estimate", "--model", tmp_path / "own.npz", "-n", "zqxv", "-n", "navy")
    assert result.column("family") == ["green", "blue"]


def test_a_lexicon_is_distilled_from_features_and_reaches_untrained_words(tmp_path):
    (tmp_path / "words").write_text("reddish\nreddest\nreddy\ngreenish\ngreenest\ngreeny\n")
    ct("embed", tmp_path / "words", "--model", "ngrams", "-o", tmp_path / "features.jsonl")
    colors = {"reddish": "#d02020", "reddy": "#d02020", "greenish": "#20b030", "greeny": "#20b030"}
    rows = [{"name": name, "hex": color} for name, color in colors.items()] * 40
    settings = ["--features", tmp_path / "features.jsonl", "--teachers", 2, "--steps", 40]
    assert ct("train", *settings, "-o", tmp_path / "m.npz", stdin=rows).status == 0
    result = ct("estimate", "--model", tmp_path / "m.npz", "-n", "reddest", "-n", "greenest")
    assert result.column("family") == ["red", "green"]
