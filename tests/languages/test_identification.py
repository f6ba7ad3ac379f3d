import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import SHARED, needs_shared

from colortools.errors import SettingError
from colortools.lists.reader import read_records
from colortools.names.languages import codes, load
from colortools.names.languages.files import FOLDER
from colortools.names.parse import identify as identification
from colortools.names.parse.identify import MARGIN, log_odds_against
from colortools.names.parse.parser import Parser
from colortools.names.parse.tokens import tokenize


def language_of(name, preferred=None):
    return Parser(preferred).parse(name).language


def is_written_in(name, code="en"):
    return identification.is_written_in(tokenize(name), load(code))


FOREIGN = {
    "de": ["Dunkeltaubenblau", "rot", "Zuckerwatte", "DUNKELGRUEN", "Beige meliert", "dunkelblua"],
    "fr": ["bleu canard foncé", "bleu canard fonce", "Jaune d'Œuf", "beige foncé"],
    "es": ["azul marino", "amarilo", "rojo oscuro", "Verde Hierba"],
    "it": ["azzurro", "blu notte", "testa di moro"],
    "nl": ["donkergroen", "licht blauw", "olijfgroene"],
    "pt": ["vermelho", "cor-de-rosa", "Azul-Marinho"],
    "ru": ["тёмно-синяя", "Оранжевый XL"],
    "zh": ["深蓝色", "藏青色 XL", "Navy 藏青"],
}
ENGLISH = [
    "dusty rose", "Terra Cotta", "Bordeaux", "Cafe au Lait", "Café au lait - 17-1227", "Aubergine",
    "Pinot Noir", "orange", "Bkue Sky", "purpel", "turqoise", "Dk Nvy", "Dk Violet", "DE 6012",
    "lightgoldenrodyellow", "Blue π", "greeeeeeeen", "Crème Gray", "1234", "",
]  # fmt: skip


@pytest.mark.parametrize(("code", "name"), [(c, n) for c, names in FOREIGN.items() for n in names])
def test_a_foreign_name_is_told(code, name):
    assert language_of(name) == code
    assert is_written_in(name, code)


@pytest.mark.parametrize("name", ENGLISH)
def test_an_english_name_stays_english(name):
    assert language_of(name) == "en"
    assert is_written_in(name)


def test_a_preferred_language_settles_only_what_is_shared():
    assert [language_of("rosa", code) for code in ("de", "it", "pt")] == ["de", "it", "pt"]
    assert language_of("violet", "fr") == "fr"
    assert language_of("dusty forest green", "fr") == "en"
    assert language_of("Himbeerrot", "fr") == "de"
    assert language_of("navy", "ru") == "en"
    assert language_of("синий", "de") == "ru"


@pytest.mark.parametrize("name", ["Mörkblå", "ciemnozielony", "أحمر", "さくら"])
def test_a_language_with_no_file_is_not_english(name):
    assert not is_written_in(name)


def test_codes_are_taken_as_people_write_them():
    assert load("PT-br") is load("pt") is load("pt_PT")
    with pytest.raises(SettingError, match="choose from de, en, es"):
        load("../built-in")


def test_each_file_is_small():
    assert len(codes()) >= 9
    assert all(path.stat().st_size < 4_000_000 for path in FOLDER.iterdir())


def files_read_for(*names):
    """In a new process: the languages whose words were unpacked, and the files that were opened."""
    script = """
import json, pathlib, sys
opened = set()
sys.addaudithook(lambda event, args: event == "open" and opened.add(str(args[0])))
from colortools.names.languages import codes, load
from colortools.names.parse.parser import Parser
for name in sys.argv[1:]:
    Parser().parse(name)
files = sorted(pathlib.Path(path).stem for path in opened if path.endswith(".npz"))
print(json.dumps([[code for code in codes() if "words" in vars(load(code))], files]))
assert not {"wordfreq", "simplemma"} & set(sys.modules)
"""
    return json.loads(subprocess.check_output([sys.executable, "-c", script, *names]))


def test_a_language_is_loaded_only_when_a_name_needs_it():
    assert files_read_for("dusty rose", "Sage", "Navy Blue 2") == [["en"], ["en"]]
    assert set(files_read_for("синий")[0]) <= {"en", "ru"}


def test_the_english_file_alone_gives_the_answer_that_all_would():
    """Fails when another file was rebuilt and English's foreignness was not."""
    english = load("en")
    for word in sorted(english.words)[::150]:
        odds = log_odds_against(english, tokenize(word))
        if english in odds and max(odds.values()) > MARGIN:
            assert identification.foreignness(word) > MARGIN, word


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(max_size=30), st.sampled_from([None, "de", "zh"]))
def test_any_text_has_a_language(text, preferred):
    assert language_of(text, preferred) in (*codes(), "und")
    assert is_written_in(text, preferred or "en") in (True, False)


@needs_shared
@pytest.mark.parametrize(
    ("path", "least", "most"),
    [("data/trades/fabric.csv.gz", 0.99, 1), ("lists/farbnamen.csv", 0, 0.1)],
)
def test_shares_of_unseen_lists_that_pass_as_english(path, least, most):
    names = {row["name"] for row in read_records(SHARED / path)}
    assert least <= sum(map(is_written_in, names)) / len(names) <= most
