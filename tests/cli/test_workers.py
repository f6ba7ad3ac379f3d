"""A long job is shared among the cores, and gives the same rows."""

from support import jsonl, shell

SCRIPT = """
import os, numpy
from colortools.tools.workers import Shared

ours = os.getpid()
rows = list(range(9000))
dying = Shared(lambda part: part if os.getpid() == ours else os._exit(1))
print(*(dying(rows) == rows for _ in range(3)))
"""


def test_workers_give_the_output_of_one_process(tmp_path, paints):
    rows = [
        row | {"name": f"{word} {row['name']}"}
        for word in ("", "dark", "pale", "old", "sea")
        for row in paints
    ]
    (tmp_path / "rows.jsonl").write_text(jsonl(rows))
    alone, shared = (shell("ct-estimate rows.jsonl", tmp_path, OMP_NUM_THREADS=n) for n in "12")
    assert len(alone.rows) == len(rows) and (shared.output, shared.errors) == (
        alone.output,
        alone.errors,
    )


def test_a_dead_workers_rows_are_not_lost(tmp_path):
    (tmp_path / "run.py").write_text(SCRIPT)
    result = shell("python run.py", tmp_path, OMP_NUM_THREADS="2")
    assert (result.output, result.errors) == (b"True True True\n", "")
