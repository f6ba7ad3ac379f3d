"""Ordinary names take a short way through each tool, and get what the long way gives."""

import random

import pytest

from colortools.names import languages
from colortools.names.cleaning import Cleaner, Rules
from colortools.names.parse.identify import MARGIN
from colortools.names.parse.parser import Parser

ODD = "black white dark very gray's Café blue-green SkyBlue and matte xl x 12 asdfgh rot default"
ODD += " not but between two tone to primary shadow ring bleu foncé Demin"


@pytest.fixture(scope="module")
def names(paints):
    chance, real = random.Random(0), [row["name"] for row in paints]
    words = [word for name in real for word in name.split()][:200] + ODD.split() * 8
    return real + [" ".join(chance.choices(words, k=chance.randint(0, 6))) for _ in range(3000)]


@pytest.mark.parametrize(
    ("code", "settings"),
    [
        ("en", {}),
        ("en", {"blocklist": ["gray", "dark white"], "require_name": True}),
        ("en", {"allow": ["not-english"]}),
        ("de", {}),
    ],
)
def test_the_filter_passes_no_name_that_has_a_reason(names, code, settings):
    cleaner = Cleaner(Rules(languages.load(code), MARGIN, None, 3, **settings))
    expected = {place: why for place, name in enumerate(names) if (why := cleaner._reasons(name))}
    assert 100 < len(expected) < len(names) and cleaner.reasons(names) == expected


def test_the_parser_reads_an_ordinary_name_as_it_would_in_full(names):
    parser = Parser()
    for name in names:
        assert parser.parse(name) == parser.parse_in_full(name), name
