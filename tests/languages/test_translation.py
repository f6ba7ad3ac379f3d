import itertools
import math

import pytest
from support import ct

from colortools.lists import headers
from colortools.names.languages import codes, load
from colortools.names.parse.parser import Parser
from colortools.names.parse.tokens import tokenize
from colortools.names.parse.words import cut_token

FOREIGN = [code for code in codes() if code != "en"]


def english(code, name):
    return " and ".join(" ".join(color.words) for color in Parser(code).parse(name).colors)


@pytest.mark.parametrize(
    ("code", "name", "expected"),
    [
        ("de", "Dunkelkürbisorange", "dark pumpkin orange"),
        ("de", "Sonnenblumengelb", "sunflower yellow"),
        ("de", "Blau dunkel", "dark blue"),
        ("de", "honigfarben", "honey"),
        ("nl", "donkergroene", "dark green"),
        ("nl", "pompoenoranje", "pumpkin orange"),
        ("fr", "vert forêt très foncé", "very dark forest green"),
        ("fr", "feuille d'automne", "autumn leaf"),
        ("fr", "vertes claires", "light green"),
        ("fr", "noir et blanc", "black and white"),
        ("fr", "rouge coquelicot", "poppy red"),
        ("es", "rojas oscuras", "dark red"),
        ("es", "azulmarino", "navy blue"),
        ("it", "giallo zafferano chiaro", "light saffron yellow"),
        ("pt", "verde-escura", "dark green"),
        ("ru", "тёмно-синяя", "dark blue"),
        ("ru", "цвета слоновой кости", "ivory"),
        ("ru", "тыквенного цвета", "pumpkin"),
        ("zh", "浅孔雀绿色", "light peacock green"),
        ("zh", "咖啡色", "coffee brown"),
        ("ja", "ダークグリーン系", "dark green"),
        ("ko", "진한 녹색", "dark green"),
        ("th", "สีเขียวอ่อน", "light green"),
        ("cs", "tmavozelené", "dark green"),
        ("fi", "tummanvihreä", "dark green"),
        ("ar", "الأخضر الفاتح", "light green"),
        ("vi", "đỏ nhạt", "light red"),
        ("hi", "गहरी हरी", "dark green"),
    ],
)
def test_names_come_out_in_english_order(code, name, expected):
    assert english(code, name) == expected


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("de", ["Blassgrün", "blassgrun", "BLASSGRUEN", "blaß-grün", "Blassgru\u0308n"]),
        ("fr", ["Pêche pâle", "peche pale", "PÊCHE-PÂLE"]),
        ("ru", ["тёмно-зелёный", "темно зеленый", "Тёмно-зелёное"]),
        ("zh", ["浅蓝色", "淺藍色", "浅 蓝"]),
        ("ja", ["ダークブルー", "ﾀﾞｰｸﾌﾞﾙｰ", "ダーク・ブルー"]),
        ("ko", ["다크 그린", "다크그린"]),
        ("tr", ["Açık sarı", "AÇIK SARI", "acik sari"]),
        ("vi", ["tím nhạt", "TÍM NHẠT", "tim nhat"]),
        ("vi", ["màu trắng", "mau trang", "trắng"]),
        ("el", ["Πράσινο", "ΠΡΑΣΙΝΟ"]),
        ("ar", ["أحمر", "احمر", "أَحْمَر", "احـــمر"]),
        ("fa", ["قهوه\u200cای", "قهوه ای", "قهوهاي"]),
        ("he", ["כחול", "כָּחוֹל"]),
        ("hi", ["सफ़ेद", "सफेद"]),
        ("uk", ["м'ятний", "м’ятна", "мʼятний", "мятний"]),
    ],
)
def test_spelling_does_not_matter(code, spellings):
    assert len({english(code, name) for name in spellings} - {""}) == 1


@pytest.mark.parametrize(
    ("name", "term"),
    [
        ("Bremerblau", "blue"),
        ("Telegrau 1", "grey"),
        ("Schweinfurtergrün", "green"),
        ("Kalmarblå", "blue"),
        ("Zaanstreekgroen", "green"),
        ("Turunsininen", "blue"),
        ("黄緑", "green"),
        ("深緑", "green"),
    ],
)
def test_a_compound_has_the_colour_that_it_ends_in(name, term):
    assert english(None, name).split()[-1] == term


def test_marks_that_make_another_word_are_kept():
    assert english("vi", "trắng") == "white" != english("vi", "trăng")
    assert english("vi", "tím") == "purple" != english("vi", "tìm")
    assert english("ja", "ピンク") == "pink" != english("ja", "ヒンク")
    assert english("th", "ขาว") == "white" != english("th", "ข่าว")


def test_a_colour_is_not_found_inside_another_word():
    assert "navy" not in english(None, "남성")


@pytest.mark.parametrize(
    ("code", "text", "last"),
    [
        ("ja", "ﾀﾞｰｸﾌﾞﾙｰﾚｯﾄﾞ", "ﾚｯﾄﾞ"),
        ("th", "เสื้อสีดำ", "สีดำ"),
        ("zh", "襯衫紅色", "紅色"),
    ],
)
def test_a_token_is_cut_where_it_was_typed(code, text, last):
    cut = cut_token(tokenize(text)[0], load(code))
    assert "".join(piece.typed for piece in cut) == text and cut[-1].typed == last


