"""Start-up, the tools that stream, and the search for nearest colours.

The floor is a Python loop that only passes each line through json.loads and json.dumps. Where a
slow feature is timed on fewer rows, so is its floor.
"""

import csv
import json
import random
import string
import tomllib
from collections.abc import Callable
from configparser import ConfigParser
from functools import cache, partial
from pathlib import Path

import numpy as np
from measure import HERE, WORK, Row, check, command, distinct_rows, list_file, real_rows, timed

import colortools
from colortools.color.difference import delta_e
from colortools.color.nearest import ColorIndex
from colortools.color.spaces import hex_to_lab, rgb_to_lab
from colortools.names.concreteness import ratings

DATA_BUILD = HERE.parent / "data-build"
FEW, NEW_NAMES, MANY = 100, 200_000, 300_000
# A command, the keywords of its Python function, and the most rows to time it on.
FEATURES = [
    ("ct-score", {}, MANY),
    ("ct-filter", {}, MANY),
    ("ct-score --format csv", None, MANY),
    ("ct-estimate", {}, MANY),
    ("ct-estimate --suggest 3", {"suggest": 3}, MANY),
    ("ct-estimate --distribution", None, 20_000),
    ("ct-estimate --samples 3", None, 50_000),
    ("ct-filter --near-duplicates --min-distance 1 --spelling", None, 30_000),
]


@cache
def jsonl_file(count: int, kind: str = "real") -> str:
    """Write a file of real names, names of unknown words, or names of 1,000 characters."""
    chance, words = random.Random(0), [word for name, _ in real_rows() for word in name.split()]

    def unknown_word() -> str:
        return "".join(chance.choices(string.ascii_lowercase, k=chance.randint(5, 10)))

    rename = {
        "real": lambda name: name,
        "unknown": lambda name: f"{unknown_word()} {unknown_word()}",
        "long": lambda name: " ".join(chance.choices(words, k=300))[:1000],
    }[kind]
    path = WORK / f"{kind}-{count}.jsonl"
    rows = ({"name": rename(name), "hex": color} for name, color in distinct_rows(count))
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return str(path)


def beside_floor(work: str, line: str, path: str, count: int) -> Row:
    """Take the least of three runs each, made in turn so that a slow minute falls on both."""
    runs = [(command(line), command(f"python {HERE}/floor.py < {path}")) for _ in range(3)]
    seconds, floor = map(min, zip(*runs, strict=True))
    ratio = f"{seconds / floor:.1f} times the floor; {count / seconds:,.0f} rows a second"
    return Row(f"{work}, {count:,} rows", "the floor", seconds, floor, ratio)


def start():
    tools = tomllib.loads((HERE.parent / "pyproject.toml").read_text())["project"]["scripts"]
    slowest = max(command(f"{tool} --help", 5) for tool in tools)
    click = command("python -c 'import click'", 10)
    yield Row("`--help`, the slowest tool", "`import click`", slowest, click)
    numpy = command("python -c 'import numpy'", 10)
    for line in ("ct-filter -q -n red", "ct-score -n red", "ct-estimate -n 'heather oatmeal'"):
        seconds = command(line, 10)
        yield Row(f"`{line}`", "`import numpy`", seconds, numpy, f"{seconds / numpy:.1f} times")


def shell():
    for line, _, most in FEATURES:
        for count in (FEW, most):
            path, work = jsonl_file(count), f"`{line}`"
            yield beside_floor(work, f"{line} -q {path}", path, count)


def python():
    """Time the Python functions, with their tables loaded, beside the floor's loop."""
    for count in (FEW, MANY):
        rows = [{"name": name, "hex": color} for name, color in distinct_rows(count)]
        lines = list(map(json.dumps, rows))
        floor, _ = timed(lambda lines=lines: [json.dumps(json.loads(line)) for line in lines], 2)
        for line, keywords, _ in FEATURES:
            if keywords is not None:
                tool = line.split()[0].removeprefix("ct-")
                call = partial(getattr(colortools, tool), rows, **keywords)
                seconds, _ = timed(call, 3 if count == FEW else 1)
                work = f"`{line}` from Python, {count:,} rows"
                yield Row(work, "the floor", seconds, floor, f"{seconds / floor:.1f} times")


def awkward():
    for kind, count, label in (
        ("unknown", 100_000, "unknown words"),
        ("long", 5000, "1,000 characters"),
    ):
        path = jsonl_file(count, kind)
        for line in ("ct-score", "ct-filter", "ct-estimate"):
            yield beside_floor(f"`{line}`, {label}", f"{line} -q {path}", path, count)
    path = jsonl_file(MANY)
    command(f"ct-filter -q --allow all {path} -o list.xlsx")
    yield beside_floor("`ct-score` from xlsx", "ct-score -q list.xlsx", path, MANY)


def names_file(label: str, count: int, draw: Callable[[], str], with_colors: bool) -> str:
    """Write a file of distinct names, and return its path. Their colours, if any, are random."""
    chance, names = random.Random(0), {}
    while len(names) < count:
        names[draw()] = f"#{chance.getrandbits(24):06x}" if with_colors else None
    path = WORK / f"{label}.jsonl"
    rows = ({"name": name, "hex": color} for name, color in names.items())
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return str(path)


