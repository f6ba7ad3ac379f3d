import csv
import itertools

import numpy as np
import pytest
from skimage.color import deltaE_ciede2000, lab2lch
from support import NAMES, ROOT, SHARED, ct, given_names, needs_shared, shell

import colortools
from colortools.color.spaces import hex_to_lab
from colortools.comparatives.comparing import Comparer
from colortools.comparatives.gold import SHIPPED, Example, Tuples
from colortools.comparatives.pairs import Pair
from colortools.comparatives.rankers import Answer
from colortools.comparatives.totals import expected_reciprocal_rank, interval

TUPLES = Tuples()


def table(path):
    with open(path, encoding="utf-8") as file:
        return list(csv.DictReader(file))


@needs_shared
def test_the_shipped_table_is_what_the_rules_give_and_agrees_with_winns():
    ours = table(SHIPPED)
    built = shell(f"python data-build/comparatives.py {SHARED}/data/munroe/train.csv.gz", ROOT)
    assert list(csv.DictReader(built.output.decode("utf-8-sig").splitlines())) == ours
    theirs = {
        row["target"].replace("gray", "grey"): row
        for row in table(SHARED / "data/comparatives/winn-rebuilt.csv")
    }
    both = [(row, theirs[row["target"]]) for row in ours if row["target"] in theirs]
    assert len(both) > 0.94 * len(theirs)
    assert all(a["reference"] == b["reference"].replace("gray", "grey") for a, b in both)
    assert all(
        a["comparative"] == b["comparative"]
        for a, b in both
        if b["comparative"] in TUPLES.comparatives
    )


def test_a_tuples_own_colours_get_its_own_comparative():
    rows = table(SHIPPED)
    pairs = [(row["target_hex"], row["reference_hex"]) for row in rows]
    golds = TUPLES.golds(*map(list, zip(*pairs, strict=True)))
    own = [
        TUPLES.comparatives[best] == row["comparative"]
        for (best,), row in zip(golds, rows, strict=True)
    ]
    assert np.mean(own) > 0.97


def test_no_gold_label_contradicts_the_colours(paints):
    colors = [row["hex"] for row in paints[:3000]]
    first, second = (lab2lch(hex_to_lab(half)) for half in (colors[:1500], colors[1500:]))
    is_lighter, is_stronger = (first > second).T[:2]
    ruled_out = {
        "darker": is_lighter,
        "lighter": ~is_lighter,
        "paler": ~is_lighter & is_stronger,
        "more pastel": ~is_lighter & is_stronger,
        "deeper": is_lighter & ~is_stronger,
        "brighter": ~is_lighter & ~is_stronger,
        "greyer": is_stronger,
    }
    accepted = TUPLES.golds(colors[:1500], colors[1500:], len(TUPLES.comparatives))
    for word, is_wrong in ruled_out.items():
        is_gold = np.array([TUPLES.comparatives.index(word) in each for each in accepted])
        assert is_gold.any() and is_wrong.any() and not (is_gold & is_wrong).any(), word

    rows = table(SHIPPED)
    targets, references = (
        hex_to_lab(row[key] for row in rows) for key in ("target_hex", "reference_hex")
    )
    for a, b, allowed in zip(colors[:200], colors[1500:], accepted, strict=False):
        costs = deltaE_ciede2000(hex_to_lab([a]), targets)
        costs += deltaE_ciede2000(hex_to_lab([b]), references)
        nearest_first = (TUPLES.comparatives.index(rows[i]["comparative"]) for i in costs.argsort())
        assert allowed[0] == next(each for each in nearest_first if each in allowed)


def test_the_querys_names_are_never_among_its_examples():
    class Recording:
        label, commit, is_prompted = "recording", None, True

        def seen(self, names):
            return None

        def answer(self, queries):
            self.examples = queries[0].examples
            return [Answer(np.zeros(len(TUPLES.comparatives)), self.examples)]

    pool = [Example("Dark-Blue", "darker", "x"), Example("y", "bluer", "GRAY")] * 50 + [
        Example("a", "paler", "b")
    ]
    ranker = Recording()
    Comparer(TUPLES, ranker).compare([Pair("dark blue", None, "grey", None)], pool)
    assert len(ranker.examples) == 9 and ranker.examples[0] == pool[-1]
    assert not {"Dark-Blue", "GRAY", "dark blue", "grey"} & {
        name for e in ranker.examples for name in e
    }


@pytest.mark.parametrize("gold", [[0], [2], [1, 3], [2, 4, 5]])
def test_tied_scores_count_as_the_mean_over_their_orders(gold):
    scores = np.array([3.0, 1, 1, 1, 1, 0])
    orders = [o for o in itertools.permutations(range(6)) if (np.diff(scores[list(o)]) <= 0).all()]
    expected = np.mean([1 / (1 + min(map(order.index, gold))) for order in orders])
    assert expected_reciprocal_rank(scores, gold) == pytest.approx(expected)


