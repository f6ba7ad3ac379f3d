"""ct-score"""

from typing import TYPE_CHECKING, Any

import click

from colortools.cli import options
from colortools.cli.shell import tool
from colortools.cli.shown import Shown, ShownFields

if TYPE_CHECKING:
    from colortools.cli.run import Run

_COLUMNS: ShownFields = [
    "name",
    "hex",
    Shown("concreteness", places=2, is_answer=True),
    Shown("subjectivity", places=2),
    Shown("concreteness_words", places=2, is_asked_for=True),
    Shown("subjectivity_words", places=2, is_asked_for=True),
    Shown("pos", is_asked_for=True),
    "words",
    "color_word",
    Shown("concreteness_coverage", places=2, usual=(1,)),
    Shown("subjectivity_coverage", places=2, usual=(1,)),
]


@tool(
    "ct-score",
    shared=options.ROW_TOOL,
    fields=[
        ("words", "How many words the name has. Hyphens and camelCase separate words."),
        ("color_word", "Whether one is a colour word, such as red or teal; lemon is not."),
        ("concreteness", "The mean Brysbaert rating of the rated words, from 1 to 5, or null."),
        ("subjectivity", "TextBlob's, from 0 to 1. It is 0 where no word is rated."),
        ("concreteness_coverage, subjectivity_coverage", "The share of words behind each score."),
        ("pos", "With --pos: spaCy's tags for the name in lower case, such as ADJ NOUN."),
        ("concreteness_words, subjectivity_words", "With --explain: each word, and its rating."),
        ("list, by, segment, n", "With --report: a record for each file, or each part by --by."),
        (
            "information, low, high",
            "The bits that a name tells of its colour, with a 95% interval. Shuffled colours "
            "score under 0.",
        ),
        ("seen", "How many of the names the model has seen. They flatter a list."),
        (
            "vague, misfits, typos, duplicates, crowded",
            "The shares of names that say nothing, of colours with a fit under 0.01, of likely "
            "typos, of near-duplicates, and of colours within min_distance of an earlier one.",
        ),
        ("min_distance", "The distance to give ct-filter for a list of this size."),
        ("coverage", "The share of sRGB colours that lie within CIEDE2000 5 of a listed one."),
        ("weakest", "The rows to look at first: the line, name, hex and reason of each."),
        ("yardsticks", "The same figures for four known lists."),
        ("measure, item, value", "With --summary: a record for each total, word and pattern."),
    ],
    examples=[
        ("How good is this list, and which names are weak?", "ct-score names.csv --report"),
        ("Rank the makers in a list", "ct-score paints.csv --report --by source"),
        ("Score two names", 'ct-score -n "red pine brown" -n "mysterious skyscape"'),
        ("The commonest words of a list", "ct-score names.csv --summary"),
    ],
)
@click.option("--report", is_flag=True, help="Judge the whole list, and name its weakest rows.")
@click.option(
    "--by",
    multiple=True,
    metavar="FIELD",
    help="With --report: a record for each value of a field.",
)
@click.option("--lang", metavar="CODE", help="With --report: the language of the names.")
@click.option("--trade", metavar="TRADE", help="With --report: as for ct-estimate.")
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
    help="Weak rows in a report (default 8), or words and patterns in a summary (10).",
)
def main(run: "Run", **settings: Any) -> None:
    """Add how concrete and how subjective each name is, or report on the whole list."""
    from colortools.tools.score import score

    records = score(run.job, **options.given(settings))
    has_fields = click.get_current_context().params["fields"]
    if settings["report"] and run.form == "table" and not has_fields:
        from colortools.cli.report import show_report

        (reports,) = records
        run.progress.hide()
        with run.open_output() as stream:
            show_report(reports, stream)
    else:
        run.write(records, ["measure", "item", "value"] if settings["summary"] else _COLUMNS)
