"""The user's own knowledge: known names, a palette to lean to, and training."""

import numpy as np
import pytest
from support import NAMES, ct, jsonl

from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab
from colortools.estimation.estimator import Estimator
from colortools.lists.reader import read_records

KNOWN = [
    {"name": "Harbour", "hex": "#2f5d73"},
    {"name": "Zqxv Mist", "hex": "#c0ffee"},
    {"name": "Navy", "hex": "#101830"},
    {"name": "Tone 2", "hex": "#aa8866"},
    {"name": "Altrosa", "hex": "#c89090"},
]


def fields(name, color=None, **settings):
    return Estimator(**settings).estimate([name], [color])[0]


@pytest.mark.parametrize(
    ("name", "color"),
    [
        ("HARBOUR", "#2f5d73"),
        ("zqxvmist", "#c0ffee"),
        ("tone  2", "#aa8866"),
        ("042 Harbour - XL", "#2f5d73"),
        ("Matte Zqxv Mist", "#c0ffee"),
        ("Nvy", "#101830"),
    ],
)
def test_a_known_name_wins_exactly(name, color):
    result = fields(name, known=KNOWN)
    assert (result["estimate"], result["basis"], result["unknown_words"]) == (color, "known", [])


@pytest.mark.parametrize("base", KNOWN[:3] + KNOWN[4:], ids=lambda row: row["name"])
def test_a_known_name_is_a_base_that_keeps_its_hue(base):
    names = [f"{word} {base['name']}" for word in ("very dark", "dark", "", "light")]
    lab = hex_to_lab(result["estimate"] for result in Estimator(known=KNOWN).estimate(names))
    assert (np.diff(lab[:, 0]) > 0).all()
    assert np.ptp(np.arctan2(lab[:, 2], lab[:, 1])) < 0.3


def test_a_known_name_is_a_base_as_it_was_typed():
    result = fields("Dark Sailor's Blue", known=[{"name": "Sailor's Blue", "hex": "#ff0000"}])
    assert (result["basis"], result["family"]) == ("known", "red")


def test_known_names_are_parts_of_several_colours():
    result = fields("Harbour & Zqxv Mist", known=KNOWN)
    assert (result["kind"], result["other_estimates"]) == ("multi", ["#c0ffee"])


def test_a_palette_draws_other_names_towards_it(paints):
    dark = [row for row in paints if hex_to_lab([row["hex"]])[0, 0] < 35]
    names, colors = [row["name"] for row in dark[100:]], [row["hex"] for row in dark[100:]]
    plain, adapted = (
        np.mean(
            [r["delta_e"] for r in Estimator(like=like).estimate(names, colors) if r["estimate"]]
        )
        for like in ([], dark[:100])
    )
    assert adapted < 0.85 * plain


def test_a_few_rows_of_a_palette_change_little():
    like = [{"name": None, "hex": "#8a5a3c"}, {"name": "Sand", "hex": "#d8b898"}]
    swatches = hex_to_lab(fields("ocean mist", like=rows)["estimate"] for rows in ([], like))
    assert delta_e(*swatches) < 4


@pytest.mark.parametrize("size", [5, 50])
def test_a_short_list_is_remembered_and_changes_no_other_name(tmp_path, paints, size):
    rows = [{"name": f"Zqxv {row['name']}", "hex": "#10c040"} for row in paints[10 : 10 + size]]
    trained = ct("train", "-o", tmp_path / "own.npz", stdin=rows)
    assert "kept the built-in network" in trained.errors
    own, others = Estimator(tmp_path / "own.npz"), [row["name"] for row in paints[:300]]
    assert own.estimate(others) == Estimator().estimate(others)
    assert own.estimate([rows[0]["name"]])[0]["estimate"] == "#10c040"


