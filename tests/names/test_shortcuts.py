"""Ordinary names take a short way through each tool, and get what the long way gives."""

import random

import pytest

from colortools.estimation.lexicon.model import Lexicon
from colortools.estimation.lexicon.reading import NameReader
from colortools.estimation.modelfile import BUILT_IN, ModelFile
from colortools.names import languages
from colortools.names.cleaning import Cleaner, Rules

ODD = "black white dark very gray's Café blue-green SkyBlue and matte xl x 12 asdfgh rot default"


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
    cleaner = Cleaner(Rules(languages.load(code), languages.MARGIN, None, 3, **settings))
    expected = {place: why for place, name in enumerate(names) if (why := cleaner._reasons(name))}
    assert 100 < len(expected) < len(names) and cleaner.reasons(names) == expected


@pytest.mark.parametrize("settings", [{}, {"lang": "fr"}, {"known": {"Rot": "#aa0000"}}])
def test_the_estimator_reads_a_plain_name_as_it_would_in_full(names, settings):
    lexicon = Lexicon(ModelFile.read(BUILT_IN).arrays)
    reader = NameReader(lexicon.vocabulary, lexicon.memory, lexicon.mute, **settings)
    plain = {name: reading for name in names if (reading := reader._read_plain(name))}
    assert len(plain) > 1500
    for name, reading in plain.items():
        full = reader._full_reading(name)
        assert full._replace(parts=tuple(full.parts), unknown=tuple(full.unknown)) == reading, name
