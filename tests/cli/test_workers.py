"""A long job is shared among the cores, and gives the same rows."""

import os
import select
import subprocess

import pytest
from support import ENVIRONMENT, jsonl, shell

# A tool that takes on workers at its second batch, however fast the machine.
EAGER = """
import importlib, sys
from colortools.tools import workers
workers._SECONDS_ALONE = 0
importlib.import_module("colortools.cli." + sys.argv.pop(1)).main()
"""
DYING = """
import os, time, numpy
from colortools.records.record import Batch
from colortools.tools import workers

workers._SECONDS_ALONE, ours = 0, os.getpid()
batches = [Batch("", "line", [{"name": str(n), "hex": None}], [n]) for n in range(12)]

def work(names):
    if os.getpid() != ours and names[0] in ("5", "9"):
        time.sleep(0.5)
        os._exit(1)
    return names[0], os.getpid() == ours

results = [result for _, result in workers.worked(work, batches, may_fork=True)]
print(*(name for name, _ in results), "|", *(name for name, here in results if not here))
"""


@pytest.fixture
def folder(tmp_path, paints):
    words = ("", "dark", "pale", "old", "sea", "gren", "hellblau")
    rows = [row | {"name": f"{word} {row['name']}"} for word in words for row in paints]
    rows[9000]["hex"] = "#12"
    (tmp_path / "rows.jsonl").write_text(jsonl(rows))
    (tmp_path / "eager.py").write_text(EAGER)
    return tmp_path


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("estimate --skip-bad --suggest 2 --min-fit 0.01", 0),
        ("filter --skip-bad --spelling --duplicates --rejects out.jsonl", 0),
        ("score --skip-bad", 0),
        ("score", 1),
    ],
)
def test_workers_give_the_output_of_one_process(folder, command, status):
    line = f"touch out.jsonl; python eager.py {command} rows.jsonl && cat out.jsonl"
    alone, shared = (shell(line, folder, OMP_NUM_THREADS=n) for n in "12")
    assert (alone.status, shared.status) == (status, status)
    assert alone.output.count(b"\n") > 8000 and shared.output == alone.output
    assert sorted(shared.errors.splitlines()) == sorted(alone.errors.splitlines())


def test_workers_hold_back_no_rows_of_a_producer_that_waits(folder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    environment = ENVIRONMENT | {"OMP_NUM_THREADS": "2"}
    command = ["python", "eager.py", "score"]
    with subprocess.Popen(command, cwd=folder, env=environment, **pipes) as process:
        for name in (b"red", b"blue", b"sage", b"rust"):
            process.stdin.write(b'{"name": "%s"}\n' % name)
            assert select.select([process.stdout], [], [], 60)[0]
            assert b'"name":"%s"' % name in process.stdout.readline()


@pytest.mark.skipif(
    not hasattr(os, "sched_getaffinity") or len(os.sched_getaffinity(0)) < 2,
    reason="workers need Linux and two cores",
)
def test_a_dead_workers_rows_are_not_lost_and_its_error_is_not_hidden(tmp_path):
    (tmp_path / "run.py").write_text(DYING.replace("os._exit(1)", "raise KeyError('mine')"))
    result = shell("python run.py", tmp_path, OMP_NUM_THREADS="2")
    assert result.status == 1 and "KeyError: 'mine'" in result.errors and "in work" in result.errors
    (tmp_path / "run.py").write_text(DYING)
    result = shell("python run.py", tmp_path, OMP_NUM_THREADS="2")
    names, by_workers = (part.split() for part in result.output.decode().split("|"))
    assert (names, result.errors) == ([str(number) for number in range(12)], "")
    assert "1" in by_workers and "5" not in by_workers


def test_workers_end_when_the_tool_is_killed(folder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    environment = ENVIRONMENT | {"OMP_NUM_THREADS": "2"}
    command = ["python", "eager.py", "score"]
    with subprocess.Popen(command, cwd=folder, env=environment, **pipes) as process:
        for name in (b"red", b"blue"):
            process.stdin.write(b'{"name": "%s"}\n' % name)
            assert name in process.stdout.readline()
        process.kill()
        # The pipe ends only when no worker holds it any more.
        assert select.select([process.stdout], [], [], 60)[0] and not process.stdout.read()
