import colorsys

import numpy as np
import pytest
from support import SHARED, ct, given_names, jsonl, needs_shared

from colortools.color.spaces import hex_to_rgb, hsv_to_rgb, rgb_to_hex
from colortools.estimation.estimator import Estimator
from colortools.estimation.families import basic_families
from colortools.estimation.modelfile import ModelFile, table_rows, unpack_texts
from colortools.estimation.observations import Observations
from colortools.estimation.white2019.histograms import MIDDLES, binned, smoothed
from colortools.estimation.white2019.tokens import tokenize
from colortools.lists.reader import read_records

HUES = {
    "red": 0.99,
    "green": 0.33,
    "blue": 0.62,
    "brown": 0.08,
    "greenish brown": 0.13,
    "brownish green": 0.24,
}


def survey(seed, count):
    """Saturation and value move together within a name, as a mixture can learn."""
    random, rows = np.random.default_rng(seed), []
    for name, hue in HUES.items():
        for prefix, value in (("", 0.7), ("dark ", 0.35)):
            shared = random.normal(0, 0.1, count)
            hsv = np.column_stack(
                [random.normal(hue, 0.02, count) % 1, 0.65 + shared, value + shared]
            )
            rows += [
                {"name": prefix + name, "hex": code}
                for code in rgb_to_hex(hsv_to_rgb(hsv.clip(0, 1)))
            ]
    return rows


@pytest.fixture(scope="module")
def train(tmp_path_factory, vec_file):
    folder = tmp_path_factory.mktemp("models")
    (folder / "train.jsonl").write_text(jsonl(survey(0, 300)))

    def trained(encoder, head=None, steps=5, *more):
        path = folder / f"{encoder}-{head}-{steps}{''.join(more)}.npz"
        network = ["--head", head, "--vectors", vec_file, "--steps", steps] if head else []
        if not path.exists():
            result = ct(
                "train", folder / "train.jsonl", "--encoder", encoder, *network, *more, "-o", path
            )
            assert result.status == 0, result.errors
        return path

    return trained


def summary(model, rows):
    return ct("estimate", "--model", model, "--summary", stdin=rows).rows[0]


def hue_of(model, name):
    return colorsys.rgb_to_hsv(
        *hex_to_rgb(ct("estimate", "--model", model, "-n", name).column("estimate"))[0]
    )[0]


@pytest.mark.parametrize(
    ("name", "tokens"),
    [
        ("reddish blue-gray", "red ish blue - grey"),
        ("muddy rosy purplish", "mud y rose y purple ish"),
        ("Pinkish mossy robin's", "pink ish moss y robin 's"),
        ("very british navy irish", "very british navy irish"),
        ("bluish kahki blurple", "blue ish khaki blue-purple"),
        ("puppy radish", "puppy radish"),
    ],
)
def test_tokens(name, tokens):
    assert tokenize(name) == tokens.split()


@needs_shared
def test_the_survey_has_the_authors_number_of_tokens():
    names = {row["name"] for row in read_records(SHARED / "data/munroe/dev.csv.gz")}
    assert len({token for name in names for token in tokenize(name)}) == 308


def test_binning_is_linear_and_wraps_hue_alone():
    counts = binned(np.array([[0, 0, 2.25 / 256]]), np.array([0]), 1)[0]
    assert (counts[0, 0], counts[0, 255], counts[1, 0], counts[2, 1], counts[2, 2]) == (
        0.5,
        0.5,
        1,
        0.25,
        0.75,
    )


def test_the_kde_agrees_with_the_density_that_was_sampled():
    from scipy.stats import norm

    hsv = np.random.default_rng(0).normal([0, 0.5, 0.5], 0.08, (20_000, 3)) % 1
    hue, saturation, _ = smoothed(binned(hsv, np.zeros(20_000, int), 1))[0] * 256
    np.testing.assert_allclose(saturation, norm.pdf(MIDDLES, 0.5, 0.08), atol=0.2)
    np.testing.assert_allclose(np.roll(hue, 128), norm.pdf(MIDDLES, 0.5, 0.08), atol=0.2)


@pytest.mark.parametrize("head", ["point", "histogram", "mixture"])
@pytest.mark.parametrize("encoder", ["sowe", "cnn", "gru", "lstm"])
def test_numpy_prediction_matches_the_torch_network(train, encoder, head):
    import torch

    from colortools.estimation.white2019.torch_network import PaperNetwork, mixture_log_density

    path = train(encoder, head)
    arrays, model = ModelFile.read(path).arrays, Estimator(path).model
    network = PaperNetwork(torch.tensor(table_rows(arrays, slice(None))), encoder, head).eval()
    network.load_state_dict({key: torch.tensor(arrays[key]) for key in network.state_dict()})
    colors = [
        model.parse(n).colors[0]
        for n in ("red", "dark greenish brown", "crimson", "pale blurple sky-blue red rose")
    ]
    ids = unpack_texts(arrays["words"])
    names = [[ids.index(word) for word in color.words] for color in colors]
    outputs = network(names).detach()
    np.testing.assert_allclose(model.outputs(names), outputs, atol=1e-5)
    if head == "mixture":
        hsv = MIDDLES[np.random.default_rng(0).integers(0, 256, (4, 3))]
        ours = (
            model.predict(colors, basic_families()).distributions.bin_probability(np.arange(4), hsv)
            * 256**3
        )
        theirs = mixture_log_density(outputs, torch.tensor(hsv)[:, None]).exp()[:, 0]
        np.testing.assert_allclose(ours, theirs, rtol=0.01)


