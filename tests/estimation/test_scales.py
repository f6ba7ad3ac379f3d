"""Design tokens: a step sets the lightness, and the gate judges a numbered colour by its hue."""

import colorsys

import numpy as np
import pytest

from colortools.color.spaces import hex_to_lab, rgb_to_hex
from colortools.estimation.estimator import Estimator
from colortools.estimation.scales import at_steps

ESTIMATOR = Estimator()
STEPS = [50, *range(100, 1000, 100), 950]
HUES = {"red": 0, "orange": 27, "yellow": 50, "green": 135, "blue": 215, "purple": 275}


def hsl(hue, saturation, lightness):
    return rgb_to_hex(np.array([colorsys.hls_to_rgb(hue / 360, lightness, saturation)]))[0]


def fit(name, color):
    return ESTIMATOR.columns([name], [color]).fit[0]


@pytest.mark.parametrize("word", [*HUES, "grey", "teal"])
def test_the_swatches_of_a_scale_run_from_nearly_white_to_nearly_black(word):
    swatches = ESTIMATOR.columns([f"{word}-{step}" for step in STEPS]).estimate
    lightness = hex_to_lab(swatches)[:, 0]
    assert (np.diff(lightness) < 0).all() and lightness[0] > 93 and lightness[-1] < 30


def test_a_step_keeps_the_hue_as_colorsys_measures_it():
    plain = np.random.default_rng(0).random((50, 3))
    moved = at_steps(plain, np.resize(STEPS, 50))
    assert ((moved >= 0) & (moved <= 1)).all()
    for before, after in zip(plain, moved, strict=True):
        assert colorsys.rgb_to_hls(*after)[0] == pytest.approx(colorsys.rgb_to_hls(*before)[0])


@pytest.mark.parametrize("word", HUES)
@pytest.mark.parametrize("lightness", [0.95, 0.5, 0.15])
def test_another_number_is_judged_by_hue_alone(word, lightness):
    assert fit(f"{word}-7", hsl(HUES[word], 0.8, lightness)) > 0.2
    assert fit(f"{word}-7", hsl((HUES[word] + 120) % 360, 0.8, lightness)) < 0.01


def test_a_step_is_judged_by_its_lightness_but_may_be_of_a_dark_theme():
    pale, dark = hsl(215, 0.8, 0.94), hsl(215, 0.8, 0.2)
    assert fit("blue-500", pale) < 0.01 < fit("blue-900", pale) < fit("blue-900", dark)


def test_a_scale_of_greys_may_be_tinted_but_not_coloured():
    assert fit("grey-500", hsl(215, 0.15, 0.5)) > 0.1 and fit("grey-50", "#f6f9fd") > 0.1
    assert fit("grey-500", hsl(215, 0.8, 0.5)) < 0.01 and fit("red-500", "#808080") < 0.01
