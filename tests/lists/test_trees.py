"""JSON, YAML and TOML at any depth, and design tokens."""

import json

import pytest
from listing import pairs, read, told

from colortools.errors import ColortoolsError

SAGE, RUST = "#9caf88", "#b7410e"
BOTH = [("Sage", SAGE), ("Rust", RUST)]
ENTRIES = [{"name": "Sage", "hex": SAGE}, {"name": "Rust", "hex": RUST}]


def tree(value, **options):
    found = pairs(json.dumps(value), **options)
    assert found == pairs(json.dumps(value, indent=1), **options)
    return found


@pytest.mark.parametrize(
    "value",
    [
        {"Sage": "9CAF88", "Rust": "B7410E"},
        {"Sage": [156, 175, 136], "Rust": [183, 65, 14]},
        {"Sage": [0.6118, 0.6863, 0.5333, 1], "Rust": [0.7176, 0.2549, 0.0549, 1]},
        {"Sage": {"r": 156, "g": 175, "b": 136}, "Rust": {"r": 183, "g": 65, "b": 14}},
        {"Sage": {"color": SAGE, "type": "wall"}, "Rust": {"color": RUST, "old_name": "Iron"}},
        {"Sage": {"hex": SAGE, "contrast": "#000"}, "Rust": {"hex": RUST, "contrast": "#fff"}},
        {SAGE: "Sage", RUST: "Rust"},
        {"9caf88": {"name": "Sage"}, "b7410e": {"name": "Rust"}},
        {"name": "Spring", "version": "1.2", "Sage": SAGE, "Rust": RUST},
        {"name": "Spring", "size": [1, 2, 3], "colors": {"Sage": SAGE, "Rust": RUST}},
        {"theme": {"extend": {"colors": {"Sage": SAGE, "Rust": {"DEFAULT": RUST}}}}},
        {
            "maker": "x",
            "ranges": [{"name": "A", "colors": ENTRIES[:1]}, {"name": "B", "colors": ENTRIES[1:]}],
        },
        {"greens": ENTRIES[:1], "reds": ENTRIES[1:]},
        {"1000": {"english": "Sage", "hex": SAGE}, "1001": {"english": "Rust", "hex": RUST}},
        {"sage": {"label": "Sage", "value": SAGE}, "rust": {"label": "Rust", "value": RUST}},
        {"names": ["Sage", "Rust"], "values": [SAGE, RUST]},
        {"name": {"0": "Sage", "1": "Rust"}, "hex": {"0": SAGE, "1": RUST}},
        {"data": [["9CAF88", "Sage"], ["B7410E", "Rust"]]},
        [{"Sage": SAGE}, {"Rust": RUST}],
        [{"color": n, "code": {"rgba": [*bytes.fromhex(x[1:]), 1], "hex": x}} for n, x in BOTH],
        [{"name": {"en": n}, "rgb": f"rgb{tuple(bytes.fromhex(x[1:]))}"} for n, x in BOTH],
        [
            {"id": 1, "dmc_name": n, "hexString": x, "hsl": {"h": 0, "s": 0, "l": 0}}
            for n, x in BOTH
        ],
        [{"name": "Sage", "hex": SAGE}, {"name": "Rust", "rgb": [183, 65, 14]}],
        [{**entry, "nearest": ENTRIES, "other_estimates": [SAGE]} for entry in ENTRIES],
        {"color": {"Sage": {"value": SAGE}, "Rust": {"value": RUST}}},
    ],
    ids=lambda value: json.dumps(value)[:50],
)
def test_every_shape_gives_the_same_pairs(value):
    assert tree(value) == BOTH


def test_a_name_is_its_keys_from_the_top_down_and_the_levels_above_are_its_group():
    shades = {"colors": {"ink": "#000", "red": ["#fee", "#f00"], "moss": {"light": "#cf9"}}}
    assert [(r["name"], r.get("group")) for r in read(json.dumps(shades))] == [
        ("ink", None),
        ("red 0", "red"),
        ("red 1", "red"),
        ("moss light", "moss"),
    ]
    assert [name for name, _ in tree({"blue": {"100": SAGE, "200": RUST}})] == [
        "blue 100",
        "blue 200",
    ]
    assert tree({"red": [{"shade": 100, "hex": RUST}]}) == [("red 100", RUST)]
    assert tree([SAGE, RUST]) == tree({"colors": [SAGE, RUST]}) == [(None, SAGE), (None, RUST)]


def test_colours_called_like_headers_are_colours():
    assert tree({"HTML": SAGE, "CSS": RUST, "Go": "#000"})[:2] == [("HTML", SAGE), ("CSS", RUST)]
    languages = {"CSS": {"color": SAGE}, "Go": {"color": RUST}, "Text": {"color": None}}
    assert tree(languages) == [("CSS", SAGE), ("Go", RUST), ("Text", None)]
    assert [name for name, _ in tree({"red": RUST, "green": SAGE, "blue": "#00f"})] == [
        "red",
        "green",
        "blue",
    ]


