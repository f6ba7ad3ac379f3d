import io
import os
import random
import re
import shutil
import subprocess

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.color import Color
from skimage.color import deltaE_ciede2000, rgb2lab
from support import ENVIRONMENT, ct

from colortools.cli.shown import Shown
from colortools.cli.table import TerminalTable

ESCAPES = re.compile(r"\x1b\[[0-9;]*[mK]|\r")
FIRST = [
    Shown("name"),
    Shown("hex"),
    Shown("estimate", is_answer=True, more="other_estimates"),
    Shown("suggestions", is_asked_for=True),
    Shown("nearest", 2, is_asked_for=True, members=("hex", "distance", "name"), covers=("best",)),
    Shown("fit", 4),
    Shown("family"),
    Shown("color_family", usually_as="family"),
    Shown("kind", usual=("color",)),
    Shown("rated", 2),
    Shown("language", usual=("en",)),
]


class Screen(io.BytesIO):
    def isatty(self):
        return True


def shown(*batches, first=FIRST, **environment):
    """What a terminal is sent, and the note."""
    screen = Screen()
    with pytest.MonkeyPatch.context() as patch:
        for key in ("TMUX", "COLORTERM", "NO_COLOR", "WT_SESSION"):
            patch.delenv(key, raising=False)
        for key, value in {"COLUMNS": "80", "TERM": "xterm-256color", **environment}.items():
            patch.setenv(key, value)
        tables = TerminalTable(screen, first, False)
        for records in batches:
            tables.show(records)
    return screen.getvalue().decode(), tables.note()


def lines(*batches, **settings):
    return ESCAPES.sub("", shown(*batches, **settings)[0]).splitlines()


@pytest.mark.parametrize("term", ["xterm-256color", "screen"])
def test_256_colours_give_the_nearest_by_ciede2000(term):
    chance = random.Random(0)
    colors = [chance.randbytes(3) for _ in range(300)]
    text, _ = shown([{"hex": "#" + color.hex()} for color in colors], TERM=term)
    chosen = np.array(re.findall(r"48;5;(\d+)m", text), int) - 16
    fixed = [Color.from_ansi(number).get_truecolor() for number in range(16, 256)]
    wanted, fixed = (rgb2lab(np.array([list(c) for c in each]) / 255) for each in (colors, fixed))
    distances = deltaE_ciede2000(*np.broadcast_arrays(wanted[:, None], fixed))
    assert chosen.min() >= 0
    np.testing.assert_allclose(distances[range(300), chosen], distances.min(axis=1), atol=0.02)


def test_true_colour_is_exact_and_no_color_is_honoured():
    rows = [{"name": "lilac", "hex": "#c8a2c8"}]
    assert "\x1b[48;2;200;162;200m" in shown(rows, COLORTERM="truecolor")[0]
    assert not re.search(r"\x1b\[[\d;]*m", shown(rows, NO_COLOR="1")[0])
    assert b"\x1b" not in ct("score", "--format", "table", stdin=rows).output


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
@pytest.mark.parametrize(("features", "code"), [("RGB", "48;2;200;162;200m"), ("256", "48;5;182m")])
def test_tmux_is_asked_what_its_own_terminal_can_show(tmp_path_factory, features, code):
    folder = tmp_path_factory.mktemp("t")
    (folder / "in.csv").write_text("name,hex\nlilac,#c8a2c8\n")
    # COLORTERM says the opposite of the truth.
    said = "" if features == "RGB" else "truecolor"
    script = f"COLORTERM={said} FORCE_COLOR=1 ct-score in.csv --format table > out"
    environment = {
        k: v for k, v in ENVIRONMENT.items() if k not in ("TMUX", "COLORTERM", "NO_COLOR")
    }
    outer, inner = os.openpty()
    subprocess.run(
        [
            "tmux",
            "-S",
            "socket",
            "-f",
            os.devnull,
            "-T",
            features,
            "new-session",
            "sh",
            "-c",
            script,
        ],
        cwd=folder,
        env=environment | {"TERM": "xterm-256color"},
        stdin=inner,
        stdout=inner,
        timeout=60,
    )
    os.close(outer)
    os.close(inner)
    assert code in (folder / "out").read_text()


