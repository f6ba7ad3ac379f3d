"""Write each tool's man page from its click definition."""

import importlib
import inspect
import tomllib
from pathlib import Path

import click

from colortools import __version__
from colortools.cli.shell import Tool

ROOT = Path(__file__).parent.parent
EXIT_STATUS = [
    ("0", "Success."),
    ("1", "Bad data, a file that cannot be read or written, or a failed --check."),
    ("2", "Wrong usage."),
    ("130, 141", "Ended quietly by Ctrl-C, or by a closed pipe."),
]


def tools() -> list[Tool]:
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]
    return [importlib.import_module(entry.partition(":")[0]).main for entry in scripts.values()]


def roff(text: str) -> str:
    for plain, escaped in (("\\", r"\e"), ("-", r"\-"), ("'", r"\(aq"), ("^", r"\(ha")):
        text = text.replace(plain, escaped)
    return r"\&" + text if text.startswith(".") else text


def definitions(rows: list[tuple[str, str]]) -> list[str]:
    return [f".TP\n\\fB{roff(term)}\\fR\n{roff(meaning)}" for term, meaning in rows]


def page(tool: Tool) -> str:
    context = click.Context(tool, info_name=tool.name, **tool.context_settings)
    summary, _, more = inspect.cleandoc(tool.help).partition("\n\n")
    lines = [
        f'.TH {tool.name.upper()} 1 "" "colortools {__version__}" "colortools manual"',
        ".nh\n.ad l\n.SH NAME",
        rf"{roff(tool.name)} \- {roff(summary[0].lower() + summary[1:].rstrip('.'))}",
        f".SH SYNOPSIS\n.B {roff(tool.name)}",
        roff(" ".join(tool.collect_usage_pieces(context))),
        ".SH DESCRIPTION",
        roff(" ".join(f"{summary} {more}".split())),
        ".PP\nInput, output and errors are the same for all tools; see\n.BR colortools (7).",
    ]
    for title, rows in tool.option_groups(context).items():
        lines += [f".SH {title.upper()}", *definitions(rows)]
    lines += [".SH FIELDS", *definitions(tool.fields), ".SH EXAMPLES"]
    for purpose, command in tool.examples:
        shown = roff(command).replace(" | ", " |\n    ") if len(command) > 66 else roff(command)
        lines.append(f".PP\n{roff(purpose)}:\n.IP\n.EX\n{shown}\n.EE")
    lines += [".SH EXIT STATUS", *definitions(EXIT_STATUS), ".SH SEE ALSO\n.BR colortools (7)\n"]
    return "\n".join(lines)


if __name__ == "__main__":
    for each in tools():
        (ROOT / "man/man1" / f"{each.name}.1").write_text(page(each))