def test_an_entry_keeps_its_fields_and_one_with_no_single_colour_is_null():
    rows = [{"name": "Sage", "hex": "9caf88", "sku": "007"}, {"name": "Duo", "hexes": [SAGE, RUST]}]
    records = read(json.dumps({"spools": rows}))
    assert records[0] == {"name": "Sage", "hex": SAGE, "sku": "007", "group": "spools"}
    assert (records[1]["name"], records[1]["hex"]) == ("Duo", None)


def test_keywords_among_colours():
    palette = {"Sage": SAGE, "Rust": RUST, "paper": "white", "current": "currentColor"}
    assert tree(palette) == [*BOTH, ("paper", "#ffffff")]
    with pytest.raises(ColortoolsError, match="'#12' is not a colour"):
        tree({"Sage": SAGE, "Rust": RUST, "slip": "#12"})


@pytest.mark.parametrize(
    "value",
    [
        ["Sage", "Rust"],
        {"about": "paints", "tags": ["a"], "colors": ["Sage", "Rust"]},
        {"greens": ["Sage"], "reds": ["Rust"]},
        [{"title": "Coat", "variants": [{"color": "Sage"}, {"color": "Rust"}]}],
        {"001": "Sage", "002": "Rust"},
        {"count": 2, "results": [{"color": "Sage", "brand": "x"}, {"color": "Rust", "brand": "x"}]},
    ],
    ids=str,
)
def test_names_alone(value):
    assert tree(value) == [("Sage", None), ("Rust", None)]


def test_a_tree_of_something_else_is_refused():
    with pytest.raises(ColortoolsError, match="no list of colours"):
        tree({"name": "my-package", "scripts": {"test": "x"}, "engines": {"node": "20"}})


def test_design_tokens_with_object_values_aliases_and_inheritance():
    def color(space, *components, **more):
        return {"$value": {"colorSpace": space, "components": components, **more}}

    tokens = {
        "$type": "color",
        "$description": "Ours",
        "moss": {"$root": {"$value": SAGE}, "light": color("srgb", 0.8, 1, 0.6)},
        "fern": {"$extends": "{moss}", "light": color("hsl", 120, 100, 25)},
        "mist": color("oklch", 0.985, 0, "none"),
        "veil": color("srgb", 0, 0, 0, alpha=0.5, hex="#000000"),
        "link": {"$value": "{again}"},
        "again": {"$ref": "#/moss/light/$value"},
        "lost": {"$value": "{other.file}"},
        "gap": {"$type": "dimension", "$value": {"value": 4, "unit": "px"}},
        "glow": {"$type": "shadow", "$value": {"color": "#000000", "blur": "2px"}},
    }
    assert dict(tree({"brand": {}, **tokens})) == {
        "moss": SAGE,
        "moss light": "#ccff99",
        "fern": SAGE,
        "fern light": "#008000",
        "mist": "#fafafa",
        "veil": None,
        "link": "#ccff99",
        "again": "#ccff99",
        "lost": None,
    }
    assert "cannot be followed, read as null: 1" in told(json.dumps(tokens))


def test_inheritance_goes_through_chains_aliases_and_references_to_groups():
    red, green, blue = ({"$value": code} for code in ("#ff0000", "#00ff00", "#0000ff"))
    tokens = {
        "set": {"$type": "color", "a b": {"x": red, "in": {"y": red}}},
        "c": {"$extends": "{d}", "z": blue},
        "d": {"$ref": "#/set/a%20b", "in": {"w": green}},
        "use": {"$value": "{c.in.y}"},
        "part": {"$value": {"$ref": "#/c/in/w/$value"}},
    }
    assert {name: code for name, code in tree(tokens) if name[:2] in ("c ", "us", "pa")} == {
        "c x": "#ff0000",
        "c in y": "#ff0000",
        "c in w": "#00ff00",
        "c z": "#0000ff",
        "use": "#ff0000",
        "part": "#00ff00",
    }
    with pytest.raises(ColortoolsError, match="no group of this file"):
        tree({"a": {"$extends": "{elsewhere}", "x": red}})


@pytest.mark.parametrize(
    ("token", "color"),
    [
        ({"$value": {"colorSpace": "srgb", "components": [1, 0, 0], "hex": SAGE}}, "#ff0000"),
        ({"$value": {"colorSpace": "srgb", "components": [0.61, 0.69, 0.53], "hex": SAGE}}, SAGE),
        ({"$value": SAGE, "$extensions": {"studio.tokens": {"modify": {"type": "darken"}}}}, None),
        ({"$value": "{wall.a}"}, None),
    ],
    ids=["edited components", "rounded components", "modified", "its own name in another file"],
)
def test_a_token_is_never_given_a_colour_that_it_does_not_have(token, color):
    assert tree({"set": {"wall": {"a": {"$type": "color", **token}}}}) == [("a", color)]


def test_tokens_may_be_called_like_fields():
    keys = ["name", "value", "hex"]
    assert tree({"color": {key: {"$value": SAGE} for key in keys}}) == [(k, SAGE) for k in keys]


