"""Put results back into a shop's own file: colours into a feed, and families into tags."""

import re
from collections.abc import Iterable, Iterator, Sequence

from colortools.errors import ColortoolsError, SettingError
from colortools.lists.layout.shops import BETWEEN_VALUES, export_of
from colortools.lists.shapes import Table
from colortools.records.jsontext import cell_text
from colortools.records.products import Products
from colortools.records.record import ROW, Record
from colortools.records.results import results_of
from colortools.tools.job import Job

Batches = Iterable[Sequence[Record]]

# The headers as WooCommerce translates them, in the form of `header_key`.
_TAGS = ("tags", "tag", "schlagwörter", "étiquettes", "etiquetas", "метки", "теги", "标签", "タグ")

# Google's rules for `color`: https://support.google.com/merchants/answer/6324487
_MOST_COLORS, _LONGEST_COLOR, _LONGEST_VALUE = 3, 40, 100
_MULTICOLOR = re.compile(r"\bmulti(?:[ -]?colou?r\w*)?\b(?!-)", re.IGNORECASE)
_NOT_ALLOWED = re.compile(r"[\W\d_]*|[a-z]|#\w+|various|variety|assorted|see image", re.IGNORECASE)
_CONJUNCTION = re.compile(r"\s*[&+]\s*|\s+(?:and|with|und|et|en|y|e|и)\s+", re.IGNORECASE)


def filled(job: Job, batches: Batches, is_table: bool) -> Iterator[list[Record]]:
    """Each item of a feed that has no colour gets its `color_text`."""
    for records in batches:
        changed = []
        for record in records:
            export = export_of(tuple(record))
            if not export.key("title"):
                raise ColortoolsError("--fill is for a Google Merchant feed, with id and title")
            key = export.key("color") or "color"
            if not cell_text(record.get(key)).strip():
                color = _for_google(record, job.prefix)
                job.counts["items given a colour" if color else "items left without a colour"] += 1
                record[key] = color or record.get(key)
            changed.append(_for_import(job, record, key) if is_table else record)
        yield changed


def tagged(job: Job, batches: Batches, start: str, is_table: bool) -> Iterator[list[Record]]:
    """Each product's tags, with its families in place of those that begin with `start`.

    The rows are held, since a product's tags stand before its variants.
    """
    if not start.strip() or "," in start:
        raise SettingError("--tags takes the start of each tag, without a comma, such as color:")
    records = [record for batch in batches for record in batch]
    if not records:
        return
    export = export_of(tuple(records[0]))
    if not (key := export.key(*_TAGS)) or not export.is_product(records[0]):
        raise ColortoolsError(
            "--tags is for a Shopify or WooCommerce export with its column of tags, since a new "
            "column would replace the tags that the shop has; export that column too"
        )
    families: dict[int, dict[str, None]] = {}
    for record, place in zip(records, Products(export_of).main_rows(records), strict=True):
        if place is None:
            job.counts["variants whose product is not in the file, not tagged"] += 1
        else:
            families.setdefault(place, {}).update(dict.fromkeys(_families(record, job.prefix)))
    comma = "" if export.is_shopify else "\\,"
    for place, found in families.items():
        if not found:
            job.counts["products with no family, whose tags are left as they were"] += 1
            continue
        old = [tag.strip() for tag in BETWEEN_VALUES.split(cell_text(records[place].get(key)))]
        kept = [tag for tag in old if tag and not tag.casefold().startswith(start.casefold())]
        new = kept + [start + family.replace(",", comma) for family in found]
        if set(new) != set(filter(None, old)):
            records[place][key] = ", ".join(new)
        job.counts["products tagged"] += 1
    yield [_for_import(job, record, key) for record in records] if is_table else records


def _families(record: Record, prefix: str) -> Iterator[str]:
    others = record.get(prefix + "other_families") or ()
    return filter(None, [record.get(prefix + "family"), *others])


def _for_google(record: Record, prefix: str) -> str:
    """A title's words for its colours, the main one first, with / between them."""
    kind = record.get(prefix + "kind")
    text = "" if kind == "none" else cell_text(record.get(prefix + "color_text"))
    if kind == "multi":  # and not one colour, such as Salt and Pepper
        text = _CONJUNCTION.sub("/", text)
    parts = re.split("[/,;|]", _MULTICOLOR.sub("", text))
    colors = [
        color
        for color in dict.fromkeys(" ".join(part.split()).strip(" -&+") for part in parts)
        if len(color) <= _LONGEST_COLOR and not _NOT_ALLOWED.fullmatch(color)
    ][:_MOST_COLORS]
    return "/".join(colors if len("/".join(colors)) <= _LONGEST_VALUE else colors[:2])


def _for_import(job: Job, record: Record, changed: str) -> Record:
    """Without our columns. WooCommerce, for one, would take `name` for the product's."""
    if ROW in record and isinstance(table := job.round_trip.original, Table):
        table.changed.add(changed)
        return {ROW: record[ROW], changed: record[changed]}
    ours = {"name", "hex", *results_of(record)}
    return {key: value for key, value in record.items() if key not in ours}
