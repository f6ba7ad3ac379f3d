import numpy as np
import pytest
from support import NAMES, ct

import colortools
from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab, rgb_to_hex
from colortools.estimation.candidates import Candidate, built_in
from colortools.estimation.families import basic_terms_of
from colortools.estimation.suggest import Suggester
from colortools.plots.tiles import tile_of

BUILT_IN = Suggester(built_in())
PURE = {
    "#ff0000": "red", "#00ff00": "green", "#008000": "green", "#0000ff": "blue",
    "#ffff00": "yellow", "#00ffff": "cyan", "#ff00ff": "magenta", "#000000": "black",
    "#ffffff": "white", "#808080": "grey", "#ffa500": "orange", "#ff8000": "orange",
    "#800080": "purple", "#ffc0cb": "pink", "#964b00": "brown", "#000080": "navy",
    "#008080": "teal", "#800000": "maroon", "#808000": "olive", "#c0c0c0": "silver",
    "#ffd700": "gold", "#f5f5dc": "beige", "#4b0082": "indigo",
}  # fmt: skip


def random_colors(count, seed=0, span=1.0):
    return rgb_to_hex(0.5 + span * (np.random.default_rng(seed).random((count, 3)) - 0.5))


def distances(colors, others):
    return delta_e(hex_to_lab(colors)[:, None], hex_to_lab(others))


def test_a_pure_colour_gets_its_plain_name():
    rows = ct("estimate", "--suggest", 3, stdin="\n".join(PURE)).rows
    assert {row["hex"]: row["suggestions"][0] for row in rows} == PURE
    assert all(len(set(row["suggestions"])) == 3 for row in rows)


def test_a_colour_near_a_pure_one_gets_it_too_and_others_do_not():
    near = BUILT_IN.suggest(["#f80404", "#0505f5", "#030303", "#fcfcfc", "#7a7a7a"], 1)
    assert near == [["red"], ["blue"], ["black"], ["white"], ["grey"]]
    wine, sage = BUILT_IN.suggest(["#800020", "#9caf88"], 2)
    assert set(wine) == {"burgundy", "dark red"} and sage[0] == "sage"


def test_a_css_keyword_wins_only_for_a_colour_that_looks_the_same():
    exact, near, yellow, lilac = BUILT_IN.suggest(["#f0e68c", "#f1e68d", "#ffec99", "#c8a2c8"], 3)
    assert exact[0] == near[0] == "khaki" and "khaki" not in yellow and lilac[0] == "lilac"


@pytest.mark.parametrize("suggest", [BUILT_IN.suggest, BUILT_IN.suggest_unique])
def test_a_plain_name_is_not_stretched_to_another_hue(suggest):
    firsts = {first for (first,) in suggest(["#f4fce3", "#e9fac8", "#e7f5ff"], 1)}
    assert firsts.isdisjoint({"beige", "cream", "white"})


def test_the_shortlist_finds_what_comparing_every_name_would():
    senses = [each for each in built_in() if each.handicap is not None]
    colors = random_colors(300)
    costs = distances(colors, [each.hex for each in senses]) + [each.handicap for each in senses]
    own = np.array(basic_terms_of(hex_to_lab(colors)))[:, None]
    is_other_hue = ~np.isin(own, ["black", "grey", "white"]) & (
        own != basic_terms_of(hex_to_lab(each.hex for each in senses))
    )
    costs += is_other_hue * [each.out_of_family for each in senses]
    found = [names[0] for names in BUILT_IN.suggest(colors, 1)]
    assert np.mean(np.array(found) == [senses[i].name for i in costs.argmin(axis=1)]) >= 0.99


def test_suggestions_do_not_depend_on_the_other_rows():
    colors = random_colors(150)
    assert BUILT_IN.suggest(colors, 4) == [BUILT_IN.suggest([color], 4)[0] for color in colors]


def test_200_colours_are_named_apart_by_names_that_mean_them():
    colors = random_colors(200)
    rows = colortools.estimate([{"hex": color} for color in colors], suggest=2, unique=True)
    named = [{"name": row["suggestions"][0], "hex": row["hex"]} for row in rows]
    assert len({row["name"] for row in named}) == 200
    judged = colortools.estimate(named, trade="screen", min_confidence=0)
    assert np.mean([row["delta_e"] for row in judged]) < 7


@pytest.mark.parametrize(("count", "names", "span"), [(12, 12, 1), (40, 900, 1), (40, 900, 0.03)])
def test_unique_names_are_the_cheapest_assignment(count, names, span):
    from scipy.optimize import linear_sum_assignment

    colors, listed = list(dict.fromkeys(random_colors(count, 1, span))), random_colors(names, 2)
    count = len(colors)
    suggester = Suggester([Candidate(str(number), code) for number, code in enumerate(listed)])
    chosen = [int(first) for first, *_ in suggester.suggest_unique(colors, 2)]
    costs = distances(colors, listed)
    assert len(set(chosen)) == count
    assert costs[range(count), chosen].sum() == pytest.approx(
        costs[linear_sum_assignment(costs)].sum()
    )


def test_equal_colours_share_a_name_and_white_is_white():
    rows = [{"hex": color} for color in ("#fefefe", "#ffffff", "#fffffd", "#ffffff", "#fefefe")]
    names = [row["suggestions"][0] for row in colortools.estimate(rows, suggest=1, unique=True)]
    assert names[1] == names[3] == "white" and names[0] == names[4] and len(set(names)) == 3


