import csv
import random

import pytest
from support import ct

import colortools
from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("Paperwhite", "Paper White", "duplicate"),
        ("Crème Gray", "creme-grey!", "duplicate"),
        ("Heart Gold", "Heart of Gold", "near-duplicate"),
        ("Gold Heart", "Hearts of Gold", "near-duplicate"),
        ("Apple Green", "Green Apples", "near-duplicate"),
        ("Beige grey", "Grey beige", None),
        ("Yellow olive", "Olive yellow", None),
        ("Sunflowers", "Sun Flower", "near-duplicate"),
        ("Robin's Egg", "Robin Egg", "near-duplicate"),
        ("Gray50", "50 Greys", "near-duplicate"),
        ("blue green", "green blue", None),
        ("Red-Violet", "Violet-Red", None),
        ("Grey 1.5", "Grey 15", None),
        ("Grey 1 2", "Grey 2 1", None),
        ("Vitamin A", "Vitamin", None),
    ],
)
def test_duplicates(first, second, reason):
    exact, near = [], []
    colortools.filter([first, second], duplicates=True, rejects=exact)
    colortools.filter([first, second], near_duplicates=True, rejects=near)
    assert [row["reason"] for row in exact] == ["duplicate"] * (reason == "duplicate")
    assert [(row["reason"], row["other"]) for row in near] == [(reason, first)] * bool(reason)


@pytest.mark.parametrize(
    ("lang", "first", "near", "others"),
    [
        ("fr", "Bleu Lagon", "lagons bleus", ["bleu vert", "vert bleu"]),
        ("ru", "тёмно-синий", "темно-синяя", ["светло-синий"]),
    ],
)
def test_near_duplicates_follow_the_language(lang, first, near, others):
    kept = colortools.filter([first, near, *others], near_duplicates=True, lang=lang)
    assert [row["name"] for row in kept] == [first, *others]


def test_a_reject_names_each_other_row_with_its_line_and_distance(tmp_path):
    listed, more, rejects = (tmp_path / name for name in ("list.csv", "more.csv", "rejects.csv"))
    listed.write_text("name,hex\nSea Fog,#a0b0b0\nEmber,#c04020\n")
    more.write_text("name,hex\nMoss,#406020\n")
    new = "name,hex\nsea fog,#c04021\nFern,#406021\nPlum,#602060\nPlum,#602060\n,#602061\n"
    flags = ["--against", listed, "--against", more, "--min-distance", 1, "--rejects", rejects]
    result = ct("filter", *flags, stdin=new)
    assert result.column("name") == ["Plum"]
    assert f"line 2: 'sea fog': duplicate of line 2 of {listed} ('Sea Fog')" in result.errors

    both, close, same, nameless = csv.DictReader(rejects.read_text().splitlines())
    assert (both["reason"], both["other"], both["other_line"]) == (
        "duplicate, too-close",
        "Sea Fog",
        "2",
    )
    assert (both["second_other"], both["second_other_line"]) == ("Ember", "3")
    assert float(both["second_distance"]) < 1 < float(both["distance"])
    assert (close["reason"], close["other"], close["other_file"]) == (
        "too-close",
        "Moss",
        str(more),
    )
    assert (same["other_line"], float(same["distance"]), same["second_other"]) == ("4", 0, "")
    assert (nameless["reason"], nameless["other"]) == ("too-close", "Plum")


def test_nothing_clashes_with_a_rejected_row():
    rows = [("asdfghjk", "#ff0000"), ("Red", "#ff0000"), ("Fire", "#ff0001"), ("Fire", "#ff8000")]
    kept = colortools.filter(
        [{"name": name, "hex": code} for name, code in rows], min_distance=1, duplicates=True
    )
    assert [(row["name"], row["hex"]) for row in kept] == [rows[1], rows[3]]


@pytest.mark.parametrize("limit", [0, 3, 12])
def test_min_distance_agrees_with_a_plain_loop(limit):
    chance = random.Random(limit)
    codes = ["#" + bytes(chance.choices(range(0, 256, 15), k=3)).hex() for _ in range(2300)]
    lab, accepted, expected = hex_to_lab(codes), list(range(20)), []
    for row in range(20, len(codes)):
        distances = delta_e(lab[row], lab[accepted])
        if distances.min() > limit:
            accepted.append(row)
        else:
            expected.append((codes[row], codes[accepted[distances.argmin()]]))

    rows, rejects = [{"hex": code} for code in codes], []
    kept = colortools.filter(rows[20:], against=rows[:20], min_distance=limit, rejects=rejects)
    assert [row["hex"] for row in kept] == [codes[row] for row in accepted[20:]]
    assert [(row["hex"], row["other_hex"]) for row in rejects] == expected
