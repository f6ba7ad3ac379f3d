"""A row with a malformed colour goes to the rejects under --skip-bad."""

from listing import without_record
from support import ct

import colortools

TABLE = "name;hex;by\nhttp://a.com;#111111;Al\nInk;#12345;Bo\nInk;#112233;Cy\n"


def test_it_keeps_its_cells_and_its_place_and_clashes_with_nothing(tmp_path):
    rejects = tmp_path / "rejects.csv"
    result = ct("filter", "--skip-bad", "--duplicates", "--rejects", rejects, stdin=TABLE)
    assert result.column("by") == ["Cy"]
    header, spam, bad = without_record(rejects.read_text()).splitlines()
    assert header == "name;hex;by;reason;line" and spam.endswith(";2")
    assert bad == "Ink;#12345;Bo;bad-row: '#12345' is not a colour;3"


def test_without_skip_bad_it_still_stops_the_tool(tmp_path):
    assert ct("filter", "--rejects", tmp_path / "r.csv", stdin=TABLE).failed_with(1, "line 3")


def test_from_python_also_where_no_row_is_left():
    rejects = []
    rows = [{"name": "Ink", "hex": "#12345"}]
    assert not colortools.filter(rows, skip_bad=True, min_distance=1, rejects=rejects)
    assert [(r["name"], r["hex"], r["source_hex"], r["line"]) for r in rejects] == [
        ("Ink", None, "#12345", 1)
    ]
