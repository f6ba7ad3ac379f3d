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
    assert rejected([*OLD, OLD[1]], baseline=OLD) == [("Sage", "duplicate", "Sage")]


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
    rows = [("Rose", "#ff6080"), ("Rosé", "#e8a090"), ("C-3PO", "#d4af37")][::order]
    assert len(rejected(rows)) == 2 and rejected(rows, allowlist=["rosé", "C-3PO"]) == []
    assert rejected([*rows, ("ROSE", "#000000")], allowlist=["rosé", "C-3PO"])[0][0] == "ROSE"


@pytest.mark.parametrize("given", ["in the list", "baseline", "against"])
def test_an_allowlisted_name_is_still_compared_with(given):
    old = [("Sage", "#9caf88"), ("Mauve Magic", "#ef98aa")]
    new = [("Blossom", "#ef98aa"), ("Magic Mauve", "#803070")]
    rows = new if given == "against" else old + new
    flags = {} if given == "in the list" else {given: old}
    assert rejected(rows, allowlist=["Mauve Magic"], **flags) == [
        ("Blossom", "too-close", "Mauve Magic"),
        ("Magic Mauve", "near-duplicate", "Mauve Magic"),
    ]


@pytest.mark.parametrize("tool", [["filter"], ["estimate", "--min-fit", 0.01]])
@pytest.mark.parametrize(("kept", "status"), [(0, 1), (3, 1), (4, 0)])
def test_removed_rows_are_counted_and_losing_half_fails(tmp_path, tool, kept, status):
    lines = ["name,hex\n", *(f"{name},{color}\n" for name, color in OLD[:6])]
    (tmp_path / "old.csv").write_text("".join(lines))
    gate = [*tool, "--baseline", tmp_path / "old.csv"]
    result = ct(*gate, "--check", stdin="".join(lines[: 1 + kept]))
    assert result.status == status and f"since the baseline: {6 - kept} of 6" in result.errors
    assert ct(*gate, stdin="".join(lines[: 1 + kept])).status == 0


def test_renamed_and_recoloured_rows_are_not_removed():
    old = [("Sage", "#9caf88"), ("Rust", "#b7410e")]
    new = [("Garden Sage", "#9caf88"), ("Rust", "#b04010")]
    assert len(colortools.filter(new, baseline=old, check=True)) == 2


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
