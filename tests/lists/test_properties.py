import contextlib
import io

from hypothesis import given
from hypothesis import strategies as st

from colortools.color.parse import CANONICAL
from colortools.errors import ColortoolsError
from colortools.lists.reader import Reader
from colortools.lists.writers import WRITERS

characters = st.one_of(
    st.sampled_from(",;\t\"'=+-@#\n\r |[{"), st.characters(codec="utf-8", exclude_characters="\0")
)
texts = st.text(characters, max_size=12)
names = texts.map(str.strip).filter(bool)
colors = st.none() | st.binary(min_size=3, max_size=3).map(lambda rgb: "#" + rgb.hex())
values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**50), 2**50) | st.floats(-1e9, 1e9) | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)
FRAGMENTS = [
    *b'red #ff0000 , ; " { } [ ] "name": "hex": "red" null 1 --a: sep= rgb( ) 1e999'.split(),
    *(b"name,hex\n", b"\t", b"\n", b"\r", b"255 0 0 ", b"GIMP Palette\n", b'"\\ud800"'),
    *(b"\xff\xfe", b"\xe9", b"\0", b"\x1f\x8b", b"PK\x03\x04"),
]


def written(records, form):
    stream = io.BytesIO()
    with WRITERS[form](stream) as write:
        write(records)
    return stream.getvalue()


def read(content):
    batches = Reader().read_stream(io.BytesIO(content), "stdin")
    return [record for batch in batches for record in batch.records]


@given(st.lists(st.fixed_dictionaries({"name": names, "hex": colors, "note": values}), max_size=5))
def test_jsonl_reads_back_the_same(records):
    assert read(written(records, "jsonl")) == records


@given(st.lists(st.fixed_dictionaries({"name": names, "hex": colors, "note": texts}), max_size=5))
def test_csv_reads_back_the_same(records):
    assert read(written(records, "csv")) == records


@given(st.integers(10**17, 10**40), st.integers(10**17, 10**30))
def test_long_numbers_keep_every_digit(whole, fraction):
    line = b'{"name":"a","hex":null,"id":%d,"x":0.%d1}\n' % (whole, fraction)
    assert written(read(line), "jsonl") == line


@given(st.binary(max_size=60) | st.lists(st.sampled_from(FRAGMENTS), max_size=14).map(b"".join))
def test_any_bytes_give_records_or_a_clear_error(content):
    with contextlib.suppress(ColortoolsError):
        for record in read(content):
            assert record["name"] == record["name"].strip()
            assert record["hex"] is None or CANONICAL.fullmatch(record["hex"])