def titles():
    chance = random.Random(0)
    with open(DATA_BUILD / "titles/model-written.csv", encoding="utf-8") as file:
        real = [row["title"].split() for row in csv.DictReader(file) if row["language"] == "en"]

    def spliced_title() -> str:
        first, second = chance.choices(real, k=2)
        return " ".join(first[: len(first) // 2] + second[len(second) // 2 :])

    path = names_file("titles", NEW_NAMES, spliced_title, with_colors=False)
    yield beside_floor("`ct-estimate --titles`", f"ct-estimate -q --titles {path}", path, NEW_NAMES)


def glossary_words(path: Path) -> list[list[str]]:
    """Return a glossary's modifiers, its other words, and its colour terms."""
    glossary = ConfigParser(interpolation=None)
    glossary.read(path, encoding="utf-8")
    return [
        [word.strip() for line in glossary[section].values() for word in line.split(",")]
        for section in ("modifiers", "words", "colors")
    ]


def languages():
    """Time English names, and names of two words in all the other languages, mixed in one file."""
    path = jsonl_file(NEW_NAMES)
    yield beside_floor("`ct-estimate`, English names", f"ct-estimate -q {path}", path, NEW_NAMES)
    chance = random.Random(0)
    glossaries = list(map(glossary_words, sorted(DATA_BUILD.glob("languages/glossaries/*.ini"))))

    def foreign_name() -> str:
        modifiers, things, colors = chance.choice(glossaries)
        return f"{chance.choice(modifiers + things)} {chance.choice(colors)}"

    path = names_file("foreign", NEW_NAMES, foreign_name, with_colors=True)
    yield beside_floor("`ct-estimate`, foreign names", f"ct-estimate -q {path}", path, NEW_NAMES)


def report():
    path = list_file(32_000)
    ours = command(f"ct-score -q --report {path}", 3)
    parts = ("ct-filter -q --near-duplicates --spelling", "ct-estimate -q")
    theirs = sum(command(f"{line} {path}", 3) for line in parts)
    yield Row("`ct-score --report`, 32,000", "`ct-filter` and `ct-estimate`", ours, theirs)


def nearest():
    listed = hex_to_lab(color for _, color in real_rows())[:32_000]
    chance = np.random.default_rng(0)
    drawn = rgb_to_lab(chance.integers(0, 256, (42_000 - len(listed), 3)) / 255)
    queries, listed = drawn[:10_000], np.vstack([listed, drawn[10_000:]])
    for count in (1, 5):
        ours, (rows, _) = timed(lambda n=count: ColorIndex(listed).nearest(queries, n), 2)
        theirs, table = timed(lambda: [delta_e(query, listed) for query in queries[:200]])
        same = np.array_equal(np.argsort(table, kind="stable")[:, :count], rows[:200])
        work, peer = f"nearest {count}, 10,000 among 32,000", "every pair in NumPy, timed on 200"
        yield Row(work, peer, ours, theirs * 50, check(same, "same rows"))


def score():
    names = list_file(100_000)
    ours = command(f"ct-score --assume-english {names} > ours")
    theirs = command(f"python {HERE}/plain_score.py {names} > theirs")
    same, table = True, ratings()
    with open(WORK / "ours") as first, open(WORK / "theirs") as second:
        for a, b in zip(map(json.loads, first), map(json.loads, second), strict=True):
            same &= a["subjectivity"] == b["subjectivity"]
            # The plain script has no lemmas, so it rates fewer words.
            if a["name"].istitle() and all(
                w.isalpha() and w in table for w in a["name"].lower().split()
            ):
                same &= abs(a["concreteness"] - b["concreteness"]) < 1e-4
    yield Row("ct-score, 100,000", "TextBlob in a loop", ours, theirs, check(same, "same values"))


def filter():
    from lingua import Language, LanguageDetectorBuilder

    ours = command(f"ct-filter -q {list_file(MANY)} > ours")
    detector = LanguageDetectorBuilder.from_all_languages().with_preloaded_language_models().build()
    sample = [name for name, _ in distinct_rows(MANY)][::100]
    theirs, found = timed(lambda: [detector.detect_language_of(name) for name in sample], 2)
    with open(WORK / "ours") as file:
        kept = {json.loads(line)["name"] for line in file}
    english = [
        name for name, language in zip(sample, found, strict=True) if language == Language.ENGLISH
    ]
    share = sum(name in kept for name in english) / len(english)
    claim = check(
        share > 0.95, f"keeps {share:.1%} of the {len(english) / len(sample):.0%} that lingua keeps"
    )
    yield Row("ct-filter, 300,000", "lingua, timed on 3,000", ours, theirs * 100, claim)


def estimate():
    # The peer's time to load is taken off; ours is not.
    embed = "ct-embed --base64"
    command(f"{embed} -n red")
    theirs = command(f"{embed} {list_file(20_000)}") - command(f"{embed} -n red")
    ours = command(f"ct-estimate -q {list_file(200_000)}")
    yield Row("ct-estimate, 200,000", "ct-embed with MiniLM, timed on 20,000", ours, theirs * 10)


CASES = [
    start,
    shell,
    python,
    awkward,
    titles,
    languages,
    report,
    nearest,
    score,
    filter,
    estimate,
]
