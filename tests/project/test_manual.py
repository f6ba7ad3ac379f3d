import re
import runpy
import shutil

import click
import pytest
from support import NAMES, ROOT, readme_commands, shell

GENERATOR = runpy.run_path(str(ROOT / "man/generate.py"))
TOOLS = GENERATOR["tools"]()
DOCS = runpy.run_path(str(ROOT / "docs/refresh.py"))


@pytest.mark.parametrize("tool", TOOLS, ids=lambda tool: tool.name)
def test_the_man_page_is_current(tool):
    assert (ROOT / f"man/man1/{tool.name}.1").read_text() == GENERATOR["page"](tool), (
        "run make docs"
    )


@pytest.mark.parametrize("tool", TOOLS, ids=lambda tool: tool.name)
def test_the_help_has_each_option_once_in_short_groups(tool):
    context = click.Context(tool, **tool.context_settings)
    groups = tool.option_groups(context)
    rows = [row for group in groups.values() for row in group]
    options = [each for each in tool.get_params(context) if isinstance(each, click.Option)]
    assert sorted(rows) == sorted(option.get_help_record(context) for option in options)
    assert max(map(len, groups.values())) <= 8
    assert not (tool.jobs and "Options" in groups)


@pytest.mark.skipif(not shutil.which("man"), reason="needs man")
@pytest.mark.parametrize("page", sorted(ROOT.glob("man/man*/*")), ids=lambda page: page.name)
def test_man_renders_it_cleanly(page):
    result = shell(f"man --warnings=w -l {page}", MANWIDTH="80")
    assert (result.status, result.errors) == (0, "")
    assert b"EXAMPLES" in result.output and b"EXIT STATUS" in result.output


def test_the_readmes_commands_run(tmp_path):
    (tmp_path / "examples").symlink_to(NAMES.parent)
    for command in readme_commands():
        result = shell(command, tmp_path)
        assert result.status == 0, (command, result.errors)


@pytest.mark.parametrize("page", DOCS["PAGES"], ids=lambda page: page.name)
def test_the_output_that_a_page_shows_is_true(page):
    assert page.read_text(encoding="utf-8") == DOCS["refreshed"](page), "run make docs"


def test_links_in_the_docs_lead_somewhere():
    pages = [
        *ROOT.glob("*.md"),
        *ROOT.glob("docs/*.md"),
        *ROOT.glob("examples/*.md"),
        *ROOT.glob("colortools/data/*.md"),
    ]
    links = [
        (page, link)
        for page in pages
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    ]
    assert (
        links
        and [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
    )
