import gzip
import importlib
from base64 import b64encode

import pytest
from support import ROOT

from colortools.names.languages import Language, files, load


def write_dictionary(folder, pair, entries, maker="WikDict"):
    """In dictd's form: the entries end to end, and an index of where each lies."""
    text, index = f"made by {maker}\n".encode(), []
    for word, senses in entries.items():
        entry = f"{word} /x/ <n>\n{senses}\n".encode()
        place = [b64encode(number.to_bytes(3)).decode() for number in (len(text), len(entry))]
        index.append("\t".join([word, *place]))
        text += entry
    (folder / f"freedict-{pair}.dict.dz").write_bytes(gzip.compress(text))
    (folder / f"freedict-{pair}.index").write_text("\n".join(index))


def test_one_command_adds_a_language_with_no_glossary(tmp_path, monkeypatch):
    for library in ("wordfreq", "simplemma", "scipy", "language_data"):
        pytest.importorskip(library)
    monkeypatch.syspath_prepend(ROOT / "data-build")
    build = importlib.import_module("languages.build")
    write_dictionary(tmp_path, "eng-swe", {"dark": "mörk\nWithout light.", "blue": "blå"})
    senses = "1. vadelma\nett bär\n2. töykeys\nett ljud"
    write_dictionary(tmp_path, "swe-fin", {"hallon": senses})
    write_dictionary(tmp_path, "fin-eng", {"vadelma": "raspberry", "töykeys": "rudeness"})
    write_dictionary(tmp_path, "swe-eng", {"himmel": "sky"}, maker="someone, under the GPL")
    load("en")
    monkeypatch.setattr(files, "FOLDER", tmp_path)
    monkeypatch.setattr(build, "RAREST", 2e-6)
    monkeypatch.setattr("languages.bilingual._cedict_lines", list)
    monkeypatch.setattr("sys.argv", ["build.py", "sv", "--dictionaries", str(tmp_path)])

    build.main()

    swedish = Language("sv")
    assert swedish.name == "Swedish"
    assert list(map(swedish.meaning, swedish.split("morkbla")[1])) == ["dark", "blue"]
    assert (swedish.meaning("hallon"), swedish.meaning("himmel")) == ("raspberry", "")
    assert ["blå", None] in swedish.color_names
