import base64
import socket
import zipfile

import numpy as np
import pytest
from support import ct, given_names, shell

from colortools.embedding.base import Cached

NAMES = ["red", "dark green", "the pale blue sky", "red", "navy rose"]


def vectors(*arguments, names=NAMES):
    return np.array(ct("embed", *arguments, *given_names(*names)).column("embedding"))


@pytest.mark.parametrize(("layer", "pooling"), [(-1, "mean"), (0, "max"), (1, "cls")])
@pytest.mark.parametrize("kind", ["bert", "roberta", "t5"])
def test_vectors_match_a_plain_transformers_call(tiny_models, kind, layer, pooling):
    import transformers

    folder = tiny_models[kind]
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = (
        transformers.T5EncoderModel if kind == "t5" else transformers.AutoModel
    ).from_pretrained(folder)
    ours = vectors(
        "--model", folder, "--layer", layer, "--pooling", pooling, "--template", "the colour {}"
    )
    for name, vector in zip(NAMES, ours, strict=True):
        output = model(
            **tokenizer(f"the colour {name}", return_tensors="pt"), output_hidden_states=True
        )
        states = output.hidden_states[layer][0].detach().numpy()
        expected = {"mean": states.mean(0), "max": states.max(0), "cls": states[0]}[pooling]
        np.testing.assert_allclose(vector, expected, atol=1e-4)


@pytest.mark.parametrize(
    ("kind", "name"), [("bert", "[MASK] blue"), ("roberta", "<mask> </s>"), ("t5", "<extra_id_0>")]
)
def test_special_tokens_in_a_name_stay_text(tiny_models, kind, name):
    from colortools.hub.loading import Pretrained

    source = Pretrained(tiny_models[kind])
    ids = source.token_ids([source.as_text(name)], add_special_tokens=False)[0]
    assert set(ids) & set(source.tokenizer.all_special_ids) <= {source.tokenizer.unk_token_id}


def test_base64_holds_the_same_float32_values():
    packed = ct("embed", "--model", "ngrams", "--base64", "-n", "teal").column("embedding")[0]
    plain = vectors("--model", "ngrams", names=["teal"])[0].astype("f4")
    assert np.array_equal(np.frombuffer(base64.b64decode(packed), "<f4"), plain)


def test_ngrams_know_spelling_alone():
    green, greenish, red = vectors("--model", "ngrams", names=["Green", "greenish", "red"])
    assert green @ greenish > 0.5 > abs(green @ red)


def test_a_repeated_name_is_embedded_once():
    asked = []

    class Counting:
        def embed(self, names):
            asked.extend(names)
            return np.ones((len(names), 2), np.float32)

    cache = Cached(Counting())
    cache.vectors(["a", "b", "a"])
    cache.vectors(["b", "c"])
    assert asked == ["a", "b", "c"]


def test_vec_files_give_the_mean_of_known_words(vec_file, tmp_path):
    with zipfile.ZipFile(tmp_path / "words.vec.zip", "w") as archive:
        archive.write(vec_file, "words.vec")
    table = {w: np.array(v, float) for w, *v in map(str.split, vec_file.read_text().splitlines())}
    for path in (vec_file, tmp_path / "words.vec.zip"):
        known, unknown = ct("embed", "--model", path, "-n", "Dark Red xqzt", "-n", "xqzt").column(
            "embedding"
        )
        np.testing.assert_allclose(known, (table["dark"] + table["red"]) / 2, atol=1e-6)
        assert unknown is None


def test_fasttext_binaries_use_subwords(tmp_path):
    import fasttext

    (tmp_path / "text").write_text("dark red and light green and pale blue\n" * 200)
    model = fasttext.train_unsupervised(
        str(tmp_path / "text"), dim=8, bucket=500, epoch=1, thread=1, verbose=0
    )
    path = tmp_path / "words.bin"
    model.save_model(str(path))
    np.testing.assert_allclose(
        vectors("--model", path, names=["greenish"])[0], model["greenish"], atol=1e-6
    )
    path.write_bytes(path.read_bytes()[:3000])
    assert ct("embed", "--model", path, "-n", "red").failed_with(1, "truncated")


def test_a_mistyped_model_gets_one_line(server, tmp_path):
    result = shell("ct-embed -n red --model bret", HF_ENDPOINT=server.url, HF_HOME=str(tmp_path))
    assert result.failed_with(1, "cannot load model 'bret'", "check the")
    assert server.requests and len(result.errors.splitlines()) == 1


def test_an_unreachable_hub_gets_one_line(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        hub = f"http://127.0.0.1:{closed.getsockname()[1]}"
        result = shell("ct-embed -n red", HF_ENDPOINT=hub, HF_HOME=str(tmp_path))
    assert result.failed_with(1, "unreachable")
    assert len(result.errors.splitlines()) == 1


def test_a_models_own_code_is_never_run(tmp_path):
    (tmp_path / "config.json").write_text(
        '{"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}'
    )
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert ct("embed", "--model", tmp_path, "-n", "red").failed_with(1, "its own code")
    assert not (tmp_path / "ran").exists()
