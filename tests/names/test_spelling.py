import pytest
from support import ct, given_names

import colortools
from colortools.names.languages import load
from colortools.names.spelling import Speller


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Agressive Aqua", "Aggressive Aqua"),
        ("Bubbelgum", "Bubblegum"),
        ("MIDNIHGT BLUE", "MIDNIGHT BLUE"),
        ("Café Chocolste", "Café Chocolate"),
        ("PaleTurqoise-2", "PaleTurquoise-2"),
        ("Dragoon's Braeth", "Dragoon's Breath"),
        ("burnt ornage, yelllow", "burnt orange, yellow"),
        ("Ant Hill", None),
        ("Flamin' Hot", None),
        ("Bronze Met.", None),
        ("RLM Grey", None),
        ("Zorblaxian Mist", None),
        ("Sunlit Biege", "Sunlit Beige"),
        # Rare words, foreign words, short forms and coinages are no typos.
        ("Smalt", None),
        ("Scree", None),
        ("Bok Choy", None),
        ("Heathered Pansy", None),
        ("Blu Nova", None),
        ("Bistre Wold", None),
        ("Avocado Grn", None),
        ("NLight", None),
        ("Emberglow", None),
        ("Frostini", None),
    ],
)
def test_suggestions(typed, meant):
    assert Speller(load("en")).suggestion(typed) == meant


@pytest.mark.parametrize(
    ("lang", "typed", "meant"),
    [
        ("fr", "Bleu cannard foncé", "Bleu canard foncé"),
        ("de", "Taubenblua", "Taubenblau"),
        ("de", "Rauchgrün", None),
        # A name is not mended into a made-up compound, a rare word or a mere rhyme.
        ("de", "Gainsboro", None),
        ("it", "Giallo Postiano", None),
        ("fr", "Rose trémière", None),
        ("de", "Telegrau 1", None),
        ("de", "Zinkgelb", None),
        ("en", "Telegrau 1", None),
        ("tr", "Kurşun Grisi", None),
        ("ru", "Фиолетвый", "Фиолетовый"),
        ("zh", "深海蓝色", None),
    ],
)
def test_spelling_follows_the_language(lang, typed, meant):
    assert Speller(load(lang)).suggestion(typed) == meant


def test_words_of_the_allowlist_are_meant_and_can_be_mistyped(tmp_path):
    (tmp_path / "words").write_text("Bubbelgum\nZorblax\n")
    names = given_names("Bubbelgum Pink", "Zorbalx Green")
    result = ct("filter", *names, "--spelling", "--allowlist", tmp_path / "words")
    assert result.column("name") == ["Bubbelgum Pink"]
    assert "typo for 'Zorblax Green'" in result.errors


def test_a_word_that_the_list_has_twice_is_meant():
    listed = ["Purpel Rain", "Purpel Haze", "Yelow Sun"]
    kept = colortools.filter(["Purpel Sky", "Yelow Sky"], against=listed, spelling=True)
    assert [row["name"] for row in kept] == ["Purpel Sky"]
