"""The search for words one slip away, against trying every slip."""

from hypothesis import given
from hypothesis import strategies as st

from colortools.names.parse.typos import EditIndex, edit_cost

LETTERS = "abc"
WORDS = st.text(LETTERS, min_size=1, max_size=7)


def every_slip(word):
    for place in range(len(word) + 1):
        head, tail = word[:place], word[place:]
        yield from (head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:])
        for letter in LETTERS:
            yield from (head + letter + tail, head + letter + tail[1:])


@given(st.lists(WORDS, min_size=1, max_size=40))
def test_every_slip_is_found_and_no_other(words):
    index, slips = EditIndex(words), {word: set(every_slip(word)) - {word} for word in words}
    for typed in slips[words[0]]:
        found = {word for word in index.candidates(typed) if edit_cost(typed, word)}
        assert found == {word for word in slips if typed in slips[word]}


def test_a_wrong_letter_is_a_rarer_slip_and_the_first_is_seldom_wrong():
    usual = {edit_cost(typed, "green") for typed in ("gren", "greeen", "geren")}
    assert len(usual) == 1 and min(usual) < edit_cost("rgeen", "green") < edit_cost(
        "graen", "green"
    )
