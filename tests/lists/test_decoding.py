"""Bytes become the same text wherever the first accent stands, and however they arrive."""

import chardet
import pytest

from colortools.lists.decoding import Decoder

ACCENTED = "Crème Brûlée,#ffe39b\nCafé Noir,#4b3621\nRosé,#f7cac9\n"


def decoded(content, size):
    blocks = (content[start : start + size] for start in range(0, len(content), size))
    return "".join(Decoder(None, False, lambda message: None).pieces(blocks))


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman"]
)
@pytest.mark.parametrize("plain_rows", [0, 20_000])
def test_the_first_accent_may_come_late(encoding, plain_rows):
    text = "Sage,#9caf88\n" * plain_rows + ACCENTED
    for size in (101, 1 << 20):
        assert decoded(text.encode(encoding), size) == text


@pytest.mark.parametrize("shift", range(3))
def test_the_sample_may_end_inside_a_character(shift):
    text = "a" * shift + "桜色" * 20_000
    assert decoded(text.encode(), 4096) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_call_of_chardet_decides(encoding, monkeypatch):
    samples = []
    monkeypatch.setattr(
        chardet, "detect", lambda sample, **_: samples.append(sample) or {"encoding": "cp1251"}
    )
    content = ACCENTED.encode(encoding)
    assert decoded(content, 7) == content.decode("cp1251")
    assert samples == [content]


def test_a_record_of_jsonl_does_not_wait_for_the_next():
    def blocks():
        yield '{"name":"Rosé"}\n'.encode()
        raise AssertionError("waited")

    pieces = Decoder(None, True, lambda message: None).pieces(blocks())
    assert next(filter(None, pieces)) == '{"name":"Rosé"}\n'