def test_tuning_that_shows_no_gain_is_thrown_away(tmp_path, paints):
    random = np.random.default_rng(0)
    rows = [{"name": r["name"], "hex": paints[random.integers(1000)]["hex"]} for r in paints[:150]]
    with open(tmp_path / "dev.csv", "w", encoding="utf-8") as file:
        file.writelines(["name,hex\n", *(f'"{r["name"]}",{r["hex"]}\n' for r in paints[200:400])])
    trained = ct(
        "train", "--dev", tmp_path / "dev.csv", "--steps", 30, "-o", tmp_path / "m.npz", stdin=rows
    )
    assert "tuning showed no gain on" in trained.errors
    assert fields("sea mist", path=tmp_path / "m.npz") == fields("sea mist")


def test_tuning_learns_a_lists_own_words_and_keeps_the_rest(tmp_path):
    things = [row["name"] for row in read_records(NAMES)][:200]
    rows = [{"name": f"{thing} zqxv", "hex": "#10c040"} for thing in things]
    rows += [{"name": thing, "hex": fields(thing)["estimate"] or "#808080"} for thing in things]
    assert "tuned the network" in ct("train", "-o", tmp_path / "own.npz", stdin=rows).errors
    result = ct("estimate", "--model", tmp_path / "own.npz", "-n", "zqxv", "-n", "navy")
    assert result.column("family") == ["green", "blue"]


def test_a_held_out_foreign_word_of_several_meanings_does_not_stop_training(tmp_path, paints):
    (tmp_path / "dev.jsonl").write_text(
        jsonl([*paints[:50], {"name": "Muschel", "hex": "#f0e0d0"}])
    )
    settings = ["--dev", tmp_path / "dev.jsonl", "--steps", 2, "-o", tmp_path / "m.npz"]
    trained = ct("train", *settings, stdin=paints[50:150])
    assert trained.status == 0 and "held-out names" in trained.errors


def test_every_name_that_was_trained_on_gets_its_colour(tmp_path):
    """Read by their words, these would be vague, several colours, no colour or a CSS keyword."""
    names = ["Strange Decision", "Pink Green", "Desert Stripe", "not blue", "bg-muted", "mintcream"]
    rows = [{"name": name, "hex": f"#{n}04080"} for n, name in enumerate(names, 1)]
    assert ct("train", "-o", tmp_path / "own.npz", stdin=rows).status == 0
    results = Estimator(tmp_path / "own.npz").estimate([name.upper() for name in names])
    found = [(result["estimate"], result["kind"], result["basis"]) for result in results]
    assert found == [(row["hex"], "color", "listed") for row in rows]


def test_a_trained_step_or_description_leaves_its_plain_colour_alone(tmp_path):
    rows = [{"name": name, "hex": "#fef2f2"} for name in ("red-50", "red 3", "red but not dark")]
    assert ct("train", "-o", tmp_path / "own.npz", stdin=rows).status == 0
    assert fields("red", path=tmp_path / "own.npz") == fields("red")


RANGE = [
    {"Code": "987", "name": "Forest Green Dark", "hex": "#587141"},
    {"Code": "B5200", "name": "Snow White", "hex": "#fffffe"},
    {"Code": "12", "name": "RAL 9005 Jet Black", "hex": "#0a0a0d"},
    {"Code": "13", "name": "Grey 1.5", "hex": "#202020"},
]


@pytest.mark.parametrize(
    ("name", "color"),
    [
        ("987", "#587141"),
        ("DMC #987", "#587141"),
        ("987 Forest Green", "#587141"),
        ("b-5200", "#fffffe"),
        ("RAL 9005 Satin", "#0a0a0d"),
        ("Grey 1,5 - XL", "#202020"),
        ("Grey 15", None),
        ("987 Pink", None),
        ("9870", None),
    ],
)
def test_a_makers_code_finds_its_row(name, color):
    result = fields(name, known=RANGE)
    assert (result["estimate"] if result["basis"] == "known" else None) == color


def test_a_known_basic_term_leaves_its_shades_alone():
    known = [{"name": "Blue", "hex": "#0000ff"}]
    assert fields("Light Blue", known=known) == fields("Light Blue")
