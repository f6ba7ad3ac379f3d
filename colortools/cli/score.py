"""ct-score"""

from typing import TYPE_CHECKING, Any

import click

from colortools.cli import options
from colortools.cli.shell import tool

if TYPE_CHECKING:
    from colortools.cli.run import Run

_COLUMNS = ["name", "hex", "concreteness", "subjectivity", "pos", "words", "color_word"]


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
        ("measure, item, value", "With --summary: a record for each total, word and pattern."),
    ],
    examples=[
        ("Score two names", 'ct-score -n "red pine brown" -n "mysterious skyscape"'),
        ("The commonest words of a list", "ct-score names.csv --summary"),
    ],
)
@click.option("--pos", is_flag=True, help="Add part-of-speech patterns. Needs the spacy extra.")
@click.option(
    "--assume-english",
    is_flag=True,
    help="Score every name. By default a name in another language gets nulls.",
)
@click.option("--summary", is_flag=True, help="Write totals and the commonest words, not the rows.")
@click.option(
    "--top", type=int, metavar="N", help="Words and patterns in the summary. Default: 10."
)
def main(run: "Run", **settings: Any) -> None:
    """Add how concrete and how subjective each name is."""
    from colortools.tools.score import score

    columns = ["measure", "item", "value"] if settings["summary"] else _COLUMNS
    run.write(score(run.job, **options.given(settings)), columns)
