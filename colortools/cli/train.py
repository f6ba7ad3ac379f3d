"""ct-train"""

from typing import TYPE_CHECKING, Any

import click

from colortools.cli import options
from colortools.cli.shell import tool
from colortools.errors import SettingError

if TYPE_CHECKING:
    from colortools.cli.run import Run

_MODEL_FILE = click.Option(
    ["-o", "--output"],
    type=options.OutputPath(),
    required=True,
    metavar="FILE",
    help="The model file, written whole or not at all.",
)


@tool(
    "ct-train",
    jobs={
        "Training": "--dev --steps --seed --device",
        "The models of White et al.": "--encoder --head --vectors --vocabulary --smooth-targets",
    },
    shared=(*options.INPUT, _MODEL_FILE),
    fields=[
        (
            "name, hex",
            "Read from each row. Rows without a colour are counted and left out. "
            "No records are written.",
        )
    ],
    examples=[
        ("Teach the built-in model your own list", "ct-train paints.csv -o paints.npz"),
        (
            "A model of White et al.'s",
            "ct-train train.csv --dev dev.csv --encoder sowe --vectors en_core_web_lg -o sowe.npz",
        ),
    ],
)
@click.option(
    "--encoder",
    type=click.Choice(["lexicon", "sowe", "cnn", "gru", "lstm", "mean", "kde"]),
    metavar="KIND",
    help="lexicon (the built-in kind), White et al.'s sowe, cnn, gru or lstm, or their "
    "baselines mean and kde. Default: lexicon; sowe with --vectors; gru with --head mixture.",
)
@click.option(
    "--head",
    type=click.Choice(["point", "histogram", "mixture"]),
    metavar="KIND",
    help="For their networks: point, histogram (default), or mixture, a joint distribution.",
)
@click.option("--vectors", metavar="SOURCE", help="A fastText .bin or .vec file, or a spaCy model.")
@click.option(
    "--vocabulary",
    type=int,
    metavar="N",
    help="Also store the vectors of the N commonest words. Default: 200000.",
)
@click.option("--smooth-targets", is_flag=True, help="Train the histograms on the KDE.")
@click.option(
    "--dev",
    type=options.INPUT_FILE,
    help="Stop early on this list. Default: a part of the rows that is set aside.",
)
@click.option("--steps", type=int, metavar="N", help="The most training steps.")
@options.seed
@options.device
def main(run: "Run", **settings: Any) -> None:
    """Train a model for ct-estimate on names with colours."""
    from colortools.tools.train import train

    with run.open_output() as stream:
        if stream.isatty():
            raise SettingError("a model is no text; name a file with -o")
        train(run.job, stream, **options.given(settings))
