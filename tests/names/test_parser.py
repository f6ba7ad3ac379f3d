"""How names are read, apart from what any model makes of them."""

import random
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from colortools.names.parse.analysis import is_gibberish
from colortools.names.parse.parser import Parser

PARSER = Parser()


def read(name):
    return " | ".join(" ".join(color.words) for color in PARSER.parse(name).colors)


@pytest.mark.parametrize(
    ("name", "colors"),
    [
        ("Navy/White-Gym Red", "navy | white | gym red"),
        ("Wolf Grey/Black-White-Anthracite", "wolf grey | black | white | anthracite"),
        ("Sail/Gum Light Brown-Black", "sail | gum light brown | black"),
        ("Navy/Off-White", "navy | off white"),
        ("Black/Yellow-Green", "black | yellow green"),
        ("black-brown/light green", "black brown | light green"),
        ("Pink Yellow Black", "pink | yellow | black"),
        ("Navy Blue White", "navy blue | white"),
        ("Teal-White", "teal | white"),
        ("Cream Black", "cream | black"),
        ("Maroon White", "maroon | white"),
        ("Navy Amber", "navy | amber"),
        ("Pink on Dark Green", "pink | dark green"),
        ("Olive, Rust & Sand", "olive | rust | sand"),
        ("White/Black/White", "white | black"),
        ("Dk Vert Olive / Wht - XXL", "dark olive green | white"),
        ("Noir/Rose", "black | pink"),
        ("Preto/Azul-Marinho", "black | navy blue"),
    ],
)
def test_several_colours_are_all_kept(name, colors):
    assert (read(name), PARSER.parse(name).kind) == (colors, "multi")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Mint/MINT/Mint", "mint"),
        ("Yellow-Green", "yellow green"),
        ("Forest-Green", "forest green"),
        ("Grey Blue", "grey blue"),
        ("White Gold", "white gold"),
        ("Green with box", "green"),
        ("PINK - LIGHT", "light pink"),
        ("Grey Marl", "heather grey"),
        ("Glow in the Dark Green", "green"),
        ("Ruby Red Pearl", "ruby red"),
        ("Pearl Grey", "pearl grey"),
        ("Teal Suede", "teal"),
        ("Cotton Candy", "cotton candy"),
        ("Sky4223D", "sky"),
        ("Tan-12", "tan"),
        ("Blue No. 5", "blue"),
        ("12 Blk", "black"),
        ("GD Light Olive", "light olive"),
        ("BK", "black"),
        ("Wihte", "white"),
        ("Scartel", "scarlet"),
        ("Hellblau Washed Denim", "light blue washed denim"),
        ("Washed Denim Groen", "washed denim green"),
        ("Navy meliert", "heather navy"),
        ("Cafe au Lait", "cafe lait"),
    ],
)
def test_one_colour(name, words):
    assert (read(name), PARSER.parse(name).kind) == (words, "color")


@pytest.mark.parametrize(
    "name",
    ["RAL 7016 Matt", "NCS 2010 Satin", "BLK-220", "GRN-07A", "Same as photo", "camiseta 12"],
)
def test_codes_and_placeholders_have_no_colour(name):
    assert (PARSER.parse(name).colors, PARSER.parse(name).kind) == ((), "none")


@pytest.mark.parametrize(
    "name", ["Roheline", "Sarkans", "Rjava", "Crvena", "Plava", "Unglazedd", "Untoasted"]
)
def test_a_word_that_we_cannot_read_is_not_mended(name):
    parsed = PARSER.parse(name)
    assert parsed.unknown and not parsed.was_changed


@pytest.mark.parametrize("name", ["Boot Heel", "Chat Room", "Dry Hell"])
def test_everyday_words_stay_english_unless_they_say_a_colour_elsewhere(name):
    assert (read(name), PARSER.parse(name).language) == (name.lower(), "en")


def test_a_hex_code_in_a_name_is_its_colour_and_a_number_is_not():
    found = [
        PARSER.parse(name).colors for name in ("paler #224466", "Moss #8a9a5b", "Moss #104433")
    ]
    assert [(color.words, color.hex) for (color,) in found] == [
        (("paler",), "#224466"),
        ((), "#8a9a5b"),
        (("moss",), None),
    ]


def test_own_names_are_colours_however_little_they_say():
    assert len(Parser(own_names=["Zqxv", "Wvuk"]).parse("Zqxv & Wvuk").colors) == 2


def test_random_letters_are_gibberish_and_hard_words_are_not():
    chance = random.Random(1)
    junk = ["".join(chance.choices(string.ascii_lowercase, k=8)) for _ in range(300)]
    assert sum(map(is_gibberish, junk)) > 250
    assert not any(map(is_gibberish, ["ciemnozielony", "szurke", "dklblau", "schwraz", "rhythm"]))


PIECES = (
    "dark very ish and with w/ , - / & ( matte heather clear multi red white XL 04 #a1b2c3 é 色 rot"
)


@given(
    st.lists(st.sampled_from(PIECES.split()), max_size=8).map(" ".join) | st.text(max_size=30),
    st.sampled_from([None, "de", "fr", "ru", "zh"]),
)
def test_any_text_has_colours_that_differ_and_a_kind_to_match(name, lang):
    parsed = Parser(lang).parse(name)
    colors = [(color.words, color.hex) for color in parsed.colors]
    assert len(set(colors)) == len(colors) and ((), None) not in colors
    assert parsed.kind == "multi" or (len(colors) == 1) == (parsed.kind == "color")
