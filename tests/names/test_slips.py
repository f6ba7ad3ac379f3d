"""The search for words one slip away, against trying every slip."""

from hypothesis import given
from hypothesis import strategies as st

from colortools.names.slips import SlipFinder

LETTERS = "abc"
WORDS = st.text(LETTERS, min_size=1, max_size=7)


def every_slip(word):
    for place in range(len(word) + 1):
        head, tail = word[:place], word[place:]
        yield head + tail[1:], "dropped"
        yield head + tail[1:2] + tail[:1] + tail[2:], "swapped"
        for letter in LETTERS:
            yield head + letter + tail, "doubled" if head.endswith(letter) else "added"
            yield head + letter + tail[1:], "wrong" if tail else "added"


@given(st.lists(WORDS, min_size=1, max_size=40))
def test_every_slip_is_found_and_no_other(words):
    finder, slips = SlipFinder(words), {word: set(every_slip(word)) for word in words}
    for typed in {typed for typed, _ in slips[words[0]]}:
        found = finder.slips(typed)
        expected = {w for w in slips if w != typed and any(t == typed for t, _ in slips[w])}
        assert sorted(slip.meant for slip in found) == sorted(expected)
        for meant, kind, place in found:
            assert (typed, kind) in slips[meant]
            assert typed[:place] == meant[:place] and typed[: place + 1] != meant[: place + 1]
