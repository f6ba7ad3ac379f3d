"""--tags: give a shop's export back, with each product tagged by the families of its colours."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from colortools.errors import ColortoolsError, SettingError
from colortools.estimation.known import known_key
from colortools.lists.shops import ColorFinder, Product, VariantColors, export_of, products_of
from colortools.lists.shops.export import BETWEEN_VALUES, text_of
from colortools.names.parse.parser import ParsedName
from colortools.names.parse.tables import BASIC_TERMS, TERMS
from colortools.names.parse.tokens import words as words_of
from colortools.records.record import Batch
from colortools.tools.estimate_known import CorrectedEstimator
from colortools.tools.job import Job

_MOST_NAMED = 5
# A family is plausible for a name if at least this share of the name's colours lie in it.
_LEAST_PLAUSIBLE_SHARE = 0.1


class _Reading(NamedTuple):
    """The families that are sure for a name, and whether they account for all of it."""

    families: tuple[str, ...]
    is_whole: bool
    # This is true if the name has a word whose first sense is a colour: Teal has one, but not Oak.
    has_term: bool
    name: str
    parsed: ParsedName


def tagged(
    job: Job,
    corrected: CorrectedEstimator,
    batches: Iterable[Batch],
    start: str,
    titles: bool | None,
) -> Iterator[Batch]:
    """Yield the tagged rows. `start` begins each tag, and `titles` is --titles or --no-titles."""
    if not start.strip() or "," in start:
        raise SettingError("--tags takes the start of each tag, without a comma, such as color:")
    job.edits_cells()
    return _Tagger(job, corrected, start, titles).tagged(batches)


class _Tagger:
    def __init__(
        self, job: Job, corrected: CorrectedEstimator, start: str, titles: bool | None
    ) -> None:
        self._job, self._corrected, self._start = job, corrected, start.lstrip()
        self._finder = ColorFinder(job.options.option, titles)
        self._readings: dict[tuple[str, bool], _Reading] = {}
        # Many products share a colour's name, and its prediction is slow.
        self._plausible = cache(self._plausible_once)
        self._added = 0
        self._removals: list[str] = []

    def tagged(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        """All rows are held, since a product's tags may stand far from its variants."""
        if not (held := [batch for batch in batches if batch.records]):
            return
        for batch in held:
            self._job.edits_column(_tags_key(batch))
        every = list(products_of(record for batch in held for record in batch.records))
        self._refuse_unlinked(every, held)
        products = [product for product in every if not product.missing]
        orphans = sum(len(product.variants) for product in every if product.missing == "parent")
        self._job.counts["variants whose product is not in the file, not tagged"] += orphans

        offered = [[self._finder.colors(each, v) for v in each.variants] for each in products]
        listed = list(map(self._finder.listed, products))
        others = list(map(self._other_values, products))
        self._read([colors for variants in (*offered, listed, others) for colors in variants])
        for product, variants, parents, other in zip(
            products, offered, listed, others, strict=True
        ):
            rivals = [text for text in other.texts if self._readings[text, False].has_term]
            if rivals and not self._finder.has_sure_source(product):
                self._leave_for_user(product, rivals)
            else:
                self._retag(product, variants, parents, VariantColors(tuple(rivals)))
        self._report()
        yield from held

    def _other_values(self, product: Product) -> VariantColors:
        options = self._finder.passed_over(product)
        return VariantColors(tuple({value: None for each in options for value in each.values}))

    def _leave_for_user(self, product: Product, rivals: Sequence[str]) -> None:
        """Tag nothing by a title or by a part's colour, where another option has colours too."""
        counted_as = "products with colours in an option that was passed over, not tagged"
        self._job.counts[counted_as] += 1
        if self._job.counts[counted_as] <= _MOST_NAMED:
            options = self._finder.passed_over(product)
            name = next(option.name for option in options if rivals[0] in option.values)
            self._job.note(
                f"not tagged: {product.label[:60]!r}, whose option {name!r} has {rivals[0]!r}; "
                "name each option that holds a product's colour with --option"
            )

    def _refuse_unlinked(self, products: Sequence[Product], batches: Sequence[Batch]) -> None:
        """Stop at a variation that does not name its parent, as any product might lack it."""
        unlinked = {id(product.record) for product in products if product.missing == "reference"}
        has_links = any(v.record is not each.record for each in products for v in each.variants)
        for batch in batches if unlinked else ():
            for line in (line for line, record in batch if id(record) in unlinked):
                problem = (
                    "this variation names no parent by its SKU or id, or one that several have"
                )
                if not has_links:
                    cure = "export again with the columns ID, SKU and Parent"
                    raise ColortoolsError(f"{batch.place(line)}: {problem}; {cure}")
                self._job.bad_row(batch, line, f"{problem}; fill in Parent")

    def _read(self, found: Iterable[VariantColors]) -> None:
        """Estimate each distinct name and title once."""
        keys = list(dict.fromkeys((text, each.is_title) for each in found for text in each.texts))
        names, are_titles = [text for text, _ in keys], [is_title for _, is_title in keys]
        results = self._corrected.estimator.columns(names, are_titles=are_titles)
        for row, (text, is_title) in enumerate(keys):
            of_each_color = [results.family[row], *results.other_families[row]]
            families = tuple(filter(None, of_each_color))
            words = results.color_text[row] or text
            is_corrected = any(
                known_key(each) in self._corrected.corrections for each in (text, words)
            )
            # A title may leave out some of its product's colours, so only a correction settles it.
            # A pattern, such as Navy Floral, has more colours than it names.
            parsed = self._corrected.estimator.parse(words)
            is_partial = is_title or parsed.is_patterned or bool(results.unknown_words[row])
            is_whole = is_corrected or not is_partial
            has_term = any(word in TERMS for color in parsed.colors for word in color.words)
            if is_title and results.color_text[row] and not results.is_sure[row]:
                self._job.counts["titles whose colour is not sure, not used (see --distinct)"] += 1
                families = ()
            self._readings[text, is_title] = _Reading(
                families,
                is_whole and bool(families) and all(of_each_color),
                has_term,
                words,
                parsed,
            )

    def _plausible_once(self, reading: _Reading) -> set[str]:
        """Find the families that a person might well give to a name."""
        return self._said(reading.name, reading.parsed) | self._likely(reading.parsed)

    def _said(self, name: str, parsed: ParsedName) -> set[str]:
        """Find the families that a name has a word for, as typed or in English."""
        groups = self._corrected.estimator.groups
        said = {*words_of(name), *(word for color in parsed.colors for word in color.words)}
        return set(filter(None, map(groups.named, said))) if groups else said & set(BASIC_TERMS)

    def _likely(self, parsed: ParsedName) -> set[str]:
        """Find the families that a name's colours often lie in, unless the user has settled it."""
        estimator = self._corrected.estimator
        colors = [color for color in parsed.colors if not color.family]
        if parsed.family or not colors or not estimator.model.has_distributions:
            return set()
        distributions = estimator.model.predict(colors, estimator.families).distributions
        assert distributions
        shares = estimator.families.shares(distributions.cell_shares()).max(axis=0)
        return set(itertools.compress(estimator.families.names, shares >= _LEAST_PLAUSIBLE_SHARE))

    def _retag(
        self,
        product: Product,
        variants: Sequence[VariantColors],
        listed: VariantColors,
        others: VariantColors,
    ) -> None:
        """Add the product's families. Remove another family's tag only if it is surely wrong.

        `listed` has the colours that a parent lists, and `others` those in its other options.
        """
        counts, export = self._job.counts, export_of(tuple(product.record))
        comma = "" if export.is_shopify else "\\,"

        def tags(families: Iterable[str]) -> dict[str, str]:
            texts = (self._start + family.replace(",", comma) for family in families)
            return {text.casefold(): text for text in texts}

        if not (wanted := tags(family for each in self._of(variants) for family in each.families)):
            counts["products with no family, whose tags are left as they were"] += 1
            return
        cell = text_of(product.record, export.tags)
        old = [tag for tag in map(str.strip, BETWEEN_VALUES.split(cell)) if tag]
        # A colour that the parent lists may belong to a variation that is not in the file.
        readings = self._of(dict.fromkeys([*variants, listed, others]))
        possible = {family for each in readings for family in each.families}
        # A tag that names no family of this run, such as color:beige, was set by someone else.
        wrong = tags(set(self._corrected.estimator.families.names) - possible)
        stale = [tag for tag in old if tag.casefold() in wrong]
        # A person may well tag Teal as green. Finding that out is slow, and seldom needed.
        for each in readings if stale else ():
            plausible = tags(self._plausible(each))
            stale = [tag for tag in stale if tag.casefold() not in plausible]
        is_all_read = all(each.texts for each in variants)
        is_all_read = is_all_read and all(each.is_whole for each in self._of([*variants, listed]))
        if stale and not is_all_read:
            counts["tags kept, as not every colour of their product was read"] += len(stale)
            stale = []
        present = {tag.casefold() for tag in old}
        added = [tag for key, tag in wanted.items() if key not in present]
        if added or stale:
            separator = "," if len(old) > 1 and ", " not in cell else ", "
            kept = [tag for tag in old if tag not in stale]
            product.record[export.tags] = separator.join(kept + added)
        counts["products tagged"] += 1
        self._added += len(added)
        self._removals += [f"{tag!r} from {product.label!r}" for tag in stale]

    def _of(self, found: Iterable[VariantColors]) -> list[_Reading]:
        return [self._readings[text, each.is_title] for each in found for text in each.texts]

    def _report(self) -> None:
        self._job.note(f"tags added: {self._added:,}; removed: {len(self._removals):,}")
        for removal in self._removals[:_MOST_NAMED]:
            self._job.note(f"removed {removal}")


def _tags_key(batch: Batch) -> str:
    export = export_of(tuple(batch.records[0]))
    if not export.tags or not any(map(export.is_product, batch.records)):
        raise ColortoolsError(
            "--tags needs a shop's export with its column of tags, so that those are kept; "
            "export that column too, or leave out --tags to get the group in `family`"
        )
    return export.tags
