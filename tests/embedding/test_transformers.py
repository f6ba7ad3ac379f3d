"""Each kind of model, against its makers' own library."""

import json
import shutil

import numpy as np
import pytest
import torch
import transformers
from support import ct, given_names
from tiny import WORDS, tiny_model

import colortools
from colortools.hub import packing
from colortools.hub.loading import Pretrained

NAMES = ["red", "Dark Green", "the pale blue sky", "red", "navy rose"]


def vectors(folder, names=NAMES, **settings):
    return np.array([row["embedding"] for row in colortools.embed(names, model=folder, **settings)])


def plain(kind, loader=transformers.AutoModel):
    """The tokenizer and the model, as their makers load them."""
    folder = tiny_model(kind)
    loader = transformers.T5EncoderModel if kind in ("t5", "flan") else loader
    model = loader.from_pretrained(folder).requires_grad_(False)
    return transformers.AutoTokenizer.from_pretrained(folder), model


def states(model, ids, layer=-1):
    return model(torch.tensor([ids]), output_hidden_states=True).hidden_states[layer][0].numpy()


@pytest.mark.parametrize(("layer", "pooling"), [(None, None), (0, "max"), (1, "last"), (-1, "cls")])
@pytest.mark.parametrize("kind", ["bert", "roberta", "t5", "flan", "xlnet"])
def test_encoders_match_a_plain_call(kind, layer, pooling):
    tokenizer, model = plain(kind)
    ours = vectors(tiny_model(kind), layer=layer, pooling=pooling)
    for name, vector in zip(NAMES, ours, strict=True):
        ids = tokenizer(name).input_ids
        rows = states(model, ids, -1 if layer is None else layer)
        cls = rows[ids.index(tokenizer.cls_token_id) if tokenizer.cls_token else 0]
        expected = {None: rows.mean(0), "max": rows.max(0), "cls": cls, "last": rows[-1]}
        np.testing.assert_allclose(vector, expected[pooling], atol=1e-4)


@pytest.mark.parametrize("kind", ["gpt2", "chat"])
def test_causal_models_get_a_start_token_and_a_leading_space(kind):
    tokenizer, model = plain(kind)
    for name, vector in zip(NAMES, vectors(tiny_model(kind)), strict=True):
        rows = states(model, tokenizer(f"{tokenizer.bos_token} {name}").input_ids)
        np.testing.assert_allclose(vector, rows[1:].mean(0), atol=1e-4)


@pytest.mark.parametrize("kind", ["bert", "roberta", "t5", "gpt2"])
def test_a_template_pools_the_names_tokens_alone(kind):
    tokenizer, model = plain(kind)
    names, template = ["red", "dark greener", "colour"], "the colour {} is pale"
    means = vectors(tiny_model(kind), names, template=template)
    lasts = vectors(tiny_model(kind), names, template=template, pooling="last")
    for name, mean, last in zip(names, means, lasts, strict=True):
        ids = [tokenizer.bos_token_id] * (kind == "gpt2") + tokenizer(
            template.format(name)
        ).input_ids
        start = len(tokenizer.tokenize("the colour")) + (kind != "t5")
        rows = states(model, ids)[start : start + len(tokenizer.tokenize(f" {name}"))]
        np.testing.assert_allclose([mean, last], [rows.mean(0), rows[-1]], atol=1e-4)


@pytest.mark.parametrize("layer", [None, "all"])
def test_several_templates_are_averaged(layer):
    model, templates = tiny_model("bert"), ["the colour {}", "{} is pale"]
    first, second = (vectors(model, template=each, layer=layer) for each in templates)
    flags = [word for each in templates for word in ("--template", each)]
    assert not np.allclose(first, second, atol=1e-3)
    both = vectors(model, template=templates, layer=layer)
    np.testing.assert_allclose(both, (first + second) / 2, atol=1e-5)
    (label,) = ct("embed", "--model", model, "-n", "red", *flags).column("embedding_model")
    assert label.endswith("template=the colour {} template={} is pale")


