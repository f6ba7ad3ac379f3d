import json

import pytest
from support import SHARED, ct, given_names, needs_shared

import colortools
from colortools.lists.options import ReadOptions
from colortools.lists.reader import read_records

REJECTED = {
    "see www.paint.com": "url",
    "asdfghjk": "mashing",
    "sjkdfhskjd": "mashing",
    "blueeeeee": "repeats",
    "RAL 5010": "code",
    "#ff00aa": "code",
    "1234 !!": "no-letters",
    "one two three four five six": "too-many-words",
    "Himbeerrot": "not-english",
    "c0ffee": "code",
    "RAL 5010 #13447c": "code",
    "This Is What My Cat Looks Like": "too-many-words",
    "Schwarz": "not-english",
    "azul cielo": "not-english",
    "桜色": "not-english",
}


def reason(name, **settings):
    rejects = []
    colortools.filter([{"name": name, "hex": "#123456"}], rejects=rejects, **settings)
    return rejects[0]["reason"] if rejects else None


@pytest.mark.parametrize(
    "name",
    [
        "Bubbelgum Heart",
        "mauve",
        "tan",
        "mint",
        "elk",
        "Café Latte",
        "8 Bit",
        "gray50",
        "Tzatziki Green",
        "lightgoldenrodyellow",
        "St. Patrick's Blue",
        "Dijon Yellow",
        "1975 Earth Red",
        "liberty",
        "Kelp - 17-1022",
        "DB0010 Black",
        "Punta Cana",
        "Brown #af593e",
        "White (#FFFFFF)",
        "Jorvun",
        "Tres Leches",
        "Vanderpoel's Blue",
        "Acme Skin Love Weightless Blur Foundation Amber",
        "Haze Grey US Navy 5-H (Pacific Fleet, late war)",
    ],
)
def test_english_names_are_kept(name):
    assert reason(name) is None


@pytest.mark.parametrize(("name", "rule"), REJECTED.items())
def test_each_rule_rejects_and_can_be_turned_off(name, rule):
    assert reason(name) == rule
    assert ct("filter", "--allow", rule, stdin=[{"name": name}]).column("name") == [name]


@needs_shared
@pytest.mark.parametrize(
    ("file", "column", "least", "most"),
    [
        ("xkcd-rgb.txt", None, 0.97, 1),
        ("paints-names-only.json", None, 0.93, 1),
        ("farbnamen.csv", None, 0, 0.1),
    ]
    + [("ral-multilingual.csv", "French", 0, 0.12)]
    + [("ral-multilingual.csv", language, 0, 0.1) for language in ("Spanish", "Italian")],
)
def test_share_of_real_lists_that_is_kept(file, column, least, most):
    rows = read_records(SHARED / "lists" / file, ReadOptions(name_field=column))
    names = [row["name"] for row in rows]
    assert least <= len(colortools.filter(names)) / len(names) <= most


def test_a_limit_that_is_given_holds_for_titles_too():
    assert reason("Dark Brown Wash for Green Vehicles") is None
    assert reason("Dark Brown Wash for Green Vehicles", max_words=5) == "too-many-words"


def test_every_reason_is_given():
    name = "ein sehr dunkles Blau mit etwas Gelb"
    assert reason(name, blocklist=["gelb"]) == "blocklist, too-many-words, not-english"


def test_another_language_is_kept_in_place_of_english():
    assert reason("bleu canard foncé", lang="fr") is None
    assert reason("bleu de la mer du nord", lang="fr") is None
    assert reason("dark yellow shadow", lang="fr") == "not-french"
    assert reason("dark yellow shadow", lang="fr", allow=["not-french"]) is None
    assert ct("filter", "-n", "red", "--allow", "not-french").failed_with(2, "not-english")


def test_words_of_the_allowlist_are_neither_foreign_nor_spam():
    allowlist = ["Himbeerrot", "zzzzz"]
    assert reason("Himbeerrot 2", allowlist=allowlist) is None
    assert reason("Zzzzz Blue", allowlist=allowlist) is None
    assert reason("Himbeerrot dunkelgelb", allowlist=allowlist) == "not-english"


def test_a_row_with_no_name_passes_unless_one_is_needed():
    assert reason(None, duplicates=True) is None
    assert reason(None, require_name=True) == "empty"


def test_rejects_are_kept_counted_and_fail_a_check(tmp_path):
    rejects, table = (
        tmp_path / "rejects.jsonl",
        f"name,hex\nteal,\n,#ffffff\n{'a' * 1001},\nasdfgh,\n",
    )
    result = ct("filter", "--rejects", rejects, "--check", "--require-name", stdin=table)
    assert result.status == 1
    assert "dropped 3 of 4 rows: empty 1, overlong 1, mashing 1" in result.errors
    kept = [json.loads(line) for line in rejects.read_text().splitlines()]
    assert [(row["reason"], row["line"]) for row in kept] == [
        ("empty", 3),
        ("overlong", 4),
        ("mashing", 5),
    ]


def test_the_blocklist_matches_whole_words_and_phrases(tmp_path):
    (tmp_path / "block").write_text("Ass\nbaby poop\n")
    names = given_names("Grass Green", "ass's ear", "Baby-Poop Green", "Baby Blue")
    assert ct("filter", *names, "--blocklist", tmp_path / "block").column("name") == [
        "Grass Green",
        "Baby Blue",
    ]


@pytest.mark.parametrize(
    ("lang", "own", "foreign"), [("ja", "赤紅", "Sky Blue"), ("da", "azurblå", "Himbeerrot")]
)
def test_a_rarer_language_is_not_taken_for_its_neighbour(lang, own, foreign):
    assert reason(own, lang=lang) is None and reason(foreign, lang=lang).startswith("not-")
