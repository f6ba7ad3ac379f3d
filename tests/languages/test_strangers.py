import random
import string
from bisect import bisect_left

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import colortools
from colortools.names.languages import is_gibberish, language_knowing
from colortools.names.languages.lines import SortedLines


@pytest.mark.parametrize(
    ("word", "code"),
    [("hellblau", "de"), ("dunkeltaubenblau", "de"), ("groen", "nl"), ("vermelhas", "pt")],
)
def test_a_foreign_word_has_its_language(word, code):
    assert language_knowing(word).code == code


@pytest.mark.parametrize(
    "word", ["turqouise", "lavendar", "gren", "purpel", "seafoamgreen", "xqzvkw", "", "a" * 500]
)
def test_typos_and_junk_have_none(word):
    assert language_knowing(word) is None


@pytest.mark.parametrize(
    ("name", "read_as"),
    [
        ("Hellblau Washed Denim", "light blue washed denim"),
        ("Washed Denim Groen", "washed denim green"),
        ("Navy meliert", "navy heather"),
        ("Dusty Purpel", "dusty purple"),
    ],
)
def test_a_foreign_word_in_an_english_name_is_translated_and_not_mended(name, read_as):
    (row,) = colortools.estimate([name])
    assert (row["language"], row["read_as"]) == ("en", read_as)


def test_random_letters_are_gibberish_and_hard_words_are_not():
    chance = random.Random(1)
    junk = ["".join(chance.choices(string.ascii_lowercase, k=8)) for _ in range(300)]
    assert sum(map(is_gibberish, junk)) > 250
    assert not any(map(is_gibberish, ["ciemnozielony", "szurke", "dklblau", "schwraz", "rhythm"]))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(1, 600), st.text("abcя", max_size=6))
def test_sorted_lines_behave_as_a_sorted_list(count, sought):
    chance = random.Random(count)
    listed = sorted({"".join(chance.choices("abcя", k=5)) for _ in range(count)})
    lines = SortedLines("\n".join(listed).encode())
    assert lines.place(sought) == bisect_left(listed, sought)
    assert lines.find(sought) == (listed.index(sought) if sought in listed else None)
    assert list(map(lines.find, listed)) == list(range(len(lines)))
    assert list(lines) == listed
