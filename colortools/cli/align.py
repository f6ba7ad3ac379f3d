"""ct-align"""

from typing import TYPE_CHECKING, Any

import click

from colortools.cli import options
from colortools.cli.shell import tool
from colortools.errors import ColortoolsError, SettingError

if TYPE_CHECKING:
    from colortools.alignment.experiment import Experiment
    from colortools.cli.run import Run

_LEAST_ROWS, _MOST_SAMPLED = 20, 5000
_COLUMNS = [
    "method",
    "segment",
    "n",
    "score",
    "low",
    "high",
    "control",
    "optimum",
    "n_available",
    "reason",
]


def _sample_size(context: click.Context, parameter: click.Parameter, value: str) -> int:
    count = options.Count(_LEAST_ROWS, _MOST_SAMPLED)
    return _MOST_SAMPLED if value == "all" else int(count.convert(value, parameter, context))


@tool(
    "ct-align",
    fields=[
        (
            "method",
            "lmap: held-out R of a lasso from embedding to colour. rsa: mean Kendall's tau "
            "between distances. gw: the Gromov-Wasserstein cost at the true pairing.",
        ),
        (
            "by, segment",
            "The field, and this record's bin or category. Rows with no value or no "
            "coverage are the segment unrated.",
        ),
        ("n, n_available", "The rows used, and the rows in the segment."),
        ("score, low, high", "The score and its 95% interval."),
        ("control", "The score with the colours shuffled among the names."),
        ("optimum", "For gw, the cost of the best matching found: the paper's measure."),
        ("higher_is_better", "False for gw."),
        ("reason", "Why the score is null."),
        ("embedding_model, space, color_metric, seed", "The settings."),
    ],
    examples=[
        (
            "Alignment by concreteness",
            "ct-score names.csv | ct-embed --model ngrams | ct-align --by concreteness",
        ),
        (
            "The linear map alone",
            "ct-embed names.csv --model ngrams --base64 | ct-align --method lmap",
        ),
    ],
)
@click.option(
    "--method",
    "methods",
    multiple=True,
    type=click.Choice(["lmap", "rsa", "gw"]),
    help="Repeatable. Default: all three.",
)
@options.segmenting
@click.option(
    "--min-n",
    type=options.Count(_LEAST_ROWS),
    default=200,
    metavar="N",
    help="A smaller segment is null. Default: 200.",
)
@click.option(
    "--max-n", type=options.Count(_LEAST_ROWS), metavar="N", help="Use at most N rows a segment."
)
@click.option(
    "--unequal", is_flag=True, help="Do not cut all segments to the size of the smallest."
)
@click.option(
    "--sample",
    default="1000",
    callback=_sample_size,
    metavar="N|all",
    help="Rows for rsa and gw, at most 5000; lmap takes all. Default: 1000.",
)
@click.option("--space", type=click.Choice(["lab", "rgb"]), default="lab", help="Default: lab.")
@click.option(
    "--color-metric",
    type=click.Choice(["distance", "cosine"]),
    default="distance",
    help="Between colours, for rsa and gw. The paper's is cosine. Default: distance.",
)
@click.option(
    "--plan",
    type=options.OutputPath(),
    metavar="FILE",
    help="Write the transport matrix: whole for *.npy, else its entries as records.",
)
@options.seed
def main(
    run: "Run", plan: str | None, min_n: int, max_n: int | None, unequal: bool, **asked: Any
) -> None:
    """Measure how well the embeddings of names line up with their colours."""
    import tempfile

    from colortools.alignment.experiment import METHODS, Experiment, Settings
    from colortools.cli.embedded import with_vectors
    from colortools.records.embeddings import EmbeddingReader
    from colortools.records.segments import Segmenter, Segmenting

    segmenting = Segmenting(**{key: asked.pop(key) for key in options.SEGMENTING})
    settings = Settings(**{**asked, "methods": tuple(dict.fromkeys(asked["methods"] or METHODS))})
    if plan and "gw" not in settings.methods:
        raise SettingError("--plan needs --method gw")
    if plan and plan.endswith(".npy") and unequal:
        raise SettingError("plans of --unequal sizes make no one array; name the --plan .jsonl")
    reader, segmenter = EmbeddingReader(), Segmenter(segmenting)
    with tempfile.TemporaryFile() as spool:
        experiment = Experiment(spool, settings)
        for batch in run.job.colored_batches(need_name=False):
            records, vectors = [], []
            for record, vector in with_vectors(run, batch, reader):
                run.job.counts["rows with a null embedding, left out"] += vector is None
                if vector is not None:
                    segmenter.add(record)
                    records.append(record)
                    vectors.append(vector)
            experiment.add(records, vectors)
        if (count := len(experiment.colors)) < min_n:
            cure = "lower --min-n" if count >= _LEAST_ROWS else "give a longer list"
            raise ColortoolsError(
                f"too few rows: {count} with colour and embedding, and {min_n} needed; {cure}"
            )
        segments = segmenter.segments(min_n, max_n, not unequal, settings.seed)
        results = list(experiment.results(segments, lambda s: run.progress.show(s, at_once=True)))
    shared = {"by": segmenting.by, "embedding_model": reader.model}
    shared |= {key: getattr(settings, key) for key in ("space", "color_metric", "seed")}
    if plan:
        _write_plan(plan, experiment)
    run.write([[result | shared for result in results]], _COLUMNS, only_these=True)
    run.legend(
        f"{reader.model}{f' by {segmenting.by}' if segmenting.by else ''}. "
        "Control: colours shuffled. Higher is better for lmap and rsa, lower for gw."
    )


def _write_plan(path: str, experiment: "Experiment") -> None:
    import numpy as np

    from colortools.files import whole_file
    from colortools.lists.writers import record_file

    if path.endswith(".npy"):
        plans = experiment.plans
        matrices = [np.eye(len(p.rows), dtype=np.float32)[p.match] / len(p.rows) for p in plans]
        with whole_file(path) as file:
            np.save(file, matrices[0] if len(matrices) == 1 else np.array(matrices))
        return
    with record_file(path) as write:
        for plan in experiment.plans:
            write(
                [
                    {
                        "segment": plan.segment,
                        "row": place,
                        "column": column,
                        "mass": 1 / len(plan.rows),
                        "name": experiment.names[plan.rows[place]],
                        "hex": experiment.colors[plan.rows[place]],
                        "other": experiment.names[plan.rows[column]],
                        "other_hex": experiment.colors[plan.rows[column]],
                    }
                    for place, column in enumerate(plan.match.tolist())
                ]
            )
