"""ct-train"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import click

from colortools.cli import options
from colortools.cli.shell import tool

if TYPE_CHECKING:
    from colortools.cli.run import Run
    from colortools.estimation.observations import Observations
    from colortools.records.record import Batch

_MODEL_FILE = click.Option(
    ["-o", "--output"],
    type=options.OutputPath(),
    required=True,
    metavar="FILE",
    help="The model file, written whole or not at all.",
)


@tool(
    "ct-train",
    shared=(*options.INPUT, _MODEL_FILE),
    fields=[
        (
            "name, hex",
            "Read from each row. Rows without a colour are counted and left out. "
            "No records are written.",
        )
    ],
    examples=[
        ("Tune the built-in model to your own list", "ct-train paints.csv -o paints.npz"),
        (
            "A model of the paper's",
            "ct-train train.csv --dev dev.csv --encoder sowe --vectors en_core_web_lg -o sowe.npz",
        ),
    ],
)
@click.option(
    "--encoder",
    type=click.Choice(["lexicon", "sowe", "cnn", "gru", "lstm", "mean", "kde"]),
    metavar="KIND",
    help="lexicon (the built-in kind), the paper's sowe, cnn, gru or lstm, or its baselines mean "
    "and kde. Default: lexicon; sowe with --vectors; gru with --head mixture.",
)
@click.option(
    "--head",
    type=click.Choice(["point", "histogram", "mixture"]),
    metavar="KIND",
    help="For the paper's networks: point, histogram (default), or mixture, a joint distribution.",
)
@click.option("--vectors", metavar="SOURCE", help="A fastText .bin or .vec file, or a spaCy model.")
@click.option(
    "--vocabulary",
    type=options.Count(0),
    default=200_000,
    metavar="N",
    help="Also store the vectors of the N commonest words. Default: 200000.",
)
@click.option("--smooth-targets", is_flag=True, help="Train the histograms on the KDE.")
@click.option(
    "--features",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False),
    help="Single words through ct-embed, to build a lexicon afresh. Repeatable. Without it, the "
    "built-in model is tuned.",
)
@click.option(
    "--teachers",
    type=options.Count(1, 50),
    default=4,
    metavar="N",
    help="With --features, distil an ensemble of N. Default: 4.",
)
@click.option(
    "--dev",
    type=click.Path(exists=True, dir_okay=False),
    help="Stop early on this list. Default: a tenth that is set aside.",
)
@click.option("--steps", type=options.Count(1), metavar="N", help="The most training steps.")
@options.seed
@options.device
def main(run: "Run", dev: str | None, **chosen: Any) -> None:
    """Train a model for ct-estimate on names with colours."""
    from colortools.errors import SettingError
    from colortools.estimation.settings import Settings
    from colortools.estimation.training import train

    settings = Settings(**chosen, report=run.progress.show)
    encoder, head = settings.kind
    with run.open_output() as stream:
        if stream.isatty():
            raise SettingError("a model is no text; name a file with -o")
        data = _gather(run.job.colored_batches())
        checks = _gather(run.job.side_batches(dev, same_columns=True)) if dev else None
        model = train(data, checks, settings)
        model.write(stream)
    loss = model.settings.get("dev_loss")
    run.note(
        f"wrote {run.output}: {encoder}, {head}, {len(data.groups):,} rows"
        + ("" if loss is None else f", dev loss {loss:.4f}")
    )


def _gather(batches: Iterable["Batch"]) -> "Observations":
    from colortools.estimation.observations import Observations

    return Observations.gather(
        (batch.source, record["name"], record["hex"])
        for batch in batches
        for record in batch.records
        if record["hex"]
    )
