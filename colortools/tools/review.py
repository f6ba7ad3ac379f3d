"""Make the review sheet of --distinct: each colour name of a list once, for a person to check."""

from collections import Counter
from collections.abc import Iterable, Iterator

from colortools.estimation import review_sheet
from colortools.estimation.known import known_key
from colortools.lists.shapes import in_chunks
from colortools.lists.shops import ColorFinder, products_of
from colortools.records.record import Batch, Record
from colortools.tools import review_rows
from colortools.tools.estimate_known import CorrectedEstimator
from colortools.tools.job import Job
from colortools.tools.review_rows import DistinctNames

_NOT_IN_SHEET = (
    "titles with no colour found, not in the sheet (--known can give a title its colour)"
)


def sheet(
    job: Job, corrected: CorrectedEstimator, batches: Iterable[Batch], titles: bool | None
) -> list[Record]:
    """The sheet's rows, the most urgent first. `titles` is the flag --titles or --no-titles."""
    job.writes_new_table()
    starts = _distinct_names(job, corrected, batches, titles).rows()
    earlier = review_rows.EarlierSheets(corrected.known_rows)
    # A name that is out of stock stays, so that this sheet can replace the last.
    starts |= {key: start for key, start in earlier.starts().items() if key not in starts}
    names = [start.name for start in starts.values()]
    results = corrected.estimate(names, are_titles=[start.is_title for start in starts.values()])
    rows = [
        review_rows.sheet_row(start, result, corrected.corrections.get(key))
        | earlier.fields(start.name)
        for (key, start), result in zip(starts.items(), results, strict=True)
    ]
    if corrected.known_rows:
        job.counts["new names"] += sum(row["new"] for row in rows)
    job.choices.update(family=corrected.estimator.families.names, kind=review_sheet.KINDS)
    return review_rows.arranged(rows)


def _distinct_names(
    job: Job, corrected: CorrectedEstimator, batches: Iterable[Batch], titles: bool | None
) -> DistinctNames:
    """A title counts under its words for its colour if those are sure, and else under itself."""
    distinct = DistinctNames()
    for chunk in in_chunks(_color_texts(job, batches, titles)):
        title_counts: Counter[str] = Counter()
        for text, is_title, label in chunk:
            if is_title:
                title_counts[text] += 1
            else:
                distinct.add(text, label)
        found = corrected.estimator.columns(
            list(title_counts), are_titles=[True] * len(title_counts)
        )
        for place, (title, count) in enumerate(title_counts.items()):
            words, is_corrected = found.color_text[place], known_key(title) in corrected.corrections
            if is_corrected or (words and not found.is_sure[place]):
                distinct.add(title, title, count, is_title=True)
            elif words:
                distinct.add(words, title, count)
            else:
                job.counts[_NOT_IN_SHEET] += count
    return distinct


def _color_texts(
    job: Job, batches: Iterable[Batch], titles: bool | None
) -> Iterator[tuple[str, bool, str]]:
    """Each colour of each variant: its text, whether that is a title, and the product's label."""
    finder = ColorFinder(job.options.option, titles)
    for product in products_of(record for batch in batches for record in batch.records):
        for variant in product.variants:
            colors = finder.colors(product, variant)
            yield from ((text, colors.is_title, product.label) for text in colors.texts)
