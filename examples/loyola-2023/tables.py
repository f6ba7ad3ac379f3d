"""The Makefile's results as Markdown tables, as far as they have been made.

Each FOLDER holds the results of one list. With --into, each table replaces what stands between
<!-- its name --> and <!-- end --> in that page.
"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from colortools.records.segments import UNRATED
from colortools.records.vectors import read_vector

Rows = Iterator[dict]


def read(folder: Path, pattern: str) -> list[dict]:
    files = sorted(folder.glob(f"{pattern}.jsonl"))
    return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]


def by_model(folder: Path, kind: str) -> dict[str, list[dict]]:
    """Read each model's results of one kind, with the baseline models last."""
    models = [file.stem.removeprefix(f"{kind}-") for file in folder.glob(f"{kind}-*.jsonl")]
    models.sort(key=lambda model: (model in ("grounded", "ngrams", "vectors"), model))
    return {model: read(folder, f"{kind}-{model}") for model in models}


def select(records: list[dict], **wanted: object) -> list[dict]:
    return [record for record in records if wanted.items() <= record.items()]


def with_interval(record: dict, key: str = "score") -> str | None:
    if record[key] is None:
        return None
    return f"{record[key]:z.2f} ±{(record['high'] - record['low']) / 2:.2f}"


def segment_rows(results: dict[str, list[dict]], key: str) -> Iterator[tuple[dict, dict]]:
    """Yield the first model's record and a row with each model's cell, for each scored segment."""
    for records in zip(*results.values(), strict=True):
        if records[0][key] is not None and records[0]["by"]:
            cells = {m: with_interval(r, key) for m, r in zip(results, records, strict=True)}
            yield records[0], {name: records[0][name] for name in ("by", "segment", "n")} | cells