def test_a_name_that_is_no_text_is_kept():
    assert read('{"name": ["Sage", "Salbei"], "hex": null}')[0]["source_name"] == ["Sage", "Salbei"]


def test_older_tokens_leave_the_set_out_of_an_alias():
    tokens = {
        "core": {
            "sage": {"value": SAGE, "type": "color"},
            "gap": {"value": "4", "type": "spacing"},
        },
        "light": {"wall": {"value": "{sage.value}"}},
        "$themes": [],
    }
    assert tree(tokens) == [("core sage", SAGE), ("light wall", SAGE)]


def test_yaml_keeps_names_and_codes_as_text_and_follows_anchors():
    text = "base: &b\n  color: 000000\nNO:\n  <<: *b\n  kind: !!python/object/apply:os.getcwd []\n"
    assert pairs(text) == [("base", "#000000"), ("NO", "#000000")]
    assert pairs("- name: 1e3\n  hex: 123e45\n") == [("1e3", "#123e45")]


def test_toml_tables():
    text = f'title = "Spring"\nmade = 2024-01-02\n[colors]\nSage = "{SAGE}"\nRust = 0xb7410e # x\n'
    assert pairs(text) == pairs(text, source="a.toml") == BOTH


DOUBLING = "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
EXTENDING = {f"a{n + 1}": {key: {"$extends": f"{{a{n}}}"} for key in "xy"} for n in range(60)}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("---\na0: &a0 red\n" + DOUBLING, "aliases repeat over the limit"),
        ("---\na: " + "[" * 50_000, "nested too deeply|nesting depth"),
        ("---\na: &a [*a]\n", "no anchor"),
        ("- name: Sage\n  hex: [\n", "line 3: not valid YAML"),
        ('{"a": {"$value": "{b}"}, "b": {"$value": "{a}"}}', "circle"),
        ('{"a": {"b": {"$extends": "{a}"}, "c": {"$value": "#000"}}}', "nested too deeply"),
        (json.dumps({"a0": {"$value": "#000"}, **EXTENDING}), "over the limit"),
        ('{\n"Sage": "#9caf88"\n"Rust": 1}', "line 3: not valid JSON"),
    ],
    ids=lambda value: value[:20],
)
def test_a_tree_that_never_ends_or_is_broken_is_refused(content, message):
    with pytest.raises(ColortoolsError, match=message):
        read(content)


@pytest.mark.parametrize(
    "value",
    [
        {SAGE: ["Sage", "Salvia"], RUST: ["Rust"]},
        [["Sage", {"r": 156, "g": 175, "b": 136}], ["Rust", {"r": 183, "g": 65, "b": 14}]],
        [{"name": n, "hex_color": x, "complement": {"hex_color": "#123456"}} for n, x in BOTH],
        [{"name": n, "hex": {"value": x}, "contrast": {"hex": "#000000"}} for n, x in BOTH],
    ],
)
def test_what_stands_beside_a_colour_does_not_hide_it(value):
    assert tree(value) == BOTH


def test_a_lone_code_of_digits_under_colors_is_not_lost():
    brands = [{"title": "Sage", "colors": ["9CAF88"]}, {"title": "Ink", "colors": ["112233"]}]
    assert tree(brands) == [("Sage", SAGE), ("Ink", "#112233")]


@pytest.mark.parametrize(
    "value",
    [
        {"101": ["Sage", "#9caf88"], "102": ["Ink", "#112233"]},
        {"greens": [["Sage", "#9caf88"]], "blues": [["Ink", "#112233"]]},
        {"ranges": [{"name": "A", "items": [[1, "Sage", "9CAF88"], [2, "Ink", "112233"]]}]},
        {"columns": ["name", "rgb"], "data": [["Sage", "9CAF88"], ["Ink", "112233"]]},
        [{"n": "Sage", "c": "9caf88"}, {"n": "Ink", "c": "112233"}],
        [{"name": "Sage", "sample": "9caf88"}, {"name": "Ink", "sample": "112233"}],
        {"colors": [{"Sage": "9caf88"}, {"Ink": "112233"}]},
    ],
)
def test_rows_at_any_depth_are_judged_together(value):
    assert tree(value) == [("Sage", SAGE), ("Ink", "#112233")]


@pytest.mark.parametrize("form", ["{} {}", "{}: {}", "{1} {0}"])
def test_texts_of_a_name_and_a_colour_are_read_as_lines_are(form):
    listed = [("Sage", "#9caf88"), ("Ink Blue", "#112233")]
    texts = [form.format(*pair) for pair in listed] + ["Mist"]
    assert pairs(json.dumps({"palette": texts})) == [*listed, ("Mist", None)]


@pytest.mark.parametrize("saved", [json.dumps, "\n".join])
def test_a_makers_number_after_a_name_is_no_colour(saved):
    for names in (["Pencil #123", "Sage", "Ink"], ["DMC #310", "DMC #3713", "DMC #666"]):
        assert pairs(saved(names)) == [(name, None) for name in names]
    assert pairs(saved(["Ink #111", "Ash #999"])) == [("Ink", "#111111"), ("Ash", "#999999")]
