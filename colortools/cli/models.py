"""The options of the tools that run a model from the hub, or ask one on a server."""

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
server = click.option(
    "--server",
    metavar="URL",
    help="Ask --model on this server of the OpenAI protocol, such as http://localhost:11434/v1. "
    "A key is read from COLORTOOLS_API_KEY.",
)
_parallel = click.option(
    "--parallel", type=int, metavar="N", help="Requests to keep open at once. Default: 16."
)
_timeout = click.option(
    "--timeout", type=float, metavar="SECONDS", help="The wait for one answer. Default: 300."
)
_refresh = click.option(
    "--refresh", is_flag=True, help="Ask the server again, though the cache has its answers."
)
temperature = click.option(
    "--temperature", type=float, metavar="T", help="How random the answers are. Default: 0."
)


def running_a_model(command: options.Command) -> options.Command:
    return _revision(_dtype(options.device(command)))


def sending_requests(command: options.Command) -> options.Command:
    return _parallel(_timeout(_refresh(command)))
