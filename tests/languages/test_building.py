import gzip
import json
import subprocess
import sys
from base64 import b64encode

import pytest
from support import ROOT


def write_dictionary(folder, pair, entries, maker="WikDict"):
    """Write dictd's form: the entries end to end, and an index of where each lies."""
    text, index = f"made by {maker}\n".encode(), []
    for word, senses in entries.items():
        entry = f"{word} /x/ <n>\n{senses}\n".encode()
        place = [b64encode(number.to_bytes(3)).decode() for number in (len(text), len(entry))]
        index.append("\t".join([word, *place]))
        text += entry
    (folder / f"freedict-{pair}.dict.dz").write_bytes(gzip.compress(text))
    (folder / f"freedict-{pair}.index").write_text("\n".join(index))


BUILD = """
import sys
from pathlib import Path
from colortools.names.languages import files, load
from languages import bilingual, build, cache, glossary
from languages.dictionary import Dictionary
from languages.writing import store_dictionary, write_table

folder = Path(sys.argv[1])
files.FOLDER, cache.FOLDER, glossary.FOLDER = folder / "table", folder / "cache", folder
files.FOLDER.mkdir()
words = ["dark", "blue", "raspberry", "rudeness", "sky"]
english = Dictionary("English", glossary.Grammar(), [], dict.fromkeys(words, 1e-5))
english.meanings = {word: word for word in words}
english.in_names = {"dark": 0.01, "blue": 0.01, "raspberry": 0.001, "sky": 0.001}
store_dictionary("en", english)
write_table()
build.RAREST, bilingual._cedict_lines = 2e-6, list
sys.argv = ["build.py", "sv", "--dictionaries", str(folder)]
build.main()
"""
READ = """
import json, sys
from pathlib import Path
from colortools.names.languages import files, load

files.FOLDER = Path(sys.argv[1]) / "table"
swedish = load("sv")
words = [*swedish.split("morkbla")[1], "hallon", "himmel"]
print(json.dumps([swedish.name, list(map(swedish.meaning, words)), swedish.color_names]))
"""


def test_an_empty_glossary_adds_a_language(tmp_path):
    for library in ("wordfreq", "simplemma", "scipy", "language_data"):
        pytest.importorskip(library)
    (tmp_path / "sv.ini").touch()
    dictd = tmp_path / "dictd"
    dictd.mkdir()
    write_dictionary(dictd, "eng-swe", {"dark": "mörk\nWithout light.", "blue": "blå"})
    write_dictionary(dictd, "swe-fin", {"hallon": "1. vadelma\nett bär\n2. töykeys\nett ljud"})
    write_dictionary(dictd, "fin-eng", {"vadelma": "raspberry", "töykeys": "rudeness"})
    write_dictionary(dictd, "swe-eng", {"himmel": "sky"}, maker="someone, under the GPL")

    # Each step has a process of its own, since a process opens the table only once.
    for script in (BUILD, READ):
        command = [sys.executable, "-c", script, tmp_path]
        printed = subprocess.check_output(command, cwd=ROOT / "data-build")

    name, meanings, color_names = json.loads(printed)
    assert name == "Swedish"
    assert meanings == ["dark", "blue", "raspberry", ""]
    assert ["blå", None] in color_names
