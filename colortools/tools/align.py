"""Measure how well the embeddings of names line up with their colours."""

import functools
import os
import tempfile
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, TypeAlias

import numpy as np

from colortools.alignment.distances import COLOR_METRICS
from colortools.alignment.experiment import AlignSettings, Experiment, Plan
from colortools.alignment.rows import RowCollector
from colortools.alignment.score import LEAST_NAMES
from colortools.arrays import Floats
from colortools.errors import ColortoolsError, SettingError
from colortools.files import whole_file
from colortools.records.embeddings import Provenance
from colortools.records.record import Record
from colortools.records.segments import Binning, Segmenting
from colortools.tools.align_input import (
    MatrixVectors,
    OwnVectors,
    collect,
    file_name,
    open_versus,
    read_ratings,
)
from colortools.tools.job import Job, ListGiven
from colortools.tools.settings import Between, Seed, checked

_MOST_SAMPLED, _MIN_N = 5000, 200

Path: TypeAlias = str | os.PathLike[str]
Count = Annotated[int, Between(LEAST_NAMES)]


@checked
def align(
    job: Job,
    *,
    method: Sequence[Literal["lmap", "rsa", "gw", "cka", "knn"]] = (),
    by: Sequence[str] = (),
    bins: Annotated[int, Between(1, 100)] | None = None,
    binning: Binning = "width",
    merge_unrated: bool = False,
    min_n: Count | None = None,
    max_n: Count | None = None,
    separate: bool = False,
    unequal: bool = False,
    sample: int | Literal["all"] = 1000,
    k: Annotated[int, Between(1)] | None = None,
    epsilon: Annotated[float, Between(1e-6, 1000)] | None = None,
    starts: Annotated[int, Between(1, 1000)] = 1,
    space: Literal["lab", "rgb"] = "lab",
    color_metric: Literal["distance", "cosine"] = "distance",
    centroids: bool = False,
    vectors: Path | Floats | None = None,
    versus: ListGiven | None = None,
    similarity: ListGiven | None = None,
    plan: Path | None = None,
    seed: Seed = 0,
) -> Iterator[list[Record]]:
    """Measure how well the embeddings of names line up with their colours."""
    ratings = None if similarity is None else read_ratings(job, similarity)
    usual_methods = ["rsa", "gw"] if ratings else ["lmap", "rsa", "gw"]
    settings = AlignSettings(
        methods=list(dict.fromkeys(method or usual_methods)),
        metric=ratings.metric if ratings else COLOR_METRICS[color_metric],
        sample=_sample_size(sample),
        k=k,
        epsilon=epsilon,
        starts=starts,
        keeps_plans=bool(plan),
        min_n=min_n or (LEAST_NAMES if centroids or ratings else _MIN_N),
        max_n=max_n,
        separate=separate or unequal,
        equal=separate and not unequal,
        seed=seed,
    )
    if ratings and "lmap" in settings.methods:
        raise SettingError("lmap needs colours, not --similarity; choose rsa, gw, cka or knn")
    if k and "knn" not in settings.methods:
        raise SettingError("--k needs --method knn")
    if (plan or epsilon or starts > 1) and ("gw" not in settings.methods or versus is not None):
        raise SettingError("--plan, --epsilon and --starts need --method gw, and no --versus")
    segmenting = Segmenting(by, bins, binning, merge_unrated)
    results, plans = [], []
    with tempfile.TemporaryFile() as file:
        first = OwnVectors() if vectors is None else MatrixVectors(vectors, "--vectors")
        second = None if versus is None else open_versus(job, versus, file)
        start = functools.partial(RowCollector, file, 2 if second else 1, segmenting, ratings)
        collected = collect(job, first, second, ratings, start)
        _check_enough(collected, settings.min_n, "a rating" if ratings else "a colour")
        shared = {
            "by": segmenting.label,
            "versus": second and second.label,
            "similarity": ratings and file_name(similarity),
            "space": None if ratings else space,
            "color_metric": None if ratings else color_metric,
            "centroids": centroids,
            "separate": settings.separate,
            "seed": seed,
        }
        for provenance, collector in collected.items():
            experiment = Experiment(collector.dataset(space, centroids, seed), settings)
            made_by = {
                "embedding_model": provenance.model,
                "embedding_revision": provenance.revision,
                "layer": provenance.layer,
            }
            results += [result | made_by | shared for result in experiment.results(job.progress)]
            plans += [(each, collector, made_by) for each in experiment.plans]
    if any(result["converged"] is False for result in results):
        job.note("the search for gw's optimum did not converge; give a larger --epsilon")
    if plan:
        _write_plans(job, os.fspath(plan), plans)
    yield results


def _check_enough(collected: dict[Provenance, RowCollector], least: int, needed: str) -> None:
    count = max((len(each.names) for each in collected.values()), default=0)
    if count < least:
        rough = f"lower --min-n, to {LEAST_NAMES} at the least, for a rough score"
        cure = rough if count >= LEAST_NAMES else "give a longer list"
        raise ColortoolsError(
            f"too few rows: {count} with {needed} and an embedding, and {least} needed; {cure}"
        )


def _sample_size(sample: int | str) -> int:
    if sample == "all":
        return _MOST_SAMPLED
    if not str(sample).isdecimal() or not LEAST_NAMES <= int(sample) <= _MOST_SAMPLED:
        raise SettingError(
            f"--sample {sample} is out of range; give {LEAST_NAMES} to {_MOST_SAMPLED:,}, or all"
        )
    return int(sample)


def _write_plans(job: Job, path: str, plans: list[tuple[Plan, RowCollector, Record]]) -> None:
    if path.endswith(".npy"):
        # Smaller segments are padded with zeros.
        size = max((len(plan.rows) for plan, _, _ in plans), default=0)
        matrices = np.zeros((len(plans), size, size), np.float32)
        for matrix, (plan, _, _) in zip(matrices, plans, strict=True):
            matrix[: len(plan.rows), : len(plan.rows)] = plan.masses
        with whole_file(path) as file:
            np.save(file, matrices[0] if len(plans) == 1 else matrices)
        return
    with job.side_output(path) as write:
        for plan, collector, made_by in plans:
            names = [collector.names[row] for row in plan.rows]
            entries = [
                {"segment": plan.segment, "row": row, "column": column}
                | {"mass": float(plan.masses[row, column])}
                | {"name": names[row], "hex": collector.hexes[plan.rows[row]]}
                | {"other": names[column], "other_hex": collector.hexes[plan.rows[column]]}
                | made_by
                for row, column in enumerate(plan.masses.argmax(axis=1).tolist())
            ]
            write(entries)
