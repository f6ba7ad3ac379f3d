"""ct-estimate"""

from typing import TYPE_CHECKING, Any

import click

from colortools.cli import options
from colortools.cli.shell import tool
from colortools.cli.shown import Shown, ShownFields

if TYPE_CHECKING:
    from colortools.cli.run import Run

_ESTIMATE = Shown("estimate", is_answer=True, more="other_estimates")
_FAMILY = Shown("family", more="other_families")
_CONFIDENCE = Shown("confidence", places=2)
_KIND = Shown("kind", usual=("color",))
_BASIS = Shown("basis", usual=("words", "listed"))
_COLUMNS: ShownFields = [
    "name",
    "hex",
    _ESTIMATE,
    Shown("suggestions", is_asked_for=True),
    Shown(
        "nearest",
        places=2,
        is_asked_for=True,
        members=("hex", "distance", "code", "name"),
        covers=("nearest_name", "nearest_hex", "nearest_distance", "nearest_code"),
    ),
    Shown("color_text", is_asked_for=True),
    Shown("fit", places=4),
    Shown("delta_e", places=1),
    _FAMILY,
    _CONFIDENCE,
    Shown("color_family", usually_as="family"),
    Shown("spread", places=1),
    _KIND,
    "unknown_words",
    Shown("language", usual=("en",)),
    "read_as",
    _BASIS,
    Shown("samples", is_asked_for=True),
]
_SHEET_COLUMNS: ShownFields = [
    "name", "count", "product", _ESTIMATE, _FAMILY, _KIND, _CONFIDENCE, _BASIS, "unknown_words",
]  # fmt: skip
_SUMMARY_COLUMNS: ShownFields = [
    "model", "n", "n_unestimated", Shown("perplexity", places=4),
    Shown("mse", places=5), Shown("mse_paper", places=5), Shown("delta_e", places=1),
]  # fmt: skip

_FIELDS = [
    ("estimate", "The name's typical colour, as hex. Null if it says no colour, or is vague."),
    ("family", "The likeliest basic colour term, such as red, or group of --families."),
    ("confidence", "The chance that the name was read rightly and that the family is right."),
    ("spread", "How far a colour of this name is expected to lie from the estimate (CIEDE2000)."),
    (
        "kind",
        "color; multi for several colours or a pattern; clear; vague; or none, as for a size.",
    ),
    ("basis", "known (from --known), listed (the model has seen this name) or words."),
    ("language", "The language that the name was read in."),
    ("unknown_words", "Words that were left out."),
    ("read_as", "The English words that were used, if any were mended or translated; else null."),
    ("other_estimates, other_families", "The further colours of a name such as Red/Black."),
    ("color_text", "Where the name is a product's title: its own words for the colour, or null."),
    ("color_family", "On rows with a colour: the family of that colour."),
    ("delta_e", "On rows with a colour: CIEDE2000 between that and the estimate."),
    ("fit", "How well the colour fits the name, from 0 to 1. One sound row in 100 is under 0.01."),
    ("fits", "With --min-fit: whether the row passes."),
    ("suggestions", "With --suggest: names for the row's colour, best first."),
    ("nearest", "With --nearest: the name, hex and CIEDE2000 distance of each, nearest first."),
    (
        "nearest_name, nearest_hex, nearest_distance, nearest_code",
        "The nearest, to sort by. The code is the maker's, where the candidates have one.",
    ),
    ("samples, distribution", "With --samples, and --distribution, which adds distribution_model."),
    (
        "count, product, proposed",
        "With --distinct: the name's rows, a product that has it, and the cells as first written.",
    ),
    ("new", "With --distinct and --known: whether the earlier sheet lacks the name."),
    (
        "model, n, n_unestimated, perplexity, mse, mse_paper, delta_e",
        "With --summary. Perplexity is standardised; mse wraps hue, and mse_paper one way only.",
    ),
]
_EXAMPLES = [
    ("Swatches for names", 'ct-estimate -n "heather oatmeal" -n "Dk Nvy" -n Altrosa'),
    ("The colours in product titles", "ct-estimate titles.csv --titles --trade textiles"),
    ("A catalogue's names, to correct", "ct-estimate shop.csv --distinct -o review.xlsx"),
    (
        "Swatches and filter groups, with those corrections",
        "ct-estimate shop.csv --families groups.txt --known review.xlsx -o swatches.csv",
    ),
    ("The names that fit their colour least", "ct-estimate paints.csv --worst 20"),
    ("Fail if a colour is plainly wrong", "ct-estimate paints.csv --min-fit 0.01 --check"),
    ("Name a palette", "ct-estimate brand.ase --suggest 1 --unique -o brand.tokens.json"),
    ("Match a colour to a range", "ct-estimate -n '#c8a2c8' --nearest 3 --candidates paints.csv"),
]


