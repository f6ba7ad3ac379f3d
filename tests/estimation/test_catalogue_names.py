"""How names are read as catalogues write them, and what modifiers do."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from colortools.color.spaces import hex_to_lab
from colortools.estimation.estimator import Estimator

ESTIMATOR = Estimator(min_confidence=0)
BASES = [
    "red", "blue", "green", "yellow", "orange", "purple", "pink", "brown", "grey", "teal", "olive",
    "mauve", "oatmeal", "denim", "terracotta", "pistachio", "cornflower", "aubergine", "driftwood",
    "papaya", "lichen", "duck egg", "quiet lagoon",
]  # fmt: skip


def fields(name):
    return ESTIMATOR.estimate([name])[0]


def labs(template):
    results = ESTIMATOR.estimate([template.format(base) for base in BASES])
    return hex_to_lab(result["estimate"] for result in results)


@pytest.mark.parametrize(
    "order",
    [
        ("very dark {}", "dark {}", "{}", "light {}", "very light {}"),
        ("very deep {}", "deep {}", "{}", "pale {}", "very pale {}"),
        ("much darker {}", "darker {}", "{}", "lighter {}"),
        ("darkish {}", "{}", "paler {}"),
    ],
)
def test_lightness_moves_the_right_way_on_any_base(order):
    assert (np.diff([labs(template)[:, 0] for template in order], axis=0) > 0).all()


def test_warm_is_nearer_to_orange_than_cool_is():
    gaps = (labs("warm {}") - labs("cool {}"))[:, 1:] @ [0.45, 0.89]
    assert (gaps > 0).all() and (gaps[np.array(BASES) != "orange"] > 1.5).all()


@pytest.mark.parametrize(
    ("tinge", "term"), [("reddish", "red"), ("bluer", "blue"), ("green-ish", "green")]
)
def test_a_tinge_moves_towards_its_colour(tinge, term):
    pure = Estimator(trade="screen").estimate([term])[0]["estimate"]
    plain, target = labs("{}")[:, 1:], hex_to_lab([pure])[0, 1:]
    gone = ((labs(tinge + " {}")[:, 1:] - plain) * (target - plain)).sum(axis=1)
    assert (gone[np.array(BASES) != term] > 0).all()


@pytest.mark.parametrize("template", ["Translucent {}", "Matte {} PLA", "Silk {}", "{} Gloss"])
def test_a_finish_keeps_the_family(template):
    bases = BASES[:15]
    finished = ESTIMATOR.estimate([template.format(base) for base in bases])
    assert [r["family"] for r in finished] == [r["family"] for r in ESTIMATOR.estimate(bases)]


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("Dk Brwn", "dark brown"),
        ("LT PNK", "light pink"),
        ("Chrcl", "charcoal"),
        ("Burg", "burgundy"),
        ("Turq", "turquoise"),
        ("Mstrd Ylw", "mustard yellow"),
        ("Nvy Hthr", "heather navy"),
        ("117 Olive", "olive"),
        ("Olive (RAL 6003)", "olive"),
        ("Olive - XXL", "olive"),
        ("Olive / Medium", "olive"),
        ("Olive, 250 ml", "olive"),
        ("Colour: Olive (Pack of 2)", "olive"),
        ("Pwdr Pnk", "powder pink"),
        ("Olive, Dark", "dark olive"),
        ("Olive Very Light", "very light olive"),
    ],
)
def test_a_catalogues_spelling_is_the_plain_name(typed, plain):
    result, expected = fields(typed), fields(plain)
    assert (result["estimate"], result["kind"]) == (expected["estimate"], "color")


@pytest.mark.parametrize("word", ["sky", "yew", "roe", "fig", "dry", "ion"])
def test_a_short_word_is_no_abbreviation(word):
    assert fields(word)["read_as"] is None


@pytest.mark.parametrize("joint", ["/", " | ", " & ", "+", ", ", " and ", " with ", " w/ "])
def test_joined_colours_are_several(joint):
    result = fields(joint.join(["Dark Teal", "Mustard Yellow", "White"]))
    swatches = [fields(name)["estimate"] for name in ("dark teal", "mustard yellow", "white")]
    assert (
        result["kind"] == "multi" and [result["estimate"], *result["other_estimates"]] == swatches
    )


@pytest.mark.parametrize(
    "name",
    ["salt and pepper", "Smoke & Mirrors", "tea with milk", "Rainbow Trout", "navy w/ 1/2 zip"],
)
def test_an_idiom_is_one_colour(name):
    assert (fields(name)["kind"], fields(name)["other_estimates"]) == ("color", [])


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("none", "One Size Fits All;XXL;32W x 34L;UK 8;500ml;Pack of 3;TBD;See photo;Warranty;PLA"),
        ("multi", "Multi;Multi-Coloured;Assorted Colors;Floral Print;Tie Dye"),
        ("clear", "Clear;Transparent;Crystal Clear;Clear PETG"),
    ],
)
def test_what_is_no_single_colour_gets_no_swatch(kind, names):
    for name in names.split(";"):
        assert [fields(name)[key] for key in ("kind", "estimate", "family")] == [
            kind,
            None,
            None,
        ], name


def test_black_and_white_do_not_blend():
    assert (
        fields("Black-White") == fields("Black/White") and fields("White Gold")["kind"] == "color"
    )
    assert fields("dark black")["estimate"] == fields("black")["estimate"]


def test_a_pattern_keeps_its_colour():
    assert fields("Navy Stripe") == fields("navy") | {"kind": "multi"}


PIECES = [
    "dark", "very", "more", "ish", "and", "with", ",", "-", "/", "&", "+", "(", "matte", "heather",
    "clear", "multi", "red", "XL", "04", "w/", "é", "色", "a",
]  # fmt: skip


@given(st.one_of(st.lists(st.sampled_from(PIECES), max_size=7).map(" ".join), st.text(max_size=20)))
def test_any_text_has_a_swatch_just_when_it_has_a_family(name):
    result = ESTIMATOR.estimate([name], ["#336699"])[0]
    assert len({result[key] is None for key in ("estimate", "family", "basis", "fit")}) == 1
    assert result["estimate"] or result["kind"] != "color"
