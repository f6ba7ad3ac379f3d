"""Make a lexicon model from a list: from the built-in model, or afresh from word features."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from colortools.color.spaces import rgb_to_hex, rgb_to_lab
from colortools.devices import training_device
from colortools.errors import import_extra
from colortools.estimation.cells import shipped_cells
from colortools.estimation.lexicon import modifiers
from colortools.estimation.lexicon.calibration import calibration
from colortools.estimation.lexicon.memory import Memory
from colortools.estimation.lexicon.remembering import own_entries
from colortools.estimation.lexicon.vocabulary import Vocabulary, plain_words
from colortools.estimation.modelfile import BUILT_IN, Arrays, ModelFile, table_rows
from colortools.estimation.observations import Observations
from colortools.estimation.settings import Settings

# Tuning sets one name in so many aside, and fewer names than this can show no gain.
_ASIDE, _FEWEST_HELD_OUT = 5, 20
# A word that the model lacks is as likely as one met once in so many.
_TYPICAL_TOTAL = 200_000


class Trained(NamedTuple):
    """`outcome` tells the user what became of the starting model."""

    arrays: Arrays
    dev_loss: float | None = None
    outcome: str | None = None


def train_lexicon(data: Observations, dev: Observations | None, settings: Settings) -> Trained:
    """Whatever the network learns, the model remembers the list's own names."""
    trained = (_afresh if settings.features else _from_built_in)(data, dev, settings)
    names = [data.names[group] for group in data.groups.tolist()]
    rows = list(zip(names, rgb_to_hex(data.rgb), strict=True))
    entries = own_entries(Vocabulary.from_arrays(trained.arrays), rows)
    return trained._replace(arrays=trained.arrays | Memory(trained.arrays).with_entries(entries))


def word_uses(names: Sequence[str]) -> Counter[str]:
    """How many of the names hold each word."""
    distinct = {tuple(plain_words(name)) for name in names}
    return Counter(word for words in distinct for word in set(words))


def counted(known: Sequence[str], uses: Counter[str]) -> Vocabulary:
    english, total = import_extra("wordfreq", "train").get_frequency_dict("en"), uses.total()
    shares = [(uses[w] / max(total, 50_000) + english.get(w, 0)) / 2 + 1e-8 for w in known]
    return Vocabulary(known, (-np.log(shares)).tolist(), [uses[word] for word in known])


def _from_built_in(data: Observations, dev: Observations | None, settings: Settings) -> Trained:
    start = ModelFile.read(BUILT_IN).arrays
    kept = "kept the built-in network and remembered the list's own names"
    if len(dev.names if dev else data.names[::_ASIDE]) < _FEWEST_HELD_OUT:
        return Trained(start, None, f"{kept}: too few names to show a gain from tuning")
    device = training_device(settings.device, settings.seed)
    import torch

    from colortools.estimation.lexicon.examples import Examples
    from colortools.estimation.lexicon.tuning import tuned

    train, dev = (data, dev) if dev else data.set_aside(settings.seed, _ASIDE)
    old, uses = Vocabulary.from_arrays(start), word_uses(train.names)
    new = sorted(word for word in uses if word.isalpha() and old.find(word) is None)
    vocabulary = Vocabulary(
        [*old.words, *new],
        [*old.costs, *np.log([_TYPICAL_TOTAL / uses[word] for word in new])],
        # Counted as unused, so that short forms are read as they were when names were remembered.
        [*old.uses, *[0] * len(new)],
    )
    table = torch.tensor(np.pad(table_rows(start, slice(None)), ((0, len(new)), (0, 0))))
    held_out = Examples(dev, vocabulary, device)
    network = tuned(
        table.to(device), start, Examples(train, vocabulary, device), held_out, settings
    )
    evidence = f"on {len(held_out.names):,} held-out names"
    if network is None:
        return Trained(start, None, f"{kept}: tuning showed no gain {evidence}")
    arrays = _calibrated(start | network.arrays() | vocabulary.arrays(), dev)
    return Trained(
        arrays, held_out.mean_loss(network), f"tuned the network, which gained {evidence}"
    )


def _afresh(data: Observations, dev: Observations | None, settings: Settings) -> Trained:
    device = training_device(settings.device, settings.seed)
    import torch

    from colortools.estimation.lexicon.distilling import distilled
    from colortools.estimation.lexicon.examples import Examples
    from colortools.estimation.lexicon.features import read_features

    train, dev = (data, dev) if dev else data.set_aside(settings.seed)
    known, features = read_features(settings.features)
    vocabulary = counted(known, word_uses(train.names))
    examples, held_out = (Examples(part, vocabulary, device) for part in (train, dev))
    network = distilled(torch.tensor(features, device=device), examples, held_out, settings)
    arrays = network.arrays() | vocabulary.arrays() | shipped_cells().arrays()
    arrays["mute"], arrays["least_move"] = np.zeros(0, np.uint32), np.array(modifiers.LEAST)
    return Trained(_calibrated(arrays, dev), held_out.mean_loss(network))


def _calibrated(arrays: Arrays, dev: Observations) -> Arrays:
    return arrays | calibration(arrays, dev.names, rgb_to_lab(dev.bytes[dev.starts] / 255))
