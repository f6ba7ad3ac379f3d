"""Say how one colour name differs from another: darker, paler, redder."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from colortools.comparatives.comparing import Comparer
from colortools.comparatives.gold import Example, Tuples
from colortools.comparatives.grounded import Grounded
from colortools.comparatives.pairs import Pair
from colortools.comparatives.prompted import Prompted
from colortools.comparatives.rankers import Ranker
from colortools.comparatives.served import ServedRanker
from colortools.errors import SettingError
from colortools.hub.loading import Dtype, Pretrained
from colortools.records.record import Batch, Output, Record
from colortools.records.segments import Binning, Segmenting
from colortools.served.model import PARALLEL, TIMEOUT, ServedModel
from colortools.tools.job import Job, ListGiven
from colortools.tools.pairing import Pairing, Sample, example_pairs
from colortools.tools.serving import Parallel, Temperature, Timeout, refuse_local_settings
from colortools.tools.settings import Between, Seed, checked

_PAIRS_AT_ONCE = 1024


@checked
def compare(
    job: Job,
    *,
    model: str | os.PathLike[str] | None = None,
    server: str | None = None,
    pairs: Annotated[int, Between(1, 1_000_000)] = 100,
    k: Annotated[int, Between(0, 20)] = 10,
    examples: ListGiven | None = None,
    no_chat: bool = False,
    tuples: str | os.PathLike[str] | None = None,
    accept: Annotated[int, Between(1)] = 1,
    summary: bool = False,
    by: str | Sequence[str] | None = None,
    bins: Annotated[int, Between(1, 100)] | None = None,
    binning: Binning = "width",
    merge_unrated: bool = False,
    min_n: Annotated[int, Between(2)] = 200,
    seed: Seed = 0,
    revision: str | None = None,
    dtype: Dtype = "float32",
    device: str | None = None,
    temperature: Temperature = 0,
    parallel: Parallel = PARALLEL,
    timeout: Timeout = TIMEOUT,
    refresh: bool = False,
) -> Iterator[Output]:
    """Say how one colour name differs from another: darker, paler, redder.

    Takes rows of `name` and `other`; or named colours, which it pairs at random; or bare names,
    each of which it compares with the last. `model` is grounded unless given. With `server`, it is
    a model's name on that server.
    """
    table = Tuples(tuples)
    ranker: Ranker
    name = None if model is None else os.fspath(model)
    if server is not None:
        refuse_local_settings(dtype, revision=revision, device=device)
        if no_chat:
            raise SettingError("a served model is always asked in a chat; leave out --no-chat")
        served = ServedModel(server, name, parallel, timeout, refresh, job.progress_bar)
        ranker = ServedRanker(served, table.comparatives, temperature, seed)
    elif name is not None and name != "grounded":
        source = Pretrained(name, device, revision)
        ranker = Prompted(source, table.comparatives, dtype, chat=not no_chat)
    elif revision:
        raise SettingError("grounded is not from the model hub; leave out --revision")
    else:
        ranker = Grounded(table)
    comparer = Comparer(table, ranker, k, accept, seed, job.counts)
    if summary:
        job.writes_new_table()
    pairing = Pairing(job, Segmenting(by, bins, binning, merge_unrated))
    if examples is not None and not comparer.needs_examples:
        raise SettingError("--examples needs a language model, and --k of 2 or more")
    pool = [] if examples is None else comparer.labelled(example_pairs(job, examples, seed))
    step = 1 if isinstance(ranker, Prompted) else _PAIRS_AT_ONCE
    comparison = _PairComparer(job, comparer, pairing, pool, step, seed)
    if summary:
        yield [comparison.summary(sample) for sample in pairing.samples(pairs, min_n, seed)]
    elif pairing.are_given:
        yield from comparison.given_rows()
    else:
        job.writes_new_table()
        for sample in pairing.samples(pairs, min_n, seed):
            yield from comparison.sampled_rows(sample)


@dataclass
class _PairComparer:
    """Compares `step` pairs at a time. `pool` holds the prompts' examples, from --examples."""

    job: Job
    comparer: Comparer
    pairing: Pairing
    pool: Sequence[Example]
    step: int
    seed: int

    def given_rows(self) -> Iterator[Batch]:
        for batch, pairs in self.pairing.given(self.step):
            for record, pair in zip(batch.records, pairs, strict=True):
                record.setdefault("other", pair.other or None)
            yield self.job.add_all(batch, self.comparer.compare(pairs, self.pool))

    def sampled_rows(self, sample: Sample) -> Iterator[list[Record]]:
        if sample.segment.reason:
            self.job.note(f"segment {sample.segment.label} is left out: {sample.segment.reason}")
        place = self.pairing.place(sample.segment)
        pool = self.pool
        if self.comparer.needs_examples and not pool:
            pool = self.comparer.labelled(sample.separate_pairs(self.seed))
        for pairs in self._parts(sample):
            yield [
                self.job.add(pair._asdict(), fields | place if place["by"] else fields)
                for pair, fields in zip(pairs, self.comparer.compare(pairs, pool), strict=True)
            ]

    def summary(self, sample: Sample) -> Record:
        separate = self.comparer.labelled(sample.separate_pairs(self.seed))
        # Given pairs take their examples from the tuples, here as without --summary.
        pool = self.pool or (() if self.pairing.are_given else separate)
        scored = [
            each
            for pairs in self._parts(sample)
            for each in self.comparer.score(pairs, separate, pool)
        ]
        record = self.comparer.summary(scored, has_frequency=bool(separate))
        if record["n_names_seen"]:
            self.job.note(
                f"segment {sample.segment.label}: {record['model']} was trained on "
                f"{record['n_names_seen']:,} of the {record['n_names']:,} names scored"
            )
        reason = sample.segment.reason or (None if scored else "no pair could be ranked")
        rest = {"n_available": sample.segment.available, "reason": reason}
        return record | self.pairing.place(sample.segment) | rest

    def _parts(self, sample: Sample) -> Iterator[Sequence[Pair]]:
        for start in range(0, len(sample.pairs), self.step):
            self.job.progress(
                f"{sample.segment.label}: pair {start + 1:,} of {len(sample.pairs):,}"
            )
            yield sample.pairs[start : start + self.step]
