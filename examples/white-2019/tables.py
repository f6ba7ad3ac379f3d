"""Print the summaries as the paper's tables, with the published figures in brackets."""

import json
import sys
from pathlib import Path

TASKS = ("full", "order", "unseen", "unseen, restricted training")
PERPLEXITY = {
    "kde": (0.0712, 0.0533, 0.0503, None),
    "sowe-histogram": (0.0748, 0.0547, 0.0496, 0.0554),
    "cnn-histogram": (0.0780, 0.0569, 0.0517, 0.0653),
    "gru-histogram": (0.0888, 0.1242, 0.1175, 0.1822),
    "lstm-histogram": (0.0920, 0.1254, 0.1233, 0.1722),
    "sowe-mixture": (),
    "gru-mixture": (),
}
MSE = {
    "mean": (0.06636, 0.06480, 0.06213, None),
    "sowe-point": (0.06674, 0.06606, 0.06494, 0.07881),
    "cnn-point": (0.06718, 0.06560, 0.07246, 0.07000),
    "gru-point": (0.07066, 0.09560, 0.13775, 0.14229),
    "lstm-point": (0.07122, 0.09613, 0.13810, 0.14088),
    "kde": (),
    "sowe-histogram": (0.06795,),
    "cnn-histogram": (0.06863,),
    "gru-histogram": (0.07665,),
    "lstm-histogram": (0.07704,),
    "sowe-mixture": (),
    "gru-mixture": (),
}
SMOOTHING = {f"{encoder}-smoothed": () for encoder in ("sowe", "cnn", "gru", "lstm")}


def table(out: Path, title: str, field: str, published: dict, digits: int) -> None:
    print(f"### {title}\n\n| model | {' | '.join(TASKS)} |\n|---|---|---|---|---|")
    for model, theirs in published.items():
        files = [out / training / f"{model}.jsonl" for training in ("full", "restricted")]
        lines = [line for file in files if file.exists() for line in file.read_text().splitlines()]
        cells = [f"{json.loads(line)[field]:.{digits}f}" for line in lines]
        for place, value in enumerate(theirs):
            if value:
                cells[place] += f" ({value:.{digits}f})"
        print(f"| {model} | {' | '.join(cells + ['–'] * (len(TASKS) - len(cells)))} |")
    print()


out = Path(sys.argv[1])
table(out, "Standardised perplexity (Tables 1, 3 and 5)", "perplexity", PERPLEXITY, 4)
table(out, "MSE with the paper's hue wrap (Tables 2, 4 and 6)", "mse_paper", MSE, 5)
table(out, "MSE with the true hue wrap", "mse", dict.fromkeys(MSE, ()), 5)
table(out, "Perplexity with smoothed training data (Appendix A.2)", "perplexity", SMOOTHING, 4)
