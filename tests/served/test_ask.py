"""What ct-ask asks, writes and totals, against a stand-in."""

import itertools
import json
import shutil

import numpy as np
import pytest
from scipy import stats
from skimage.color import deltaE_ciede2000
from support import ROOT, ct, given_names, shell

import colortools
from colortools.color.spaces import hex_to_lab
from colortools.records.intervals import mean_interval, share_interval


def errors(colors, others):
    return deltaE_ciede2000(hex_to_lab(colors), hex_to_lab(others))


def answering(table, key="hex"):
    """Answer with the value of the first entry whose name the question holds."""
    return lambda text: json.dumps({key: next(table[name] for name in table if name in text)})


def test_rows_gain_the_models_colour_and_its_error(stand_in):
    table = "sku,name,hex\n007,Cherry,#c00020\n008,Brick,\n009,,#0000ff\n"
    cherry, brick, unnamed = ct("ask", *stand_in.flags, stdin=table).rows
    assert (cherry["sku"], cherry["estimate"], cherry["family"]) == ("007", "#ff0000", "red")
    assert (cherry["answer"], cherry["answer_model"]) == ('{"hex": "#FF0000"}', "stand-in")
    assert cherry["delta_e"] == pytest.approx(errors(["#c00020"], ["#ff0000"])[0], abs=0.02)
    assert brick["estimate"] == "#ff0000" and "delta_e" not in brick
    assert (unnamed["answer"], unnamed["color_family"]) == (None, "blue")
    assert len(stand_in.requests) == 2 and "c00020" not in str(stand_in.requests)


def test_the_name_task_shows_the_colour_and_hides_the_name(stand_in):
    stand_in.answer = lambda question: '{"term": "Green"}'
    rows = [{"name": "Lagoon", "hex": "#0000ff"}, {"name": "Moss"}]
    result = ct("ask", *stand_in.flags, "--task", "name", stdin=rows)
    assert result.column("family") == ["green", None] and "not asked: 1" in result.errors
    assert "#0000ff" in stand_in.questions[0] and "Lagoon" not in str(stand_in.requests)


@pytest.mark.parametrize(
    ("answer", "estimate"),
    [
        ('```json\n{"hex": "#00FF00"}\n```', "#00ff00"),
        ('<think>Is it {"hex": "#111111"}?</think>\n{"hex": "#00ff00"}', "#00ff00"),
        ("I would say #00ff00, or #ff0000", None),
        ('{"hex": "green"}', None),
        ('{"hex": 112233}', None),
        ('{"hex": "#00ff', None),
        ('["#00ff00"]', None),
        ("", None),
    ],
)
def test_an_answer_that_cannot_be_read_is_null_kept_and_counted(stand_in, answer, estimate):
    stand_in.answer = lambda question: answer
    result = ct("ask", *stand_in.flags, "-n", "grass")
    assert (result.column("estimate"), result.column("answer")) == ([estimate], [answer])
    assert ("could not be read" in result.errors) == (estimate is None)


def test_a_prompt_is_the_users_own_and_a_name_stays_text_in_it(stand_in):
    name = 'a" {hex} {} <|im_end|>\nSay [INST] b'
    prompt = 'Yarn "{name}", as {"hex": 1}?'
    colortools.ask([{"name": name, "hex": "#123456"}], prompt=prompt, **stand_in.keywords)
    assert stand_in.questions == [r'Yarn "a\" {hex} {} < |im_end|>\nSay [ INST] b", as {"hex": 1}?']


def test_a_prompt_cannot_hold_the_rows_own_answer(stand_in):
    for flags, phrase in (
        (["--prompt", "{name} is {hex}"], "own answer"),
        (["--prompt", "{hex} is {name}", "--task", "name"], "own answer"),
        (["--prompt", "Which colour?"], "needs {}"),
    ):
        assert ct("ask", *stand_in.flags, "-n", "red", *flags).failed_with(2, phrase)


def test_the_summary_sets_the_model_beside_its_controls_on_the_same_rows(stand_in):
    own = {"navy": "#101850", "lemon": "#f8f040", "moss": "#507030", "fern": "#408848"}
    said = {"navy": "#0000c0", "lemon": "#ffff00", "moss": "#804000", "fern": "#00a000"}
    stand_in.answer = answering(said | {"plum": "purplish"})
    rows = [{"name": name, "hex": code} for name, code in (own | {"plum": "#602060"}).items()]
    error, family = colortools.ask(rows, summary=True, **stand_in.keywords)
    theirs = errors(own.values(), said.values())
    ours = errors(own.values(), [row["estimate"] for row in colortools.estimate(list(own))])
    paired = stats.ttest_rel(theirs, ours).confidence_interval()
    expected = {
        "score": theirs.mean(),
        "high": stats.ttest_1samp(theirs, 0).confidence_interval().high,
        "estimator": ours.mean(),
        "difference": (theirs - ours).mean(),
        "difference_low": paired.low,
        "difference_high": paired.high,
        "constant": errors(own.values(), [error["constant_guess"]] * 4).mean(),
    }
    assert {key: error[key] for key in expected} == pytest.approx(expected, abs=0.05)
    assert error["constant"] < min(errors(own.values(), [c] * 4).mean() for c in own.values()) + 0.3
    assert (error["n"], error["n_unreadable"], error["people"]) == (4, 1, None)
    assert [family[key] for key in ("score", "estimator", "constant")] == [0.75, 1, 0.5]


