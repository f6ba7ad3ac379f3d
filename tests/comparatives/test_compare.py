import csv
import itertools

import numpy as np
import pytest
from skimage.color import deltaE_ciede2000
from support import NAMES, SHARED, ct, needs_shared

from colortools.color.spaces import hex_to_lab
from colortools.comparatives.comparing import Comparer, expected_reciprocal_rank
from colortools.comparatives.gold import SHIPPED, Example, Tuples
from colortools.comparatives.pairs import Pair
from colortools.comparatives.prompted import Prompted
from colortools.comparatives.rankers import Answer, Query
from colortools.comparatives.rules import derive_tuples
from colortools.lists.reader import read_records

TUPLES = Tuples()
QUERY = Query("navy", "[MASK] <mask> <extra_id_0> sky", [Example("dark red", "darker", "rose")] * 4)


def table(path):
    with open(path, encoding="utf-8") as file:
        return list(csv.DictReader(file))


@needs_shared
def test_the_shipped_table_is_what_the_rules_give_and_agrees_with_winns():
    ours = table(SHIPPED)
    assert list(derive_tuples(read_records(SHARED / "data/munroe/train.csv.gz"))) == ours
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


def test_gold_is_the_nearest_tuple_and_darker_means_lower_lightness(paints):
    rows, colors = table(SHIPPED), [row["hex"] for row in paints[:400]]
    targets, references = (
        hex_to_lab(row[key] for row in rows) for key in ("target_hex", "reference_hex")
    )
    seen = set()
    for a, b, order in zip(
        hex_to_lab(colors[:200]),
        hex_to_lab(colors[200:]),
        TUPLES.rank(colors[:200], colors[200:]),
        strict=True,
    ):
        costs = deltaE_ciede2000(a[None], targets) + deltaE_ciede2000(b[None], references)
        wrong = "darker" if a[0] > b[0] else "lighter"
        expected = next(
            rows[i]["comparative"] for i in costs.argsort() if rows[i]["comparative"] != wrong
        )
        assert TUPLES.comparatives[order[0]] == expected
        seen.add(expected)
    assert {"darker", "lighter"} <= seen


@pytest.mark.parametrize("kind", ["bert", "roberta", "t5"])
def test_shared_passes_score_as_each_candidate_alone(tiny_models, kind):
    import torch
    import transformers

    ranker = Prompted(tiny_models[kind], ["darker", "red", "more pale", "paler", "more electric"])
    ids, tokenizer = (
        ranker.prompt(QUERY)[0],
        transformers.AutoTokenizer.from_pretrained(tiny_models[kind]),
    )
    mask = (
        tokenizer.convert_tokens_to_ids("<extra_id_0>") if kind == "t5" else tokenizer.mask_token_id
    )
    assert ids.count(mask) == 1 and len({len(c) for c in ranker.candidates}) > 2
    loader = (
        transformers.AutoModelForSeq2SeqLM if kind == "t5" else transformers.AutoModelForMaskedLM
    )
    model, at, expected = loader.from_pretrained(tiny_models[kind]), ids.index(mask), []
    for tokens in ranker.candidates:
        if kind == "t5":
            logits = model(torch.tensor([ids]), labels=torch.tensor([[mask, *tokens]])).logits[
                0, 1:
            ]
        else:
            logits = model(torch.tensor([ids[:at] + [mask] * len(tokens) + ids[at + 1 :]])).logits[
                0, at:
            ]
        expected.append(logits.log_softmax(-1)[range(len(tokens)), tokens].mean().item())
    np.testing.assert_allclose(ranker.answer([QUERY])[0].scores, expected, atol=1e-4)


def test_a_long_prompt_loses_examples_and_says_so_but_keeps_its_mask(tiny_models):
    result = ct(
        "compare", "--model", tiny_models["bert"], "--k", 20, "-n", "q " * 400, "-n", "z" * 90
    )
    assert sorted(result.rows[0]["ranking"]) == TUPLES.comparatives
    assert "lost examples: 1" in result.errors


def test_the_querys_names_are_never_among_its_examples():
    class Recording:
        label, is_prompted = "recording", True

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


def test_segments_and_the_baselines_of_a_prompted_model(tiny_models):
    scored = ct("score", NAMES)
    totals = ct(
        "compare",
        "--model",
        tiny_models["t5"],
        "--pairs",
        4,
        "--k",
        5,
        "--by",
        "color_word",
        "--summary",
        stdin=scored,
    ).rows
    assert [(total["segment"], total["n"], total["k"]) for total in totals] == [
        ("false", 4, 5),
        ("true", 4, 5),
    ]
    assert all(0 < total[key] <= 1 for total in totals for key in ("mrr_copy", "mrr_swapped"))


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
