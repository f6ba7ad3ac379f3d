import io
import json
import tarfile
import zipfile
from pathlib import Path

import pytest
from support import SHARED, ct, needs_shared

from colortools.lists.reader import read_records

FOLDER = "top/magis/data/interface/xkcdcolor"
DUMP = "#A comment\nhexCode,bestName,votes\n\n"
DUMP += 'FF0000,Red,12\n000000,"Black, Really",3\n00ff00,"Open,1\nbroken\n'


def survey_archive():
    index = {"robin's egg": {"train": "train/robinsegg.train", "dev": "5dev/robinsegg.dev"}}
    files = {
        "train/robinsegg.train": [{"raw": [0.5, 1, 1]}, {"raw": [0, 0, 0]}],
        "corpusindex.json": index,
        "5dev/robinsegg.dev": [{"raw": [0, 1, 1]}],
    }
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        for name, content in files.items():
            member, data = tarfile.TarInfo(f"{FOLDER}/{name}"), json.dumps(content).encode()
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return stream.getvalue()


def zipped(name, text):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(name, text)
    return stream.getvalue()


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    for variable in ("XDG_CACHE_HOME", "HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_the_survey_is_downloaded_once_with_its_terms(server):
    server.files["/m"] = survey_archive()
    train, dev = (
        ct("data", "munroe", "--split", s, "--url", f"{server.url}/m") for s in ("train", "dev")
    )
    assert train.rows == [{"name": "robin's egg", "hex": code} for code in ("#00ffff", "#000000")]
    assert dev.column("hex") == ["#ff0000"]
    assert server.requests == ["/m"] and "Terms" in dev.errors


def test_the_dump_is_read_by_position_and_can_be_refreshed(server):
    server.files["/c"] = zipped("colornames.txt", DUMP)
    result = ct("data", "colornames", "--url", f"{server.url}/c")
    assert [tuple(row.values()) for row in result.rows] == [
        ("Red", "#ff0000", 12),
        ("Black, Really", "#000000", 3),
    ]
    assert "passed over: 2" in result.errors
    server.files["/c"] = zipped("colornames.txt", "0000ff,Blue,1\n")
    for flags in (["--refresh"], []):
        assert ct("data", "colornames", "--url", f"{server.url}/c", *flags).column("name") == [
            "Blue"
        ]


def test_fasttext_prints_a_path_that_the_tools_take(server, vec_file):
    server.files["/f"] = zipped("wiki-news-300d-1M.vec", vec_file.read_text())
    path = ct("data", "fasttext", "--url", f"{server.url}/f").output.decode().strip()
    assert len(ct("embed", "--model", Path(path), "-n", "red").column("embedding")[0]) == 24


@pytest.mark.parametrize("states_length", [True, False])
@pytest.mark.parametrize("corpus", ["munroe", "colornames"])
def test_an_interrupted_download_leaves_nothing(server, cache, corpus, states_length):
    server.files["/x"] = survey_archive() if corpus == "munroe" else zipped("colornames.txt", DUMP)
    server.cut, server.states_length = {"/x"}, states_length
    cause = "was cut" if states_length else "no whole archive"
    assert ct("data", corpus, "--url", f"{server.url}/x").failed_with(1, cause, "--from FILE")
    assert not [path for path in cache.rglob("*") if path.is_file()]
    server.cut = set()
    assert ct("data", corpus, "--url", f"{server.url}/x").rows


def test_a_failed_refresh_leaves_the_old_copy(server):
    arguments = ("data", "munroe", "--url", f"{server.url}/m")
    server.files["/m"] = whole = survey_archive()
    rows = ct(*arguments).rows
    wrong_checksum = whole[:-8] + bytes(4) + whole[-4:]
    for content in (wrong_checksum, b"<html>Sign in</html>", b""):
        server.files["/m"] = content
        assert ct(*arguments, "--refresh").failed_with(1, "no whole archive")
        assert ct(*arguments).rows == rows


def test_a_missing_or_wrong_archive_gets_one_line(server, tmp_path):
    assert ct("data", "munroe", "--url", f"{server.url}/gone").failed_with(1, "404")
    assert ct("data", "munroe", "--url", "munroe.tar.gz").failed_with(2, "no web address")
    (tmp_path / "other.zip").write_bytes(zipped("a.txt", "hello"))
    for corpus in ("munroe", "colornames"):
        assert ct("data", corpus, "--from", tmp_path / "other.zip").failed_with(1, "other.zip")


@needs_shared
def test_the_upstream_layout_gives_the_corpus(tmp_path):
    with tarfile.open(tmp_path / "sample.tar.gz", "w:gz") as archive:
        archive.add(SHARED / "data/munroe/upstream-sample", FOLDER)
    rows = ct("data", "munroe", "--split", "dev", "--from", tmp_path / "sample.tar.gz").rows
    names = {row["name"] for row in rows}
    assert len(names) == 4
    assert rows == [
        row for row in read_records(SHARED / "data/munroe/dev.csv.gz") if row["name"] in names
    ]
