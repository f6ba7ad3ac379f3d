import contextlib
import functools
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from listing import pairs, read, written

from colortools.color.parse import CANONICAL
from colortools.errors import ColortoolsError
from colortools.lists.forms import FORMS, WRITTEN

characters = st.one_of(
    st.sampled_from(",;\t\"'=+-@#\n\r |[{"),
    st.characters(codec="utf-8", exclude_characters="\0\ufeff"),
)
texts = st.text(characters, max_size=12)
names = texts.map(str.strip).filter(bool)
colors = st.none() | st.binary(min_size=3, max_size=3).map(lambda rgb: "#" + rgb.hex())
values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**50), 2**50) | st.floats(-1e9, 1e9) | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)
FIELDS = ("name", "hex", "note")
KEYS = "name hex color colors value $value $ref $type $extends type r g b rgb #fff a 1 components"
trees = st.recursive(
    st.sampled_from([None, 0, 0.5, 255, "", "red", "#f00", "9caf88", "{a}", "#/a", "color"]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4)
    ),
    max_leaves=12,
)
FRAGMENTS = [
    *(b"- ", b"a:", b"  ", b"|", b"|-|-|\n", b"<a name='b' ", b"/>", b"=", b"ASEF\0", b"\0\1"),
    *(b"\\definecolor{a}{rgb}{", b"&a ", b"*a", b"r,g,b,", b"0.5", b"Option1 Name,Option1 Value\n"),
    *b'red #ff0000 , ; " { } [ ] "name": "hex": "red" null 1 --a: sep= rgb( ) 1e999'.split(),
    *(b"name,hex\n", b"\t", b"\n", b"\r", b"255 0 0 ", b"GIMP Palette\n", b'"\\ud800"'),
    *(b"\xff\xfe", b"\xe9", b"\0", b"\x1f\x8b", b"PK\x03\x04"),
]


def rows(note, color=colors):
    row = st.builds(lambda *cells: dict(zip(FIELDS, cells, strict=True)), names, color, note)
    return st.lists(row, max_size=5)


@pytest.mark.parametrize("form", ["jsonl", "json"])
@given(rows(values))
def test_json_reads_back_the_same(form, records):
    assert read(written(records, form)) == records


@pytest.mark.parametrize("form", ["csv", "tsv"])
@given(rows(texts))
def test_delimited_text_reads_back_the_same(form, records):
    assert read(written(records, form)) == records


def test_item_numbers_do_not_stand_in_for_an_empty_hex_column():
    assert pairs(b"name,hex,item\nSage,,10420A\nRust,,10431B\n") == [("Sage", None), ("Rust", None)]


@settings(max_examples=40)
@given(rows(texts))
def test_a_workbook_reads_back_the_same(records):
    assert read(written(records, "xlsx")) == records


@given(rows(texts.map(str.strip)))
def test_markdown_reads_back_the_same_but_for_the_kind_of_line_end(records):
    for record in records:
        record.update({key: record[key].replace("\r", "\n") for key in ("name", "note")})
    assert read(written(records, "markdown")) == records


@pytest.mark.parametrize("form", ["css", "gpl", "ase", "tokens"])
@given(rows(st.none(), colors.filter(bool)))
def test_a_palette_reads_back_every_colour(form, records):
    given = list(dict.fromkeys((record["name"], record["hex"]) for record in records))
    found = pairs(written([{"name": n, "hex": x} for n, x in given], form), input_format=form)
    assert [color for _, color in found] == [color for _, color in given]
    assert form != "ase" or found == given


@given(st.integers(10**17, 10**40), st.integers(10**17, 10**30))
def test_long_numbers_keep_every_digit(whole, fraction):
    line = b'{"name":"a","hex":null,"id":%d,"x":0.%d1}\n' % (whole, fraction)
    assert written(read(line), "jsonl") == line


def reads_or_refuses(content, **options):
    with contextlib.suppress(ColortoolsError):
        for record in read(content, **options):
            assert record["name"] is None or record["name"] == record["name"].strip() != ""
            assert record["hex"] is None or CANONICAL.fullmatch(record["hex"])


@settings(max_examples=600)
@given(
    st.binary(max_size=60) | st.lists(st.sampled_from(FRAGMENTS), max_size=14).map(b"".join),
    st.none() | st.sampled_from(list(FORMS)),
)
def test_any_bytes_give_records_or_a_clear_error(content, form):
    reads_or_refuses(content, input_format=form)


@settings(max_examples=300)
@given(trees)
def test_any_tree_gives_records_or_a_clear_error(tree):
    reads_or_refuses(json.dumps(tree))


@pytest.mark.parametrize("form", WRITTEN)
@settings(max_examples=40)
@given(st.floats(0, 1), st.binary(max_size=3), st.booleans())
def test_a_damaged_file_gives_records_or_a_clear_error(form, place, noise, is_cut):
    content = whole(form)
    at = int(place * len(content))
    reads_or_refuses(content[:at] + noise + content[at + len(noise) :] * (not is_cut))


@functools.cache
def whole(form):
    return written([{"name": "Crème", "hex": "#ffe39b"}, {"name": "Ink", "hex": "#112233"}], form)
