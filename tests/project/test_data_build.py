"""The builders of the shipped files, run as their Makefile runs them, on tiny tables."""

import hashlib
import shutil

import pytest
from support import NAMES, ROOT, ct, shell

BUILD = ROOT / "data-build"


def manifest_entry(path, trade, more=""):
    checksum = hashlib.sha256(path.read_bytes()).hexdigest()
    return (
        f'[{path.stem}]\npath = "{path.name}"\ntrade = "{trade}"\n{more}\n'
        f'credit = "a test"\nlicence = "MIT"\nsha256 = "{checksum}"\n'
    )


@pytest.fixture
def make_model(tmp_path):
    shutil.copy(NAMES, tmp_path / "paints.csv")
    (tmp_path / "cloth.csv").write_text("name,hex,source\nZest,#e8e020,a\nNavy,#1b2a49,b\n")
    entries = [
        # The example list is itself the first tenth of the split, so this sets a quarter aside.
        manifest_entry(tmp_path / "paints.csv", "paint", "set_aside = 0.025"),
        manifest_entry(tmp_path / "cloth.csv", "textiles"),
    ]
    (tmp_path / "manifest.toml").write_text("".join(entries))
    flags = f"--manifest {tmp_path}/manifest.toml --features ngrams --words 1500"
    flags += " --teachers 2 --steps 60"
    command = (
        f"make -C {BUILD} model EARLIER= DATA={tmp_path} OUT={tmp_path} MODEL={tmp_path}/m.npz"
    )
    return lambda: shell(f"{command} FLAGS='{flags}'")


def test_one_run_builds_a_model_from_tables(make_model, tmp_path):
    built = make_model()
    assert built.status == 0, built.errors
    flags = ["--model", tmp_path / "m.npz", "--trade", "textiles", "--min-confidence", 0]
    rows = ct("estimate", *flags, "-n", "zest", "-n", "very dark green").rows
    assert [(row["family"], row["basis"]) for row in rows] == [
        ("yellow", "listed"),
        ("green", "words"),
    ]


def test_a_table_that_has_changed_is_refused(make_model, tmp_path):
    (tmp_path / "cloth.csv").write_text("name,hex,source\nZest,#000000,a\n")
    result = make_model()
    assert result.status != 0 and "cloth.csv has changed" in result.errors


def test_no_name_is_in_two_parts_of_the_split(monkeypatch):
    monkeypatch.syspath_prepend(BUILD)
    from tables import Row, Table, split

    def table(label, spell, **settings):
        rows = [
            Row(spell(f"shade {chr(97 + n % 26)}{chr(97 + n // 26)}"), "#000000", label)
            for n in range(600)
        ]
        return Table(label, "", "goods", "", "", "", rows=rows, **settings)

    parts = split(
        [table("a", str, hold_out=0.2, set_aside=0.2), table("b", lambda n: f"12 {n.upper()}")]
    )
    for first, second in parts:
        assert first.rows and [f"12 {r.name.upper()}" for r in first.rows] == [
            r.name for r in second.rows
        ]
