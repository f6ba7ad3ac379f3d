import base64
import gzip
import zipfile

import numpy as np
from support import ct, given_names

from colortools.embedding.base import EmbeddingCache

NAMES = ["red", "dark green", "the pale blue sky", "red", "navy rose"]


def vectors(*arguments, names=NAMES):
    return np.array(ct("embed", *arguments, *given_names(*names)).column("embedding"))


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

    cache = EmbeddingCache(Counting())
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


def test_fasttext_binaries_use_subwords_and_other_forms_get_a_true_message(tmp_path):
    import fasttext

    (tmp_path / "text").write_text("__label__a dark red and light green and pale blue\n" * 200)
    model = fasttext.train_supervised(
        str(tmp_path / "text"), dim=8, bucket=500, minn=3, maxn=4, epoch=1, thread=1, verbose=0
    )
    path = tmp_path / "words.bin"
    model.save_model(str(path))
    np.testing.assert_allclose(
        vectors("--model", path, names=["greenish"])[0], model["greenish"], atol=1e-6
    )
    whole = path.read_bytes()
    model.quantize(cutoff=300)
    model.save_model(str(tmp_path / "words.ftz"))
    for name, content, message in [
        ("cut.bin", whole[:3000], "truncated"),
        ("stub.bin", whole[:100], "truncated"),
        ("words.bin.gz", gzip.compress(whole), "unpack it"),
        ("words.ftz", (tmp_path / "words.ftz").read_bytes(), "quantised"),
        ("word2vec.bin.gz", gzip.compress(b"1 2\nred \0\0\0\0\0\0\0\0"), "not a fastText model"),
    ]:
        (tmp_path / name).write_bytes(content)
        assert ct("embed", "--model", tmp_path / name, "-n", "red").failed_with(1, message)


def test_a_matrix_has_a_row_for_every_input_row(vec_file, tmp_path):
    rows = [{"name": name} for name in (None, "xqzt", "red", None, "dark red", "xqzt")]
    fields = ct("embed", "--model", vec_file, stdin=rows).column("embedding")
    assert [field is None for field in fields] == [True, True, False, True, False, True]
    flags = ["--model", vec_file, "--prefix", "my_", "--base64", "-o", tmp_path / "x.npy"]
    assert ct("embed", *flags, stdin=rows).status == 0
    matrix = np.load(tmp_path / "x.npy")
    assert matrix.dtype == np.float32
    np.testing.assert_allclose(matrix, [field or [np.nan] * 24 for field in fields], rtol=1e-6)
