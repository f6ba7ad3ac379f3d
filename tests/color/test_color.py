import colorsys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage import color as oracle

from colortools.color import spaces
from colortools.color.difference import delta_e
from colortools.color.parse import TranslucentColor, parse_color

RGB = (
    np.vstack(
        [np.random.default_rng(0).integers(0, 256, (2000, 3)), [[v] * 3 for v in (0, 128, 255)]]
    )
    / 255
)


def test_lab_agrees_with_scikit_image():
    np.testing.assert_allclose(spaces.rgb_to_lab(RGB), oracle.rgb2lab(RGB), atol=0.02)


def test_hsv_agrees_with_colorsys():
    expected = [colorsys.rgb_to_hsv(*rgb) for rgb in RGB]
    np.testing.assert_allclose(spaces.rgb_to_hsv(RGB), expected, atol=1e-12)


def test_every_space_leads_back_to_the_same_hex():
    codes = spaces.rgb_to_hex(RGB)
    assert spaces.lab_to_hex(spaces.hex_to_lab(codes)) == codes
    assert spaces.rgb_to_hex(spaces.hsv_to_rgb(spaces.rgb_to_hsv(RGB))) == codes


def test_ciede2000_agrees_with_scikit_image():
    lab = spaces.rgb_to_lab(RGB)
    expected = oracle.deltaE_ciede2000(lab, lab[::-1])
    np.testing.assert_allclose(delta_e(lab, lab[::-1]), expected, atol=1e-6)


@pytest.mark.parametrize(
    ("first", "second", "published"),
    [
        ((50, 2.6772, -79.7751), (50, 0, -82.7485), 2.0425),
        ((50, 0, 0), (50, -1, 2), 2.3669),
        ((50, 2.49, -0.001), (50, -2.49, 0.0009), 7.1792),
        ((50, 2.49, -0.001), (50, -2.49, 0.0011), 7.2195),
        ((50, 2.5, 0), (73, 25, -18), 27.1492),
    ],
)
def test_ciede2000_matches_sharmas_table(first, second, published):
    assert delta_e(np.array(first), np.array(second)) == pytest.approx(published, abs=1e-4)


@pytest.mark.parametrize(
    "text",
    [
        "#FF8800",
        "ff8800",
        "#f80",
        "0xff8800",
        "rgb(255 136 0)",
        "255, 136, 0",
        "hsl(32,100%,50%)",
        *(
            "#ff8800ff",
            "RGB 255/136/0",
            "R255 G136 B0",
            "255-136-0",
            "[255, 136, 0, 1]",
            "hsb(32, 100, 100)",
        ),
        *("C=0 M=46.7 Y=100 K=0", "cmyk(0, 0.467, 1, 0)", "32 100% 50%", "rgb(300, 136, -4)"),
    ],
)
def test_forms_of_one_colour(text):
    assert parse_color(text) == "#ff8800"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("5.57E+92", "spreadsheet"), ("8000", "leading zeros"), ("300,0,0", "0 to 255")],
)
def test_a_damaged_colour_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_color(text)


def test_arrays_take_any_form_of_a_colour_or_refuse():
    assert spaces.lab_to_hex(spaces.hex_to_lab(["#f00", "#00f"])) == ["#ff0000", "#0000ff"]
    assert spaces.hex_to_rgb("#FF0000").tolist() == [[1, 0, 0]]
    assert spaces.hex_to_lab([]).shape == (0, 3)
    for codes in (["#ff00", "#00ff00ff"], ["#ff0000", None], ["sage"]):
        with pytest.raises(ValueError):
            spaces.hex_to_lab(codes)


def test_a_translucent_colour_has_no_hex():
    with pytest.raises(TranslucentColor):
        parse_color("#ff880080")


@given(st.text("#0123456789abcdefrgbhsl(),.% -+", max_size=20))
def test_any_text_gives_a_hex_code_or_a_value_error(text):
    try:
        assert len(bytes.fromhex(parse_color(text).removeprefix("#"))) == 3
    except ValueError as error:
        assert "fromhex" not in str(error)
