"""ct-estimate"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from colortools.cli import options
from colortools.cli.shell import tool
from colortools.errors import ColortoolsError, SettingError

if TYPE_CHECKING:
    from colortools.cli.run import Run
    from colortools.estimation.estimator import Estimator
    from colortools.records.record import Batch, Record

_COLUMNS = [
    "name", "hex", "estimate", "suggestions", "fit", "delta_e", "family", "spread",
    "other_estimates", "unknown_words", "read_as", "samples",
]  # fmt: skip
_ROW_OPTIONS = ("worst", "min_fit", "suggest", "distribution", "samples")


@tool(
    "ct-estimate",
    shared=options.ROW_TOOL,
    fields=[
        (
            "estimate",
            "The colour with the least expected CIEDE2000; for the paper's models, the mean "
            "in HSV. Null where no word is known.",
        ),
        ("family", "The likeliest of the eleven basic colour terms."),
        ("spread", "The expected CIEDE2000 error of the estimate."),
        ("unknown_words", "Words that were left out."),
        ("read_as", "The words used, where a typo or a run-together word was mended; else null."),
        ("other_estimates", "For Red/Black, the estimates of the colours after the first."),
        ("delta_e", "On rows with a colour: CIEDE2000 between that and the estimate."),
        (
            "fit",
            "The share of the name's distribution that is less likely than the row's colour, "
            "from 0 to 1. Of true pairs, about one in twenty is under 0.05.",
        ),
        ("fits", "With --min-fit: whether fit reaches it."),
        (
            "suggestions, samples, distribution",
            "From the options of those names; the last comes with distribution_model.",
        ),
        (
            "model, n, n_unestimated, perplexity, mse, mse_paper, delta_e",
            "With --summary. Perplexity is standardised; mse wraps hue, and mse_paper wraps it one "
            "way only.",
        ),
    ],
    examples=[
        ("Swatches for names", 'ct-estimate -n "heather oatmeal" -n "matcha with too much milk"'),
        ("The names that fit their colour least", "ct-estimate paints.csv --worst 20"),
        ("Names for colours", "echo '#c8a2c8' | ct-estimate --suggest 3"),
    ],
)
@click.option(
    "--model",
    type=click.Path(exists=True, dir_okay=False),
    help="A model from ct-train. Default: the built-in one.",
)
@click.option(
    "--worst",
    type=options.Count(1),
    metavar="N",
    help="Only the N rows that fit least, worst first.",
)
@click.option(
    "--min-fit", type=options.Number(0, 1), metavar="X", help="Mark and count rows that fit less."
)
@click.option("--check", is_flag=True, help="Exit 1 if a row is under --min-fit.")
@click.option(
    "--suggest", type=options.Count(1, 100), metavar="N", help="Add the best names for each colour."
)
@click.option(
    "--candidates",
    type=click.Path(exists=True, dir_okay=False),
    help="Suggest from this list, not the built-in one.",
)
@click.option(
    "--distribution", is_flag=True, help="Add 256-bin hue, saturation and value histograms."
)
@click.option(
    "--samples",
    type=options.Count(1, 10_000),
    metavar="N",
    help="Add N colours drawn for each name.",
)
@click.option("--summary", is_flag=True, help="Write the errors and perplexity, not the rows.")
@options.seed
def main(run: "Run", model: str | None, summary: bool, check: bool, **asked: Any) -> int:
    """Estimate the colour that each name means, and how well a row's own colour fits it."""
    from colortools.estimation.audit import worst
    from colortools.estimation.estimator import Estimator

    given = [
        f"--{key.replace('_', '-')}" for key in _ROW_OPTIONS if asked[key] not in (None, False)
    ]
    if summary and given:
        raise SettingError(f"--summary writes no rows, so leave out {given[0]}")
    if check and asked["min_fit"] is None:
        raise SettingError("--check needs a threshold, such as --min-fit 0.01")
    if asked["candidates"] and not asked["suggest"]:
        raise SettingError("--candidates needs --suggest N")
    estimator = Estimator(model)
    for option in set(given) - {"--worst"}:
        estimator.need_distributions(option)
    if summary:
        run.write([[_summary(run, estimator)]])
        return 0
    gate = _Gate(run, asked["min_fit"], is_audit=bool(asked["worst"] or check))
    batches = _estimated(run, estimator, gate, asked)
    if asked["worst"]:
        rows = (record for records in batches for record in records)
        batches = iter([worst(rows, asked["worst"], run.prefix)])
    run.write(batches, _COLUMNS)
    if check and not gate.judged and gate.rows:
        raise ColortoolsError("nothing was checked: no row has both a colour and a known word")
    return int(check and gate.failed > 0)


class _Gate:
    """Counts the rows that can be judged, and names the first that fail."""

    def __init__(self, run: "Run", least: float | None, is_audit: bool) -> None:
        self._run, self._least, self._is_audit = run, least, is_audit
        self.rows = self.judged = self.failed = 0

    def judge(self, batch: "Batch", results: list["Record"]) -> None:
        counts = self._run.job.counts
        self.rows += len(results)
        self.judged += sum(result.get("delta_e") is not None for result in results)
        counts["names with no known word, left null"] += sum(
            result["estimate"] is None and bool(record.get("name"))
            for record, result in zip(batch.records, results, strict=True)
        )
        if self._is_audit:
            counts["rows without a colour, not judged"] += sum(not r["hex"] for r in batch.records)
        if self._least is None:
            return
        for (line, record), result in zip(batch, results, strict=True):
            result["fits"] = None if result.get("fit") is None else result["fit"] >= self._least
            if result["fits"] is False:
                self.failed += 1
                counts[f"rows with a fit under {self._least:g}"] += 1
                if self.failed <= 10:
                    pair = f"{record['name']!r} {record['hex']}"
                    self._run.note(f"{batch.place(line)}: {pair} has fit {result['fit']:.4f}")


def _estimated(
    run: "Run", estimator: "Estimator", gate: _Gate, asked: dict[str, Any]
) -> Iterator[list["Record"]]:
    from colortools.estimation.estimator import Extras

    extras = Extras(asked["distribution"], asked["samples"] or 0, asked["seed"])
    suggester = None
    if asked["suggest"]:
        from colortools.estimation.suggest import Suggester

        path = asked["candidates"]
        own = (
            (record for batch in run.job.side_batches(path) for record in batch.records)
            if path
            else None
        )
        suggester = Suggester(estimator, own)
        run.job.counts["candidates with no colour and no known word"] += suggester.unusable
    for whole in run.job.batches(need_name=not suggester):
        for batch in whole.parts(max(1, 200_000 // max(1, extras.samples))):
            colors = [record["hex"] for record in batch.records]
            names = [record.get("name") or "" for record in batch.records]
            results = estimator.estimate(names, colors, extras)
            gate.judge(batch, results)
            if suggester:
                for result, best in zip(
                    results, suggester.suggest(colors, asked["suggest"]), strict=True
                ):
                    result["suggestions"] = best
            yield [run.job.add(*pair) for pair in zip(batch.records, results, strict=True)]


def _summary(run: "Run", estimator: "Estimator") -> "Record":
    from colortools.estimation.summary import Errors

    errors = Errors(estimator)
    for batch in run.job.colored_batches():
        errors.add(batch.names, [record["hex"] for record in batch.records])
    record = errors.record()
    run.job.counts["rows that could not be estimated"] += record["n_unestimated"]
    return record
