import importlib.util

import pytest
import simplemma
from hypothesis import given
from hypothesis import strategies as st
from support import ct, given_names, shell
from textblob import TextBlob

import colortools
from colortools.names.concreteness import rating, ratings
from colortools.names.parse.tokens import words
from colortools.names.scores import score

TOKENS = """
    very not really never a X D o O 8 Black ugly perfect sea :) <3 ♥ n't é Mr. U.S.
    ! ( ) - . ... ; : ' " ’ _
""".split()  # noqa: SIM905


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


def test_the_shipped_forms_are_simplemmas(paints):
    unrated = {word for row in paints for word in words(row["name"])} - set(ratings())
    lemmas = {word: simplemma.lemmatize(word, lang="en").lower() for word in unrated}
    expected = {
        w: ratings()[lemma] for w, lemma in lemmas.items() if w.isalpha() and lemma in ratings()
    }
    assert len(expected) > 100
    assert {word: rating(word) for word in expected} == expected


def test_a_foreign_name_or_none_gets_nulls_and_not_a_chance_match():
    rows = [{"name": "pain grillé foncé"}, {"name": None, "hex": "#123456"}]
    for row in colortools.score(rows):
        assert row["concreteness"] is row["subjectivity"] is row["color_word"] is None
    assert colortools.score(rows, assume_english=True)[0]["concreteness"]
    assert "not English" in ct("score", stdin=rows).errors


def test_no_rated_word_gives_null_but_textblobs_zero():
    assert [
        score("xqzt", assume_english=True)[key]
        for key in ("concreteness", "subjectivity", "color_word")
    ] == [
        None,
        0,
        False,
    ]


@given(
    st.lists(st.sampled_from(TOKENS), min_size=1, max_size=6),
    st.sampled_from([" ", "  ", "", "\n", "\n\n"]),
)
def test_subjectivity_is_textblobs(tokens, gap):
    name = gap.join(tokens)
    assert score(name, assume_english=True)["subjectivity"] == TextBlob(name).sentiment.subjectivity


def test_subjectivity_is_textblobs_on_real_names(paints):
    names = [row["name"] for row in paints]
    assert [score(n, assume_english=True)["subjectivity"] for n in names] == [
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


def test_explain_gives_the_words_that_each_score_rests_on():
    (row,) = colortools.score("very ugly xqzt cherries", explain=True, assume_english=True)
    assert [each["word"] for each in row["concreteness_words"]] == ["very", "ugly", "cherries"]
    assert row["subjectivity_words"] == [{"word": "very ugly", "rating": row["subjectivity"]}]


def test_scoring_leaves_textblob_whole_for_the_caller_and_does_not_import_nltk():
    script = "import colortools, sys; colortools.score('very red!'); print('nltk' in sys.modules)"
    script += "; import textblob; print(textblob.TextBlob('ugly').subjectivity)"
    assert shell(f'python -c "{script}"').output.split() == [b"False", b"1.0"]
