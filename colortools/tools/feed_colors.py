"""--fill: give a Google Merchant feed back, with a colour for each item whose title has a sure one.

Google's rules for `color` are at https://support.google.com/merchants/answer/6324487.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from colortools.errors import ColortoolsError
from colortools.lists.shops import export_of
from colortools.lists.shops.export import text_of
from colortools.names.parse.parser import Parser
from colortools.records.record import Batch, Record
from colortools.tools.estimate_known import CorrectedEstimator
from colortools.tools.job import Job

_MOST_COLORS, _LONGEST_COLOR, _LONGEST_VALUE = 3, 40, 100
_MOST_ITEMS_NAMED = 10
_MULTICOLOR = re.compile(r"\b(?:multi(?:[ -]?colou?r\w*)?\b(?!-)|assorted\b|various\b)", re.I)
_NO_COLOR = re.compile(
    r"[\W\d_]*|[a-z]|#\w+|n/?a|none|variety|(?:wo)?men'?s|(?:see|as) (?:image|picture\w*|shown)",
    re.IGNORECASE,
)
_BETWEEN_COLORS = re.compile("[/,;|]")
_CONJUNCTION = re.compile(r"\s*[&+×]\s*|\s+(?:and|with|on|to|x|und|et|en|y|e|и)\s+", re.IGNORECASE)
_WORD_GAP = re.compile(r"[\s–—-]+")
# A maker's number, and any sign that is no part of a word.
_NO_WORD = re.compile(r"\S*\d\S*|[^\w\s&'’-]|_")


def filled(job: Job, corrected: CorrectedEstimator, batches: Iterable[Batch]) -> Iterator[Batch]:
    """The feed's items, with the gaps in `color` filled."""
    job.edits_cells()
    return map(_Filler(job, corrected).fill, batches)


def broken_rule(value: str) -> str:
    """Say which of Google's rules a value of `color` breaks. The text is empty if there is none."""
    colors = [color.strip() for color in value.split("/")]
    if _NO_COLOR.fullmatch(value) or any(map(_NO_COLOR.fullmatch, colors)):
        return "it is no colour's name"
    if _MULTICOLOR.search(value):
        return "it does not say which colours"
    if re.search("[,;|]", value):
        return "colours must be joined by /"
    if len(colors) > _MOST_COLORS:
        return "it has more than three colours"
    if len(value) > _LONGEST_VALUE or max(map(len, colors)) > _LONGEST_COLOR:
        return "it is over 40 characters a colour, or 100 in all"
    return ""


class _Filler:
    def __init__(self, job: Job, corrected: CorrectedEstimator) -> None:
        self._job, self._estimator = job, corrected.estimator
        self._parser = Parser()
        self._value = lru_cache(maxsize=4096)(self._google_value)

    def fill(self, batch: Batch) -> Batch:
        if batch.records and not any(export_of(tuple(each)).key("title") for each in batch.records):
            raise ColortoolsError("--fill is for a Google Merchant feed, with id and title")
        # An item that has no colour has its title for a name.
        gaps: list[tuple[Record, str]] = []
        for line, record in batch:
            export = export_of(tuple(record))
            key = export.key("color") or "color"
            self._job.edits_column(key)
            if present := _present_value(record.setdefault(key)):
                self._check(batch.place(line), text_of(record, export.key("id")), present)
            else:
                gaps.append((record, key))
        self._fill_gaps(gaps)
        return batch

    def _check(self, place: str, item_id: str, value: str) -> None:
        if rule := broken_rule(value):
            counted_as = "items whose own colour breaks Google's rules, left as it is"
            self._job.counts[counted_as] += 1
            if self._job.counts[counted_as] <= _MOST_ITEMS_NAMED:
                self._job.note(f"{place}: id {item_id!r} has the colour {value[:60]!r}, but {rule}")

    def _fill_gaps(self, gaps: Sequence[tuple[Record, str]]) -> None:
        counts, titles = self._job.counts, [record["name"] or "" for record, _ in gaps]
        found = self._estimator.columns(titles, are_titles=[True] * len(titles))
        for row, (record, key) in enumerate(gaps):
            words, value = found.color_text[row], ""
            if words and not found.is_sure[row]:
                counts["titles whose colour is not sure, not used (see --distinct)"] += 1
            elif words and found.estimate[row]:
                value = self._value(words, found.family[row])
                if value and len(found.other_estimates[row]) >= _MOST_COLORS:
                    counts["items given only their first three colours, as Google asks"] += 1
            counts["items given a colour" if value else "items left without a colour"] += 1
            record[key] = value or record[key]

    def _google_value(self, words: str, family: str | None) -> str:
        """Join a title's colours by slashes, within Google's limits. `family` is the title's.

        The value is empty where a correction of the whole title has overruled its words, and where
        the title offers a choice, as "Black or White" does.
        """
        if self._estimator.columns([words]).family != [family]:
            return ""
        if "or" in self._parser.as_one_phrase(words):
            return ""
        parts = _BETWEEN_COLORS.split(_MULTICOLOR.sub("", words))
        tidy = [_only_words(part) for part in parts]
        colors = dict.fromkeys(color for part in tidy for color in self._single_colors(part))
        allowed = [color for color in colors if not broken_rule(color)][:_MOST_COLORS]
        return "/".join(allowed[:2] if broken_rule("/".join(allowed)) else allowed)

    def _single_colors(self, text: str) -> list[str]:
        """Cut "Black x White" into its colours, but not "Salt and Pepper". There may be none."""
        whole = self._estimator.columns([text])
        if not whole.estimate[0]:
            return []
        if not whole.other_estimates[0]:
            # Shoppers see this value, so a short form such as "Dk Nvy" is written out.
            is_short_form = self._estimator.parse(text).colors[0].reading.expanded
            is_english = whole.language[0] == "en"
            return [(whole.read_as[0] or text).title() if is_short_form and is_english else text]
        if gap := _CONJUNCTION.search(text):
            parts = [text[: gap.start()], text[gap.end() :]]
        else:
            # The shortest start that means the first colour, and the shortest end that means the
            # others, leave out any word between them, such as another language's "and".
            gaps = list(_WORD_GAP.finditer(text))
            starts = [text[: gap.start()] for gap in gaps]
            ends = [text[gap.end() :] for gap in reversed(gaps)]
            parts = self._first_meaning(starts, whole.estimate)
            parts += self._first_meaning(ends, whole.other_estimates[0]) if parts else []
        return [color for part in parts for color in self._single_colors(part)]

    def _first_meaning(self, texts: list[str], swatches: Sequence[str | None]) -> list[str]:
        """List the first of the texts that has just these swatches, if any has."""
        found = self._estimator.columns(texts)
        rows = zip(texts, found.estimate, found.other_estimates, strict=True)
        return [text for text, first, others in rows if [first, *others] == swatches][:1]


def _only_words(text: str) -> str:
    """Drop numbers and signs. The vowels of Hindi and Thai look like signs to `re`, and stay."""

    def replacement(found: re.Match[str]) -> str:
        is_mark = len(found[0]) == 1 and unicodedata.category(found[0]) in ("Mn", "Mc")
        return found[0] if is_mark else " "

    return " ".join(_NO_WORD.sub(replacement, text).split()).strip(" -&")


def _present_value(value: object) -> str:
    """An item's colour as text. An element that is repeated counts as one list, with commas."""
    values = value if isinstance(value, list) else [value]
    return ", ".join(text for each in values if (text := text_of({"color": each}, "color")))
