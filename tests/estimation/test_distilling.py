"""The training of the built-in network, on a vocabulary of a few words."""

import numpy as np
import pytest
import torch
from support import ROOT

from colortools.estimation.families import basic_terms_of
from colortools.estimation.gamut_cells import shipped_cells
from colortools.estimation.lexicon.examples import Examples
from colortools.estimation.modelfile import BUILT_IN, ModelFile
from colortools.estimation.observations import Observations

WORDS = ["?", "red", "green", "crimson", "blue"]
COLORS = {"red": "#d02020", "green": "#20b030"}


@pytest.fixture
def distilling(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "data-build")
    from model import distilling

    return distilling


@pytest.fixture
def lessons(distilling):
    """Only red and green are taught. Crimson has the features of red."""
    torch.manual_seed(0)
    data = Observations.gather(("a", name, color) for name, color in COLORS.items())
    ids = {word: number for number, word in enumerate(WORDS)}
    examples = Examples.of(data, [[name] for name in COLORS], ids, "cpu")
    features = torch.randn(len(WORDS), 64)
    features[ids["crimson"]] = features[ids["red"]]
    zeros = np.zeros(2, int)
    sources = distilling.Sources(zeros, zeros, as_trade=np.zeros(2), as_goods=np.ones(2))
    return distilling.Lessons(features, examples, sources, examples, 1, 60, lambda line: None)


def shares(network, word):
    with torch.no_grad():
        return network([[WORDS.index(word)]]).softmax(dim=1).numpy()[0]


def share_of_family(network, word, family):
    in_family = np.array(basic_terms_of(shipped_cells().centres)) == family
    return shares(network, word)[in_family].sum()


def test_a_student_reaches_a_word_that_no_table_has(distilling, lessons):
    student = distilling.distilled(lessons, 2, None)
    assert share_of_family(student, "crimson", "red") > 0.7
    assert share_of_family(student, "green", "green") > 0.7


def test_a_student_keeps_a_share_of_what_an_earlier_model_knew(distilling, lessons):
    earlier = distilling.earlier_network(ModelFile.read(BUILT_IN).arrays, WORDS)
    student = distilling.distilled(lessons, 1, earlier)
    expected = distilling.EARLIER_SHARE * share_of_family(earlier, "blue", "blue")
    assert share_of_family(student, "blue", "blue") == pytest.approx(expected, abs=0.15)
