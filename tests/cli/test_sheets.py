"""A review sheet is replaced only where its corrections are not lost."""

import pytest
from support import ct

import colortools


@pytest.mark.parametrize("ending", [".csv", ".xlsx", ".jsonl"])
def test_corrections_are_not_written_over_unless_they_carry_over(ending, tmp_path):
    path = tmp_path / f"review{ending}"
    command = ("estimate", "-n", "sage", "-n", "navy", "--distinct", "-o", path)
    assert ct(*command).status == ct(*command).status == 0
    rows = colortools.read(path)
    colortools.write([row | {"family": "pink"} for row in rows], path)
    corrected = path.read_bytes()
    assert ct(*command).failed_with(2, "holds corrections", f"--known {path}")
    assert path.read_bytes() == corrected
    assert ct(*command, "--known", path).status == 0
    assert [row["family"] for row in colortools.read(path)] == ["pink", "pink"]
    assert ct(*command).failed_with(2, "holds corrections")


def test_another_known_list_is_not_written_over(tmp_path):
    path = tmp_path / "ours.csv"
    path.write_text("name,hex\nSage,#9caf88\n")
    result = ct("estimate", "-n", "sage", "--distinct", "--known", path, "-o", path)
    assert result.failed_with(2, "also an input")
