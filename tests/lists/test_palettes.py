"""Stylesheets, LaTeX, XML and the binary palettes, built here from their specifications."""

import json
import re
import struct

import pytest
from listing import pairs, read, told, written
from support import ct

from colortools.errors import ColortoolsError


def utf16(name):
    return (name + "\0").encode("utf-16-be")


def ase(*blocks):
    def block(kind, name=None, model=b"", *channels):
        body = b"" if name is None else struct.pack(">H", len(name) + 1) + utf16(name)
        body += model and model + struct.pack(f">{len(channels)}fH", *channels, 2)
        return struct.pack(">HI", kind, len(body)) + body

    return b"ASEF" + struct.pack(">HHI", 1, 0, len(blocks)) + b"".join(block(*b) for b in blocks)


def aco(version, *colors):
    content = struct.pack(">HH", version, len(colors))
    for name, *numbers in colors:
        content += struct.pack(">5H", *(number % 65536 for number in numbers))
        content += (struct.pack(">I", len(name) + 1) + utf16(name)) * (version == 2)
    return content


def test_ase_in_every_model_and_with_groups():
    content = ase(
        (1, "Rosé", b"RGB ", 1, 0.5, 0),
        (0xC001, "Print"),
        (1, "red", b"CMYK", 0, 1, 1, 0),
        (1, "lab", b"LAB ", 0.5429, 80.8, 69.89),
        (0xC002,),
        (1, "", b"Gray", 0.5),
    )
    assert [(r["name"], r["hex"], r.get("group")) for r in read(content)] == [
        ("Rosé", "#ff8000", None),
        ("red", "#ff0000", "Print"),
        ("lab", "#ff0000", "Print"),
        (None, "#808080", None),
    ]
    assert "CMYK" in told(content)
    for end in (20, 50, len(content) - 5):
        with pytest.raises(ColortoolsError, match="truncated"):
            read(content[:end])


def test_aco_in_both_versions():
    colors = [
        ("rgb", 0, 65535, 32896, 0, 0),
        ("hsb", 1, 21845, 65535, 65535, 0),
        ("cmyk", 2, 65535, 0, 0, 65535),
        ("lab", 7, 4628, -4755, 4859, 0),
        ("grey", 8, 10000, 0, 0, 0),
        ("book", 3, 1, 2, 3, 4),
    ]
    codes = ["#ff8000", "#00ff00", "#ff0000", "#008000", "#000000", None]
    named = [(name, code) for (name, *_), code in zip(colors, codes, strict=True)]
    assert pairs(aco(1, *colors) + aco(2, *colors)) == pairs(aco(2, *colors)) == named
    assert pairs(aco(1, *colors)) == [(None, code) for code in codes]


def test_gimp_rows_may_have_no_name_or_an_alpha():
    assert pairs("GIMP Palette\n8 8 8\n1 2 3\t10 Downing\n") == [
        (None, "#080808"),
        ("10 Downing", "#010203"),
    ]
    text = "GIMP Palette\nChannels: RGBA\n0 0 0 0 None\n200 40 30 255 Brick\n"
    assert pairs(text) == [("None", None), ("Brick", "#c8281e")]


def test_a_jasc_palette_has_colours_alone():
    text = "JASC-PAL\r\n0100\r\n3\r\n1 2 3\r\n4 5 6 255\r\n7 8 9 0\r\n"
    assert pairs(text) == [(None, "#010203"), (None, "#040506"), (None, None)]


def test_custom_properties_are_read_as_css_defines_them():
    text = r":root { --a: hsl(0 0 1); --b\.5: teal; --\31 0: #123; --c: bold; --d: decade; }"
    assert pairs(text) == [("a", "#030303"), ("b.5", "#008080"), ("10", "#112233")]


