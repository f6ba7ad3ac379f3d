"""Train a model for ct-estimate on names with colours."""

from collections.abc import Iterable
from typing import Annotated, Any, BinaryIO, Literal

from colortools.errors import ColortoolsError, import_extra
from colortools.estimation.modelfile import ModelFile
from colortools.estimation.observations import Observations
from colortools.estimation.training_settings import BASELINES, TrainingSettings
from colortools.estimation.white2019.baselines import train_baseline
from colortools.records.record import Batch
from colortools.tools.job import Job, ListGiven
from colortools.tools.settings import Between, Seed, checked


@checked
def train(
    job: Job,
    stream: BinaryIO,
    *,
    encoder: Literal["lexicon", "sowe", "cnn", "gru", "lstm", "mean", "kde"] | None = None,
    head: Literal["point", "histogram", "mixture"] | None = None,
    vectors: str | None = None,
    smooth_targets: bool = False,
    vocabulary: Annotated[int, Between(0)] = 200_000,
    steps: Annotated[int, Between(1)] | None = None,
    dev: ListGiven | None = None,
    seed: Seed = 0,
    device: str | None = None,
) -> None:
    """Write a model file to the stream, and say what was trained."""
    settings = TrainingSettings(
        encoder=encoder,
        head=head,
        vectors=vectors,
        smooth_targets=smooth_targets,
        vocabulary=vocabulary,
        steps=steps,
        seed=seed,
        device=device,
        report=job.progress,
    )
    kind = ", ".join(settings.kind)
    data = _gathered(job.colored_batches())
    checks = _gathered(job.side_batches(dev, same_columns=True)) if dev else None
    model = _trained(data, checks, settings)
    model.write(stream)
    if outcome := model.settings.get("outcome"):
        job.note(outcome)
    loss = model.settings.get("dev_loss")
    facts = f"{kind}, dev loss {loss:.4f}" if loss else kind
    job.note(f"wrote a model from {len(data.groups):,} rows ({facts})")


def _trained(data: Observations, dev: Observations | None, settings: TrainingSettings) -> ModelFile:
    """Train a model. A network stops early on `dev`, or on a part of `data` if there is none."""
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


def _gathered(batches: Iterable[Batch]) -> Observations:
    return Observations.gather(
        (batch.source, record["name"], record["hex"])
        for batch in batches
        for record in batch.records
        if record["name"] and record["hex"]
    )
