"""Make a lexicon model from a list: from the built-in model, or afresh from word features."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from colortools.color.spaces import rgb_to_hex
from colortools.devices import training_device
from colortools.estimation.gamut_cells import shipped_cells
from colortools.estimation.lexicon.calibration import Pairs, calibration
from colortools.estimation.lexicon.memory import Memory, empty_memory, remember
from colortools.estimation.lexicon.model import UNKNOWN_WORD, own_key, words_of_one_color
from colortools.estimation.modelfile import (
    BUILT_IN,
    GOODS,
    Arrays,
    ModelFile,
    pack_texts,
    table_rows,
    unpack_texts,
)
from colortools.estimation.observations import Observations
from colortools.estimation.training_settings import TrainingSettings
from colortools.names.parse.parser import Parser
from colortools.names.parse.tokens import fingerprint

# Tuning sets one name in so many aside, and fewer names than this can show no gain.
_ASIDE, _FEWEST_HELD_OUT = 5, 20
# A user's own row outweighs the words, and what a few other lists say.
_OWN_TRUST = 4.0


class Trained(NamedTuple):
    """`outcome` tells the user what became of the starting model."""

    arrays: Arrays
    dev_loss: float | None = None
    outcome: str | None = None


def train_lexicon(
    data: Observations, dev: Observations | None, settings: TrainingSettings
) -> Trained:
    """Whatever the network learns, the model remembers the list's own names."""
    trained = (_afresh if settings.features else _from_built_in)(data, dev, settings)
    return trained._replace(arrays=trained.arrays | _with_own_names(trained.arrays, _pairs(data)))


def _with_own_names(arrays: Arrays, pairs: Pairs) -> Arrays:
    """Each name is remembered as it was typed, and by its words, as other spellings are read."""
    parser = Parser()
    parsed = {name: parser.parse(name) for name, _ in pairs}
    rows = [(fingerprint([own_key(n)]), color) for n, color in pairs if parsed[n].kind != "multi"]
    single = [(parsed[name], color) for name, color in pairs if parsed[name].kind == "color"]
    rows += [(fingerprint(each.colors[0].words), color) for each, color in single]
    names = {
        key: [color._replace(weight=_OWN_TRUST * color.weight) for color in colors]
        for key, colors in remember(rows).items()
    }
    return Memory(arrays).with_own(names)


def _pairs(data: Observations) -> Pairs:
    names = [data.names[group] for group in data.groups.tolist()]
    return list(zip(names, rgb_to_hex(data.rgb), strict=True))


def _from_built_in(
    data: Observations, dev: Observations | None, settings: TrainingSettings
) -> Trained:
    start = ModelFile.read(BUILT_IN).arrays
    kept = "kept the built-in network and remembered the list's own names"
    if len(dev.names if dev else data.names[::_ASIDE]) < _FEWEST_HELD_OUT:
        return Trained(start, None, f"{kept}: too few names to show a gain from tuning")
    device = training_device(settings.device, settings.seed)
    import torch

    from colortools.estimation.lexicon.examples import Examples
    from colortools.estimation.lexicon.tuning import tuned

    train, dev = (data, dev) if dev else data.set_aside(settings.seed, _ASIDE)
    old, used = unpack_texts(start["words"]), set().union(*_words(train))
    words = [*old, *sorted(used.difference(old))]
    ids = _numbered(words)
    # A new word starts as the unknown one, which is number 0.
    numbers = [number if number < len(old) else 0 for number in range(len(words))]
    table = torch.tensor(table_rows(start, numbers), device=device)
    held_out, examples = (Examples.of(part, _words(part), ids, device) for part in (dev, train))
    network = tuned(table, start, examples, held_out, settings)
    evidence = f"on {len(held_out.names):,} held-out names"
    if network is None:
        return Trained(start, None, f"{kept}: tuning showed no gain {evidence}")
    mute = np.setdiff1d(start["mute"], [ids[word] for word in used]).astype(np.uint32)
    arrays = start | network.arrays()
    arrays["words"], arrays["mute"] = pack_texts(words), mute
    outcome = f"tuned the network, which gained {evidence}"
    return Trained(_calibrated(arrays, train, dev), held_out.mean_loss(network), outcome)


def _afresh(data: Observations, dev: Observations | None, settings: TrainingSettings) -> Trained:
    device = training_device(settings.device, settings.seed)
    import torch

    from colortools.estimation.lexicon.distilling import Sources, distilled
    from colortools.estimation.lexicon.examples import Examples
    from colortools.estimation.lexicon.features import read_features

    train, dev = (data, dev) if dev else data.set_aside(settings.seed)
    words, features = read_features(settings.features)
    examples, held_out = (
        Examples.of(part, _words(part), _numbered(words), device) for part in (train, dev)
    )
    sources = Sources.single(len(examples.names))
    network = distilled(
        torch.tensor(features, device=device), examples, sources, 1, held_out, settings
    )
    arrays = network.arrays() | bare_arrays(words, [GOODS])
    return Trained(_calibrated(arrays, train, dev), held_out.mean_loss(network))


def bare_arrays(words: Sequence[str], trades: Sequence[str]) -> Arrays:
    """What a new model has beside its network, before it remembers any name."""
    assert words[0] == UNKNOWN_WORD
    return {
        **shipped_cells().arrays(),
        **empty_memory(len(trades)),
        "words": pack_texts(words),
        "mute": np.zeros(1, np.uint32),
        "trades": pack_texts(trades),
    }


def _words(data: Observations) -> list[tuple[str, ...]]:
    parser = Parser()
    return [words_of_one_color(parser, name) for name in data.names]


def _numbered(words: Sequence[str]) -> dict[str, int]:
    return {word: number for number, word in enumerate(words)}


def _calibrated(arrays: Arrays, train: Observations, dev: Observations) -> Arrays:
    """A short list ranks fits as the built-in model does. The list stands for every trade."""
    found = calibration(arrays, _pairs(dev), _pairs(train))
    if found is None:
        return arrays
    (palette, ratios), trades = found, len(arrays["trade_output"])
    return arrays | {"palette": np.array([palette] * trades), "ratios": np.array([ratios] * trades)}
