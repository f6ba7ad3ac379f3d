import runpy
import shutil
from collections import Counter

import pytest
from support import NAMES, ROOT, SHARED, needs_shared, shell

from colortools.lists.reader import read_records

EXAMPLES = ROOT / "examples"


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


def test_the_gate_passes_a_sound_list_and_stops_a_misfit(tmp_path):
    assert shell("make", EXAMPLES / "gate").status == 0
    (tmp_path / "list.csv").write_text(
        (EXAMPLES / "gate/palette.csv").read_text() + "Lemon Yellow,#1010c0\n"
    )
    result = shell(f"make LIST={tmp_path}/list.csv", EXAMPLES / "gate")
    assert result.status != 0 and "line 7: 'Lemon Yellow'" in result.errors


@needs("parallel")
def test_shards_give_the_output_of_one_process():
    sharded = shell(f"./run.sh {NAMES} --block 30k --jobs 2", EXAMPLES / "parallel")
    assert len(sharded.rows) > 3000
    assert sharded.output == shell(f"ct-filter {NAMES} | ct-score | ct-estimate").output


def test_the_package_is_usable_from_python():
    output = shell("python from_python.py", EXAMPLES).output.decode()
    assert "'family': 'pink'" in output and "control=" in output


@needs_shared
def test_the_papers_name_sets_are_derived():
    sets = runpy.run_path(str(EXAMPLES / "white-2019/sets.py"))
    counts = Counter(row["name"] for row in read_records(SHARED / "data/munroe/train.csv.gz"))
    for task, names in (
        ("order", sets["order_names"](list(counts))),
        ("unseen", sets["unseen_names"](counts)),
    ):
        assert sorted(names) == sorted(
            (SHARED / f"data/munroe/{task}-names.txt").read_text().splitlines()
        )
