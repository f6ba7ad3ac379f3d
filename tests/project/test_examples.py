import csv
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


def test_the_catalogue_keeps_its_columns():
    before = list(csv.reader((EXAMPLES / "catalogue/products.csv").read_text().splitlines()))
    after = list(csv.reader(shell("./run.sh", EXAMPLES / "catalogue").output.decode().splitlines()))
    assert [row[:5] for row in after] == before
    assert [row[after[0].index("colour_family")] for row in after[2:]] == ["green", "red", "pink"]


@needs("jq")
def test_the_layers_of_a_model_are_probed(tiny_models, tmp_path):
    result = shell(
        f"./run.sh {NAMES} {tiny_models['bert']} 1 {tmp_path}/layers.svg", EXAMPLES / "layers"
    )
    assert result.status == 0, result.errors
    assert ">layer<" in (tmp_path / "layers.svg").read_text()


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
