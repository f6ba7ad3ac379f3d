import itertools
import subprocess
import sys
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import SHARED, needs_shared

from colortools.errors import SettingError
from colortools.lists.reader import read_records
from colortools.names.languages import codes, every_language, load, meanings, text_costs
from colortools.names.languages.files import FOLDER
from colortools.names.parse import identify as identification
from colortools.names.parse.identify import MARGIN, log_odds_against
from colortools.names.parse.parser import Parser
from colortools.names.parse.tokens import tokenize
from colortools.names.word_costs import token_costs


def language_of(name, preferred=None):
    return Parser(preferred).parse(name).language


def is_written_in(name, code="en"):
    return identification.is_written_in(tokenize(name), load(code))


FOREIGN = {
    "de": ["Dunkeltaubenblau", "rot", "Zuckerwatte", "DUNKELGRUEN", "Beige meliert", "dunkelblua"],
    "fr": ["bleu canard foncé", "bleu canard fonce", "Jaune d'Œuf", "beige foncé"],
    "es": ["dorado", "azul marino", "amarilo", "rojo oscuro", "Verde Hierba"],
    "it": ["azzurro", "blu notte", "testa di moro"],
    "nl": ["donkergroen", "licht blauw", "olijfgroene"],
    "pt": ["vermelho", "cor-de-rosa", "Azul-Marinho"],
    "ru": ["тёмно-синяя", "Оранжевый XL"],
    "zh": ["深蓝色", "藏青色 XL", "Navy 藏青", "紅色"],
    "ja": ["黄緑", "深緑", "紺", "ﾌﾞﾙｰ", "ダークグリーン M"],
    "ko": ["진회색", "네이비 XL"],
    "cs": ["Černá", "Šedá", "tmavě zelená"],
    "pl": ["ciemnozielony", "różowa"],
    "uk": ["темно-зелений", "жовта"],
    "sv": ["Mörkgrön"],
    "tr": ["Sarı", "SARI", "KOYU KIRMIZI", "Açık yeşil"],
    "vi": ["Đỏ", "xanh la cay"],
    "ar": ["أخضر فاتح"],
    "fa": ["آبی تیره"],
}
ENGLISH = [
    "dusty rose", "Terra Cotta", "Bordeaux", "Cafe au Lait", "Café au lait - 17-1227", "Aubergine",
    "Pinot Noir", "orange", "Bkue Sky", "purpel", "turqoise", "Dk Nvy", "Dk Violet", "DE 6012",
    "lightgoldenrodyellow", "Blue π", "greeeeeeeen", "Crème Gray", "1234", "",
    "Hot Rod", "Lion's Den", "Hong Kong", "Silk Sari", "Nimrod", "Pierrot",
    "La Salle Green", "Las Palmas Green", "El Paso Blue", "Bon Voyage Blue",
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


@pytest.mark.parametrize("name", ["Mörkblå", "ciemnozielony", "أحمر", "さくら", "წითელი"])
def test_a_name_in_another_language_is_not_english(name):
    assert not is_written_in(name)


@pytest.mark.parametrize(
    "name", ["plava", "svetlo rumena", "tamno crvena", "zaļš", "roheline", "кафяво", "წითელი"]
)
def test_a_language_that_is_not_read_gets_no_colour_by_likeness(name):
    parsed = Parser().parse(name)
    assert (parsed.language, parsed.colors) == ("und", ())


def test_accents_tell_languages_apart():
    assert language_of("Šedá") == "cs"
    assert language_of("Seda") in ("es", "pt")
    assert language_of("seda", "cs") == "cs"


def test_costs_are_whole_numbers():
    """Sums of floats differ between versions of Python, which turned near ties."""
    for token in tokenize("La Salle Green Šedá dunkeltaubenblau 黄緑"):
        assert token_costs(token.word, token.typed, load("en")).dtype.kind == "i"
    names = map(" ".join, itertools.permutations(["La", "Salle", "Green"]))
    assert len({identification.foreignness(name) for name in names}) == 1


def test_codes_are_taken_as_people_write_them():
    assert load("PT-br") is load("pt") is load("pt_PT")
    assert load("no") is load("nb")
    with pytest.raises(SettingError, match="choose from ar, cs, da"):
        load("../built-in")


def test_the_table_is_small_when_packed():
    assert len(codes()) >= 30
    assert sum(len(zlib.compress(path.read_bytes(), 1)) for path in FOLDER.iterdir()) < 20e6


def test_reading_names_needs_none_of_the_builders_libraries():
    script = """
import sys
from colortools.names.parse.parser import Parser
assert [Parser().parse(name).language for name in ("Dunkelblau", "สีแดง")] == ["de", "th"]
assert not {"wordfreq", "simplemma", "langcodes", "pythainlp"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_one_look_up_gives_what_each_language_does():
    for word in ("rosa", "navy", "синий", "qxzv"):
        one_by_one = {each: each.meaning(word) for each in every_language() if each.meaning(word)}
        assert meanings(word) == one_by_one
        assert text_costs(word).tolist() == [each.text_cost(word) for each in every_language()]


def test_stored_foreignness_gives_the_answer_that_all_languages_would():
    """Fails when another language was rebuilt and English's foreignness was not."""
    english = load("en")
    for word in sorted(english.words)[::150]:
        odds = log_odds_against(english, tokenize(word))
        if english in odds and max(odds.values()) > MARGIN:
            assert identification.foreignness(word) > MARGIN, word


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(max_size=30), st.sampled_from([None, "de", "zh", "ar", "th", "vi"]))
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


@pytest.mark.parametrize("name", ["Blu Nova", "Clair de Lune", "Désir", "Punta Cana"])
def test_a_borrowed_name_that_says_no_foreign_colour_passes_as_english(name):
    assert is_written_in(name)
