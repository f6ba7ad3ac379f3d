"""Each kind of language model, against one plain pass for each candidate."""

import numpy as np
import pytest
import torch
import transformers
from support import NAMES, ct
from tiny import tiny_model

import colortools
from colortools.comparatives.gold import Example, Tuples
from colortools.comparatives.prompted import Prompted, t5
from colortools.comparatives.prompted.prompts import request
from colortools.comparatives.rankers import Query
from colortools.hub.loading import Pretrained

CANDIDATES = ["darker", "red", "more pale", "paler", "more electric"]
QUERY = Query("navy", "sky blue", [Example("dark red", "darker", "rose")] * 2)
EXAMPLES = "dark red is darker than rose. " * 2


def scores(kind, query=QUERY, **settings):
    ranker = Prompted(Pretrained(tiny_model(kind)), CANDIDATES, **settings)
    return ranker.answer([query])[0].scores


def plain(kind, loader):
    folder = tiny_model(kind)
    model = loader.from_pretrained(folder).requires_grad_(False)
    return transformers.AutoTokenizer.from_pretrained(folder), model


def assert_same_but_for_a_constant(found, expected):
    np.testing.assert_allclose(found - found[0], np.subtract(expected, expected[0]), atol=1e-3)


@pytest.mark.parametrize("kind", ["bert", "roberta"])
def test_a_masked_model_scores_each_candidate_as_if_alone(kind):
    tokenizer, model = plain(kind, transformers.AutoModelForMaskedLM)
    ids = tokenizer(f"{EXAMPLES}navy is {tokenizer.mask_token} than sky blue.").input_ids
    at, expected = ids.index(tokenizer.mask_token_id), []
    for candidate in CANDIDATES:
        tokens = tokenizer(f" {candidate}", add_special_tokens=False).input_ids
        logits = model(torch.tensor([ids[:at] + [ids[at]] * len(tokens) + ids[at + 1 :]])).logits
        expected.append(logits[0, at:].log_softmax(-1)[range(len(tokens)), tokens].mean())
    np.testing.assert_allclose(scores(kind), expected, atol=1e-4)


@pytest.mark.parametrize("kind", ["t5", "flan"])
def test_t5_scores_each_candidate_as_if_alone(kind, monkeypatch):
    monkeypatch.setattr(t5, "_TOKENS_IN_A_ROW", 24)
    monkeypatch.setattr(t5, "_LEAST_CHANCE_OF_SENTINEL", 1e-300)
    tokenizer, model = plain(kind, transformers.AutoModelForSeq2SeqLM)
    prompt = tokenizer(f"{EXAMPLES}navy is <extra_id_0> than sky blue.", return_tensors="pt")
    expected = []
    for candidate in CANDIDATES:
        labels = tokenizer(f"<extra_id_0> {candidate}", add_special_tokens=False).input_ids
        table = model(**prompt, labels=torch.tensor([labels])).logits[0].log_softmax(-1)
        expected.append(table[range(len(labels)), labels][1:].mean())
    np.testing.assert_allclose(scores(kind), expected, atol=1e-4)


def test_a_t5_that_has_unlearned_its_sentinels_scores_whole_answers(monkeypatch):
    monkeypatch.setattr(t5, "_LEAST_CHANCE_OF_SENTINEL", 1)
    tokenizer, model = plain("flan", transformers.AutoModelForSeq2SeqLM)
    prompt, expected = tokenizer(request(QUERY), return_tensors="pt"), []
    for candidate in CANDIDATES:
        labels = tokenizer(f"navy is {candidate} than sky blue.", return_tensors="pt").input_ids
        expected.append(-model(**prompt, labels=labels).loss * labels.numel())
    np.testing.assert_allclose(scores("flan"), expected, atol=1e-3)


@pytest.mark.parametrize(("query", "examples"), [(QUERY, EXAMPLES), (Query(*QUERY[:2]), "")])
@pytest.mark.parametrize("kind", ["gpt2", "chat"])
def test_a_causal_model_scores_sentences_as_minicons_does(kind, query, examples):
    from minicons.scorer import IncrementalLMScorer

    sentences = [f" {examples}navy is {candidate} than sky blue." for candidate in CANDIDATES]
    peer = IncrementalLMScorer(tiny_model(kind), "cpu")
    expected = peer.sequence_score(sentences, reduction=lambda x: x.sum().item(), bos_token=True)
    assert_same_but_for_a_constant(scores(kind, query, chat=False), expected)