def test_the_summary_agrees_with_a_plain_loop(train):
    rows, path = survey(1, 5), train("kde")
    estimates = ct("estimate", "--model", path, "--distribution", stdin=rows).column("distribution")
    surprise, true_wrap, papers_wrap = [], [], []
    for row, histograms in zip(rows, estimates, strict=True):
        h, s, v = observed = colorsys.rgb_to_hsv(*hex_to_rgb([row["hex"]])[0])
        channels = np.array(list(histograms.values()))
        surprise.append(
            -sum(
                np.log(c[min(int(x * 256 + 1e-9), 255)])
                for c, x in zip(channels, observed, strict=True)
            )
        )
        turn = np.angle(channels[0] @ np.exp(2j * np.pi * MIDDLES)) / (2 * np.pi) % 1 - h
        rest = (channels[1] @ MIDDLES - s) ** 2 + (channels[2] @ MIDDLES - v) ** 2
        true_wrap.append(min(abs(turn), 1 - abs(turn)) ** 2 + rest)
        papers_wrap.append(min(turn**2, (turn - 1) ** 2) + rest)
    result = summary(path, [*rows, {"name": "unseen", "hex": "#000000"}])
    assert (result["n"], result["n_unestimated"]) == (60, 1)
    expected = np.exp(np.mean(surprise)) / 256**3, np.mean(true_wrap), np.mean(papers_wrap)
    assert (result["perplexity"], result["mse"], result["mse_paper"]) == pytest.approx(
        expected, rel=1e-4
    )


def test_the_mean_is_circular_and_null_for_an_unseen_name(train):
    assert hue_of(train("mean"), "RED") == pytest.approx(0.99, abs=0.01)
    assert ct("estimate", "--model", train("mean"), "-n", "light red").column("estimate") == [None]
    assert ct("estimate", "--model", train("mean"), "-n", "red", "--samples", 1).failed_with(
        2, "point model"
    )


def test_the_mixture_beats_independent_channels(train):
    test = survey(1, 100)
    assert (
        summary(train("sowe", "mixture", 150), test)["perplexity"]
        < 0.8 * summary(train("kde"), test)["perplexity"]
    )


def test_smoothed_targets_help_where_rows_are_few(train):
    plain, smooth = (
        summary(train("sowe", "histogram", 100, *f), survey(1, 20))
        for f in ([], ["--smooth-targets"])
    )
    assert plain["perplexity"] != smooth["perplexity"] < 0.05


def test_order_matters_and_new_words_are_read_from_their_vectors(train):
    model = train("gru", "point", 200)
    assert hue_of(model, "greenish brown") + 0.05 < hue_of(model, "brownish green")
    assert abs((hue_of(model, "crimson") - 0.99 + 0.5) % 1 - 0.5) < 0.03


def test_samples_follow_the_distribution_and_the_seed(train):
    def draw(seed):
        arguments = [
            "--model",
            train("kde"),
            "--samples",
            500,
            "--seed",
            seed,
            *given_names("blue"),
        ]
        return ct("estimate", *arguments).column("samples")[0]

    hues = [colorsys.rgb_to_hsv(*rgb)[0] for rgb in hex_to_rgb(draw(0))]
    assert np.median(hues) == pytest.approx(0.62, abs=0.01)
    assert draw(0) == draw(0) != draw(1)


def test_cell_shares_agree_with_the_samples(train):
    from colortools.color.spaces import rgb_to_lab

    model = Estimator(train("kde")).model
    distributions = model.predict(model.parse("green").colors, basic_families()).distributions
    lab = rgb_to_lab(hsv_to_rgb(distributions.sample(0, 20_000, np.random.default_rng(0))))
    np.testing.assert_allclose(
        distributions.cell_shares()[0], model.cells.membership(lab).mean(0), atol=0.01
    )


def test_rare_names_are_set_aside_whole():
    names = [f"{case} {i}" for i in range(50) for case in ("Paper White", "paperwhite")]
    train, dev = Observations.gather(("", name, "#000000") for name in names).set_aside(0)
    assert len(dev.names) == 10
    assert not {n.split()[-1] for n in dev.names} & {n.split()[-1] for n in train.names}


def test_training_is_repeatable_and_a_failure_leaves_the_old_file(tmp_path, vec_file):
    arguments = ["--vectors", vec_file, "--steps", 3, "-o", tmp_path / "m.npz"]
    contents = []
    for rows in (survey(0, 40), survey(0, 40), [{"name": "red", "hex": "#ff0000"}]):
        result = ct("train", *arguments, stdin=rows)
        contents.append((tmp_path / "m.npz").read_bytes())
    assert result.failed_with(1, "too few rows")
    assert len(set(contents)) == 1 and len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize(
    "damage", ["truncated", "text", "other arrays", "pickle", "wrong shape", "newer"]
)
def test_a_damaged_or_foreign_model_gets_a_clear_error(train, tmp_path, damage):
    good, path = train("sowe", "point"), tmp_path / "bad.npz"
    arrays = dict(np.load(good))
    if damage in ("truncated", "text"):
        path.write_bytes(good.read_bytes()[:5000] if damage == "truncated" else b"name,hex\n")
    else:
        newer = np.frombuffer(
            arrays["header"].tobytes().replace(b'"version":3', b'"version":9'), "u1"
        )
        changed = {
            "other arrays": {"x": np.zeros(3)},
            "pickle": arrays | {"table": np.array([{}])},
            "wrong shape": arrays | {"table": arrays["table"][:2]},
            "newer": arrays | {"header": newer},
        }
        np.savez(path, **changed[damage])
    result = ct("estimate", "--model", path, "-n", "red")
    assert result.failed_with(1, "upgrade" if damage == "newer" else "not a model")
