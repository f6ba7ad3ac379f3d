"""Train any kind of model."""

from typing import Any

from colortools.errors import ColortoolsError, import_extra
from colortools.estimation.modelfile import ModelFile
from colortools.estimation.observations import Observations
from colortools.estimation.training_settings import BASELINES, TrainingSettings
from colortools.estimation.white2019.baselines import train_baseline


def train(data: Observations, dev: Observations | None, settings: TrainingSettings) -> ModelFile:
    """Without `dev`, a network stops early on a part of `data` that it sets aside."""
    encoder, head = settings.kind
    if not data.names or (dev is not None and not dev.names):
        raise ColortoolsError("too few rows: training and --dev need names with colours")
    facts: dict[str, Any] = {"encoder": encoder, "head": head, "rows": len(data.groups)}
    if encoder in BASELINES:
        return ModelFile(facts, train_baseline(data.merged(), encoder))
    facts["seed"] = settings.seed
    if encoder == "lexicon":
        from colortools.estimation.lexicon.training import train_lexicon

        arrays, loss, outcome = train_lexicon(data, dev, settings)
        return ModelFile({**facts, "dev_loss": loss, "outcome": outcome}, arrays)
    import_extra("torch", "train")
    from colortools.estimation.white2019.training import train_network

    data, dev = (data, dev) if dev else data.set_aside(settings.seed)
    arrays, loss = train_network(data.merged(), dev.merged(), settings)
    return ModelFile({**facts, "dev_loss": loss}, arrays)
