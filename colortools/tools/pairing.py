"""The input of ct-compare as pairs: given in its rows, or sampled from its named colours."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from colortools.comparatives.pairs import Pair, is_pair, read_pair, sample_pairs
from colortools.errors import ColortoolsError, UnclearNames
from colortools.records.record import Batch, Record
from colortools.records.sampling import Reservoir
from colortools.records.segments import Segment, Segmenter, Segmenting, cut
from colortools.tools.job import Job, ListGiven

_MOST_ROWS_HELD = 200_000
_SEPARATE_PAIRS = 2000
# These sources hold names that were typed, on the command line or as Python values.
_TYPED_SOURCES = ("-n", "rows")
# This hint is added when the column of names is unclear, since two such columns may be meant as
# pairs.
_FORM_OF_PAIRS = (
    "for pairs, call the columns name and other, as in {'name': 'navy', 'other': 'blue'}"
)


@dataclass
class Sample:
    """A segment's pairs, and the named colours that they are made of."""

    segment: Segment
    pairs: Sequence[Pair]
    colors: Sequence[tuple[str, str]]

    def separate_pairs(self, seed: int) -> list[Pair]:
        """Draw other pairs of the same colours, for counts of labels and a prompt's examples."""
        return sample_pairs(self.colors, _SEPARATE_PAIRS, f"{seed} separate", avoid=self.pairs)


class Pairing:
    """Reads the input as pairs, in a single pass. `are_given` says that each row is a pair."""

    def __init__(self, job: Job, segmenting: Segmenting) -> None:
        self._job, self._segmenting = job, segmenting
        batches = (batch for batch in job.batches() if batch.records)
        try:
            start = list(itertools.islice(batches, 1))
        except UnclearNames as error:
            raise UnclearNames(f"{error}; {_FORM_OF_PAIRS}") from None
        if start and start[0].source in _TYPED_SOURCES and not is_pair(start[0].records[0]):
            start += batches
            if not any(row["name"] and row["hex"] for batch in start for row in batch.records):
                _pair_with_last(start)
        self.are_given = not start or is_pair(start[0].records[0])
        self._batches = itertools.chain(start, batches)

    def given(self, size: int) -> Iterator[tuple[Batch, list[Pair]]]:
        """Give up to `size` rows at a time, and their pairs. With --by, rows get their segment."""
        batches: Iterable[Batch] = self._batches
        if self._segmenting.fields:
            batches = list(batches)  # the bins depend on all of the rows
            self._mark_segments([record for batch in batches for record in batch.records])
        for batch in batches:
            for part in batch.parts(size):
                yield self._read(part)

    def samples(self, count: int, min_n: int, seed: int) -> Iterator[Sample]:
        """Give each segment's pairs: the given ones that have colours, or `count` drawn ones."""
        rows = self._colored_rows(seed)
        least = min_n if self._segmenting.fields else 1
        for segment in self._segments([record for record, _ in rows], least, seed):
            pairs = [rows[row][1] for row in segment.rows]
            colors = [(pair.name, pair.hex or "") for pair in pairs]
            if self.are_given:
                colors += [(pair.other, pair.other_hex or "") for pair in pairs]
            else:
                pairs = sample_pairs(colors, count, f"{seed} pairs")
                if not segment.reason and len(pairs) < count:
                    self._job.note(f"segment {segment.label} has only {len(pairs):,} pairs")
            yield Sample(segment, pairs, colors)

    def place(self, segment: Segment) -> Record:
        return {"by": self._segmenting.label, "segment": segment.label}

    def _read(self, batch: Batch) -> tuple[Batch, list[Pair]]:
        """Return the rows that hold a sound pair, and those pairs."""
        pairs = {}
        for place, (line, record) in enumerate(batch):
            try:
                pairs[place] = read_pair(record)
            except ValueError as error:
                self._job.bad_row(batch, line, str(error))
        return batch.select(pairs), list(pairs.values())

    def _segments(self, records: Iterable[Record], least: int, seed: int) -> list[Segment]:
        """Cut the rows into segments. They may differ in size, as a mean rank ignores size."""
        segmenter = Segmenter(self._segmenting)
        for record in records:
            segmenter.add(record)
        return cut(segmenter.groups(), least, None, False, seed)

    def _mark_segments(self, records: list[Record]) -> None:
        for segment in self._segments(records, 1, 0) if records else ():
            for row in segment.rows.tolist():
                self._job.add(records[row], self.place(segment))

    def _colored_rows(self, seed: int) -> list[tuple[Record, Pair]]:
        """Sample the rows with names and colours. A named colour is held as a pair with itself."""
        reservoir = Reservoir[tuple[Record, Pair]](_MOST_ROWS_HELD, seed)
        for batch in self._batches:
            read, pairs = self._read(batch) if self.are_given else (batch, _with_itself(batch))
            for record, pair in zip(read.records, pairs, strict=True):
                if not (pair.hex and pair.other_hex):
                    self._job.counts["rows without a colour, left out"] += 1
                elif pair.name and pair.other:
                    reservoir.add((self._segmenting.needed(record), pair))
                elif pair.name:
                    self._job.counts["rows without an other name, left out"] += 1
        if reservoir.seen > _MOST_ROWS_HELD:
            self._job.note(f"using a sample of {_MOST_ROWS_HELD:,} of the {reservoir.seen:,} rows")
        if reservoir.seen < (1 if self.are_given else 2):
            raise ColortoolsError(
                "too few rows with colours: give two or more named colours, or rows of name and "
                "other (with hex and other_hex for --summary)"
            )
        return reservoir.items


def example_pairs(job: Job, given: ListGiven, seed: int) -> list[Pair]:
    """Draw random pairs of the named colours in the list that --examples names."""
    rows = (row for batch in job.side_batches(given) for row in batch.records)
    colors = [(row["name"], row["hex"]) for row in rows if row["name"] and row["hex"]]
    if pairs := sample_pairs(colors, _SEPARATE_PAIRS, f"{seed} separate"):
        return pairs
    raise ColortoolsError("too few rows in --examples: give two or more named colours")


def _with_itself(batch: Batch) -> list[Pair]:
    named_colors = zip(batch.names, batch.colors, strict=True)
    return [Pair(name, color, name, color) for name, color in named_colors]


def _pair_with_last(batches: list[Batch]) -> None:
    """Pair each typed name with the last one. A typed colour serves as its own name."""
    if sum(len(batch.records) for batch in batches) < 2:
        raise ColortoolsError("too few rows: give two names, as in -n navy -n 'sky blue'")
    last = batches[-1].records[-1]
    batches[-1] = batches[-1].select(range(len(batches[-1].records) - 1))
    for batch in batches:
        for record in batch.records:
            record["name"] = record["name"] or record["hex"]
            record["other"] = last["name"] or last["hex"]
            if last["hex"]:
                record["other_hex"] = last["hex"]
