"""ct-score"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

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
@click.option("--summary", is_flag=True, help="Write totals and the commonest words, not the rows.")
@click.option(
    "--top",
    type=options.Count(0),
    default=10,
    metavar="N",
    help="Words and patterns in the summary. Default: 10.",
)
def main(run: "Run", pos: bool, summary: bool, top: int) -> None:
    """Add how concrete and how subjective each name is."""
    from colortools.lists.records import Batch, Record
    from colortools.names.scores import Totals, score
    from colortools.names.tags import Tagger

    tagger = Tagger() if pos else None

    def scored() -> Iterator[tuple[Batch, list[Record]]]:
        for batch in run.batches():
            scores = list(map(score, batch.names))
            if tagger:
                for fields, pattern in zip(scores, tagger.patterns(batch.names), strict=True):
                    fields["pos"] = pattern
            yield batch, scores

    if not summary:
        run.write((list(map(run.add, b.records, scores)) for b, scores in scored()), _COLUMNS)
        return
    totals = Totals()
    for batch, scores in scored():
        totals.add(batch.names, scores)
    run.write([totals.records(top)], ["measure", "item", "value"])
