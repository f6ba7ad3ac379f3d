"""The base install, made outside the checkout in each way that the README offers."""

import re
import shutil
import tomllib
import zipfile

import pytest
from support import NAMES, ROOT, readme_commands, shell

# Python loads this at start-up, so that any use of the network fails the run.
NO_NETWORK = """
import sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise SystemExit("the network was used")

sys.addaudithook(refuse)
"""
JOB = """
set -e
head -300 $LIST | ct-filter | ct-score | ct-estimate -o scored.jsonl
ct-embed scored.jsonl --model ngrams | ct-align --sample 100 | ct-plot -o align.png
ct-plot scored.jsonl -o report.html
ct-compare -n navy -n "sky blue"
! ct-embed -n red > /dev/null
"""


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    for part in ("colortools", "man", "LICENSES"):
        shutil.copytree(
            ROOT / part, folder / "repository" / part, ignore=shutil.ignore_patterns("__pycache__")
        )
    for part in ("pyproject.toml", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / part, folder / "repository")
    built = shell(
        "git init -q && git add ."
        " && git -c user.name=test -c user.email=test@example.invalid commit -qm test"
        " && python -m build --wheel --installer uv --outdir ..",
        folder / "repository",
    )
    assert built.status == 0, built.errors
    return {"wheel": next(folder.glob("*.whl")), "git": f"git+{(folder / 'repository').as_uri()}"}


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.parametrize("installer", ["pip", "uv"])
def test_the_base_install_works_offline(sources, installer, source, tmp_path):
    pins = f"--constraint {ROOT}/constraints.txt {sources[source]}"
    command = {
        "pip": f"python -m venv --without-pip env"
        f" && python -m pip --python env install -q --no-compile {pins}",
        "uv": f"UV_TOOL_DIR=tools UV_TOOL_BIN_DIR=env/bin"
        f" uv tool install -q --python $(command -v python) {pins}",
    }
    installed = shell(command[installer], tmp_path)
    assert installed.status == 0, installed.errors
    (tmp_path / "hook").mkdir()
    (tmp_path / "hook/sitecustomize.py").write_text(NO_NETWORK)
    result = shell(
        JOB, tmp_path, PATH=f"{tmp_path}/env/bin:/usr/bin:/bin", PYTHONPATH="hook", LIST=str(NAMES)
    )
    assert result.column("other") == ["sky blue"]
    assert "the 'models' extra" in result.errors
    assert len(list(tmp_path.glob("**/share/man/man[17]/c[to]*"))) == 12
    for folder in ("env", "tools"):
        shutil.rmtree(tmp_path / folder, ignore_errors=True)


def test_the_readmes_jobs_run_on_the_lowest_versions_that_are_allowed(sources, tmp_path):
    """uv takes the lowest version only of what is asked for directly, so each one is listed."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    (tmp_path / "lowest.txt").write_text("\n".join(project["dependencies"]))
    installed = shell(
        "uv venv -q --python $(command -v python) env && uv pip install -q --python env"
        f" --resolution lowest-direct --only-binary :all: -r lowest.txt {sources['wheel']}",
        tmp_path,
    )
    assert installed.status == 0, installed.errors
    shutil.copytree(NAMES.parent, tmp_path / "examples")
    only_the_wheel = {"PATH": f"{tmp_path}/env/bin:/usr/bin:/bin", "PYTHONPATH": ""}
    asked = "python -c 'import numpy; print(numpy.__version__)'"
    assert shell(asked, tmp_path, **only_the_wheel).output == b"2.0.0\n"
    for command in readme_commands():
        result = shell(command, tmp_path, **only_the_wheel)
        assert result.status == 0, (command, result.errors)
    shutil.rmtree(tmp_path / "env")


def test_the_wheel_holds_the_text_of_each_licence_that_it_names(sources):
    with zipfile.ZipFile(sources["wheel"]) as wheel:
        texts = {name: wheel.read(name).decode(errors="replace") for name in wheel.namelist()}
    metadata = next(text for name, text in texts.items() if name.endswith("METADATA"))
    named = re.search("License-Expression: (.*)", metadata)[1].split(" AND ")
    shipped = {name.rpartition("/")[2] for name in texts if "/licenses/" in name}
    assert shipped == {"LICENSE", "NOTICE", *(f"{each}.txt" for each in named if each != "MIT")}
    assert not [name for name, text in texts.items() if name.endswith(".md") and "](" in text]