@tool(
    "ct-estimate",
    jobs={
        "Swatches for names": "--trade --lang --titles --known --like --min-confidence",
        "Judging listed colours": "--worst --min-fit --check --baseline --allowlist",
        "Naming and matching colours": "--suggest --unique --nearest --candidates",
        "Shops": "--families --distinct --tags --fill",
        "Research": "--model --summary --distribution --samples --seed",
    },
    shared=options.ROW_TOOL,
    fields=_FIELDS,
    examples=_EXAMPLES,
)
@click.option(
    "--known",
    type=options.INPUT_FILE,
    multiple=True,
    help="Use these colours for their names: your own list, or a corrected --distinct sheet. "
    "Repeatable.",
)
@click.option(
    "--titles/--no-titles",
    default=None,
    help="The names are product titles: find the colour in each. Default: as the header says.",
)
@click.option(
    "--trade",
    metavar="TRADE",
    help="Read names as this trade means them: textiles, cosmetics, cars, paint or screen.",
)
@click.option(
    "--min-confidence",
    type=float,
    metavar="X",
    help="Give no swatch where the family is less sure. Default: 0.25; 0 always guesses.",
)
@click.option(
    "--like", type=options.INPUT_FILE, help="Lean every swatch towards the colours of this list."
)
@click.option(
    "--families",
    type=options.INPUT_FILE,
    help="Sort names into your own filter groups, which this file lists, with or without colours.",
)
@click.option(
    "--distinct",
    is_flag=True,
    help="Write a review sheet that has each name once, to correct and give to --known.",
)
@click.option(
    "--fill",
    is_flag=True,
    help="Write a Google Merchant feed back, with empty colours filled in where a title is clear.",
)
@click.option(
    "--tags",
    metavar="START",
    help="Write a shop's export back, with a tag for each family: --tags color: gives color:red.",
)
@click.option("--lang", metavar="CODE", help="The language of names and suggestions, such as fr.")
@click.option("--suggest", type=int, metavar="N", help="Add the N best names for each colour.")
@click.option("--unique", is_flag=True, help="Suggest a different first name for every row.")
@click.option(
    "--nearest",
    type=int,
    metavar="N",
    help="Add the N candidates nearest to a colour or swatch.",
)
@click.option(
    "--candidates", type=options.INPUT_FILE, help="The list to search, or to suggest names from."
)
@click.option(
    "--worst",
    type=int,
    metavar="N",
    help="Write only the N rows whose colours fit their names least, worst first.",
)
@click.option(
    "--min-fit",
    type=float,
    metavar="X",
    help="Mark and count the rows whose fit is under X. The usual value is 0.01.",
)
@click.option(
    "--baseline",
    type=options.INPUT_FILE,
    help="An earlier version of the list. Its unchanged rows pass --min-fit.",
)
@click.option(
    "--allowlist", type=options.INPUT_FILE, help="A list of names that always pass --min-fit."
)
@click.option("--check", is_flag=True, help="Exit 1 if a row is under --min-fit.")
@click.option("--distribution", is_flag=True, help="Add hue, saturation and value histograms.")
@click.option("--samples", type=int, metavar="N", help="Add N colours drawn for each name.")
@click.option("--summary", is_flag=True, help="Write the errors and perplexity, not the rows.")
@click.option(
    "--model", type=options.INPUT_FILE, help="A model from ct-train. Default: the built-in one."
)
@options.seed
def main(run: "Run", **settings: Any) -> None:
    """Estimate the colour that each name means, judge listed colours, and find names for them."""
    from colortools.tools.estimate import estimate

    columns = _SHEET_COLUMNS if settings["distinct"] else _COLUMNS
    columns = _SUMMARY_COLUMNS if settings["summary"] else columns
    rows = estimate(run.job, **options.given(settings))
    run.write(rows, columns, only_these=settings["distinct"])
