import numpy as np
import pytest
from support import SHARED, ct, needs_shared

from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab, rgb_to_lab
from colortools.estimation.estimator import MIN_CONFIDENCE, Estimator, ExtraFields
from colortools.estimation.exact_product import ExactLayer
from colortools.estimation.families import basic_terms_of
from colortools.estimation.modelfile import BUILT_IN, ModelFile, table_rows
from colortools.lists.reader import read_records
from colortools.names.parse.tables import BASIC_TERMS

ESTIMATOR, BOLD = Estimator(), Estimator(min_confidence=0)


def fields(name, color=None):
    return ESTIMATOR.estimate([name], [color])[0]


def lab(name):
    return hex_to_lab([fields(name)["estimate"]])[0]


def test_it_is_small_enough_to_ship():
    assert BUILT_IN.stat().st_size < 25e6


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
        ("BurntOrange", "burnt orange"),
        ("dusty_rose", "Dusty Rose"),
        ("slate GRAY", "slate grey"),
        ("palemossgreen", "pale moss green"),
        ("persimmons", "persimmon"),
        ("Bubblegmu Heart", "bubblegum heart"),
        ("turqouise", "turquoise"),
        ("greeeeeeeen", "green"),
        ("Crème Brûlée", "creme brulee"),
        ("DustyRose3", "dusty rose"),
    ],
)
def test_names_are_read_however_they_are_typed(typed, plain):
    assert delta_e(lab(typed), lab(plain)) < 5


@pytest.mark.parametrize(
    "name", ["xqzt", "4711", "ვაშლი", "N/A", "SW 7008", "As Pic", "???", "sjkdfhskjd", "zxcvbn"]
)
def test_no_evidence_gives_null(name):
    result = fields(name, "#ff0000")
    assert [result[key] for key in ("estimate", "family", "spread", "delta_e", "fit")] == [None] * 5


def test_an_unknown_word_before_a_colour_gives_a_typical_such_colour():
    result = fields("xqzt blue")
    assert (result["family"], result["unknown_words"]) == ("blue", ["xqzt"])
    assert np.hypot(*lab("xqzt blue")[1:]) < 40


def test_a_hex_code_is_its_own_colour_and_may_be_modified():
    assert fields("#008080")["estimate"] == "#008080"
    assert lab("darker #008080")[0] < lab("#008080")[0] and lab("darker #008080")[1] < -15


def test_a_vague_name_gets_no_swatch_unless_asked():
    names = ["strange decision", "abstract idea", "quiet moment", "lemon yellow"]
    careful, bold = ESTIMATOR.estimate(names), BOLD.estimate(names)
    assert "vague" in [result["kind"] for result in careful]
    for one, other in zip(careful, bold, strict=True):
        is_vague = one["confidence"] < MIN_CONFIDENCE
        assert one["kind"] == ("vague" if is_vague else "color")
        assert one["estimate"] == (None if is_vague else other["estimate"]) and other["estimate"]


def test_a_swatch_lies_in_its_family(paints):
    results = [r for r in BOLD.estimate([row["name"] for row in paints]) if r["estimate"]]
    found = basic_terms_of(hex_to_lab(result["estimate"] for result in results))
    assert found == [result["family"] for result in results]


@pytest.mark.parametrize("trade", [None, "textiles", "cosmetics", "cars", "paint", "screen"])
def test_white_and_black_are_the_same_in_every_trade(trade):
    results = Estimator(trade=trade).estimate(["White", "Black"])
    assert [result["estimate"] for result in results] == ["#ffffff", "#000000"]


def test_a_name_is_duller_on_goods_than_on_a_screen():
    names = ["blue", "green", "purple", "orange", "pink"]
    goods, screen = (
        np.hypot(*hex_to_lab(r["estimate"] for r in estimator.estimate(names))[:, 1:].T)
        for estimator in (ESTIMATOR, Estimator(trade="screen"))
    )
    assert (goods < screen).all()


def test_spread_is_small_for_a_definite_name():
    definite, vague = BOLD.estimate(["lemon yellow", "strange decision"])
    assert 2 * definite["spread"] < vague["spread"]
    assert definite["confidence"] > 2 * vague["confidence"]


def test_exact_products_are_near_the_true_ones_and_the_same_in_any_order():
    random = np.random.default_rng(0)
    rows, weights = random.normal(size=(50, 384)), random.normal(size=(70, 384))
    products = ExactLayer(weights)(rows)
    assert np.abs(products - rows @ weights.T).max() < 0.01 * np.sqrt(384)
    assert np.array_equal(products, [ExactLayer(weights)(row[None])[0] for row in rows])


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


def test_white_and_black_are_the_ends_of_the_scale():
    assert lab("white")[0] >= 98 and lab("black")[0] <= 5


@pytest.mark.parametrize(
    ("keyword", "color"),
    [
        ("rebeccapurple", "#663399"),
        ("PeachPuff", "#ffdab9"),
        ("gray62", "#9e9e9e"),
        ("SteelBlue3", "#4f94cd"),
    ],
)
def test_a_keyword_of_css_or_x11_has_its_defined_value(keyword, color):
    assert fields(keyword)["estimate"] == color


def test_an_ordinary_name_is_no_keyword():
    assert fields("lime")["estimate"] != "#00ff00" and fields("gray") == fields("grey")


def test_an_idiom_is_remembered_and_carries_into_longer_names():
    assert fields("polar bear")["basis"] == "listed" and lab("polar bear")[0] > 88
    assert lab("payne's grey")[0] < 45 and lab("duck egg")[1] < -3
    assert fields("antique robin's egg")["basis"] == "words"
    assert fields("antique robin's egg")["family"] == "blue"
    assert ESTIMATOR.has_seen(["Polar  BEAR", "abstract invoice"]) == [True, False]


