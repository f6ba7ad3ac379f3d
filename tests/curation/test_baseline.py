"""A gate that judges only what has changed."""

import random

import pytest
from support import ct

import colortools

# It has a foreign name, a duplicate, two colours that are too close, and a misfit.
OLD = [
    ("Dunkelblau", "#102050"),
    ("Sage", "#9caf88"),
    ("sage", "#87ae73"),
    ("Rust", "#b7410e"),
    ("Brick", "#b7410f"),
    ("Lemon", "#1010c0"),
    ("Ready for Rain", "#607080"),
]
RULES = {"near_duplicates": True, "min_distance": 1, "spelling": True}


def rejected(rows, **flags):
    rejects = []
    colortools.filter(rows, rejects=rejects, **RULES, **flags)
    return [(row["name"], row["reason"], row.get("other")) for row in rejects]


@pytest.mark.parametrize("seed", range(3))
def test_unchanged_rows_pass_wherever_they_have_moved(seed):
    rows = random.Random(seed).sample(OLD, len(OLD))
    assert len(rejected(rows)) == 3 and rejected(rows, baseline=OLD) == []


@pytest.mark.parametrize("place", [0, len(OLD)])
@pytest.mark.parametrize(
    ("row", "reason", "other"),
    [
        (("RUST", "#400000"), "duplicate", "Rust"),
        (("Ready 4 Rain", "#004000"), "near-duplicate", "Ready for Rain"),
        (("Herb", "#9caf89"), "too-close", "Sage"),
        (("Midnihgt", "#000030"), "typo", None),
    ],
)
def test_the_new_row_is_blamed_before_or_after_the_old_one(place, row, reason, other):
    assert rejected([*OLD[:place], row, *OLD[place:]], baseline=OLD) == [(row[0], reason, other)]


def test_a_second_copy_of_an_old_row_is_new():
    assert [reason for _, reason, _ in rejected([*OLD, OLD[1]], baseline=OLD)] == [
        "duplicate, too-close"
    ]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (("Sage", "#9caf89"), []),
        (("Garden Sage", "#9caf88"), []),
        (("Sage", "#607081"), [("Sage", "too-close", "Ready for Rain")]),
        (("Lemons", "#9caf88"), [("Lemons", "near-duplicate", "Lemon")]),
    ],
)
def test_a_changed_row_is_judged_but_not_against_its_old_self(row, expected):
    assert rejected([OLD[0], row, *OLD[2:]], baseline=OLD) == expected


def test_a_deleted_row_clashes_with_nothing():
    assert rejected([*OLD[:-1], ("Ready 4 Rain", "#607081")], baseline=OLD) == []


@pytest.mark.parametrize("order", [1, -1])
def test_an_allowlisted_name_is_excused_from_every_rule(order):
    rows = [("Rose", "#ff6080"), ("Rosé", "#ff6080"), ("C-3PO", "#d4af37")][::order]
    assert len(rejected(rows)) == 2 and rejected(rows, allowlist=["rosé", "C-3PO"]) == []
    assert rejected([*rows, ("ROSE", "#000000")], allowlist=["rosé", "C-3PO"])[0][0] == "ROSE"


def test_a_colour_can_be_required():
    rows = [{"name": "Sage", "hex": None}, {"name": "Rust", "hex": "#b7410e"}]
    assert rejected(rows) == [] and rejected(rows, require_color=True)[0][:2] == (
        "Sage",
        "no-color",
    )


def test_the_fit_of_old_and_excused_rows_does_not_fail_the_gate(tmp_path):
    colortools.write([{"name": name, "hex": color} for name, color in OLD], tmp_path / "old.csv")
    (tmp_path / "allowed.txt").write_text("Grass\n")
    gate = ["estimate", "--min-fit", 0.01, "--check", "--baseline", tmp_path / "old.csv"]
    old = (tmp_path / "old.csv").read_text("utf-8-sig")
    assert ct(*gate, stdin=old).status == 0
    result = ct(*gate, stdin=old + "Grass,#e0218a\n")
    assert result.status == 1 and "'Grass'" in result.errors and "'Lemon'" not in result.errors
    assert (
        ct(*gate, "--allowlist", tmp_path / "allowed.txt", stdin=old + "Grass,#e0218a\n").status
        == 0
    )
