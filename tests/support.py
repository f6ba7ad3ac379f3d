"""Helpers that the tests share."""

import importlib
import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from click.testing import CliRunner

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
NAMES = ROOT / "examples/names.csv"
BIN = Path(sys.executable).parent
ENVIRONMENT = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the corpora in ../shared")


@dataclass
class Result:
    status: int
    output: bytes
    errors: str

    @property
    def rows(self):
        assert self.status == 0, self.errors
        return [json.loads(line) for line in self.output.splitlines()]

    def column(self, key):
        return [row[key] for row in self.rows]

    def failed_with(self, status, *phrases):
        """Whether the run ended with one clear line."""
        assert self.status == status, self.errors
        assert "Traceback" not in self.errors
        last = self.errors.splitlines()[-1]
        assert last.startswith("ct-")
        return all(phrase in last for phrase in phrases)


def jsonl(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def ct(tool, *arguments, stdin=b""):
    """Run a tool in this process. `stdin` is text, bytes, records or another run's result."""
    return invoke(importlib.import_module(f"colortools.cli.{tool}").main, *arguments, stdin=stdin)


def invoke(main, *arguments, stdin=b""):
    if isinstance(stdin, Result):
        assert stdin.status == 0, stdin.errors
        stdin = stdin.output
    result = CliRunner().invoke(
        main,
        list(map(str, arguments)),
        input=jsonl(stdin) if isinstance(stdin, list) else stdin,
        catch_exceptions=False,
    )
    return Result(result.exit_code, result.stdout_bytes, result.stderr)


def shell(command, cwd=None, **environment):
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        cwd=cwd,
        env={**ENVIRONMENT, **environment},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=600,
    )
    return Result(done.returncode, done.stdout, done.stderr.decode())


def readme_commands():
    """Every command of the README that runs a tool, in order."""
    text = (ROOT / "README.md").read_text(encoding="utf-8")
    commands = []
    for kind, block in re.findall(r"```(sh|console)\n(.*?)```", text, re.DOTALL):
        lines = block.replace("\\\n", "").splitlines()
        if kind == "console":
            lines = [line.removeprefix("$ ") for line in lines if line.startswith("$ ")]
        commands += [line for line in lines if line.startswith("ct-")]
    assert len(commands) >= 6
    return commands


def given_names(*names):
    return [argument for name in names for argument in ("-n", name)]
