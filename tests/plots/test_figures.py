from xml.etree import ElementTree

import pytest
from support import NAMES, ct, given_names

HOSTILE = "$x^{$ <b>&\x1b 桜"


def drawn_text(tmp_path, source, *arguments):
    result = ct("plot", *arguments, "-o", tmp_path / "figure.svg", stdin=source)
    assert result.status == 0, result.errors
    return " ".join(ElementTree.parse(tmp_path / "figure.svg").getroot().itertext())


def aligned():
    embedded = ct("embed", "--model", "ngrams", "--base64", stdin=ct("score", NAMES))
    return ct("align", "--by", "concreteness", "--method", "rsa", "--max-n", 40, stdin=embedded)


@pytest.mark.parametrize(
    ("source", "phrases"),
    [
        (aligned, ["Kendall", "colours shuffled", "ngrams", "too few", "n 40"]),
        (
            lambda: ct("compare", NAMES, "--summary"),
            ["label frequency", "names swapped", "grounded"],
        ),
        (
            lambda: ct("compare", NAMES, "--pairs", 300),
            ["of 300 comparatives ranked first", "darker"],
        ),
        (
            lambda: ct("estimate", "--distribution", *given_names("teal", "rust")),
            ["saturation", "rust", "built-in"],
        ),
        (lambda: ct("score", NAMES), ["all names (n = "]),
        (lambda: ct("score", NAMES, "--summary"), ["blue"]),
        (lambda: ct("estimate", NAMES, "--summary"), ["perplexity", "built-in"]),
        (lambda: ct("estimate", NAMES, "--worst", 5), ["right: estimate"]),
        (lambda: ct("cluster", NAMES, "--k", 3), ["24 of 3,188 rows"]),
    ],
)
def test_each_tools_output_is_recognised(tmp_path, source, phrases):
    text = drawn_text(tmp_path, source())
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_a_word_selects_the_names_that_hold_it_whole(tmp_path):
    scored = ct("score", *given_names("rich apple", "Apple Green", "pineapple"))
    assert "“apple” (n = 2)" in drawn_text(tmp_path, scored, "--word", "apple")


def test_names_stay_text_and_the_same_input_gives_the_same_png(tmp_path):
    rows = [{"name": HOSTILE, "hex": "#336699"}]
    assert "$x^{$ <b>&" in drawn_text(tmp_path, rows)
    first, second = (ct("plot", stdin=rows).output for _ in range(2))
    assert first.startswith(b"\x89PNG") and first == second


def test_records_that_do_not_suit_get_a_clear_error(tmp_path):
    assert ct("plot", NAMES, "--kind", "mrr").failed_with(1, "ct-compare --summary")
    assert ct("plot", NAMES, "-o", tmp_path / "x.doc").failed_with(2, ".png")