def test_navy_is_darker_than_sky_blue():
    assert ct("compare", "-n", "navy", "-n", "sky blue").column("comparative")[0] in (
        "darker",
        "deeper",
    )


def test_of_two_basic_hues_the_first_gives_the_comparative():
    own = {"red": "redder", "orange": "more orange", "yellow": "yellower", "green": "greener"}
    own |= {"blue": "bluer", "purple": "more purple", "pink": "pinker", "brown": "browner"}
    pairs = [{"name": a, "other": b} for a, b in itertools.permutations(own, 2)]
    rows = colortools.compare(pairs)
    assert [row["comparative"] for row in rows] == [own[pair["name"]] for pair in pairs]
    assert all(row["comparative"] == row["ranking"][0] for row in rows)


def test_the_gold_label_of_two_basic_hues_stays_the_nearest_tuples():
    pair = {"name": "red", "hex": "#e50000", "other": "blue", "other_hex": "#0343df"}
    (row,) = colortools.compare([pair])
    assert (row["comparative"], row["gold"]) == ("redder", "browner")


def test_given_pairs_keep_their_columns_and_grounded_never_sees_their_colours():
    rows = ct(
        "compare",
        stdin="SKU,Name,Other,Hex,Other Hex\n007,navy,sky blue,#000040,#87ceeb\n"
        "008,navy,sky blue,#ffffe0,#806000\n009,xqzt,red,,\n",
    ).rows
    assert rows[0]["ranking"] == rows[1]["ranking"] and rows[0]["gold"] != rows[1]["gold"]
    assert rows[1]["ranking"][rows[1]["rank"] - 1] == rows[1]["gold"]
    assert (rows[2]["SKU"], rows[2]["comparative"], rows[2]["gold"]) == ("009", None, None)


def test_pairs_are_read_under_headers_as_people_write_them():
    table = "Name,Colour,Other Name,Other Colour\nnavy,#000080,sky blue,#87ceeb\n"
    (row,) = ct("compare", stdin=table).rows
    assert (row["other"], row["gold"]) == ("sky blue", "darker")


def test_the_summary_is_the_mean_over_the_same_pairs():
    for accept in (1, 3):
        ranks = list(filter(None, ct("compare", NAMES, "--accept", accept).column("rank")))
        total = ct("compare", NAMES, "--accept", accept, "--summary").rows[0]
        assert (total["n"], total["mrr"]) == (
            len(ranks),
            pytest.approx(np.mean(1 / np.array(ranks))),
        )
        assert (
            total["mrr_chance"] < total["mrr_frequency"] < total["mrr"]
            and total["mrr_copy"] is None
        )


def test_names_with_the_same_estimate_are_alike():
    for names in (["grey", "gray"], ["Dusty-Rose", "dusty rose"], ["xqzt", "XQZT"]):
        (row,) = colortools.compare(names)
        assert (row["comparative"], row["ranking"]) == ("alike", None)


def test_bare_names_are_each_compared_with_the_last():
    rows = ct("compare", *given_names("navy", "pale blue", "blue")).rows
    assert [(row["name"], row["other"]) for row in rows] == [
        ("navy", "blue"),
        ("pale blue", "blue"),
    ]
    assert rows == colortools.compare(["navy", "pale blue", "blue"])
    assert ct("compare", "-n", "navy").failed_with(1, "give two names")


def test_a_typed_colour_stands_for_itself():
    (row,) = colortools.compare([{"name": None, "hex": "#000040"}, {"name": "blue"}])
    assert (row["name"], row["other"], row["comparative"]) == ("#000040", "blue", "darker")


def test_a_pair_that_lacks_a_name_passes_with_nulls():
    rows = [{"name": "navy", "other": None}, {"name": None, "other": "red"}, {"name": "red"}]
    result = ct("compare", stdin=[*rows, {"name": "navy", "other": "blue"}])
    assert result.column("comparative") == [None, None, None, "darker"]
    assert "lack a name, not ranked: 3" in result.errors


@pytest.mark.parametrize(
    ("name", "other", "comparative"),
    [
        ("dark green", "green", "darker"),
        ("dark red", "red", "darker"),
        ("green", "dark green", "lighter"),
        ("#202020", "#d0d0d0", "darker"),
    ],
)
def test_grounded_gives_the_word_that_the_names_imply(name, other, comparative):
    (row,) = colortools.compare([{"name": name, "other": other}])
    assert row["comparative"] == comparative


