"""When a page has a report. These need no browser."""

import pytest
from support import ct

from colortools.tools import plot_page


@pytest.fixture
def page_of(tmp_path):
    def make(rows, *flags):
        made = ct("plot", "-o", tmp_path / "page.html", *flags, stdin=rows)
        assert made.status == 0, made.errors
        return (tmp_path / "page.html").read_text(encoding="utf-8")

    return make


def has_report(page):
    return 'class="report"' in page


def test_a_few_names_get_a_report_only_on_request(page_of, paints):
    assert has_report(page_of(paints[:10])) and not has_report(page_of(paints[:10], "--no-report"))
    assert not has_report(page_of(paints[:9])) and has_report(page_of(paints[:9], "--report"))


def test_variants_titles_and_very_long_lists_say_why_they_get_none(page_of, paints, monkeypatch):
    titles = "Product name\n" + "".join(f"{row['name']} Cotton Tee\n" for row in paints[:40])
    monkeypatch.setattr(plot_page, "_MOST_NAMES", 99)
    for rows, reason in [
        (paints[:20] * 3, "40 of its 60 names repeat"),
        (ct("score", "--input-format", "csv", stdin=titles), "titles"),
        (paints[:100], "over 99 names"),
    ]:
        page = page_of(rows)
        assert not has_report(page) and reason in page.partition('id="no-report"')[2][:200]


def test_rejects_are_no_list(page_of, paints):
    rejects = [row | {"reason": "too-close", "line": 2} for row in paints[:40]]
    assert not has_report(page_of(rejects))


def test_a_page_is_named_after_its_list(tmp_path):
    source, out = tmp_path / "spring range.csv", tmp_path / "out.html"
    source.write_text("name,hex\nMoss,#556b2f\n")

    def title(*arguments, **options):
        assert ct("plot", "-o", out, *arguments, **options).status == 0
        return out.read_text(encoding="utf-8").partition("<title>")[2].partition("<")[0]

    assert title(source) == title(stdin=ct("score", source, "--report")) == "spring range"
    assert title(stdin=ct("score", source)) == "out"
    assert title(source, "--title", "Ours") == "Ours"


def test_a_report_that_was_saved_as_a_table_is_refused(tmp_path, paints):
    ct("score", "--report", "-o", tmp_path / "report.csv", stdin=paints[:20])
    made = ct("plot", tmp_path / "report.csv", "-o", tmp_path / "page.html")
    assert made.status == 1 and "pipe ct-score --report straight" in made.errors