def table_1(folder: Path) -> Rows:
    long_names = [row for row in read(folder, "scored") if row["words"] >= 3]
    for row in long_names[:: max(len(long_names) // 4, 1)][:4]:
        yield {key: row[key] for key in ("name", "hex", "concreteness", "subjectivity")}


def table_2(folder: Path) -> Rows:
    totals, rows = read(folder, "table-2"), read(folder, "scored")
    yield {"what": "rows that pass", "value": f"{len(rows):,}"}
    share = len(select(rows, color_word=True)) / len(rows)
    yield {"what": "with a colour word", "value": f"{share:.0%}"}
    for measure, what in (("word", "commonest words"), ("pos", "commonest tags")):
        counts = (f"{r['item']} {r['value']:,}" for r in select(totals, measure=measure))
        yield {"what": what, "value": "; ".join(counts)}


def table_3(folder: Path) -> Rows:
    for comparative in ("darker", "lighter", "deeper"):
        for row in select(read(folder, "ranked-grounded"), gold=comparative)[:1]:
            yield {
                "name": f"{row['name']} ({row['hex']})",
                "is": f"{comparative} than",
                "other": f"{row['other']} ({row['other_hex']})",
            }


def alignment(folder: Path) -> Rows:
    versus = by_model(folder, "versus")
    for model, records in by_model(folder, "whole").items():
        lmap, rsa = records[:2]
        (with_word,), (without,) = (select(records, segment=word) for word in ("true", "false"))
        yield {
            "model": model,
            "R": with_interval(lmap),
            "control": lmap["control"],
            "R less ngrams'": None if model == "ngrams" else with_interval(versus[model][0]),
            "with a colour word": with_interval(with_word),
            "without": with_interval(without),
            "RSA": f"{rsa['score']:.3f}",
        }


def bins(folder: Path) -> Rows:
    return (row for _, row in segment_rows(by_model(folder, "bins"), "score"))


def crossed(folder: Path) -> Rows:
    for record in read(folder, "crossed"):
        if UNRATED not in record["segment"]:
            yield {record["by"]: record["segment"], "n": record["n"], "R": with_interval(record)}


def transport(folder: Path) -> Rows:
    for model, records in by_model(folder, "transport").items():
        scored = [record for record in records if record["score"] is not None]
        subjective = [r for r in select(scored, by="subjectivity") if r["segment"] != UNRATED]
        for least, most in zip(subjective[:1], subjective[-1:], strict=True):
            yield {
                "model": model,
                "optimum, least subjective": least["optimum"],
                "most subjective": most["optimum"],
                "paired rightly": f"{np.mean([r['matching'] for r in scored]):.2%}",
                "by chance": f"{np.mean([r['matching_control'] for r in scored]):.2%}",
                "converged": f"{sum(r['converged'] for r in scored)} of {len(scored)}",
            }


def mrr(folder: Path) -> Rows:
    turned = by_model(folder, "turned")
    for model, (whole, *_) in by_model(folder, "mrr").items():
        (some,) = turned[model]
        yield {
            "ranker": model,
            "n": whole["n"],
            "MRR": with_interval(whole, "mrr"),
            "label frequency": whole["mrr_frequency"],
            "chance": whole["mrr_chance"],
            "pairs tried both ways": some["n"],
            "their MRR": some["mrr"],
            "swapped": some["mrr_swapped"],
        }


def mrr_bins(folder: Path) -> Rows:
    for first, row in segment_rows(by_model(folder, "mrr"), "mrr"):
        yield row | {"label frequency": first["mrr_frequency"]}


def settings(folder: Path) -> Rows:
    for record in read(folder, "sweep") + read(folder, "accept"):
        yield {key: record[key] for key in ("k", "accept", "n")} | {
            "MRR": with_interval(record, "mrr"),
            "label frequency": record["mrr_frequency"],
        }


def table_4(folder: Path) -> Rows:
    labels = {row["group"]: row["cluster_label"] for row in read(folder, "groups")}
    ranked = {record["segment"]: record for record in read(folder, "table-4-mrr")}
    for record in sorted(read(folder, "table-4-alignment"), key=lambda r: len(r["segment"])):
        group = record["segment"]
        row = {"group": group, "typical words": labels[group] if len(group) == 1 else ""}
        row |= {"names": record["n"], "R": with_interval(record)}
        if pairs := ranked.get(group):
            row |= {"pairs": pairs["n"], "MRR": with_interval(pairs, "mrr")}
            row["label frequency"] = pairs["mrr_frequency"]
        yield row


def precision(folder: Path) -> Rows:
    slow = folder / "slow"
    for model, exact in by_model(slow, "exact-ranked").items():
        ranked = read(slow, f"ranked-{model}")[: len(exact)]
        a, b = (
            np.array([read_vector(row["embedding"]) for row in read(slow, f"{kind}-{model}")])
            for kind in ("exact-embedded", "embedded")
        )
        b = b[: len(a)]
        cosines = (a * b).sum(axis=1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)
        same = sum(x["comparative"] == y["comparative"] for x, y in zip(exact, ranked, strict=True))
        yield {
            "model": model,
            "median cosine": f"{np.median(cosines):.4f}",
            "least": cosines.min().item(),
            "same first word": f"{same} of {len(exact)}",
            "MRR in float32": np.mean([1 / row["rank"] for row in exact if row["rank"]]),
            "as run": np.mean([1 / row["rank"] for row in ranked if row["rank"]]),
        }


TABLES = (
    *(table_1, table_2, table_3, alignment, bins, crossed, transport),
    *(mrr, mrr_bins, settings, table_4, precision),
)


def cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:z.2f}"
    if isinstance(value, int):
        return f"{value:,}"
    return "–" if value is None else re.sub(r"[\\|<*_`[]", r"\\\g<0>", str(value))


def markdown(rows: list[dict]) -> str:
    keys = list(rows[0])
    lines = [map(cell, keys), ["---"] * len(keys), *(map(cell, map(r.get, keys)) for r in rows)]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", metavar="FOLDER", nargs="+", type=Path)
    parser.add_argument("--into", type=Path)
    given, tables = parser.parse_args(), {}
    for table in TABLES:
        if rows := [{"list": f.name} | row for f in given.folders for row in table(f)]:
            tables[table.__name__] = markdown(rows)
    if not given.into:
        print("\n".join(f"## {name}\n\n{text}" for name, text in tables.items()))
        return
    page = re.sub(
        r"<!-- (\w+) -->\n.*?<!-- end -->",
        lambda block: f"<!-- {block[1]} -->\n\n{tables[block[1]]}\n<!-- end -->",
        given.into.read_text("utf-8"),
        flags=re.DOTALL,
    )
    given.into.write_text(page, "utf-8")


if __name__ == "__main__":
    main()
