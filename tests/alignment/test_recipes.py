import json

import pytest
from support import NAMES, ROOT, SHARED, needs_shared, shell
from tiny import tiny_model


def test_the_layers_of_a_model_are_probed(tmp_path):
    (tmp_path / "list.csv").write_text("".join(NAMES.read_text().splitlines(True)[:250]))
    result = shell(f"{ROOT}/examples/layers/run.sh list.csv {tiny_model('bert')}", tmp_path)
    assert result.status == 0, result.errors
    results = map(json.loads, (tmp_path / "out/layers.jsonl").read_text().splitlines())
    assert [result["layer"] for result in results] == [0, 0, 1, 1, 2, 2]
    assert (tmp_path / "out/layers.png").read_bytes().startswith(b"\x89PNG")


@needs_shared
def test_the_table_of_peoples_colours_is_whole():
    result = shell(f"python examples/people/run.py {SHARED}/data/people ngrams", ROOT)
    assert result.status == 0, result.errors
    lines = result.output.decode().splitlines()
    assert len(lines) == 15 and {line.count("|") for line in lines} == {7}
    assert "| – |" not in result.output.decode()


def test_stored_rankings_total_as_ct_compare_totals_them(tmp_path):
    loyola = ROOT / "examples/loyola-2023"
    result = shell(
        f"python {loyola}/draw.py strata {NAMES} 20 > pairs.jsonl && "
        "ct-compare pairs.jsonl -o ranked.jsonl && ct-compare pairs.jsonl --summary && "
        f"python {loyola}/mrr.py {NAMES} ranked.jsonl",
        tmp_path,
    )
    direct, stored = result.rows
    assert direct["n"] > 60
    for key in ("n", "mrr", "low", "high", "mrr_chance"):
        assert stored[key] == pytest.approx(direct[key])


def test_a_layer_is_chosen_on_some_names_and_reported_on_others(tmp_path):
    result = shell(
        f"make -C examples/layers {tmp_path}/table.md OUT={tmp_path} CHOOSING_ROWS=210 "
        f"REPORTED_ROWS=210 MODELS=tiny WHOLE_MODELS= hub-tiny={tiny_model('bert')}",
        ROOT,
    )
    assert result.status == 0, result.errors
    choosing, reported, layers = (
        [json.loads(line) for line in (tmp_path / f"{name}.jsonl").read_text().splitlines()]
        for name in ("choosing", "reported", "layers-tiny")
    )
    assert len({row["name"].lower() for row in choosing + reported}) == 420
    best = max(layers, key=lambda record: record["score"])["layer"]
    table = (tmp_path / "table.md").read_text()
    assert f"| tiny | {best}, chosen |" in table and "| tiny | 2, last |" in table
