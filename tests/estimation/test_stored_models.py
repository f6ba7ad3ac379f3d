"""Tiny models of each kind, as a release wrote them, with what that release estimated."""

import json
import zipfile
from pathlib import Path

import pytest
from support import ct

from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab
from colortools.lists.reader import read_records

FOLDER = Path(__file__).with_name("version-1")
VERSION_2 = Path(__file__).with_name("version-2")
VERSION_3 = Path(__file__).with_name("version-3")


@pytest.mark.parametrize(
    ("file", "then"), json.loads((FOLDER / "estimates.json").read_text()).items()
)
def test_a_stored_model_gives_the_same_estimates(file, then):
    now = ct("estimate", "--model", FOLDER / file, "-n", "dark red", "-n", "blue").column(
        "estimate"
    )
    assert delta_e(hex_to_lab(now), hex_to_lab(then)).max() < 1


def test_a_version_2_model_finds_its_own_names():
    """They get the colours that it was trained on. Its weights were rounded to keep it small."""
    then = list(read_records(VERSION_2 / "estimates.jsonl"))
    names = [{"name": row["name"]} for row in then]
    now = ct("estimate", "--model", VERSION_2 / "lexicon.npz", stdin=names).rows
    assert [(r["estimate"], r["basis"]) for r in now] == [(r["estimate"], "listed") for r in then]
    assert len(now) > 10


def test_a_version_3_model_finds_its_own_names_however_they_are_read_today():
    """Its vocabulary and built-in memory were cut, and its weights rounded, to keep it small."""
    trained = list(read_records(VERSION_3 / "trained-on.jsonl"))
    names = [{"name": row["name"]} for row in trained]
    now = ct("estimate", "--model", VERSION_3 / "lexicon.npz", stdin=names)
    assert now.column("estimate") == [row["hex"] for row in trained] and len(trained) > 10


@pytest.mark.parametrize("header", ["{'descr': '|u1', 'shape': (3,", "{'shape': (1,)\n\t x", "\0"])
def test_an_array_with_a_broken_header_is_refused_in_one_line(tmp_path, header):
    with zipfile.ZipFile(tmp_path / "m.npz", "w") as archive:
        length = len(header).to_bytes(2, "little")
        archive.writestr("header.npy", b"\x93NUMPY\x01\x00" + length + header.encode())
    result = ct("estimate", "--model", tmp_path / "m.npz", "-n", "red")
    assert result.failed_with(1, "not a model from ct-train")


def test_an_old_model_knows_no_trades():
    result = ct("estimate", "--model", VERSION_2 / "lexicon.npz", "--trade", "cars", "-n", "red")
    assert result.failed_with(2, "no trade 'cars'")


def test_a_stored_review_sheet_holds_only_its_corrections(tmp_path):
    sheet, names = (VERSION_2 / "review.csv").read_text("utf-8-sig"), "Harbour\nSage\nRed/Black\n"
    (tmp_path / "review.csv").write_text(sheet.replace(",,#627d87,", ",,#1b2a49,"))
    plain = ct("estimate", stdin=names).rows
    corrected = ct("estimate", "--known", tmp_path / "review.csv", stdin=names).rows
    assert corrected[0]["estimate"] == "#1b2a49" and corrected[1:] == plain[1:]
