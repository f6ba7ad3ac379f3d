"""Train a model for ct-estimate on names with colours."""

from collections.abc import Iterable, Sequence
from typing import Annotated, BinaryIO, Literal

from colortools.estimation import training
from colortools.estimation.observations import Observations
from colortools.estimation.training_settings import TrainingSettings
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
    features: Sequence[str] = (),
    smooth_targets: bool = False,
    vocabulary: Annotated[int, Between(0)] = 200_000,
    teachers: Annotated[int, Between(1, 50)] = 4,
    steps: Annotated[int, Between(1)] | None = None,
    dev: ListGiven | None = None,
    seed: Seed = 0,
    device: str | None = None,
) -> None:
    """Write a model file to the stream, and say what was trained."""
    settings = TrainingSettings(
        encoder, head, vectors, features, smooth_targets, vocabulary, teachers, steps, seed, device,
        job.progress,
    )  # fmt: skip
    kind = ", ".join(settings.kind)
    data = _gathered(job.colored_batches())
    checks = _gathered(job.side_batches(dev, same_columns=True)) if dev else None
    model = training.train(data, checks, settings)
    model.write(stream)
    if outcome := model.settings.get("outcome"):
        job.note(outcome)
    loss = model.settings.get("dev_loss")
    facts = f"{kind}, dev loss {loss:.4f}" if loss else kind
    job.note(f"wrote a model from {len(data.groups):,} rows ({facts})")


def _gathered(batches: Iterable[Batch]) -> Observations:
    return Observations.gather(
        (batch.source, record["name"], record["hex"])
        for batch in batches
        for record in batch.records
        if record["name"] and record["hex"]
    )