TEXT = st.text(st.sampled_from("ab ,#桜é\n\x00\x1b\u202e[]"), max_size=60)
VALUES = st.one_of(
    st.none(), TEXT, st.floats(-1e6, 1e6), st.just("#aabbcc"), st.lists(TEXT | st.just("#aabbcc"))
)


@given(
    st.lists(
        st.dictionaries(st.sampled_from([each.key for each in FIRST]) | TEXT, VALUES, min_size=1),
        max_size=4,
    ),
    st.integers(20, 100),
)
def test_no_line_is_too_wide_and_no_text_controls_the_terminal(records, width):
    for line in lines(records, COLUMNS=str(width), COLORTERM="truecolor"):
        assert cell_len(line) <= width and line.isprintable()


def test_wide_characters_line_up_and_long_names_are_whole():
    names = ["桜色", "red", "深" * 60]
    table = lines([{"name": name, "hex": "#aabbcc"} for name in names])
    assert len({cell_len(line) for line in table if "#" in line}) == 1
    assert "".join(table).count("深") == 60


def test_what_says_nothing_new_gives_way():
    usual = {"kind": "color", "language": "en", "Vendor": "Acme Limited", "Empty": ""}
    rows = [
        {"name": name, "Option": name, "Body": name * 50, **usual, "SKU": f"{name}-1", "fit": 0.5}
        for name in ("red", "blue")
    ]
    assert lines(rows, COLUMNS="22")[0].split() == ["name", "fit", "SKU"]
    assert shown(rows, COLUMNS="22")[1].startswith("no room for Body, Vendor (")
    rows[0]["kind"] = "multi"
    assert lines(rows, COLUMNS="22")[0].split() == ["name", "fit", "kind"]


def test_what_a_flag_asked_for_always_finds_room():
    match = {"name": "Light Eggshell Pink", "hex": "#aabbcc", "distance": 1.5}
    row = {"name": "Winter in New York", "hex": "#aabbcc", "estimate": "#aabbcc", "fit": 0.5}
    row |= {"suggestions": ["dusty lavender", "greyish purple"], "nearest": [match]}
    assert lines([row])[0].split() == ["name", "hex", "suggestions", "nearest"]


def test_the_note_on_45_columns_is_short():
    rows = [{"name": "red", **{f"column {n}": f"{n}{row}" for n in range(45)}} for row in "ab"]
    assert re.fullmatch(r"no room for .{40,60} and 3\d more \(.*\)", shown(rows)[1])


def test_lists_and_small_numbers_are_readable():
    nearest = [{"name": n, "hex": "#aabbcc", "distance": d} for n, d in (("A", 1.2), ("B", 12))]
    row = {"name": "x", "estimate": "#ff0000", "other_estimates": ["#000000"], "nearest": nearest}
    table = lines([row | {"fit": 1e-6, "price": 19.99, "best": "A"}], NO_COLOR="1")
    assert [line.split() for line in table] == [
        ["name", "estimate", "nearest", "fit", "price"],
        ["x", "#ff0000", "#aabbcc", "1.20", "A", "<0.0001", "19.99"],
        ["#000000", "#aabbcc", "12", "B"],
    ]


def test_the_header_comes_again_only_for_new_columns():
    plain, multi = ([{"name": "red", **fields}] for fields in ({}, {"kind": "multi"}))
    assert [line.split() for line in lines(plain, plain, multi, plain)] == [
        ["name"], ["red"], ["red"], [], ["name", "kind"], ["red", "multi"], ["red", "-"]
    ]  # fmt: skip


def test_rated_words_are_rounded_and_read_as_a_list():
    rated = [{"word": "red", "rating": 4.2}, {"word": "pine", "rating": 4.3712}]
    assert lines([{"name": "red pine", "rated": rated}])[1].endswith("  red 4.20, pine 4.37")


def test_a_tools_fields_are_shown_alike_under_a_prefix():
    plain, prefixed = (
        ct("estimate", "-n", "red/black", "--format", "table", *flags).output.decode()
        for flags in ([], ["--prefix", "x_"])
    )
    for table in (plain, prefixed):
        assert table.splitlines()[2].split() == ["#000000", "black"] and "other_" not in table
