"""The example Makefile, on first commits and on lists of several kinds."""

import pytest
from support import ROOT, shell

GATE = f"make -f {ROOT}/examples/gate/Makefile LIST=list.csv"
EMPTY_COMMIT = "git -c user.name=t -c user.email=t@example.invalid commit -q --allow-empty -m t"
COMMIT = f"git init -q && git add . && {EMPTY_COMMIT}"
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


FRENCH = "name,hex\nRouge,#d01c1c\nBleu ciel,#87c0eb\nVert sapin,#1f4a35\nJaune,#f5e030\n"


@pytest.mark.parametrize(
    ("file", "old", "sound", "faulty", "reason"),
    [
        ("list.csv", FRENCH, "Gris clair,#cccccc\n", "Dark Shadow,#222222\n", "not-french"),
        ("list.csv", "name\nSage\nNavy\n", "Rust\n", "navy\n", "duplicate"),
        ("my list.csv", SOUND, "Night Sky,#101838\n", "Lemon Yellow,#1010c0\n", "fit"),
    ],
)
def test_ordinary_lists_are_judged(tmp_path, file, old, sound, faulty, reason):
    gate, path = f"{GATE} LIST='{file}'", tmp_path / file
    path.write_text(old)
    assert shell(COMMIT, tmp_path).status == 0
    path.write_text(old + sound)
    assert shell(gate, tmp_path).status == 0
    path.write_text(old + faulty)
    result = shell(gate, tmp_path)
    assert result.status != 0 and reason in result.errors


def test_an_emptied_list_fails_for_its_lost_rows(tmp_path):
    (tmp_path / "list.json").write_text('{"Sage": "#9caf88", "Navy": "#1b2a49"}')
    result = shell(f"{COMMIT} && echo {{}} > list.json && {GATE} LIST=list.json", tmp_path)
    assert result.status != 0 and "2 of 2, which is half or more" in result.errors
    assert "Invalid" not in result.errors and "too few" not in result.errors