@pytest.mark.parametrize(
    ("name", "term"), [("Đỏ 01", "red"), ("12 Mor", "purple"), ("Blå 58", "blue"), ("Rot 7", "red")]
)
def test_a_short_term_beside_a_number_is_no_code(name, term):
    assert english(None, name) == term


def test_an_english_word_is_a_foreign_colour_only_with_its_accent():
    assert english(None, "Hot Rod") == "hot rod"
    assert english(None, "Dark Röd") == "dark red"
    assert english(None, "Dark Grå") == "dark grey"


def test_a_typo_is_mended_within_its_language():
    assert english("ru", "светло-корчневый") == "light brown"


def test_what_has_no_meaning_is_reported():
    assert Parser("de").parse("Qxzv blau 12").unknown == ("qxzv",)
    assert english("de", "Qxzvblau 12") == "blue"
    assert Parser("zh").parse("さ红色").unknown == ("さ",)


def test_forms_share_a_stem():
    assert {load("fr").stem(word) for word in ("bleu", "bleue", "bleus", "bleues")} == {"bleu"}
    assert {load("de").stem(word) for word in ("grun", "gruen", "grunes")} == {"grun"}
    assert load("en").stem("cherries") == "cherry"


@pytest.mark.parametrize("text", ["深海绿", "淡玫瑰灰色", "孔雀石绿松石", "天空蓝白云"])
def test_the_split_is_the_cheapest_of_all(text):
    lexicon = load("zh")

    def cost(cuts):
        parts = [text[start:end] for start, end in itertools.pairwise([0, *cuts, len(text)])]
        if not all(map(lexicon.meaning, parts)):
            return math.inf
        return sum(map(lexicon.cost, parts)) + lexicon.joint_cost * len(cuts)

    places = range(1, len(text))
    every = (cuts for n in range(len(text)) for cuts in itertools.combinations(places, n))
    assert lexicon.split(text)[0] == pytest.approx(min(map(cost, every)))


@pytest.mark.parametrize("code", FOREIGN)
def test_every_name_to_suggest_can_be_read(code):
    language = load(code)
    everyday = [name for name, color in language.color_names if color is None]
    assert len(everyday) > 80
    for name, parsed in zip(everyday, map(Parser(code).parse, everyday), strict=True):
        assert parsed.kind != "none" and not parsed.unknown, name


def test_a_name_of_a_foreign_training_list_is_remembered():
    names = [name for name, color in load("zh").color_names if color]
    rows = ct("estimate", "--lang", "zh", stdin=[{"name": name} for name in names]).rows
    assert sum(row["basis"] == "listed" for row in rows) > 0.85 * len(names) > 100


@pytest.mark.parametrize("code", ["es", "fr", "ru"])
def test_names_with_no_clear_licence_are_not_shipped_as_text(code):
    assert not any(color for _, color in load(code).color_names)


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("Název", "name"),
        ("NAZWA KOLORU", "color name"),
        ("Kód barvy", "value"),
        ("สี", "name or color"),
        ("रंग", "name or color"),
        ("mau sac", "name or color"),
        ("สู", ""),
    ],
)
def test_the_usual_headers_are_known_in_each_language(header, expected):
    assert headers.role(header) == expected


def test_the_estimator_reads_each_language():
    names = ["Dunkelgrün", "vert foncé", "verde oscuro", "verde scuro", "donkergroen"]
    names += ["verde-escuro", "тёмно-зелёная", "深绿色"]
    rows = ct("estimate", stdin=[{"name": name} for name in names]).rows
    assert [row["language"] for row in rows] == ["de", "fr", "es", "it", "nl", "pt", "ru", "zh"]
    assert {row["read_as"] for row in rows} == {"dark green"}
    assert {row["family"] for row in rows} == {"green"}


def test_catalogue_values_have_their_kind():
    kinds = {"bunt": "multi", "noir et blanc": "multi", "taille unique": "none", "透明": "clear"}
    rows = ct("estimate", stdin=[{"name": name} for name in kinds]).rows
    assert [row["kind"] for row in rows] == list(kinds.values())


@pytest.mark.parametrize(
    ("code", "name", "expected"),
    [
        ("id", "merah putih", "red and white"),
        ("fr", "Dégradé vert jaune", "green and yellow"),
        ("it", "blu bianco rosso", "blue and white and red"),
    ],
)
def test_several_colours_keep_their_order_where_words_are_turned_round(code, name, expected):
    assert english(code, name) == expected


@pytest.mark.parametrize(
    "name",
    [
        "zelená a modrá",
        "żółty i zielony",
        "vihreä ja sininen",
        "grön och blå",
        "yeşil ve mavi",
        "зелёный с синим",
        "zöld és kék",
        "verde cu albastru",
        "緑と青",
    ],
)
def test_the_words_for_and_and_with_part_two_colours(name):
    assert len(Parser().parse(name).colors) == 2


@pytest.mark.parametrize(
    ("code", "name", "expected"),
    [
        ("sv", "Grön S", "green"),
        ("tr", "Mavi A", "blue"),
        ("tr", "A.Mavi", "light blue"),
        ("pl", "c. czerw.", "dark red"),
        ("cs", "modrá s potiskem", "blue"),
    ],
)
def test_sizes_short_forms_and_prints_beside_a_foreign_colour(code, name, expected):
    assert english(code, name) == expected
