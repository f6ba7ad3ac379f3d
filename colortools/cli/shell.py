"""Make a click command into a tool that keeps the contract: options, errors and exit status.

Only click is imported here and at the top of each tool, so that --help is instant.
"""

import atexit
import functools
import gc
import os
import signal
import sys
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NoReturn

import click

from colortools import __version__
from colortools.cli import options
from colortools.cli.failure import mark_failure
from colortools.cli.messages import say
from colortools.errors import ColortoolsError, SettingError
from colortools.tools.memory import tuned_for_rows


class Tool(click.Command):
    """A tool is a command whose help has options grouped by job, and examples.

    The man page is made from the same groups and examples, and from `fields`.
    """

    fields: Sequence[tuple[str, str]] = ()
    examples: Sequence[tuple[str, str]] = ()
    extensions: Sequence[str] = ()
    jobs: Mapping[str, str] = MappingProxyType({})
    _output: str | None = None

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, rows in self.option_groups(ctx).items():
            with formatter.section(title):
                formatter.write_dl(rows, 24)

    def option_groups(self, ctx: click.Context) -> dict[str, list[tuple[str, str]]]:
        """Give each heading of the help with its options: the tool's jobs, and then the rest."""
        every_option = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        by_flag = {flag: option for option in every_option for flag in option.opts}
        groups = {
            heading: [by_flag[flag] for flag in flags.split()]
            for heading, flags in self.jobs.items()
        }
        placed = [option for group in groups.values() for option in group]
        groups |= {"Options": [], "Input": [], "Output": [], "General": []}
        for option in every_option:
            if option not in placed:
                groups[_heading_of(option)].append(option)
        return {
            heading: [row for option in group if (row := option.get_help_record(ctx))]
            for heading, group in groups.items()
            if group
        }

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Examples"):
            for purpose, command in self.examples:
                formatter.write(f"  # {purpose}\n  {command}\n")

    @tuned_for_rows()
    def main(self, *args: Any, **settings: Any) -> NoReturn:
        _exit_on_signals()
        # Without this, Python's last garbage collection would go through every table and cache.
        atexit.register(gc.freeze)
        sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
        self._output = None
        status: object = 1
        try:
            status = self._status(*args, **{"prog_name": self.name, **settings})
        except SystemExit as stop:
            status = stop.code
        finally:
            if status and self._output in (None, "-", "/dev/stdout"):
                mark_failure(self.name or "")
        sys.exit(status)  # type: ignore[arg-type]

    def _status(self, *args: Any, **settings: Any) -> object:
        try:
            return super().main(*args, **{**settings, "standalone_mode": False})
        except click.ClickException as error:
            self._fail(f"{error.format_message()} (see {self.name} --help)", 2)
        except click.Abort:
            return 128 + signal.SIGINT

    def invoke(self, ctx: click.Context) -> Any:
        self._output = ctx.params.get("output")
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            sys.exit(128 + signal.SIGINT)
        except BrokenPipeError:
            _abandon_stdout()
            sys.exit(141)
        except ColortoolsError as error:
            self._fail(str(error), 2 if isinstance(error, SettingError) else 1)
        except MemoryError:
            self._fail("out of memory; use a smaller input, sample or model", 1)
        except OSError as error:
            _abandon_stdout()
            where = f"{error.filename}: " if error.filename else ""
            self._fail(f"{where}{error.strerror or error}; check the path and the free space", 1)

    def _fail(self, message: str, status: int) -> NoReturn:
        say(f"{self.name}: {message}")
        sys.exit(status)


def tool(
    name: str,
    *,
    examples: Sequence[tuple[str, str]],
    fields: Sequence[tuple[str, str]] = (),
    shared: Sequence[click.Parameter] = (*options.INPUT, *options.OUTPUT),
    extensions: Sequence[str] = (),
    jobs: Mapping[str, str] | None = None,
) -> Callable[[Callable[..., Any]], Tool]:
    """Make a function into a tool. It takes a `Run` and its own options, and may return a status.

    `jobs` groups the help: each heading has its flags, with spaces between them, and the commonest
    job comes first. `extensions` lists the endings of files that the tool writes itself, through
    `Run.open_output`.
    """

    def decorate(function: Callable[..., Any]) -> Tool:
        @functools.wraps(function)
        def callback(**given: Any) -> Any:
            from colortools.cli.run import Run

            common = {key: given.pop(key) for key in options.SHARED & given.keys()}
            with Run(name, common, click.get_current_context()) as run:
                return function(run, **given) or int(run.job.failed)

        settings = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
        command = click.command(name, cls=Tool, context_settings=settings)(callback)
        command.params += [*shared, options.QUIET]
        command.fields, command.examples, command.extensions = fields, examples, extensions
        command.jobs = jobs or {}
        return click.version_option(__version__, message="%(prog)s %(version)s")(command)

    return decorate


def _heading_of(option: click.Option) -> str:
    """Choose the heading for an option that belongs to none of the tool's jobs."""
    if option in options.INPUT:
        return "Input"
    if "--help" in option.opts or option.name in ("quiet", "version"):
        return "General"
    return "Output" if option.name in options.SHARED else "Options"


def _exit_on_signals() -> None:
    """Turn a signal to stop into an exception, so that temporary files are removed on the way out.

    A second signal ends the process at once.
    """

    def stop(number: int, frame: object) -> NoReturn:
        signal.signal(number, signal.SIG_DFL)
        sys.exit(128 + number)

    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), stop)


def _abandon_stdout() -> None:
    """Give up on a broken stdout, which Python would otherwise try to flush at exit, noisily."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
