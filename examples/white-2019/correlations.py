"""How far from independent are a name's channels? The third quartile of |Spearman's rho|."""

import sys

import numpy as np
from scipy.stats import spearmanr

from colortools.color.spaces import rgb_to_hsv, rgb_to_lab
from colortools.estimation.observations import Observations
from colortools.lists.reader import read_records

SPACES = {"HSV": (rgb_to_hsv, 0.187), "RGB": (np.asarray, 0.603), "Lab": (rgb_to_lab, 0.639)}

data = Observations.gather(("", row["name"], row["hex"]) for row in read_records(sys.argv[1]))
groups = np.split(data.rgb, data.starts[1:])
print("### Correlation of the channels within a name\n")
print("| space | 1 and 2 | 1 and 3 | 2 and 3 | greatest (published) |\n|---|---|---|---|---|")
for space, (convert, published) in SPACES.items():
    rhos = [spearmanr(convert(rgb)).statistic[np.triu_indices(3, 1)] for rgb in groups]
    quartiles = np.quantile(np.abs(rhos), 0.75, axis=0)
    cells = " | ".join(f"{value:.3f}" for value in [*quartiles, quartiles.max()])
    print(f"| {space} | {cells} ({published}) |")
