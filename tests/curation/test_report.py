import random

import numpy as np
import pytest
from support import NAMES, ct

import colortools
from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab
from colortools.estimation.estimator import Estimator


def report(rows, **flags):
    return colortools.score(rows, report=True, **flags)[0]


def swapped(rows, step):
    colors = [row["hex"] for row in rows[::step]]
    random.Random(0).shuffle(colors)
    return [
        row | {"hex": colors[n // step]} if n % step == 0 else row for n, row in enumerate(rows)
    ]


def test_swapped_colours_show_plainly_and_shuffled_ones_score_under_zero(paints):
    sound, spoilt, shuffled = (
        report(rows) for rows in (paints, swapped(paints, 5), swapped(paints, 1))
    )
    assert sound["low"] > spoilt["high"] + 0.3 and spoilt["low"] > 0 > shuffled["high"]
    assert spoilt["misfits"] > 3 * sound["misfits"]


def test_a_narrow_list_gains_nothing_from_being_narrow(paints):
    blues = [row for row in paints if row["name"].endswith(" Blue")]
    assert len(blues) > 80 and report(swapped(blues, 1))["information"] < 0


def test_information_is_the_mean_log_ratio():
    rows = [
        ("quiet lagoon mud", "#4a8088"),
        ("loud tomato hat", "#d03020"),
        ("xqzt", "#102030"),
    ] * 200
    estimator = Estimator()
    shares = estimator.cell_shares([name for name, _ in rows[:2]])[0]
    density = (
        estimator.cells.membership(hex_to_lab(c for _, c in rows[:2])) / estimator.cells.volumes
    )
    palette = (200 * shares.sum(axis=0) + 20 * estimator.palette) / 420
    ratios = (shares * density).sum(axis=1) / (density @ palette)
    expected = np.log2(0.02 + 0.98 * ratios).sum() / 3
    assert report(rows)["information"] == pytest.approx(expected, abs=0.02)


def test_the_weakest_rows_have_each_reason():
    rows = [
        ("Sage", "#9caf88"),
        ("Lemon", "#1010c0"),
        ("xqzt", "#804020"),
        ("Midnihgt Blue", "#101840"),
        ("SAGE", "#7a9a60"),
        ("Herb", "#9caf89"),
    ]
    found = report(rows)
    assert [(row["line"], row["reason"]) for row in found["weakest"]] == [
        (2, "misfit"), (3, "vague"), (4, "typo"), (5, "duplicate"), (6, "too-close"),
    ]  # fmt: skip
    assert found["vague"] == found["typos"] == found["duplicates"] == found["crowded"] == 0.1667


def test_crowded_is_what_every_pair_gives(paints):
    lab, found = hex_to_lab(row["hex"] for row in paints[:800]), report(paints[:800])
    is_close = np.tril(delta_e(lab[:, None], lab) <= found["min_distance"], -1).any(axis=1)
    assert found["crowded"] == pytest.approx(is_close.mean(), abs=1e-4) and is_close.any()


def test_names_alone_get_what_needs_no_colour():
    found = report(["sage", "xqzt"])
    assert (found["n"], found["vague"], found["seen"]) == (2, 0.5, 1)
    assert [found[key] for key in ("information", "misfits", "crowded", "coverage")] == [None] * 4


def test_files_and_parts_are_ranked(tmp_path, paints):
    colortools.write(swapped(paints[:300], 1), tmp_path / "bad.csv")
    assert ct("score", tmp_path / "bad.csv", NAMES, "--report").column("list")[0] == str(NAMES)
    rows = [row | {"maker": "a"} for row in swapped(paints[:200], 1)]
    rows += [row | {"maker": "b"} for row in paints[200:400]]
    assert ct("score", "--report", "--by", "maker", stdin=rows).column("segment") == ["b", "a"]


def test_every_figure_has_a_yardstick():
    found = report(["sage"])
    figures = {"information", "vague", "misfits", "typos", "duplicates", "crowded", "coverage"}
    assert len(found["yardsticks"]) == 4
    assert all(each[key] is not None for each in found["yardsticks"] for key in figures)


def test_it_fits_one_screen_and_names_stay_text(paints, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    rows = [*paints[:500], {"name": "[bold]\x1b[2Jlemon yellow", "hex": "#0000c0"}]
    shown = ct("score", "--report", "--format", "table", stdin=rows).output.decode()
    lines = shown.splitlines()
    assert len(lines) <= 30 and max(map(len, lines)) <= 80
    assert "[bold]" in shown and "\x1b" not in shown


def test_no_names_are_too_few():
    assert ct("score", "--report", stdin="").failed_with(1, "too few rows")
