"""Turn the input of ct-compare into pairs, by segment, and have them compared."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from colortools.cli import options
from colortools.cli.run import Run
from colortools.comparatives.comparing import Comparer
from colortools.comparatives.gold import Example
from colortools.comparatives.pairs import Pair, is_pair, read_pair, sample_pairs
from colortools.errors import ColortoolsError
from colortools.records.record import Batch, Record
from colortools.records.sampling import Reservoir
from colortools.records.segments import Segment, Segmenter, Segmenting

_MOST_ROWS_HELD = 200_000
_SEPARATE_PAIRS = 2000


@dataclass
class _Task:
    """`separate` is another sample, for label counts; `pool` holds examples for prompts."""

    segment: Segment
    pairs: Sequence[Pair]
    separate: Sequence[Example]
    pool: Sequence[Example]


class Pairing:
    def __init__(
        self, run: Run, comparer: Comparer, asked: Mapping[str, Any], pairs_at_once: int
    ) -> None:
        self._run, self._comparer, self._asked, self._step = run, comparer, asked, pairs_at_once
        self._segmenting = Segmenting(**{key: asked[key] for key in options.SEGMENTING})
        batches = (batch for batch in run.job.batches() if batch.records)
        start = list(itertools.islice(batches, 1))
        if run.names and not run.files:
            start = _paired_names(start)
        self._is_empty = not start
        self._are_pairs = bool(start) and is_pair(start[0].records[0])
        self._batches = itertools.chain(start, batches)

    def rows(self) -> Iterator[list[Record]]:
        if self._are_pairs or self._is_empty:
            for whole in self._batches:
                for batch in whole.parts(self._step):
                    given = list(self._given([batch]))
                    results = self._comparer.compare([pair for _, pair in given])
                    for (record, pair), fields in zip(given, results, strict=True):
                        record.setdefault("other", pair.other)
                        self._run.job.add(record, fields)
                    yield [record for record, _ in given]
            return
        for task in self._tasks():
            if task.segment.reason:
                self._run.note(f"segment {task.segment.label} is left out: {task.segment.reason}")
            place = self._place(task) if self._segmenting.by else {}
            for pairs in self._parts(task):
                results = self._comparer.compare(pairs, task.pool)
                yield [
                    self._run.job.add(pair._asdict(), fields | place)
                    for pair, fields in zip(pairs, results, strict=True)
                ]

    def summaries(self) -> list[Record]:
        records = []
        for task in self._tasks():
            ranks = [
                row
                for pairs in self._parts(task)
                for row in self._comparer.reciprocal_ranks(pairs, task.separate, task.pool)
            ]
            reason = task.segment.reason or (None if ranks else "no pair could be ranked")
            records.append(
                self._comparer.summary(ranks, has_frequency=bool(task.separate))
                | self._place(task)
                | {"n_available": task.segment.available, "reason": reason}
            )
        return records

    def _place(self, task: _Task) -> Record:
        return {"by": self._segmenting.by, "segment": task.segment.label}

    def _parts(self, task: _Task) -> Iterator[Sequence[Pair]]:
        for start in range(0, len(task.pairs), self._step):
            self._run.progress.show(
                f"{task.segment.label}: pair {start + 1:,} of {len(task.pairs):,}"
            )
            yield task.pairs[start : start + self._step]

    def _given(self, batches: Iterable[Batch]) -> Iterator[tuple[Record, Pair]]:
        for batch in batches:
            for line, record in batch:
                try:
                    yield record, read_pair(record)
                except ValueError as error:
                    self._run.job.bad_row(batch, line, str(error))

    def _colored_rows(self) -> list[tuple[Record, Pair]]:
        """A sample of the rows with colours. A named colour stands as a pair with itself."""
        by = self._segmenting.by
        reservoir = Reservoir[tuple[Record, Pair]](_MOST_ROWS_HELD, self._asked["seed"])
        rows = self._given(self._batches)
        if not self._are_pairs:
            records = (record for batch in self._batches for record in batch.records)
            rows = ((r, Pair(r["name"], r["hex"], r["name"], r["hex"])) for r in records)
        for record, pair in rows:
            if pair.hex and pair.other_hex:
                kept = (key for key in (by, f"{by}_coverage") if key in record)
                reservoir.add(({key: record[key] for key in kept} or dict.fromkeys(record), pair))
            else:
                self._run.job.counts["rows without a colour, left out"] += 1
        if reservoir.seen > _MOST_ROWS_HELD:
            self._run.note(f"using a sample of {_MOST_ROWS_HELD:,} of the {reservoir.seen:,} rows")
        if reservoir.seen < (1 if self._are_pairs else 2):
            raise ColortoolsError(
                "too few rows with colours: give two or more named colours, or rows of name and "
                "other (with hex and other_hex for --summary)"
            )
        return reservoir.items

    def _tasks(self) -> Iterator[_Task]:
        rows, segmenter, seed = (
            self._colored_rows(),
            Segmenter(self._segmenting),
            self._asked["seed"],
        )
        for record, _ in rows:
            segmenter.add(record)
        least = self._asked["min_n"] if self._segmenting.by else 1
        for segment in segmenter.segments(least, None, True, seed):
            pairs = [rows[row][1] for row in segment.rows]
            colors = [(pair.name, pair.hex or "") for pair in pairs]
            if self._are_pairs:
                colors += [(pair.other, pair.other_hex or "") for pair in pairs]
            else:
                pairs = sample_pairs(colors, self._asked["pairs"], f"{seed} pairs")
                if not segment.reason and len(pairs) < self._asked["pairs"]:
                    self._run.note(f"segment {segment.label} has only {len(pairs):,} pairs")
            others = sample_pairs(colors, _SEPARATE_PAIRS, f"{seed} separate", avoid=pairs)
            separate = self._comparer.labelled(others)
            # Given pairs take their examples from the tuples, here as without --summary.
            yield _Task(segment, pairs, separate, () if self._are_pairs else separate)


def _paired_names(start: list[Batch]) -> list[Batch]:
    """Two names from -n are one pair; more are each compared with the last."""
    if not start or len(start[0].records) < 2:
        raise ColortoolsError("too few rows: give two names, as in -n navy -n 'sky blue'")
    batch = start[0]
    other = batch.records.pop()["name"]
    batch.lines.pop()
    for record in batch.records:
        record["other"] = other
    return start