def whole_text_scores(kind, texts):
    tokenizer, model = plain(kind, transformers.AutoModelForCausalLM)
    rows = [tokenizer(text, return_tensors="pt").input_ids for text in texts]
    return [-model(ids, labels=ids).loss.item() * (ids.numel() - 1) for ids in rows]


def test_a_chat_model_answers_a_request_in_its_own_template():
    asked = f"<|turn|>user\n{request(QUERY)}<|endoftext|><|turn|>assistant\n"
    texts = [f"{asked}navy is {candidate} than sky blue." for candidate in CANDIDATES]
    assert_same_but_for_a_constant(scores("chat"), whole_text_scores("chat", texts))


def test_a_recurrent_model_needs_no_cache():
    texts = [f"<|endoftext|> {EXAMPLES}navy is {each} than sky blue." for each in CANDIDATES]
    assert_same_but_for_a_constant(scores("mamba"), whole_text_scores("mamba", texts))


@pytest.mark.parametrize("kind", ["bert", "roberta", "t5", "chat"])
def test_special_tokens_in_a_name_stay_text(kind):
    source = Pretrained(tiny_model(kind))
    special = set(source.tokenizer.added_tokens_decoder) - {source.tokenizer.unk_token_id}
    prompts = (
        Prompted(source, CANDIDATES).prompt(Query("navy", other))[0][0]
        for other in ("sky", "[MASK] <mask> <extra_id_0> <|turn|> sky")
    )
    harmless, marked = ([token for token in ids if token in special] for ids in prompts)
    assert harmless == marked


@pytest.mark.parametrize("kind", ["bert", "gpt2"])
def test_a_long_prompt_loses_examples_and_says_so(kind):
    result = ct("compare", "--model", tiny_model(kind), "--k", 5, "-n", "q " * 400, "-n", "z" * 20)
    assert sorted(result.rows[0]["ranking"]) == Tuples().comparatives
    assert "lost examples: 1" in result.errors


@pytest.mark.parametrize("kind", ["bert", "t5", "chat"])
def test_bfloat16_scores_are_close(kind):
    assert np.corrcoef(scores(kind), scores(kind, dtype="bfloat16"))[0, 1] > 0.98


@pytest.mark.parametrize("kind", ["xlnet", "clip"])
def test_other_models_are_refused_by_name(kind):
    result = ct("compare", "--model", tiny_model(kind), "-n", "navy", "-n", "red")
    assert result.failed_with(1, f"of type {kind}")


def test_k_0_shows_no_examples():
    folder = tiny_model("gpt2")
    (row,) = colortools.compare(["navy", "sky blue"], model=folder, k=0)
    labels = Tuples().comparatives
    texts = [f"<|endoftext|> navy is {each} than sky blue." for each in labels]
    assert row["comparative"] == labels[np.argmax(whole_text_scores("gpt2", texts))]
    (total,) = ct("compare", NAMES, "--model", folder, "--k", 0, "--pairs", 2, "--summary").rows
    assert [total[key] for key in ("n", "k", "mrr_copy", "n_names_seen")] == [2, 0, None, None]


def test_the_examples_of_given_pairs_can_come_from_a_list(monkeypatch):
    shown, prompt = [], Prompted.prompt
    monkeypatch.setattr(Prompted, "prompt", lambda *given: shown.append(given[1]) or prompt(*given))
    listed = [{"name": f"tone {i}", "hex": f"#{i * 0x0F0D0B:06x}"} for i in range(10)]
    pair = [{"name": "navy", "other": "tone 3"}]
    colortools.compare(pair, model=tiny_model("bert"), k=5, examples=listed)
    names = [name for example in shown[0].examples for name in (example.name, example.other)]
    assert len(names) == 8 and set(names) <= {row["name"] for row in listed} - {"tone 3"}
    assert ct("compare", NAMES, "--examples", NAMES).failed_with(2, "language model")


def test_segments_and_the_baselines_of_a_prompted_model():
    flags = ["--model", tiny_model("t5"), "--pairs", 4, "--k", 5, "--by", "color_word", "--summary"]
    totals = ct("compare", *flags, stdin=ct("score", NAMES)).rows
    assert [(total["segment"], total["n"], total["k"]) for total in totals[:2]] == [
        ("false", 4, 5),
        ("true", 4, 5),
    ]
    assert all(0 < total[key] <= 1 for total in totals[:2] for key in ("mrr_copy", "mrr_swapped"))
