"""Negations, free descriptions, names of several colours and design tokens."""

import pytest

from colortools.names.parse.parser import Parser
from colortools.names.parse.reading import AS_TYPED, Reading

PARSER = Parser()


def read(name):
    return " | ".join(" ".join(color.words) for color in PARSER.parse(name).colors)


@pytest.mark.parametrize(
    "name",
    [
        "non-green",
        "not purple",
        "least yellow",
        "anything but pink",
        "neither red nor blue",
        "not red or blue",
        "it isn't green",
        "not a shade of teal",
        "not fire engine red",
        "not dark blue",
        "not very reddish",
        "not even close to orange",
        "the opposite of yellow",
        "pink-free",
        "un-red",
        "nonwhite",
        "no longer white",
        "red-less",
        "everything except for white",
        "Not Blk",
        "not #ff0000",
        "it mustn't be pink",
        "I wouldn't say it is teal",
        "avoid yellow",
        "too pale to be red",
        "not red/orange",
        "no verde",
    ],
)
def test_a_name_that_only_denies_a_colour_has_none(name):
    assert (read(name), PARSER.parse(name).kind) == ("", "none")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("green but not too bright", "green"),
        ("not too pale pink", "pink"),
        ("dark blue, but not navy", "dark blue"),
        ("Black (not charcoal)", "black"),
        ("not blue but green", "green"),
        ("red rather than orange", "red"),
        ("non-metallic gold", "gold"),
        ("Blue, not striped", "blue"),
        ("bright but not neon green", "bright green"),
        ("not as dark as navy", "lighter navy"),
        ("not quite white", "almost white"),
        ("somewhere between pink and orange", "pink orange"),
        ("between white and black", "grey"),
        ("a mix of yellow and red", "orange"),
        ("green with a hint of blue", "slightly bluish green"),
        ("white, with just a touch of pink", "slightly pinkish white"),
        ("grey with violet undertones", "slightly purplish grey"),
        ("blue with a bit of green in it", "slightly greenish blue"),
        ("green leaning towards yellow", "slightly yellowish green"),
        ("blue-tinted grey", "slightly bluish grey"),
        ("more brown than red", "reddish brown"),
        ("a little darker than sage", "darker sage"),
        ("like coral but paler", "paler coral"),
    ],
)
def test_a_description_is_one_colour(name, words):
    parsed = PARSER.parse(name)
    assert (read(name), parsed.kind) == (words, "color")
    assert parsed.was_changed and parsed.colors[0].reading.is_described


@pytest.mark.parametrize(
    "name",
    ["Non-Stop Orange", "Forget-Me-Not Blue", "Never Forget", "Hint of Blue", "Between the Sheets"],
)
def test_the_same_words_in_a_fanciful_name_stay(name):
    assert read(name) == name.lower().replace("-", " ")


def test_a_denied_colour_is_not_among_the_typed_words():
    """Groups and known colours are found by those."""
    assert PARSER.parse("green, not blue").colors[0].typed == ("green",)


@pytest.mark.parametrize(
    ("name", "colors"),
    [
        ("Dual Colour Blue Green", "blue | green"),
        ("Orange Red (Two-Tone)", "orange | red"),
        ("2-Tone Blue Grey", "blue | grey"),
        ("Silk Dual Rose Gold Black", "rose gold | black"),
        ("Ombre Peach Mint", "peach | mint"),
        ("Gradient from Sky Blue to Violet", "sky blue | violet"),
        ("blue fading into green", "blue | green"),
        ("Teal-to-Pink", "teal | pink"),
        ("Purple to Pink", "purple | pink"),
        ("Black x White", "black | white"),
        ("Pink Red Floral", "pink | red"),
        ("Blue Cherry Print", "blue cherry"),
        ("Navy Blue Stripe", "navy blue"),
        ("Navy / red with a hint of orange", "navy | slightly orangish red"),
    ],
)
def test_two_tones_and_gradients_do_not_blend(name, colors):
    assert (read(name), PARSER.parse(name).kind) == (colors, "multi")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("bg-secondary", ""),
        ("text-subtle", ""),
        ("onPrimaryContainer", ""),
        ("Button Primary Background", ""),
        ("sidebar-ring-offset", ""),
        ("success-500", ""),
        ("focus-ring", ""),
        ("bg-white", "white"),
        ("border-teal-200", "teal"),
        ("Border Town", "border town"),
        ("Primary Red", "primary red"),
        ("Deep Shadow", "deep shadow"),
        ("shadow", "shadow"),
    ],
)
def test_a_role_is_no_colour(name, words):
    assert read(name) == words


@pytest.mark.parametrize(
    ("name", "words", "step", "is_open"),
    [
        ("teal-50", "teal", 50, False),
        ("gray900", "grey", 900, False),
        ("Light Blue/200", "light blue", 200, False),
        ("color.base.red.500", "red", 500, False),
        ("zinc-700", "zinc grey", 700, False),
        ("amber-9", "amber", None, True),
        ("deep-purple-A200", "deep purple", None, True),
        ("500 Red", "red", None, True),
        ("Red 10oz", "red", None, False),
        ("White 100", "white", None, False),
        ("Harbour Mist 300", "harbour mist", None, False),
    ],
)
def test_a_number_beside_a_plain_colour(name, words, step, is_open):
    (color,) = PARSER.parse(name).colors
    assert (read(name), color.step, color.is_lightness_open) == (words, step, is_open)


@pytest.mark.parametrize(
    ("name", "reading"),
    [
        ("Matte White", AS_TYPED),
        ("042 Navy - XL", AS_TYPED),
        ("Dk Nvy", Reading(expanded=2)),
        ("Demin", Reading(mended=1)),
        ("Navy Qzxvkw", Reading(unknown=1)),
        ("Summer Print / Navy", Reading(ignored=1)),
        ("gris", Reading(translated=1, is_language_guessed=True)),
    ],
)
def test_the_reading_says_what_was_done(name, reading):
    assert PARSER.parse(name).colors[0].reading == reading


def test_a_language_that_the_user_gave_is_no_guess():
    assert Parser("fr").parse("gris").colors[0].reading == Reading(translated=1)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Red Free Size", "red"),
        ("Beige FREE", "beige"),
        ("Pink/Grey Free Size", "pink | grey"),
        ("Olive One Size Fits All", "olive"),
        ("too red to be orange", "red"),
        ("blue with lots of green", "greenish blue"),
    ],
)
def test_sizes_and_degrees_are_not_taken_for_denials_or_hints(name, expected):
    assert read(name) == expected


@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("Teal 100", 100),
        ("Deep Purple / 900", 900),
        ("navy-50", 50),
        ("Charcoal/200", 200),
        ("Charcoal 50", None),
        ("Dark Red 100", None),
        ("Schwarzblau 50", None),
        ("Verde 100", None),
    ],
)
def test_a_number_after_a_space_is_a_step_only_beside_a_design_systems_hue(name, step):
    assert PARSER.parse(name).colors[0].step == step


@pytest.mark.parametrize("name", ["on-green", "textOnYellow", "purple-foreground", "teal.contrast"])
def test_a_token_for_text_on_a_colour_is_not_that_colour(name):
    assert read(name) == ""