def test_in_a_crowd_the_pure_colour_keeps_its_name_and_colourless_rows_pass():
    rows = [{"hex": f"#f{digit}0000"} for digit in "89abcdef"] + [{"name": "sage"}]
    *reds, sage = ct("estimate", "--suggest", 1, "--unique", stdin=rows).column("suggestions")
    assert reds[-1] == ["red"] and len({red[0] for red in reds}) == 8 and sage is None


def test_unique_says_when_names_run_out_in_any_spelling(tmp_path):
    (tmp_path / "few.csv").write_text("name,hex\nSea Gray,#708090\nsea grey,#718191\n")
    result = ct(
        "estimate", "--suggest", 1, "--unique", "--candidates", tmp_path / "few.csv",
        stdin="#708090\n#718191\n",
    )  # fmt: skip
    assert result.failed_with(1, "too few", "--candidates")


def test_candidates_may_be_names_alone_and_a_listed_colour_gets_its_own_name(paints):
    names = ["lemon", "midnight", "xqzt"]
    row = colortools.estimate([{"hex": "#101840"}], suggest=5, candidates=names)[0]
    assert row["suggestions"] == ["midnight", "lemon"]
    row = colortools.estimate([{"hex": paints[7]["hex"]}], suggest=5, candidates=NAMES)[0]
    assert row["suggestions"][0] == paints[7]["name"]


def test_nearest_is_exact_and_a_name_alone_is_matched_by_its_estimate(paints):
    rows = [*({"hex": color} for color in random_colors(20)), {"name": "sage"}, {"name": "xqzt"}]
    *found, unknown = ct("estimate", "--nearest", 3, "--candidates", NAMES, stdin=rows).rows
    table = distances([row["hex"] or row["estimate"] for row in found], [p["hex"] for p in paints])
    for row, gaps in zip(found, table, strict=True):
        assert row["nearest"] == [
            {"name": paints[i]["name"], "hex": paints[i]["hex"], "distance": round(gaps[i], 2)}
            for i in gaps.argsort(kind="stable")[:3]
        ]
    assert unknown["nearest"] is None


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("H01,White,229,236,241\nH02,Red,200,0,0\n", {"code": "H01"}),
        (
            "Name,Hex,SKU,Set\nWhite,#E5ECF1,007,Base\nRed,#C80000,008,\n",
            {"code": "007", "Set": "Base"},
        ),
        ("Name,Hex,Price\nWhite,#E5ECF1,12\nRed,#C80000,14\n", {"Price": "12"}),
        ("Name,Code\nWhite,#E5ECF1\nRed,#C80000\n", {}),
        ("Name,R,G,B\nWhite,229,236,241\nRed,200,0,0\n", {}),
    ],
)
def test_a_match_has_the_makers_code_and_other_columns(tmp_path, text, details):
    (tmp_path / "range.csv").write_text(text)
    (row,) = colortools.estimate("#e5ecf1", nearest=1, candidates=tmp_path / "range.csv")
    assert row["nearest"] == [{"name": "White", "hex": "#e5ecf1", "distance": 0, **details}]
    assert row.get("nearest_code") == details.get("code")


@pytest.mark.parametrize("file", ["matches.csv", "matches.xlsx"])
def test_the_best_match_has_columns_of_its_own_and_is_drawn_from_them(tmp_path, file):
    listed = [{"name": "Herb", "hex": "#97aa86", "code": "H7"}, {"name": "Jet", "hex": "#000000"}]
    rows = colortools.estimate(["sage", "xqzt"], nearest=2, candidates=listed)
    colortools.write(rows, tmp_path / file)
    back = colortools.read(tmp_path / file)
    assert (back[0]["hex"], back[0]["nearest_name"], back[0]["nearest_code"]) == (
        None,
        "Herb",
        "H7",
    )
    assert float(back[0]["nearest_distance"]) == rows[0]["nearest"][0]["distance"]
    assert list(map(tile_of, back)) == list(map(tile_of, rows))
    assert tile_of(back[0]).remark.endswith("from H7 Herb")


@pytest.mark.parametrize(
    ("flags", "cure"),
    [
        (["--unique"], "--suggest"),
        (["--nearest", 1], "--candidates"),
        (["--candidates", NAMES], "--nearest"),
        (["--check"], "--min-fit"),
        (["--distinct", "--suggest", 1], "leave out --suggest"),
        (["--summary", "--min-fit", 0], "leave out --min-fit"),
        (["--suggest", 0], "from 1 to 100"),
    ],
)
def test_flags_that_cannot_work_are_refused(flags, cure):
    assert ct("estimate", "-n", "red", *flags).failed_with(2, cure)


@pytest.mark.parametrize(
    ("lang", "names"),
    [
        ("fr", ["rouge", "bleu", "noir"]),
        ("de", ["rot", "blau", "schwarz"]),
        ("zh", ["红色", "蓝色", "黑色"]),
        ("en-GB", ["red", "blue", "black"]),
    ],
)
def test_suggestions_in_another_language(lang, names):
    result = ct("estimate", "--suggest", 1, "--lang", lang, stdin="#ff0000\n#0000ff\n#020202\n")
    assert result.column("suggestions") == [[name] for name in names]
