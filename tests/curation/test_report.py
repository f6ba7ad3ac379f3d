import random

import numpy as np
import pytest
from support import NAMES, ct

import colortools
from colortools.color.spaces import hex_to_lab
from colortools.curation.yardsticks import makers_lists, percentile_of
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


def test_information_is_the_mean_log_ratio_of_the_words_alone():
    rows = [
        # The model remembers this name, and the memory must not count.
        ("duck egg blue", "#c3fbf4"),
        ("loud tomato hat", "#d03020"),
        ("xqzt", "#102030"),
    ] * 200
    estimator = Estimator()
    (predicted,) = estimator.predictions([name for name, _ in rows[:2]])
    shares = predicted.prediction.distributions.word_shares()
    assert not np.allclose(shares, predicted.prediction.distributions.cell_shares(), atol=0.01)
    density = (
        estimator.cells.membership(hex_to_lab(c for _, c in rows[:2])) / estimator.cells.volumes
    )
    palette = (200 * shares.sum(axis=0) + 20 * estimator.palette) / 420
    ratios = (shares * density).sum(axis=1) / (density @ palette)
    expected = np.log2(0.02 + 0.98 * ratios).sum() / 3
    assert report(rows)["information"] == pytest.approx(expected, abs=0.02)


def test_the_verdict_ranks_the_list_and_says_what_to_mend(paints):
    plain = ["red", "blue", "green", "yellow", "orange", "purple", "pink", "brown", "navy", "teal"]
    names = plain + [f"{how} {name}" for how in ("dark", "light") for name in plain[:8]]
    rows = [{"name": row["name"], "hex": row["estimate"]} for row in colortools.estimate(names)]
    good, poor = report(rows), report(swapped(paints[:200], 1))
    assert good["percentile"] > 80 and good["verdict"].startswith("A good list")
    assert poor["percentile"] < 5 and poor["verdict"].startswith("A weak list")
    assert f"Mend first the {poor['counts']['misfit']} colours that contradict" in poor["verdict"]


def test_the_rank_rests_on_sixty_makers_or_more():
    bits = sorted(each["information"] for each in makers_lists())
    assert len({each["list"] for each in makers_lists()}) >= 60
    assert (percentile_of(bits[0] - 1), percentile_of(bits[-1] + 1)) == (0, 100)
    assert percentile_of(float(np.median(bits))) == pytest.approx(50, abs=2)


def test_unknown_names_and_short_lists_get_no_rank(paints):
    rows = [row | {"name": f"QX-{n}07"} for n, row in enumerate(paints[:30])]
    unknown, short = report(rows + paints[30:40]), report(paints[:5])
    assert unknown["percentile"] is None and "unknown to the model" in unknown["verdict"]
    assert unknown["misfits"] is None and unknown["typos"] is None
    assert short["percentile"] is None and "too short" in short["verdict"]


def test_the_language_is_told_from_the_whole_list():
    german = ["Dunkelblau", "Himbeerrot", "Moosgrün", "Zitronengelb", "Rot", "Orange", "Sand"]
    found = report(german)
    assert (found["language"], found["n_findings"]) == ("de", 0)
    assert report(["Dunkelblau", "Orange", "Sand", "Sky Blue", "Dark Moss"])["language"] == "en"


def test_unusual_figures_are_marked(paints):
    shown = ct("score", "--report", "--format", "table", stdin=swapped(paints[:100], 1))
    marked = [line for line in shown.output.decode().splitlines() if "unusually bad" in line]
    assert [line.split()[0] for line in marked[:2]] == ["clarity,", "colours"]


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
    assert len(found["yardsticks"]) == 3
    assert all(each[key] is not None for each in found["yardsticks"] for key in figures)


def test_it_fits_one_screen_and_names_stay_text(paints, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    rows = [*paints[:500], {"name": "[bold]\x1b[2Jlemon yellow", "hex": "#0000c0"}]
    shown = ct("score", "--report", "--format", "table", stdin=rows).output.decode()
    lines = shown.splitlines()
    assert len(lines) <= 36 and max(map(len, lines)) <= 80
    assert "[bold]" in shown and "\x1b" not in shown


def test_no_names_are_too_few():
    assert ct("score", "--report", stdin="").failed_with(1, "too few rows")


def test_a_hex_code_in_a_name_does_not_give_the_answer_away(paints):
    for rows in (paints[:60], swapped(paints[:60], 1)):
        plain = report(rows)
        coded = report([row | {"name": f"{row['name']} {row['hex'].upper()}"} for row in rows])
        assert (coded["information"], coded["counts"]) == (plain["information"], plain["counts"])
    bare = report([row | {"name": row["hex"]} for row in paints[:60]])
    assert bare["percentile"] is None and bare["information"] == 0


def test_a_verdict_does_not_hide_findings(paints):
    codes = report([f"RAL {1000 + n}" for n in range(14)])
    assert codes["verdict"].endswith("Mend first the 14 names that are only codes.")
    assert report(["Sage", "Navy", "Zorblaxian"])["verdict"].endswith("but 1 is worth a look.")


def test_names_that_the_model_cannot_read_are_not_called_random():
    assert "mashing" not in report(["Gwyrdd", "Llwyd", "Zorblax", "Quenthi"])["counts"]


def test_a_low_rank_outside_english_is_not_blamed_on_the_list():
    names = ["Rot", "Blau", "Grün", "Gelb", "Schwarz", "Weiß", "Rosa", "Braun", "Grau", "Lila"]
    rows = [{"name": name, "hex": "#808000"} for name in names]
    found = report(rows)
    assert "weak list" not in found["verdict"] and "German less well" in found["verdict"]
    shown = ct("score", "--report", "--format", "table", stdin=rows).output.decode()
    assert not any("clarity" in line and "bad" in line for line in shown.splitlines())


def test_every_share_is_of_all_the_names():
    rows = [("Lemon", "#1010c0"), ("Navy", "#1010c1"), ("Sage", None), ("Xqzt", "#804020")]
    found = report(rows)
    assert found["misfits"] == found["counts"]["misfit"] / 4 and found["crowded"] == 1 / 4