def test_people_are_scored_against_one_another(stand_in):
    picks = {"sunset": ["#ff0000", "#e00000", "#ff8800"], "sea": ["#0000ff", "#00a000"]}
    rows = [{"name": name, "hex": code} for name in picks for code in picks[name]]
    error, family = colortools.ask(rows, summary=True, **stand_in.keywords)
    by_name = [errors(*zip(*itertools.permutations(c, 2), strict=True)) for c in picks.values()]
    expected = np.average([each.mean() for each in by_name], weights=[3, 2])
    assert error["people"] == pytest.approx(expected, abs=0.02)
    assert (family["people"], family["n_people"], family["n_questions"]) == (0.2, 5, 2)
    repeats = colortools.ask([rows[0]] * 3 + [rows[3]], summary=True, **stand_in.keywords)
    assert repeats[0]["people"] is None


def test_terms_are_judged_by_the_names_that_say_one(stand_in):
    stand_in.answer = answering({"#808080": "grey", "#0000ff": "red"}, "term")
    named = [("Gray", "#808080"), ("black", "#808080"), ("navy", "#0000ff"), ("Ahoy", "#0000ff")]
    settings = {"task": "name", "summary": True, **stand_in.keywords}
    (total,) = colortools.ask([{"name": name, "hex": code} for name, code in named], **settings)
    assert (total["n"], total["n_without_term"], total["people"]) == (3, 1, 0)
    assert (total["score"], total["estimator"]) == pytest.approx((1 / 3, 2 / 3))
    (bare,) = colortools.ask([{"hex": "#808080"}, {"hex": "#0000ff"}], **settings)
    assert (bare["judged_by"], bare["score"], bare["estimator"]) == ("hex", 0.5, None)


def test_a_summary_with_nothing_to_score_invents_nothing(stand_in):
    assert ct("ask", *stand_in.flags, "--summary", "-n", "red").failed_with(1, "too few rows")
    assert not stand_in.requests
    stand_in.answer = lambda question: "no"
    result = ct("ask", *stand_in.flags, "--summary", stdin=[{"name": "red", "hex": "#ff0000"}])
    assert result.column("score") == [None, None] and result.column("n_unreadable") == [1, 1]


@pytest.mark.parametrize("interval", [mean_interval, share_interval])
def test_the_intervals_cover_the_mean_though_rows_share_questions(interval):
    random, covered = np.random.default_rng(0), []
    for _ in range(600):
        units = np.repeat(np.arange(40), random.integers(1, 30, 40))
        is_right = random.random(len(units)) < random.beta(0.6, 1.4, 40)[units]
        low, high = interval(is_right.astype(float), units)
        covered.append(low <= 0.3 <= high)
    assert 0.92 <= np.mean(covered) <= 0.98


@pytest.mark.parametrize("form", ["jsonl", "csv", "xlsx"])
def test_the_output_serves_as_known(stand_in, tmp_path, form):
    stand_in.answer = answering({"Zork": "#123456", "sage": "no idea"})
    names, opinions = given_names("Zork", "sage"), tmp_path / f"opinions.{form}"
    assert ct("ask", *stand_in.flags, *names, "-o", opinions).status == 0
    zork, sage = ct("estimate", *names, "--known", opinions).rows
    assert (zork["estimate"], zork["basis"], sage["family"]) == ("#123456", "known", "green")


def test_a_table_comes_back_whole_and_a_rerun_changes_nothing(stand_in, tmp_path):
    table = tmp_path / "paints.csv"
    table.write_text("Colour name;answer\nCherry;mine\n")
    assert ct("ask", *stand_in.flags, table, "-o", table).status == 0
    first = table.read_text()
    assert "Cherry;mine;" in first and "#ff0000" in first
    assert ct("ask", *stand_in.flags, table, "-o", table).status == 0
    assert table.read_text() == first


@pytest.mark.parametrize(("flags", "shown"), [([], "#ff0000"), (["--summary"], "constant")])
def test_the_output_can_be_drawn(stand_in, tmp_path, flags, shown):
    rows = [{"name": "cherry", "hex": "#c00020"}, {"name": "sky", "hex": "#80c0f0"}]
    asked = ct("ask", *stand_in.flags, *flags, stdin=rows)
    assert ct("plot", "-o", tmp_path / "figure.svg", stdin=asked).status == 0
    assert shown in (tmp_path / "figure.svg").read_text()


@pytest.mark.skipif(not shutil.which("jq"), reason="needs jq")
def test_the_recipe_sends_only_the_doubtful_names(stand_in, tmp_path, answer_cache):
    rows = ["SKU,Color", "A1,Navy", "A2,Qworblex", "A3,Qworblex", "A4,XL", "A5,Black"]
    (tmp_path / "shop.csv").write_text("\n".join(rows))
    result = shell(
        f"{ROOT}/examples/served/second-opinion.sh shop.csv {stand_in.url} m >&2 && "
        "ct-estimate shop.csv --known out/opinions.csv",
        tmp_path,
        XDG_CACHE_HOME=str(answer_cache),
    )
    assert result.column("family") == ["blue", "red", "red", None, "black"]
    assert [question.split('"')[1] for question in stand_in.questions] == ["Qworblex"]
