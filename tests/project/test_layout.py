"""Imports point one way, and only the commands talk to the terminal."""

import ast

import pytest
from support import ROOT, shell

PACKAGE = ROOT / "colortools"
TASKS = {
    "alignment",
    "clustering",
    "comparatives",
    "corpora",
    "curation",
    "embedding",
    "estimation",
    "plots",
}
# A module may import from its own package, and from those of a later level.
LEVELS = [
    {"cli"},
    {"__init__"},
    {"tools"},
    TASKS,
    {"hub", "lists", "served"},
    {"names"},
    {"records"},
    {"color"},
    {"devices", "files"},
    {"arrays", "errors", "student"},
]
LEVEL = {part: number for number, parts in enumerate(LEVELS) for part in parts}
# One task may take these from another: the estimator with the types of its answers, and vectors.
OPEN = {
    "colortools.estimation.estimator",
    "colortools.estimation.estimates",
    "colortools.estimation.prediction",
    "colortools.embedding.wordvectors",
}
MODULES = sorted(PACKAGE.rglob("*.py"))


def part_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            if [alias.name for alias in node.names] != ["__version__"]:
                yield node.module


def test_imports_point_one_way():
    wrong = [
        (str(path.relative_to(ROOT)), name)
        for path in MODULES
        for name in imports(path)
        if name.startswith("colortools")
        and (other := (name + ".__init__").split(".")[1]) != part_of(path)
        and LEVEL[other] <= LEVEL[part_of(path)]
        and not (name in OPEN and part_of(path) in TASKS)
    ]
    assert len(MODULES) > 100 and wrong == []


def test_only_the_commands_use_click_print_or_exit():
    for path in (path for path in MODULES if part_of(path) != "cli"):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        calls = {ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)}
        assert "click" not in imports(path) and not calls & {"print", "sys.exit", "exit"}, path


@pytest.mark.parametrize("heavy", ["numpy", "click", "pandas"])
def test_importing_the_package_loads_nothing_heavy(heavy):
    assert (
        shell(f"python -c \"import colortools, sys; assert '{heavy}' not in sys.modules\"").status
        == 0
    )
