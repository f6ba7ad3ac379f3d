import json

import pytest
from support import SHARED, ct, given_names, needs_shared

from colortools.lists.options import ReadOptions
from colortools.lists.reader import read_records
from colortools.names.cleaning import Cleaner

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
    "azul cielo": "not-english",
    "桜色": "not-english",
}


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
    ],
)
def test_english_names_are_kept(name):
    assert Cleaner().reason(name) is None


@pytest.mark.parametrize(("name", "reason"), REJECTED.items())
def test_each_rule_rejects_and_can_be_turned_off(name, reason):
    assert Cleaner().reason(name) == reason
    assert ct("filter", "-n", name, "--allow", reason).column("name") == [name]


@needs_shared
@pytest.mark.parametrize(
    ("file", "column", "least", "most"),
    [
        ("xkcd-rgb.txt", None, 0.97, 1),
        ("paints-names-only.json", None, 0.93, 1),
        ("farbnamen.csv", None, 0, 0.1),
    ]
    + [("ral-multilingual.csv", language, 0, 0.1) for language in ("French", "Spanish", "Italian")],
)
def test_share_of_real_lists_that_is_kept(file, column, least, most):
    rows = read_records(SHARED / "lists" / file, ReadOptions(name_field=column))
    reasons = [Cleaner().reason(row["name"]) for row in rows]
    assert least <= reasons.count(None) / len(reasons) <= most


def test_rejects_are_kept_counted_and_fail_a_check(tmp_path):
    rejects, table = (
        tmp_path / "rejects.jsonl",
        f"name,hex\nteal,\n,#ffffff\n{'a' * 1001},\nasdfgh,\n",
    )
    result = ct("filter", "--rejects", rejects, "--check", stdin=table)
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
    ("first", "second", "least_flag"),
    [
        ("Paperwhite", "Paper White", "--duplicates"),
        ("Crème Gray", "creme-grey!", "--duplicates"),
        ("Heart Gold", "Heart of Gold", "--near-duplicates"),
        ("Gold Heart", "Heart of Gold", "--near-duplicates"),
        ("blue green", "green blue", None),
    ],
)
def test_duplicates(first, second, least_flag):
    flags = ["--skip-bad", "--duplicates", "--near-duplicates"]
    for flag in flags:
        is_repeat = least_flag in flags[: flags.index(flag) + 1]
        result = ct("filter", flag, stdin=f"{first}\n{second}\n")
        assert result.column("name") == [first, second][: 2 - is_repeat]
        assert ("duplicate of line 1" in result.errors) == is_repeat
