"""Print the Makefile's results as Markdown tables, as far as they have been made."""

import json
import sys
from pathlib import Path
from statistics import mean

from colortools.records.segments import UNRATED, Segmenter, Segmenting

OUT = Path(sys.argv[1])
SCORES = "segment n score low high control p_value"
RANKS = "n mrr low high mrr_chance mrr_frequency mrr_swapped mrr_copy"


def read(pattern: str) -> list[dict]:
    files = sorted(OUT.glob(f"{pattern}.jsonl"))
    return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]


def cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return "–" if value is None else "".join("\\" * (c in "\\|<*_`[") + c for c in str(value))


def table(title: str, records: list[dict], fields: str) -> None:
    if not records:
        return
    keys = fields.split()
    print(f"## {title}\n\n| {' | '.join(keys)} |\n|{'---|' * len(keys)}")
    for record in records:
        print(f"| {' | '.join(cell(record.get(key)) for key in keys)} |")
    print()


def pooled(model: str, records: list[dict]) -> dict:
    """The mean over the segments of Figure 3."""
    used = [record for record in records if record["model"] == model and record["n"]]
    keys = [key for key in RANKS.split() if used and used[0][key] is not None]
    means = {key: sum(record[key] for record in used) / len(used) for key in keys}
    return means | {"model": model, "n": sum(record["n"] for record in used)}


def color_words_by_subjectivity() -> list[dict]:
    rows, segmenter = read("scored"), Segmenter(Segmenting("subjectivity"))
    for row in rows:
        segmenter.add(row)
    return [
        {"segment": label, "n": len(members), "share": mean(rows[i]["color_word"] for i in members)}
        for label, members in segmenter.groups()
        if len(members) and label != UNRATED
    ]


table("Table 2", read("table-2"), "measure item value")
table("Table 3: matched examples", read("pairs")[:5], "name gold other hex other_hex")
table(
    "Alignment, whole and by colour word",
    read("whole-*"),
    f"embedding_model method {SCORES} optimum matching",
)
table("Against spelling alone", read("versus-*"), f"embedding_model versus {SCORES}")
scored = [record for record in read("align-*") if record["score"] is not None]
table("Figure 2", scored, f"embedding_model method by {SCORES} optimum")
table("Names with a colour word, by subjectivity", color_words_by_subjectivity(), "segment n share")
table("One fit, by colour word and subjectivity", read("crossed"), f"embedding_model {SCORES}")
ranked = read("mrr-*")
table("Figure 3", [record for record in ranked if record["n"]], f"model by segment {RANKS}")
models = dict.fromkeys(record["model"] for record in ranked)
table(
    "Figure 3, all segments",
    [pooled(m, ranked) for m in models],
    "model " + RANKS.replace("low high", ""),
)
table("The sweep over K", read("sweep"), f"model k {RANKS}")
table("MRR by colour word", read("color-word"), f"model segment {RANKS}")
table("More gold labels accepted", read("accept"), f"model accept {RANKS}")
groups = {row["group"]: row for row in read("groups") if len(row["group"]) == 1}
table(
    "Table 4: subgroups of the yellows",
    [groups[key] for key in sorted(groups)],
    "group cluster_label",
)
table("Table 4: alignment", read("table-4-alignment"), SCORES)
table("Table 4: MRR", read("table-4-mrr"), f"segment {RANKS}")
