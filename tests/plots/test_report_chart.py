import re

import pytest
from support import NAMES, ct

import colortools
from colortools.plots.report_chart import ReportChart


@pytest.fixture(scope="module")
def reports(paints):
    rows = [row | {"maker": ["Acme", "$5 & <Co>$"][n % 2]} for n, row in enumerate(paints[:200])]
    return ct("score", "--report", "--by", "maker", stdin=rows).rows


def svg_texts(tmp_path, *arguments, stdin=b""):
    drawn = ct("plot", *arguments, "-o", tmp_path / "report.svg", stdin=stdin)
    assert drawn.status == 0, drawn.errors
    return re.findall(r">([^<]+)</text>", (tmp_path / "report.svg").read_text(encoding="utf-8"))


def test_the_bars_are_the_lists_and_then_the_yardsticks(reports):
    chart = ReportChart()
    for report in reports:
        chart.add(report)
    panels = {axes.get_title(): axes for axes in chart.draw().axes}
    lists = reports + reports[0]["yardsticks"]
    bits = panels["clarity, in bits"]
    assert len(lists) > 2 and len(panels) == 9
    assert [bar.get_width() for bar in bits.patches] == [each["information"] for each in lists]
    assert list(bits.lines[0].get_xdata()) == [reports[0]["low"], reports[0]["high"]]
    typos = panels["likely typos"].patches
    assert [bar.get_width() for bar in typos] == [each["typos"] for each in lists]


@pytest.mark.parametrize("form", ["jsonl", "json", "csv", "xlsx"])
@pytest.mark.parametrize("count", [1, 2])
def test_a_saved_report_gives_the_same_figure(reports, tmp_path, form, count):
    colortools.write(reports[:count], tmp_path / f"report.{form}")
    texts = svg_texts(tmp_path, tmp_path / f"report.{form}")
    assert texts == svg_texts(tmp_path, stdin=reports[:count])
    assert f"{reports[0]['information']:.2f}" in texts
    assert any(text.startswith(reports[0]["yardsticks"][0]["list"]) for text in texts)


def test_names_alone_get_only_the_panels_that_need_no_colour(tmp_path):
    texts = svg_texts(tmp_path, stdin=ct("score", "--report", "-n", "Moss", "-n", "Rust"))
    assert "likely typos" in texts and "colours against their name" not in texts


def test_lists_that_are_left_out_are_counted(reports, tmp_path):
    drawn = ct("plot", "-o", tmp_path / "many.svg", stdin=reports * 21)
    assert "only the first 40 of 42 lists" in drawn.errors


def test_only_a_page_takes_a_report(tmp_path):
    assert ct("plot", NAMES, "--report", "-o", tmp_path / "a.png").failed_with(2, ".html page")