@pytest.mark.parametrize(
    ("modifier", "comparative"),
    [
        ("light", "lighter"),
        ("pale", "paler"),
        ("greyish", "greyer"),
        ("bright", "brighter"),
        ("deep", "deeper"),
    ],
)
def test_grounded_scores_a_word_far_lower_when_the_names_are_swapped(modifier, comparative):
    names = [f"{modifier} blue", "blue"]
    right, swapped = (
        row["scores"][row["ranking"].index(comparative)]
        for order in (names, names[::-1])
        for row in colortools.compare(order)
    )
    assert right > 1.5 * swapped


def test_the_scores_are_those_of_the_ranking():
    (row,) = colortools.compare(["dark green", "green"])
    assert len(row["scores"]) == len(row["ranking"]) == len(TUPLES.comparatives)
    assert row["scores"] == sorted(row["scores"], reverse=True)
    assert sum(row["scores"]) == pytest.approx(1, abs=1e-3)


def test_grounded_says_how_many_of_the_names_it_was_trained_on():
    colors = {"blue": "#0000ff", "Light Green": "#90ee90", "my own dusky teal umbrella": "#306060"}
    rows = [{"name": name, "hex": code} for name, code in colors.items()]
    result = ct("compare", "--summary", stdin=rows)
    assert [result.rows[0][key] for key in ("n", "n_names", "n_names_seen")] == [3, 3, 2]
    assert "trained on 2 of the 3 names" in result.errors
    assert "trained on: 4" in ct("compare", stdin=rows).errors


def test_given_pairs_are_segmented_and_every_row_counts(paints):
    rows = [
        {**a, "other": b["name"], "other_hex": b["hex"], "set": "xyy"[i % 3], "odd": bool(i % 2)}
        for i, (a, b) in enumerate(zip(paints[:60], paints[1000:1060], strict=True))
    ]
    flags = ["--by", "set", "--by", "odd", "--min-n", 5]
    compared = ct("compare", *flags, stdin=rows).rows
    assert [row["segment"] for row in compared] == [
        f"{row['set']} × {str(row['odd']).lower()}" for row in rows
    ]
    totals = ct("compare", *flags, "--summary", stdin=rows).rows
    assert [total["n_available"] for total in totals] == [10, 10, 20, 20]
    for total in totals:
        ranks = [r["rank"] for r in compared if r["segment"] == total["segment"] and r["rank"]]
        assert (total["n"], total["mrr"]) == (
            len(ranks),
            pytest.approx(np.mean(1 / np.array(ranks))),
        )
    assert ct("compare", "--by", "shade", stdin=rows).failed_with(1, "no field 'shade'")


@pytest.mark.parametrize(("names", "count"), [(20, 150), (60, 1000), (300, 300), (5000, 25)])
def test_the_interval_covers_the_mean_though_pairs_share_names(names, count):
    """Some names are easy, whichever name they are paired with."""
    random = np.random.default_rng(0)

    def ranks(ease):
        return 1 / random.geometric(1 / (1 + np.exp(1 - ease)))

    truth, covered = ranks(random.normal(size=(2, 10**6)).sum(axis=0)).mean(), []
    for _ in range(300):
        first = random.integers(names, size=count)
        second = (first + random.integers(1, names, size=count)) % names
        ease = random.normal(size=names)
        pairs = list(zip(first.tolist(), second.tolist(), strict=True))
        low, high = interval(ranks(ease[first] + ease[second]), pairs)
        covered.append(low <= truth <= high)
    assert 0.9 <= np.mean(covered) <= 0.98


def test_a_few_right_answers_do_not_prove_a_perfect_ranker():
    low, high = interval(np.ones(5), [(i, -i) for i in range(1, 6)])
    assert low < 0.6 and high == pytest.approx(1)


@needs_shared
@pytest.mark.parametrize(
    "tuples", [SHIPPED, SHARED / "data/comparatives/winn-rebuilt.csv"], ids=["ours", "winn"]
)
def test_grounded_beats_its_baselines_on_unseen_names(tuples):
    total = ct(
        "compare",
        SHARED / "data/colornames/dev.csv",
        "--pairs",
        1000,
        "--tuples",
        tuples,
        "--summary",
    ).rows[0]
    assert total["mrr"] >= max(1.35 * total["mrr_frequency"], 2 * total["mrr_swapped"])


def test_two_unheaded_columns_of_names_are_told_the_form_of_a_pair():
    with pytest.raises(colortools.ColortoolsError, match="call the columns name and other"):
        colortools.compare([("navy", "blue")])


def test_a_placeholder_for_the_other_colour_is_no_bad_row():
    rows = [{"name": "navy", "hex": "#000080", "other": "sky blue", "other_hex": "N/A"}]
    (row,) = ct("compare", stdin=rows).rows
    assert (row["comparative"], row["gold"]) == ("darker", None)
