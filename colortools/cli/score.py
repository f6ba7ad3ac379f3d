"""ct-score"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from colortools.cli import options
from colortools.cli.shell import tool
from colortools.cli.shown import Shown, ShownFields

if TYPE_CHECKING:
    from colortools.cli.run import Run
    from colortools.records.record import Output

_COLUMNS: ShownFields = [
    "name",
    "hex",
    Shown("concreteness", places=2, is_answer=True),
    Shown("subjectivity", places=2),
    Shown("concreteness_words", places=2, is_asked_for=True),
    Shown("subjectivity_words", places=2, is_asked_for=True),
    Shown("pos", is_asked_for=True),
    Shown("lightness", places=1, is_asked_for=True),
    Shown("chroma", places=1, is_asked_for=True),
    Shown("hue", places=1, is_asked_for=True),
    "words",
    "color_word",
    Shown("concreteness_coverage", places=2, usual=(1,)),
    Shown("subjectivity_coverage", places=2, usual=(1,)),
]
_FINDINGS: ShownFields = [
    "list",
    "segment",
    "line",
    "row",
    "item",
    "name",
    "hex",
    "problem",
    "cure",
]


@tool(
    "ct-score",
    jobs={
        "Judging a list": "--report --findings --top --by --lang --trade --allowlist",
        "Scoring each name": "--lch --explain --pos --assume-english --summary",
    },
    shared=options.ROW_TOOL,
    fields=[
        ("words", "How many words the name has. Hyphens and camelCase separate words."),
        ("color_word", "Whether one is a colour word, such as red or teal; lemon is not."),
        ("concreteness", "The mean Brysbaert rating of the rated words, from 1 to 5, or null."),
        ("subjectivity", "TextBlob's, from 0 to 1. It is 0 where no word is rated."),
        ("concreteness_coverage, subjectivity_coverage", "The share of words behind each score."),
        ("pos", "With --pos: spaCy's tags for the name in lower case, such as ADJ NOUN."),
        ("concreteness_words, subjectivity_words", "With --explain: each word, and its rating."),
        ("lightness, chroma, hue", "With --lch: the colour in CIELCh. A pure grey has no hue."),
        ("list, by, segment, n", "With --report: a record for each file, or each part by --by."),
        ("verdict", "How the list compares with makers' lists, and what to mend first."),
        (
            "percentile",
            "The share of makers' lists, from 0 to 100, whose names are less clear. It is null for "
            "under 10 colours, or if the model does not know most of the names.",
        ),
        (
            "information, low, high",
            "The list's clarity, with a 95% interval: how well its names agree with common use, "
            "in bits. Each bit halves the colours that a name could mean.",
        ),
        ("language", "The language of the list as a whole, or null for one that is not read."),
        ("unknown, seen", "The share of names that the model cannot read; the number it has seen."),
        (
            "vague, misfits, typos, duplicates, crowded",
            "The shares of the n rows whose name suggests no colour, whose colour contradicts the "
            "name, with a likely typo, with a repeated name, and with a colour within min_distance "
            "of an earlier one.",
        ),
        ("min_distance", "The distance to give ct-filter for a list of this size."),
        ("coverage", "The share of sRGB colours that lie within CIEDE2000 5 of a listed one."),
        ("n_findings, counts", "How many rows --findings gives, in all and for each reason."),
        ("weakest", "The first few records of --findings."),
        ("yardsticks", "The figures that are low, typical and high among makers' lists."),
        (
            "line, unit, name, hex, reason",
            "With --findings: a record for each row to mend, worst first. The reasons are those "
            "of ct-filter, and misfit and vague. The unit is line, item, or for a pipe or a "
            "workbook row.",
        ),
        ("problem, cure", "What is wrong with the row, and how to mend it, in plain words."),
        (
            "suggestion, estimate, family, color_family, confidence, fit, other, other_hex, "
            "other_line, distance",
            "The facts behind a finding, as ct-filter and ct-estimate give them.",
        ),
        ("measure, item, value", "With --summary: a record for each total, word and pattern."),
    ],
    examples=[
        ("How good is this list, and which names are weak?", "ct-score names.csv --report"),
        ("Every row to mend, with the reason", "ct-score names.csv --findings -o mend.csv"),
        ("Rank the makers in a list", "ct-score paints.csv --report --by source"),
        ("Score two names", 'ct-score -n "red pine brown" -n "mysterious skyscape"'),
        ("The commonest words of a list", "ct-score names.csv --summary"),
    ],
)
@click.option("--report", is_flag=True, help="Say how good the list is, and what to mend first.")
@click.option(
    "--findings", is_flag=True, help="Write every row to mend, worst first, with its cure."
)
@click.option("--by", multiple=True, metavar="FIELD", help="Judge each value of a field apart.")
@click.option(
    "--lang", metavar="CODE", help="The language of a judged list. Default: that of most names."
)
@click.option("--trade", metavar="TRADE", help="The trade of a judged list, as for ct-estimate.")
@click.option(
    "--allowlist", type=options.INPUT_FILE, help="Names that are meant, and get no finding."
)
@click.option("--lch", is_flag=True, help="Add the colour's lightness, chroma and hue, to sort by.")
@click.option("--explain", is_flag=True, help="Add the words that each score rests on.")
@click.option("--pos", is_flag=True, help="Add part-of-speech patterns. Needs the spacy extra.")
@click.option(
    "--assume-english",
    is_flag=True,
    help="Score every name. By default a name in another language gets nulls.",
)
@click.option("--summary", is_flag=True, help="Write totals and the commonest words, not the rows.")
@click.option(
    "--top",
    type=int,
    metavar="N",
    help="How many rows to give in a report (default 8) or in findings (all), or words and "
    "patterns in a summary (10).",
)
def main(run: "Run", **settings: Any) -> None:
    """Add how concrete and how subjective each name is, or judge the whole list."""
    from colortools.tools.score import score

    records: Iterator[Output] = score(run.job, **options.given(settings))
    has_fields = click.get_current_context().params["fields"]
    if settings["report"] and run.form == "table" and not has_fields:
        from colortools.cli.report import show_report
        from colortools.records.record import records_of

        (reports,) = records
        run.progress.hide()
        with run.open_output() as stream:
            show_report(records_of(reports), stream)
    elif settings["findings"]:
        if run.form == "table" and not has_fields:
            records = map(_headed_by_unit, records)
        run.write(records, _FINDINGS, only_these=True)
    else:
        run.write(records, ["measure", "item", "value"] if settings["summary"] else _COLUMNS)


def _headed_by_unit(findings: "Output") -> "Output":
    """Move each row's place under `row` or `item`, if that is what it counts, as a report does."""
    from colortools.records.record import records_of

    for finding in records_of(findings):
        if finding["unit"] in ("row", "item"):
            finding[finding["unit"]] = finding.pop("line")
    return findings
