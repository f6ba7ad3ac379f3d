import importlib.util

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ct, given_names
from textblob import TextBlob

from colortools.names.scores import score

TOKENS = [
    "very",
    "not",
    "really",
    "a",
    "X",
    "D",
    "Black",
    "ugly",
    "perfect",
    "sea",
    ":)",
    "!",
    "n't",
    "-",
    "é",
]


@pytest.mark.parametrize(
    ("name", "field", "value"),
    [
        ("red pine brown", "concreteness", 4.36),
        ("mysterious skyscape", "concreteness", 1.96),
        ("mysterious skyscape", "concreteness_coverage", 0.5),
        ("thick and creamy", "subjectivity", 0.475),
        ("mathematically perfect purple", "subjectivity", 1.0),
        ("black sea", "subjectivity_coverage", 0.5),
        ("GhostWhite", "words", 2),
    ],
)
def test_reference_values(name, field, value):
    assert score(name)[field] == pytest.approx(value, abs=0.005)


def test_words_are_rated_by_their_lemma():
    assert score("Roses Cherries")["concreteness"] == score("rose cherry")["concreteness"]


def test_no_rated_word_gives_null_but_textblobs_zero():
    assert [score("xqzt")[key] for key in ("concreteness", "subjectivity", "color_word")] == [
        None,
        0,
        False,
    ]


@given(
    st.lists(st.sampled_from(TOKENS), min_size=1, max_size=6),
    st.sampled_from([" ", "  ", "", "\n"]),
)
def test_subjectivity_is_textblobs(tokens, gap):
    name = gap.join(tokens)
    assert score(name)["subjectivity"] == TextBlob(name).sentiment.subjectivity


def test_subjectivity_is_textblobs_on_real_names(paints):
    names = [row["name"] for row in paints]
    assert [score(n)["subjectivity"] for n in names] == [
        TextBlob(n).sentiment.subjectivity for n in names
    ]


def test_the_summary_counts_words():
    rows = ct(
        "score", "--summary", "--top", 1, *given_names("sea green", "Green Tea", "fog", "tea green")
    ).rows
    totals = {row["measure"]: row["value"] for row in rows}
    assert (totals["n"], totals["vocabulary"], totals["color_word_share"]) == (4, 4, 0.75)
    assert rows[-1] == {"measure": "word", "item": "green", "value": 3}


@pytest.mark.skipif(not importlib.util.find_spec("en_core_web_sm"), reason="needs en_core_web_sm")
def test_title_case_is_not_taken_for_proper_nouns():
    assert ct("score", "--pos", "-n", "Rotten Apple").column("pos") == ["ADJ NOUN"]
