"""Work out the record of a table that is being written."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

from colortools.lists.context import WriteContext
from colortools.lists.layout.columns import Cells
from colortools.lists.options import ReadOptions
from colortools.lists.ownership import sources
from colortools.lists.ownership.provenance import COPY, Provenance
from colortools.records.old_results import find_results
from colortools.records.record import GIVEN_COLOR, Batch, Columns, Output, Owner, records_of

# A `Texts` function yields the table's cells in chunks, leaving out the fields that it is given.
Texts = Callable[[Collection[str]], Iterable[Cells]]


class Recorder:
    """Knows which fields are ours from the job, and from the record of the table that was read.

    JSON records have no such record, so earlier results are known there by their run of fields.
    """

    def __init__(self, context: WriteContext) -> None:
        self._context, self._round_trip = context, context.round_trip
        self._are_input_rows = True
        # This maps a field to its tool if it always stood in a run of results, and else to None.
        self._found: dict[str, Owner | None] = {}

    def note_output(self, output: Output) -> None:
        self._are_input_rows &= isinstance(output, Batch) or not records_of(output)

    def note_columns(self, columns: Columns) -> None:
        if self._earlier:
            return
        keys = tuple(columns)
        found = find_results(keys, lambda place: columns[keys[place]])
        for place, key in enumerate(keys):
            is_users = key in self._found and not self._found[key]
            self._found[key] = None if is_users else found.get(place)

    def results(self, fields: Sequence[str], is_new_table: bool) -> dict[str, Owner]:
        """Pick the results of this run and of earlier ones from the fields, each with its tool."""
        additions = self._round_trip.additions
        # A tool that drops rows adds its fields to those alone.
        has_additions = self._context.is_for_rejects or not self._round_trip.drops_rows
        earlier: dict[str, Owner | None] = dict(self._found)
        if self._earlier:
            kept = self._earlier.columns
            earlier = {**kept, **{new: kept.get(old) for new, old in additions.moved.items()}}
        results = {}
        for key in fields:
            # In a new table, a row that did not get a field may have the user's under its key.
            is_mixed = is_new_table and key in additions.passed and not earlier.get(key)
            if has_additions and key in additions.added and not is_mixed:
                results[key] = additions.owner
            elif owner := earlier.get(key):
                results[key] = owner
        return results

    def provenance(
        self, fields: Sequence[str], is_new_table: bool, texts: Texts
    ) -> Provenance | None:
        """Make the record, or give None if the table has no columns of ours.

        `fields` follow the user's own columns, or in a new table they are all the columns.
        """
        if self._context.fields or self._context.is_editing or self._round_trip.is_new_table:
            return None
        results = self.results(fields, is_new_table)
        if self._earlier:
            moved = self._round_trip.additions.moved
            renamed = {old: new for new, old in moved.items() if old in results}
            read = self._earlier.with_sources_renamed(renamed)
            copies = self._copies(fields, is_new_table)
        elif results:
            read = sources.measured(lambda: texts(results), ReadOptions())
            copies = list(read.columns)
        else:
            return None
        columns = dict.fromkeys(copies, COPY) | results
        decoder = self._context.table.decoder if self._context.table else None
        encoding = (decoder.encoding,) if decoder and not decoder.encoding.startswith("utf") else ()
        return replace(read, encoding=encoding, columns=columns) if columns else None

    @property
    def _earlier(self) -> Provenance | None:
        """What the reader knows of the columns, if the records are the rows of one table."""
        is_known = self._are_input_rows and self._round_trip.is_only_input
        return self._round_trip.earlier if is_known else None

    def _copies(self, fields: Sequence[str], is_new_table: bool) -> list[str]:
        """Pick the fields that the reader of a table added."""
        if is_new_table:
            # A new table's fields include the user's own `name` or `hex`, which is no copy.
            copies = {"name", "hex"} - self._round_trip.read_keys
        else:
            copies = {"name", "hex", GIVEN_COLOR}
        return [key for key in fields if key in copies]