GIVEN = [
    '{"ink": {"value": "#112233", "type": "color"}, "plum": {"value": "#0003", "type": "color"}}',
    '{"$type": "color", "ink": {"$value": "#112233"}, "plum": {"$value": "{other.file}"}}',
    "name,hex\nink,#112233\nplum,#00000080\n",
    'Name,Swatch\nink,#112233\nplum,"#ff0000, #0000ff"\n',
    "Name,R,G,B,A\nink,17,34,51,1\nplum,0,0,0,0.5\n",
    '<resources><color name="ink">#123</color><color name="plum">@color/x</color></resources>',
    "GIMP Palette\nChannels: RGBA\n17 34 51 255 ink\n0 0 0 9 plum\n",
]


@pytest.mark.parametrize("content", GIVEN)
def test_a_colour_that_was_given_is_never_replaced_by_an_estimate(content):
    piped = [ct("score", "--format", form, stdin=content) for form in ("jsonl", "csv")]
    for stdin in (content, *piped):
        result = ct("estimate", "--format", "gpl", stdin=stdin)
        assert pairs(result.output) == [("ink", "#112233")]
        assert "left out of the palette: 1" in result.errors


def test_a_placeholder_is_no_given_colour():
    assert pairs(ct("estimate", "--format", "gpl", stdin="name,hex\nplum,N/A\n").output)[0][1]


def test_a_palette_of_nearest_colours_has_the_makers_names():
    row = {"name": "a", "hex": "#000001", "nearest_name": "Ink", "nearest_hex": "#112233"}
    assert pairs(written([row], "css")) == [("ink", "#112233")]


def test_stylesheet_variables_count_only_when_they_are_literal():
    assert pairs(":root { --navy: #001F3F; --gap: 4px; }") == [("navy", "#001f3f")]
    text = "$sun: #f1c40f !default;\n$main: $sun;\n// $old: #000;\n$dim: rgba($sun, .5);\n"
    assert pairs(text) == pairs(text.replace("$", "@")) == [("sun", "#f1c40f")]
    assert pairs(":root { --ink: 120 100% 25%; }") == [("ink", "#008000")]
    assert pairs('$all: (\n"moss": (light: #cf9),\nink: #000\n);') == [
        ("moss light", "#ccff99"),
        ("ink", "#000000"),
    ]


@pytest.mark.parametrize("color", ["oklch(98.5% 0 none)", "hwb(20 30% 25%)", "color(srgb 1 .5 0)"])
def test_a_colour_is_read_the_same_in_every_form(color):
    texts = [
        f":root {{ --a: {color}; }}",
        f"name,x\na,{color}\n",
        f"a {color}\n",
        f'{{"a": "{color}"}}',
    ]
    found = {pair for text in texts for pair in pairs(text)}
    assert len(found) == 1 and found.pop()[1]


def test_latex_models():
    text = r"""% \definecolor{old}{gray}{0}
    \definecolor{a}{rgb}{1, .5, 0} \providecolor[named]{b}{gray}{0.5}
    \definecolor{c}{cmyk/rgb}{0,1,1,0/1,0,0} \definecolor{d}{Hsb}{120,1,1}
    \definecolorset{RGB}{x}{}{e,1,2,3;%
    f,4,5,6}"""
    codes = ["#ff8000", "#808080", "#ff0000", "#00ff00", "#010203", "#040506"]
    assert pairs(text) == list(zip(["a", "b", "c", "d", "xe", "xf"], codes, strict=True))


def test_android_puts_alpha_first_and_has_aliases():
    text = """<resources><color name="a">#FFCC0000</color><color name="b">#8000</color>
    <dimen name="gap">4dp</dimen><color name="c">@color/a</color></resources>"""
    assert pairs(text) == [("a", "#cc0000"), ("b", None), ("c", "#cc0000")]