def test_a_family_agrees_with_its_swatch(paints):
    results = [r for r in ESTIMATOR.estimate([row["name"] for row in paints]) if r["estimate"]]
    chroma = np.hypot(*hex_to_lab(r["estimate"] for r in results)[:, 1:].T)
    is_neutral = np.array([r["family"] in ("black", "grey", "white") for r in results])
    assert is_neutral[chroma < 6].all() and not is_neutral[chroma > 21].any()


def test_a_listed_colour_has_a_family_even_without_a_name():
    result = fields("", "#1b2a49")
    assert (result["color_family"], result["family"], result["kind"]) == ("blue", None, None)


@pytest.mark.parametrize("name", ["lemony glow", "abstract idea", "matcha with too much milk"])
def test_an_unlisted_name_gets_the_colour_of_least_expected_error(name):
    shares, centres = ESTIMATOR.cell_shares([name])[0][0], ESTIMATOR.cells.centres
    rivals = np.vstack([rgb_to_lab(np.random.default_rng(0).random((1500, 3))), centres])
    risk = delta_e(lab(name), centres) @ shares
    assert risk < 1.02 * (delta_e(rivals[:, None], centres) @ shares).min()
    assert fields(name)["spread"] == pytest.approx(risk, rel=0.05)


def test_the_density_integrates_to_one():
    distributions = next(ESTIMATOR.predictions(["sea"])).prediction.distributions
    hsv = np.random.default_rng(0).random((20_000, 3))
    mean = distributions.bin_probability(np.zeros(len(hsv), int), hsv).mean()
    assert mean * 256**3 == pytest.approx(1, abs=0.05)


def test_numpy_prediction_matches_the_torch_network():
    import torch

    from colortools.estimation.lexicon.numpy_network import NumpyNetwork
    from colortools.estimation.lexicon.torch_network import LexiconNetwork, TableWithOffsets

    arrays = ModelFile.read(BUILT_IN).arrays
    network = LexiconNetwork.from_arrays(
        TableWithOffsets(torch.tensor(table_rows(arrays, slice(None)))), arrays, 0.5
    )
    names = [(7,), (5000, 812), (60_000, 3, 99, 12_345, 4)]
    expected = network(names).softmax(1).detach()
    np.testing.assert_allclose(NumpyNetwork(arrays).shares(names), expected, rtol=0.03, atol=1e-7)


def test_a_row_does_not_depend_on_its_neighbours(paints):
    names = [row["name"] for row in paints[:150]] + ["very dark sage", "Blk/Wht", "reddish brown"]
    colors = [row["hex"] for row in paints[:153]]
    assert ESTIMATOR.estimate(names, colors) == list(map(fields, names, colors))


@pytest.mark.parametrize(
    ("name", "wrong", "right"),
    [
        ("White", "#000000", "#fdfdfb"),
        ("Grass", "#e0218a", "#5cac2d"),
        ("Lemon", "#1b2a49", "#fff44f"),
    ],
)
def test_the_gate_stops_a_plain_mistake(name, wrong, right):
    assert fields(name, wrong)["fit"] < 0.01 and fields(name, right)["fit"] > 0.3


def test_a_row_is_not_judged_by_the_memory_of_itself(tmp_path):
    ct("train", "-o", tmp_path / "own.npz", stdin=[{"name": "Lemon Hush", "hex": "#1b2a49"}])
    remembering = Estimator(tmp_path / "own.npz")
    assert remembering.estimate(["Lemon Hush"])[0]["basis"] == "listed"
    own, near = remembering.estimate(["Lemon Hush"] * 2, ["#1b2a49", "#24365c"])
    assert own["fit"] < 0.01 < near["fit"]


@needs_shared
def test_error_and_calibration_on_unseen_crowd_names():
    rows = list(read_records(SHARED / "data/colornames/dev.csv"))
    results = ct("estimate", "--min-confidence", 0, stdin=rows).rows
    results = [result for result in results if result["estimate"]]
    assert len(results) >= 0.92 * len(rows)
    assert np.mean([result["delta_e"] for result in results]) <= 20
    assert 0.03 <= np.mean([result["fit"] < 0.05 for result in results]) <= 0.09


@needs_shared
def test_the_surveys_own_swatches():
    rows = list(read_records(SHARED / "lists/xkcd-rgb.txt"))
    results = Estimator(trade="screen", min_confidence=0).estimate([row["name"] for row in rows])
    estimates = [result["estimate"] or "#808080" for result in results]
    assert delta_e(hex_to_lab(estimates), hex_to_lab(row["hex"] for row in rows)).mean() <= 6


@pytest.mark.parametrize("name", ["dusty rose", "black", "ocean mist"])
def test_samples_fall_in_the_cells_as_often_as_the_distribution_says(name):
    (predicted,) = ESTIMATOR.predictions([name])
    distributions = predicted.prediction.distributions
    drawn = distributions.sample(0, 50_000, np.random.default_rng(0))
    for channel, histogram in enumerate(distributions.histograms(0)):
        found = np.histogram(drawn[:, channel], 8, (0, 1))[0] / len(drawn)
        assert found == pytest.approx(histogram.reshape(8, -1).sum(axis=1), abs=0.02)


def test_a_second_colour_is_estimated_after_a_full_batch_of_first_ones():
    names = [f"darker #a{number:05x}" for number in range(ESTIMATOR.model.names_at_once - 1)]
    last = ESTIMATOR.estimate([*names, "Navy/White"], extras=ExtraFields(samples=2))[-1]
    assert last["other_estimates"] == ["#ffffff"] and len(last["samples"]) == 2
