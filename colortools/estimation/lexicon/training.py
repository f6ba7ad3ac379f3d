"""Make a model from a user's list: remember its names, and tune the built-in network to it."""

from typing import NamedTuple

import numpy as np

from colortools.color.spaces import rgb_to_hex
from colortools.devices import training_device
from colortools.estimation.lexicon.calibration import Pairs, calibration
from colortools.estimation.lexicon.memory import Memory, remember
from colortools.estimation.lexicon.model import own_key
from colortools.estimation.modelfile import (
    BUILT_IN,
    Arrays,
    ModelFile,
    pack_texts,
    table_rows,
    unpack_texts,
)
from colortools.estimation.observations import Observations
from colortools.estimation.training_settings import TrainingSettings
from colortools.names.parse.parser import ParsedName, Parser
from colortools.names.parse.tokens import fingerprint

# Tuning sets one name in this many aside, to see whether it helps.
_ONE_ASIDE_IN = 5
# Fewer held-out names than this can show no gain.
_FEWEST_HELD_OUT = 20
# A user's own row outweighs the words, and what a few other lists say.
_OWN_TRUST = 4.0


class Trained(NamedTuple):
    """A trained model. `outcome` tells the user whether the built-in network was tuned or kept."""

    arrays: Arrays
    dev_loss: float | None
    outcome: str


def train_lexicon(
    data: Observations, dev: Observations | None, settings: TrainingSettings
) -> Trained:
    """Tune the built-in network if that helps, and in either case remember the list's names."""
    trained = _tuned_or_kept(data, dev, settings)
    return trained._replace(arrays=trained.arrays | _with_own_names(trained.arrays, _pairs(data)))


def teaching_words(parsed: ParsedName) -> tuple[str, ...]:
    """Give the words that a row's colour can be learned for.

    There are none for a size or a name of several colours. Nor are there for a design token's
    step, since the colour of "red-50" says little of "red".
    """
    if parsed.kind != "color" or parsed.colors[0].step is not None:
        return ()
    return parsed.colors[0].words


def _with_own_names(arrays: Arrays, pairs: Pairs) -> Arrays:
    """Remember each name as it was typed, so that it is found however the parser reads it.

    A name is also remembered by its words, so that "Lt Harbour" finds "Light Harbour".
    """
    parser = Parser()
    keys = {name: _keys(name, parser.parse(name)) for name in dict(pairs)}
    rows = [(key, color) for name, color in pairs for key in keys[name]]
    names = {
        key: [color._replace(weight=_OWN_TRUST * color.weight) for color in colors]
        for key, colors in remember(rows).items()
    }
    return Memory(arrays).with_own(names)


def _keys(name: str, parsed: ParsedName) -> list[int]:
    keys = [fingerprint([own_key(name)])]
    if words := teaching_words(parsed):
        color = parsed.colors[0]
        # The words of "red 3" and of "red but not dark" are only part of what the name says.
        if not (color.is_lightness_open or color.reading.is_described):
            keys.append(fingerprint(words))
    return keys


def _pairs(data: Observations) -> Pairs:
    names = [data.names[group] for group in data.groups.tolist()]
    return list(zip(names, rgb_to_hex(data.rgb), strict=True))


def _tuned_or_kept(
    data: Observations, dev: Observations | None, settings: TrainingSettings
) -> Trained:
    start = ModelFile.read(BUILT_IN).arrays
    kept = "kept the built-in network and remembered the list's own names"
    if len(dev.names if dev else data.names[::_ONE_ASIDE_IN]) < _FEWEST_HELD_OUT:
        return Trained(start, None, f"{kept}: too few names to show a gain from tuning")
    device = training_device(settings.device, settings.seed)
    import torch

    from colortools.estimation.lexicon.examples import Examples
    from colortools.estimation.lexicon.tuning import tuned

    train, dev = (data, dev) if dev else data.set_aside(settings.seed, _ONE_ASIDE_IN)
    train_words = _words(train)
    old_words, used_words = unpack_texts(start["words"]), set().union(*train_words)
    words = [*old_words, *sorted(used_words.difference(old_words))]
    ids = {word: number for number, word in enumerate(words)}
    # A new word starts with the vector of the unknown word, which is number 0.
    rows = [number if number < len(old_words) else 0 for number in range(len(words))]
    table = torch.tensor(table_rows(start, rows), device=device)
    held_out = Examples.of(dev, _words(dev), ids, device)
    examples = Examples.of(train, train_words, ids, device)
    network = tuned(table, start, examples, held_out, settings)
    evidence = f"on {len(held_out.names):,} held-out names"
    if network is None:
        return Trained(start, None, f"{kept}: tuning showed no gain {evidence}")
    arrays = start | network.arrays()
    arrays["words"] = pack_texts(words)
    # A word that the list uses says something of colour, whatever the built-in model thought.
    used_ids = [ids[word] for word in used_words]
    arrays["mute"] = np.setdiff1d(start["mute"], used_ids).astype(np.uint32)
    outcome = f"tuned the network, which gained {evidence}"
    return Trained(_calibrated(arrays, train, dev), held_out.mean_loss(network), outcome)


def _words(data: Observations) -> list[tuple[str, ...]]:
    parser = Parser()
    return [teaching_words(parser.parse(name)) for name in data.names]


def _calibrated(arrays: Arrays, train: Observations, dev: Observations) -> Arrays:
    """Rank `fit` among the list's own rows in every trade, if the list is long enough for that."""
    found = calibration(arrays, _pairs(dev), _pairs(train))
    if found is None:
        return arrays
    palette, ratios = found
    trades = len(arrays["trade_output"])
    return arrays | {"palette": np.array([palette] * trades), "ratios": np.array([ratios] * trades)}