def test_scribus_and_libreoffice():
    scribus = """<?xml version="1.0"?><SCRIBUSCOLORS Name="x"><COLOR NAME="a" CMYK="#00ffff00"/>
    <COLOR NAME="b" SPACE="CMYK" C="0" M="100" Y="100" K="0"/><COLOR NAME="c" RGB="#ff0000"/>
    <COLOR NAME="d" SPACE="Lab" L="54.29" A="80.8" B="69.89"/></SCRIBUSCOLORS>"""
    assert pairs(scribus) == [(name, "#ff0000") for name in "abcd"]
    office = '<o:t xmlns:o="o" xmlns:d="d">\n<d:color d:name=" a" d:color="#ff0000"/></o:t>'
    assert pairs(office) == [("a", "#ff0000")]


def test_xml_entities_are_refused():
    with pytest.raises(ColortoolsError, match="entities"):
        read('<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><a name="&b;" hex="#000"/>')


COLLIDING = ["Sea Green", "sea-green", "SEA GREEN", "sea green 2", "a.b", "a{b", "}*/;", None, "$x"]
ROWS = [{"name": name, "hex": f"#00000{n}"} for n, name in enumerate(COLLIDING)]


def test_names_that_collide_as_identifiers_stay_apart():
    css = written(ROWS, "css").decode()
    assert re.fullmatch(r":root \{\n(  --[\w-]+: #\w{6};\n){9}\}\n", css)
    assert len(dict(pairs(css))) == len(ROWS)
    tokens = json.loads(written(ROWS, "tokens"))
    assert len({key.lower() for key in tokens}) == len(ROWS)
    assert not any(re.search(r"[{}.]|^\$", key) for key in tokens)
    assert tokens["Sea Green"] == {
        "$type": "color",
        "$value": {"colorSpace": "srgb", "components": [0, 0, 0], "hex": "#000000"},
    }


def test_ase_is_written_as_specified():
    rows = [{"name": "a", "hex": "#ff0000", "group": "Warm"}]
    assert written(rows, "ase") == ase((0xC001, "Warm"), (1, "a", b"RGB ", 1, 0, 0), (0xC002,))


def test_a_palette_holds_hex_or_else_the_estimate_under_a_suggested_name():
    rows = [
        {"name": "a", "hex": "#000001", "estimate": "#ffffff"},
        {"name": "b", "hex": None, "estimate": "#000002"},
        {"name": "c", "hex": "#000003", "suggestions": ["ink", "coal"]},
        {"name": "XL", "hex": None, "estimate": None},
    ]
    assert pairs(written(rows, "gpl")) == [("a", "#000001"), ("b", "#000002"), ("ink", "#000003")]
    assert ct("score", "-n", "sage", "--format", "css").failed_with(1, "needs colours")


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (
            "$ink: #123;\n$colors: (\n  'Sea Green': #123,\n  rust: #123\n);",
            ["ink", "Sea Green", "rust"],
        ),
        ("$red: (50: #123);\n$blue: (light: #123);\na { color: #fff; }", ["red 50", "blue light"]),
        ("$red: (50: #123, 100: #123);", ["red 50", "red 100"]),
    ],
)
def test_sass_maps_are_read_beside_variables_with_their_whole_names(content, names):
    assert pairs(content) == [(name, "#112233") for name in names]


def test_latex_names_and_rare_models():
    content = r"""\definecolor{ink}{HTML}{112233} \definecolor{link}{named}{ink}
    \definecolor{sun}{tHsb}{120,1,1} \definecolor{laser}{wave}{532}"""
    assert [color for _, color in pairs(content)] == ["#112233", "#112233", None, None]
    assert "cannot be followed" in told(content)


@pytest.mark.parametrize(
    "element",
    [
        '<color id="c1" hex="#9caf88">Sage</color>',
        "<thread><description>Sage</description><rgb><r>156</r><g>175</g><b>136</b></rgb></thread>",
        '<entry name="Sage"><RGB r="156" g="175" b="136" space="sRGB"/></entry>',
    ],
)
def test_other_xml_may_have_its_name_as_text_and_its_channels_below(element):
    assert pairs(f"<list>{element * 2}</list>") == [("Sage", "#9caf88")] * 2