@pytest.mark.parametrize("template", ["{}", "the colour {}"])
@pytest.mark.parametrize("kind", ["clip", "siglip", "naflex"])
def test_clip_and_siglip_give_their_projected_text_features(kind, template):
    tokenizer, model = plain(kind)
    padding = {} if kind == "clip" else {"padding": "max_length", "max_length": 64}
    ours = vectors(tiny_model(kind), template=template)
    assert ours.shape == (len(NAMES), 24)
    for name, vector in zip(NAMES, ours, strict=True):
        ids = tokenizer(template.format(name.lower()), return_tensors="pt", **padding).input_ids
        np.testing.assert_allclose(vector, model.get_text_features(ids).pooler_output[0], atol=1e-4)


@pytest.mark.parametrize(
    ("kind", "poolings"),
    [("bert", "cls"), ("bert", ("max", "mean_sqrt_len_tokens", "mean")), ("t5", "weightedmean"),
     ("gpt2", "lasttoken")],
)  # fmt: skip
def test_sentence_transformers_models_use_their_own_steps(kind, poolings, tmp_path):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer import modules

    pooling = modules.Pooling(32, poolings)
    steps = [modules.Transformer(tiny_model(kind)), pooling]
    steps += [modules.Dense(pooling.get_embedding_dimension(), 8), modules.Normalize()]
    steps[0].tokenizer.pad_token = steps[0].tokenizer.pad_token or steps[0].tokenizer.eos_token
    peer = SentenceTransformer(
        modules=steps, prompts={"query": "the colour "}, default_prompt_name="query", device="cpu"
    )
    peer.save(str(tmp_path), create_model_card=False)
    np.testing.assert_allclose(vectors(tmp_path), peer.encode(NAMES), atol=1e-4)


@pytest.mark.parametrize("width", [5, 100])
def test_a_saved_truncate_dim_cuts_the_finished_vector(width, tmp_path):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer import modules

    steps = [modules.Transformer(tiny_model("bert")), modules.Pooling(32), modules.Normalize()]
    peer = SentenceTransformer(modules=steps, truncate_dim=width, device="cpu")
    peer.save(str(tmp_path), create_model_card=False)
    np.testing.assert_allclose(vectors(tmp_path), peer.encode(NAMES), atol=1e-4)
    assert vectors(tmp_path).shape[1] == min(width, 32)
    assert vectors(tmp_path, layer=-1).shape[1] == 32


def test_the_older_settings_of_sentence_transformers_are_read(tmp_path):
    shutil.copytree(tiny_model("bert"), tmp_path, dirs_exist_ok=True)
    (tmp_path / "1_Pooling").mkdir()
    (tmp_path / "1_Pooling/config.json").write_text(
        '{"pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false}'
    )
    steps = [{"path": "1_Pooling", "type": "sentence_transformers.models.Pooling"}]
    (tmp_path / "modules.json").write_text(json.dumps(steps))
    assert np.array_equal(vectors(tmp_path), vectors(tiny_model("bert"), pooling="cls"))
    (tmp_path / "modules.json").write_text(json.dumps([{"path": "", "type": "own.Pooling"}]))
    assert ct("embed", "--model", tmp_path, "-n", "red").failed_with(1, "its own code")


@pytest.mark.parametrize(
    ("kind", "flags"),
    [
        ("gpt2", ["--pooling", "cls"]),
        ("clip", ["--pooling", "cls"]),
        ("gpt2", ["--pooling", "cls", "--layer", "all"]),
        ("bert", ["--pooling", "cls", "--layer", 0]),
        ("bert", ["--pooling", "last", "--layer", 0]),
        ("siglip", ["--layer", 0]),
    ],
)
def test_a_pooling_that_ignores_the_name_is_refused(kind, flags):
    result = ct("embed", "--model", tiny_model(kind), *flags, "-n", "red")
    assert result.failed_with(2, "same vector", "--pooling mean")


@pytest.mark.parametrize("kind", ["bert", "gpt2", "t5", "clip"])
def test_all_layers_come_from_one_pass_and_equal_each_alone(kind, monkeypatch):
    folder, passes = tiny_model(kind), []
    load = Pretrained.load

    def counting(*arguments, **settings):
        model = load(*arguments, **settings)
        model.register_forward_hook(lambda *details: passes.append(1))
        return model

    monkeypatch.setattr(Pretrained, "load", counting)
    rows = ct(
        "embed",
        "--model",
        folder,
        "--layer",
        "all",
        "--pooling",
        "max",
        *given_names("red", "blue"),
    ).rows
    assert len(passes) <= 2  # the check for constant vectors, then the names
    assert [(row["name"], row["layer"]) for row in rows] == [
        (name, layer) for name in ("red", "blue") for layer in range(3)
    ]
    assert {row["embedding_model"] for row in rows} == {f"{folder} pooling=max"}
    for layer in range(3):
        alone = vectors(folder, ["red", "blue"], layer=layer, pooling="max")
        np.testing.assert_allclose([row["embedding"] for row in rows[layer::3]], alone, atol=1e-5)


