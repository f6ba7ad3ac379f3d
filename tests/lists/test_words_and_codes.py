"""Columns that hold both words and colour codes, and rows that are skipped."""

import json

import pytest
from listing import pairs
from support import ct

from colortools.errors import ColortoolsError

MIXED = ["Black", "Navy", "#1B2A49", "Olive"]
AS_NAMES = [("Black", None), ("Navy", None), ("#1B2A49", "#1b2a49"), ("Olive", None)]
AS_COLORS = [("Tee", code) for code in ("#000000", "#000080", "#1b2a49", "#808000")]


def table(header, cells):
    return f"{header}\n" + "".join(f"Tee,{cell}\n" for cell in cells)


@pytest.mark.parametrize(
    "text",
    [
        table("Title,Colour", MIXED),
        table("Artikel,Farbe", MIXED),
        table("Title,Colour name", MIXED),
        "\n".join(["Colour", *MIXED]),
        json.dumps([{"title": "Tee", "color": cell} for cell in MIXED]),
    ],
)
def test_a_column_of_mostly_words_holds_names(text):
    assert pairs(text) == AS_NAMES


def test_words_that_are_no_css_are_names_too():
    cells = ["BLK", "Lt. Gry Hthr", "#310", "#fa0", "Chrcl"]
    codes = [None, None, None, "#ffaa00", None]
    assert pairs(table("Title,Colour", cells)) == list(zip(cells, codes, strict=True))


def test_a_name_gives_no_colour_where_the_list_has_its_own_or_none():
    assert pairs("name,hex\n#1B2A49,\nInk,#112233\n")[0] == ("#1B2A49", None)
    assert pairs(table("Title,Colour", MIXED), color_field="none")[2] == ("#1B2A49", None)


def test_placeholders_are_not_words():
    found = pairs(table("Title,Colour", ["N/A", "tbd", "none", "#112233"]))
    assert found == [("Tee", None)] * 3 + [("Tee", "#112233")]


@pytest.mark.parametrize("text", [table("Name,Colour", MIXED), table("Title,Colour", MIXED[1:3])])
def test_what_could_be_either_is_asked_about(text):
    with pytest.raises(ColortoolsError, match=r"--name-field.*--color-field"):
        pairs(text)


def test_either_flag_settles_it():
    text = table("Name,Colour", MIXED)
    assert pairs(text, name_field="Colour") == AS_NAMES
    assert pairs(text, color_field="Colour") == pairs(text, name_field="Name") == AS_COLORS
    assert pairs(table("Colour name,Colour", MIXED)) == AS_COLORS


def test_a_bad_colour_among_many_words_points_to_name_field():
    codes = ["#112233"] * 6
    with pytest.raises(ColortoolsError, match=r"line 8.*holds names.*--name-field"):
        pairs(table("Title,Colour", [*codes, "BLK", "Chrcl"]))
    with pytest.raises(ColortoolsError, match=r"line 8(?!.*--name-field)"):
        pairs(table("Title,Hex", [*codes, "BLK"]))


def test_skip_bad_names_the_first_ten_rows():
    result = ct("score", "--skip-bad", stdin=table("name,hex", ["#112233"] + ["#12345"] * 12))
    named = [note for note in result.errors.splitlines() if ": line " in note]
    assert len(named) == 10 and "stdin: line 3 skipped: '#12345' is not a colour" in named[0]
    assert "bad rows skipped: 12" in result.errors


def test_untitled_in_a_gimp_palette_is_no_name():
    found = pairs("GIMP Palette\n0 0 0\tUntitled\n17 34 51\tInk\n")
    assert found == [(None, "#000000"), ("Ink", "#112233")]
