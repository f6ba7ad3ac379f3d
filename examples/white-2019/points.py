"""Figure 8: each model's point estimate for each name, as a grid of swatches."""

import argparse
from pathlib import Path

from matplotlib.figure import Figure

import colortools
from colortools.color.spaces import hex_to_rgb

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("picture")
parser.add_argument("models", nargs="+")
parser.add_argument("-n", dest="names", action="append", required=True)
given = parser.parse_args()

grid = [
    hex_to_rgb([row["estimate"] for row in colortools.estimate(given.names, model=model)])
    for model in given.models
]
figure = Figure(figsize=(11, 3.4), layout="constrained")
axes = figure.add_subplot()
axes.pcolormesh(grid, edgecolors="white", linewidth=3)
for axis, labels in (
    (axes.xaxis, [name.replace(" ", "\n") for name in given.names]),
    (axes.yaxis, [Path(model).stem for model in given.models]),
):
    axis.set_ticks([place + 0.5 for place in range(len(labels))], labels)
axes.invert_yaxis()
axes.xaxis.tick_top()
axes.tick_params(length=0)
axes.set_frame_on(False)
figure.savefig(given.picture, dpi=100)