def test_a_constant_layer_among_all_is_null(tmp_path):
    flags = ["--model", tiny_model("bert"), "--layer", "all", "--pooling", "cls"]
    result = ct("embed", *flags, "-n", "red")
    assert [vector is None for vector in result.column("embedding")] == [True, False, False]
    assert "layer 0 gives every name the same vector" in result.errors
    ct("embed", *flags, "-o", tmp_path / "x.npy", stdin=[{"name": "red"}, {"name": None}])
    matrix = np.load(tmp_path / "x.npy")
    assert matrix.shape == (2, 3, 32) and np.isnan(matrix[1]).all() and np.isnan(matrix[:, 0]).all()
    np.testing.assert_allclose(matrix[0, 1:], result.column("embedding")[1:], atol=1e-6)


@pytest.mark.parametrize("kind", ["bert", "roberta", "gpt2", "siglip"])
def test_many_names_and_overlong_ones_go_in_chunks_and_keep_their_order(kind):
    random = np.random.default_rng(0)
    names = [" ".join(random.choice(WORDS, random.integers(3, 6))) for _ in range(900)]
    names[450] = "q " * 499
    together = vectors(tiny_model(kind), names)
    some = [0, 449, 450, 451, 899]
    alone = vectors(tiny_model(kind), [names[place] for place in some])
    np.testing.assert_allclose(together[some], alone, atol=1e-4)


def test_a_batch_for_each_core_gives_the_same_vectors_and_leaves_torch_as_it_was():
    random = np.random.default_rng(0)
    names = [" ".join(random.choice(WORDS, random.integers(3, 14))) for _ in range(900)]
    found, before = [], torch.get_num_threads()
    for cores in (1, 2):
        torch.set_num_threads(cores)
        found.append(vectors(tiny_model("bert"), names, layer="all"))
        assert torch.get_num_threads() == cores
    torch.set_num_threads(before)
    np.testing.assert_allclose(*found, atol=1e-5)


@pytest.mark.parametrize("kind", ["bert", "t5", "gpt2", "siglip"])
def test_bfloat16_is_close_to_float32_and_is_named(kind):
    rows = colortools.embed(NAMES, model=tiny_model(kind), dtype="bfloat16")
    rough, exact = np.array([row["embedding"] for row in rows]), vectors(tiny_model(kind))
    assert 0 < np.linalg.norm(rough - exact) < 0.1 * np.linalg.norm(exact)
    assert rows[0]["embedding_model"].endswith(" dtype=bfloat16")


@pytest.mark.parametrize("kind", ["bert", "gpt2"])
def test_the_vectors_are_the_same_where_torch_lacks_the_private_operators(kind, monkeypatch):
    packed = vectors(tiny_model(kind))
    monkeypatch.setattr(torch.ops, "mkldnn", object())
    monkeypatch.setattr(packing, "can_pack", packing.can_pack.__wrapped__)
    np.testing.assert_allclose(vectors(tiny_model(kind)), packed, atol=1e-4)


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("bert", "[MASK] blue"),
        ("roberta", "<mask> </s>"),
        ("t5", "<extra_id_0>"),
        ("chat", "<|turn|>"),
    ],
)
def test_special_tokens_in_a_name_stay_text(kind, name):
    source = Pretrained(tiny_model(kind))
    ids = source.token_ids([source.as_text(name)], add_special_tokens=False)[0]
    assert set(ids) & set(source.tokenizer.added_tokens_decoder) <= {source.tokenizer.unk_token_id}


def test_a_wrong_layer_says_which_there_are():
    folder = tiny_model("bert")
    assert ct("embed", "--model", folder, "--layer", 3, "-n", "red").failed_with(2, "0 to 2")
    assert ct("embed", "--model", folder, "--layer", "top", "-n", "red").failed_with(2, "or all")
