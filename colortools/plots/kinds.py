"""The kinds of figure, apart from their code, so that --help need not load matplotlib."""

from typing import Literal, TypeAlias

Kind: TypeAlias = Literal[
    "report",
    "alignment",
    "mrr",
    "totals",
    "graph",
    "distributions",
    "clusters",
    "scores",
    "swatches",
]
NEEDS: dict[Kind | None, str] = {
    "report": "the output of ct-score --report",
    "alignment": "the output of ct-align",
    "mrr": "the output of ct-compare --summary",
    "totals": "a summary from ct-score or ct-estimate",
    "graph": "pairs with colours from ct-compare",
    "distributions": "rows from ct-estimate --distribution",
    "clusters": "rows from ct-cluster",
    "scores": "rows from ct-score",
    "swatches": "rows with a colour or an estimate",
    None: "rows with colours, or a tool's output; for names alone, pipe them through ct-estimate",
}
