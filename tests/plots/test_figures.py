import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread
from support import NAMES, ct, given_names

from colortools.plots import lettering

HOSTILE = "$x^{$ <b>&\x1b 桜"


def drawn_text(tmp_path, source, *arguments):
    result = ct("plot", *arguments, "-o", tmp_path / "figure.svg", stdin=source)
    assert result.status == 0, result.errors
    return " ".join(ElementTree.parse(tmp_path / "figure.svg").getroot().itertext())


def shares(rows):
    """Plot the rows, and return a function that counts a colour's pixels."""
    pixels = np.rint(imread(io.BytesIO(ct("plot", stdin=rows).output))[..., :3] * 255)
    return lambda code: int((pixels == list(bytes.fromhex(code[1:]))).all(axis=-1).sum())


def numbered(count):
    return [{"name": f"n{n}.", "hex": f"#{n * 4099:06x}"} for n in range(count)]


def result(method, score, **fields):
    return {"method": method, "score": score, "control": 0, "segment": "all", "n": 50, **fields}


def aligned():
    embedded = ct("embed", "--model", "ngrams", "--base64", stdin=ct("score", NAMES))
    return ct("align", "--by", "concreteness", "--method", "rsa", "--max-n", 40, stdin=embedded)


@pytest.mark.parametrize(
    ("source", "phrases"),
    [
        (aligned, ["Kendall", "colours shuffled", "ngrams"]),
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
        (lambda: ct("cluster", NAMES, "--k", 3), ["most typical rows"]),
        (lambda: ct("cluster", NAMES, "--gaps", 3), ["left: the gap", " from "]),
        (lambda: ct("estimate", "--suggest", 1, stdin="#ff0000\n"), ["“red”"]),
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


def test_a_name_of_two_colours_is_drawn_half_and_half():
    row = {"name": "Red/Blue", "hex": None, "estimate": "#cc0000", "other_estimates": ["#0000cc"]}
    for others in (["#0000cc"], "#0000cc"):  # the second has been through a table
        count = shares([row | {"kind": "multi", "other_estimates": others}])
        assert count("#cc0000") > 4000
        assert count("#0000cc") == pytest.approx(count("#cc0000"), rel=0.05)


def test_kinds_are_marked_and_get_no_made_up_colour(tmp_path):
    rows = [
        {"name": "x", "hex": None, "estimate": None, "kind": kind}
        for kind in ("none", "clear", "multi")
    ]
    rows.append({"name": None, "hex": None, "estimate": None})
    text = drawn_text(tmp_path, rows)
    assert all(mark in text for mark in ("no colour", "clear", "multi", "left out: 1"))
    assert (
        shares([{"name": "XL", "hex": None, "estimate": "#808182", "kind": "none"}])("#808182") == 0
    )
    assert shares([{"name": "a shop's own kind", "hex": "#808182", "kind": "none"}])("#808182")


def test_a_vague_name_says_why_it_has_no_swatch(tmp_path):
    rows = [{"name": "Mood", "hex": None, "estimate": None, "kind": "vague"}]
    assert "could be many colours" in drawn_text(tmp_path, rows)


def test_a_sheet_holds_every_row_or_says_that_it_does_not(tmp_path):
    assert len(re.findall(r"n\d+\.", drawn_text(tmp_path, numbered(210)))) == 210
    assert "only 5 of 9 rows" in drawn_text(tmp_path, numbered(9), "--max-rows", 5)
    assert "only 5 of 9 rows" in ct("plot", "--max-rows", 5, stdin=numbered(9)).errors
    assert "4 rows" in drawn_text(tmp_path, numbered(3) * 4, "--max-rows", 3)
    assert ct("plot", "--max-rows", 3, stdin=numbered(3) * 4).errors == ""


def test_a_long_pdf_has_pages(tmp_path):
    assert ct("plot", "-o", tmp_path / "x.pdf", stdin=numbered(140)).status == 0
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "x.pdf").read_bytes())) == 2


@pytest.mark.parametrize("has_distances", [True, False])
def test_a_cluster_shows_the_rows_nearest_its_centre(tmp_path, has_distances):
    cluster = {"cluster": 0, "cluster_label": "greys", "cluster_hex": "#000000"}
    rows = [
        {"name": f"n{n}.", "hex": "#" + f"{n:02x}" * 3, **cluster}
        | ({"cluster_distance": n} if has_distances else {})
        for n in range(200, 0, -10)
    ]
    text = drawn_text(tmp_path, rows)
    assert re.findall(r"n(\d+)\.", text) == [str(n) for n in range(10, 90, 10)]
    assert "n = 20" in text


def test_several_layers_of_one_model_make_a_curve(tmp_path):
    def layers(*pairs):
        rows = [result("cka", 0.3, embedding_model=model, layer=layer) for model, layer in pairs]
        return drawn_text(tmp_path, rows).split()

    assert "layer" in layers(("a", 0), ("a", 1), ("a", 2), ("ngrams", None))
    assert "layer" not in layers(("a", 12), ("b", 6))


def test_every_field_of_an_alignment_is_drawn(tmp_path):
    rows = [
        result("gw", 0.5, matching=0.2, matching_control=0.01, p_value=0.3, gap=0.1, optimum=0.4),
        result("knn", 0.1, k=10, noise_ceiling=0.7),
        result("knn", 0.2, k=20),
        result("knn", None, k=None),
        result("rsa", 0.02, embedding_model="org/a", versus="org/b"),
        result("lmap", None),
    ]
    text = drawn_text(tmp_path, rows)
    phrases = ["paired rightly", "could be chance", "k=10", "ceiling", "a minus b", "too few"]
    assert "the optimum" in text
    assert "control minus cost" in text and text.count("neighbours in common") == 1
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_letters_that_no_font_has_are_reported(monkeypatch, tmp_path):
    monkeypatch.setattr(lettering, "_installed_fonts", list)
    rows = [{"name": "桜色 вишнёвый", "hex": "#fcc9b9"}]
    assert "no installed font has 桜 色," in ct("plot", stdin=rows).errors
    assert ct("plot", "-o", tmp_path / "x.svg", stdin=rows).errors == ""


def test_an_installed_font_draws_chinese():
    first, second = (ct("plot", stdin=[{"name": name, "hex": "#fcc9b9"}]) for name in "桜藍")
    if "no installed font" in first.errors:
        pytest.skip("needs a Chinese font, such as Debian's fonts-wqy-microhei")
    # Two boxes would be alike.
    assert first.output != second.output


def test_distributions_stand_over_the_observed_colours(tmp_path):
    rows = [{"name": "teal", "hex": code} for code in ("#008080", "#119988", "#227777")]
    text = drawn_text(tmp_path, ct("estimate", "--distribution", stdin=rows))
    assert "observed" in text and "n = 3" in text


def test_long_names_wrap_by_their_true_width():
    assert lettering.wrapped("ill lil ill", 5, 2) == ["ill lil ill"]
    assert lettering.wrapped("WWW WWW WWW", 5, 2) == ["WWW", "WWW…"]
    assert lettering.wrapped("WW-WWW", 5, 2) == ["WW-", "WWW"]
    assert lettering.wrapped("一二三四五六七", 5, 2) == ["一二三四五", "六七"]
