"""`confidence` covers the reading of a name, as well as the step from its words to a colour."""

import json

import numpy as np
import pytest
from support import SHARED, ct, needs_shared

from colortools.estimation import confidence
from colortools.estimation.estimator import Estimator
from colortools.lists.reader import read_records
from colortools.names.parse.reading import Reading
from colortools.names.parse.tables import TERMS

ESTIMATOR = Estimator()


def confidence_of(*names, **keywords):
    return ESTIMATOR.columns(names, **keywords).confidence


@pytest.mark.parametrize(
    ("typed", "plain"), [("turqouise", "turquoise"), ("Gelb", "yellow"), ("Dk Grn", "dark green")]
)
def test_a_word_that_was_changed_lowers_it(typed, plain):
    changed, as_typed = confidence_of(typed, plain)
    assert 0.7 * as_typed < changed < as_typed


@pytest.mark.parametrize("name", ["Matte White", "White - XL", "042 White", "White Leather"])
def test_a_finish_size_or_code_does_not(name):
    assert confidence_of(name) == confidence_of("White") > [0.75]


def test_a_colour_from_a_title_is_no_surer_than_its_words():
    from colortools.names.parse.titles import title_colors

    title = "Wool Coat in Mustard"
    (found,) = title_colors([title])
    expected = confidence_of(found.text)[0] * found.chance
    assert confidence_of(title, are_titles=[True]) == [pytest.approx(expected, abs=0.011)]


def test_what_the_user_gave_is_certain():
    estimator = Estimator(known=[{"name": "Navy", "hex": "#101830"}])
    assert estimator.columns(["Nvy", "#008080"]).confidence == [1, 1]


def test_the_shipped_weights_fit_todays_parser_and_model():
    weights = json.loads(confidence.SHIPPED.read_text())
    (predicted,) = ESTIMATOR.predictions(["red"])
    assert list(weights["misread"]) == list(Reading._fields)
    assert predicted.prediction.facts.keys() <= weights["odds"].keys()


@needs_shared
def test_it_is_near_the_truth_on_crowd_names_that_nothing_was_fitted_on():
    rows = list(read_records(SHARED / "data/colornames/dev.csv"))
    found = Estimator(trade="screen").estimate([r["name"] for r in rows], [r["hex"] for r in rows])
    given = [row for row in found if row["family"]]
    right = np.mean([row["family"] == row["color_family"] for row in given])
    assert np.mean([row["confidence"] for row in given]) == pytest.approx(right, abs=0.07)


def test_a_vague_name_fails_the_gate_only_for_a_family_that_it_hardly_ever_means():
    names = ["strange decision", "abstract idea", "quiet moment", "second thoughts"]
    vague = [name for name in names if ESTIMATOR.columns([name]).kind == ["vague"]]
    colors = ["#00ff00", "#ff00ff", "#0000ff", "#00ffff"]
    assert vague
    for name in vague:
        assert min(ESTIMATOR.columns([name] * len(colors), colors).fit) > 0.01


def test_a_name_that_the_user_trained_on_is_never_vague(tmp_path):
    rows = [{"name": "Strange Decision", "hex": "#62696b"}, {"name": "Gray62", "hex": "#fd8b60"}]
    ct("train", "-o", tmp_path / "own.npz", stdin=rows)
    found = Estimator(tmp_path / "own.npz").columns([row["name"] for row in rows])
    assert (found.estimate, found.confidence) == ([row["hex"] for row in rows], [1, 1])


def test_no_colour_term_is_vague():
    rows = ESTIMATOR.estimate([*TERMS, *(f"dark {term}" for term in TERMS)])
    assert {row["kind"] for row in rows} == {"color"}
