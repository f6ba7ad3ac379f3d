"""Whole processes: start-up, and the tools that stream."""

import json
import tomllib

from measure import HERE, WORK, Row, check, command, distinct_rows, list_file, timed

from colortools.names.concreteness import ratings

MILLION = 1_000_000


def start():
    tools = tomllib.loads((HERE.parent / "pyproject.toml").read_text())["project"]["scripts"]
    slowest = max(command(f"{tool} --help", 10) for tool in tools)
    yield Row(
        "`--help`, the slowest tool",
        "`import click`",
        slowest,
        command("python -c 'import click'", 10),
    )
    one = command("ct-estimate -n 'heather oatmeal'", 20)
    yield Row(
        "ct-estimate, one name", "`import numpy`", one, command("python -c 'import numpy'", 20)
    )


def score():
    names = list_file(MILLION)
    ours = command(f"ct-score {names} > ours")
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
    yield Row("ct-score, 1 million", "TextBlob in a loop", ours, theirs, check(same, "same values"))


def filter():
    from lingua import Language, LanguageDetectorBuilder

    ours = command(f"ct-filter -q {list_file(MILLION)} > ours")
    detector = LanguageDetectorBuilder.from_all_languages().with_preloaded_language_models().build()
    sample = [name for name, _ in distinct_rows(MILLION)][::200]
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
    yield Row("ct-filter, 1 million", "lingua, timed on 5,000", ours, theirs * 200, claim)


def estimate():
    count = 200_000
    # The peer's time to load is taken off; ours is not.
    embed = "ct-embed --base64"
    command(f"{embed} -n red")
    theirs = command(f"{embed} {list_file(count // 10)}") - command(f"{embed} -n red")
    ours = command(f"ct-estimate -q {list_file(count)}")
    yield Row("ct-estimate, 200,000", "ct-embed with MiniLM, timed on 20,000", ours, theirs * 10)


CASES = [start, score, filter, estimate]
