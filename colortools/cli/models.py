"""The options of the tools that run a model from the hub."""

import click

from colortools.cli import options

_revision = click.option(
    "--revision",
    metavar="COMMIT",
    help="A commit, tag or branch of the model. Default: the cached one, or else the newest.",
)
_dtype = click.option(
    "--dtype",
    type=click.Choice(["float32", "bfloat16"]),
    help="bfloat16 is less exact, and faster where the processor has it. Default: float32.",
)


def running_a_model(command: options.Command) -> options.Command:
    return _revision(_dtype(options.device(command)))
