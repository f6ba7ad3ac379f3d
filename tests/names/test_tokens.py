import pytest

from colortools.names.parse.tokens import fingerprint, name_key, words


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Paper White", "paperwhite"),
        ("Crème Gray", "creme-grey!"),
        ("Grey 1.5", "Gray 1,5"),
        ("Blue No.5", "blue no 5"),
        ("Blue #5", "Blue-5"),
        ("Sky 4-10", "sky 4 10"),
        ("Rose ½", "Rose 1/2"),
        ("Salt & Pepper", "Salt and Pepper"),
        ("Pink + Blue", "Pink Blue"),
        ("Тёмно-синий", "темно синий"),
        ("Weiß", "WEISS"),
        ("ＲＥＤ　１", "red1"),
    ],
)
def test_one_name_typed_in_two_ways_has_one_key(first, second):
    assert name_key(first) == name_key(second)


@pytest.mark.parametrize(
    "names",
    [
        ["Grey 1.5", "Grey 15", "Grey 1-5", "Grey 1/5", "Grey .15"],
        ["Sky 1 12", "Sky 11 2", "Sky 112"],
        ["C", "C++", "C#"],
        ["мой", "мои", "белый", "белые"],
        ["红", "绿", "紅色", "がき色", "かき色"],
        ["काला", "काली"],
        ["!!", "??"],
    ],
)
def test_different_names_have_different_keys(names):
    assert len(set(map(name_key, names))) == len(names)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("أَحْمَر فاتح", ["أحمر", "فاتح"]),
        ("м'ятний 'сірий'", ["мятний", "сірий"]),
        ("نقره\u200cای", ["نقرهای"]),
        ("ﾌﾞﾙｰ/Blue's", ["ブルー", "blue's"]),
    ],
)
def test_optional_signs_do_not_part_a_word(text, expected):
    assert words(text) == expected


def test_a_stored_hash_still_finds_a_name_with_optional_signs():
    """Release 0.3.0 cut words at those signs, and hashed the pieces."""
    assert fingerprint(words("м'ятний")) == fingerprint(["м", "ятний"])
