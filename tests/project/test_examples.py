import re
import runpy
import shutil
from collections import Counter

import pytest
from support import NAMES, ROOT, SHARED, needs_shared, shell

from colortools.lists.reader import read_records

EXAMPLES = ROOT / "examples"


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


GATE = f"make -f {EXAMPLES}/gate/Makefile LIST=list.csv"
COMMIT = (
    "git init -q && git add . && git -c user.name=t -c user.email=t@example.invalid commit -qm t"
)


def blamed_lines(result):
    return [int(line) for line in re.findall(r"list.csv: line (\d+): ", result.errors)]


def test_the_gate_passes_a_sound_change_and_stops_a_misfit(tmp_path):
    old = (EXAMPLES / "gate/palette.csv").read_text()
    (tmp_path / "list.csv").write_text(old)
    assert shell(COMMIT, tmp_path).status == 0
    (tmp_path / "list.csv").write_text(old + "Night Sky,#101838\n")
    assert shell(GATE, tmp_path).status == 0
    (tmp_path / "list.csv").write_text(old + "Lemon Yellow,#1010c0\n")
    result = shell(GATE, tmp_path)
    assert result.status != 0 and blamed_lines(result) == [7]


@needs_shared
def test_the_gate_blames_only_the_changes_to_a_real_list(tmp_path):
    header, *rows = (SHARED / "data/color-name-list.csv").read_text("utf-8").splitlines()
    (tmp_path / "list.csv").write_text("\n".join([header, *rows]), "utf-8")
    assert shell(f"{COMMIT} && {GATE}", tmp_path).status == 0
    name, color = rows[-1].split(",")[:2]
    changes = [
        f"{name.upper()},#0b3d0e",
        f"Quiet Lantern Hour,{color}",
        "Midnihgt Ferry,#10163b",
        "Dunkles Taubenblau,#3b4d6b",
        "asdfghjkl,#7b2d4e",
        "Lemon Yellow Sunshine,#1110c3",
        "Colourless Idea,",
    ]
    spare = "," * (header.count(",") - 1)
    for change in changes:
        lines = [header, change + spare, *rows]
        (tmp_path / "list.csv").write_text("\n".join(lines), "utf-8")
        result = shell(f"{GATE} MIN_DISTANCE=0.3", tmp_path)
        assert result.status != 0 and set(blamed_lines(result)) == {2}, change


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
