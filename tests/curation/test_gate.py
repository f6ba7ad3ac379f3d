"""The example Makefile, where git has no earlier version of the list."""

import pytest
from support import ROOT, shell

GATE = f"make -f {ROOT}/examples/gate/Makefile LIST=list.csv"
EMPTY_COMMIT = "git -c user.name=t -c user.email=t@example.invalid commit -q --allow-empty -m t"
SOUND = (ROOT / "examples/gate/palette.csv").read_text()


@pytest.mark.parametrize("history", ["git init -q", f"git init -q && {EMPTY_COMMIT}"])
def test_a_first_commit_passes_if_it_is_sound(tmp_path, history):
    (tmp_path / "list.csv").write_text(SOUND)
    assert shell(f"{history} && {GATE}", tmp_path).status == 0


def test_a_first_commit_is_judged_and_a_mistyped_base_is_no_first_commit(tmp_path):
    (tmp_path / "list.csv").write_text(SOUND)
    assert shell(f"git init -q && {EMPTY_COMMIT} && {GATE} BASE=mian", tmp_path).status != 0
    (tmp_path / "list.csv").write_text(SOUND + "Midnihgt Blue,#101840\n")
    result = shell(GATE, tmp_path)
    assert result.status != 0 and "typo" in result.errors
