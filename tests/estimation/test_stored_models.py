"""Tiny models of each kind, as a release wrote them, with what that release estimated."""

import json
from pathlib import Path

import pytest
from support import ct

from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab

FOLDER = Path(__file__).with_name("version-1")


@pytest.mark.parametrize(
    ("file", "then"), json.loads((FOLDER / "estimates.json").read_text()).items()
)
def test_a_stored_model_gives_the_same_estimates(file, then):
    now = ct("estimate", "--model", FOLDER / file, "-n", "dark red", "-n", "blue").column(
        "estimate"
    )
    assert delta_e(hex_to_lab(now), hex_to_lab(then)).max() < 1
