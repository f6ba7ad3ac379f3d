"""Appendix A.1: how far from independent are a name's channels, in each colour space?

Prints the third quartile, over the names, of the absolute Spearman correlation.
"""

import sys

import numpy as np
from scipy.stats import spearmanr
from skimage import color

from colortools.color.spaces import rgb_to_hsv, rgb_to_lab
from colortools.estimation.observations import Observations
from colortools.lists.reader import read_records


def rgb_to_hsl(rgb: np.ndarray) -> np.ndarray:
    high, low = rgb.max(axis=1), rgb.min(axis=1)
    saturation = (high - low) / np.maximum(1 - np.abs(high + low - 1), 1e-9)
    return np.column_stack([rgb_to_hsv(rgb)[:, 0], saturation, (high + low) / 2])


def rgb_to_hsi(rgb: np.ndarray) -> np.ndarray:
    intensity = rgb.mean(axis=1)
    saturation = 1 - rgb.min(axis=1) / np.maximum(intensity, 1e-9)
    return np.column_stack([rgb_to_hsv(rgb)[:, 0], saturation, intensity])


def rgb_to_xyy(rgb: np.ndarray) -> np.ndarray:
    xyz = color.rgb2xyz(rgb)
    return np.column_stack([xyz[:, :2] / xyz.sum(axis=1, keepdims=True).clip(1e-9), xyz[:, 1]])


SPACES = {
    "HSV": rgb_to_hsv,
    "HSL": rgb_to_hsl,
    "HSI": rgb_to_hsi,
    "RGB": np.asarray,
    "XYZ": color.rgb2xyz,
    "xyY": rgb_to_xyy,
    "Lab": rgb_to_lab,
    "Luv": color.rgb2luv,
    "LCh(ab)": lambda rgb: color.lab2lch(rgb_to_lab(rgb)),
    "LCh(uv)": lambda rgb: color.lab2lch(color.rgb2luv(rgb)),
    "YIQ": color.rgb2yiq,
    "YCbCr": color.rgb2ycbcr,
}
PUBLISHED = {"HSV": " (0.187)", "RGB": " (0.603)", "Lab": " (0.639)"}

data = Observations.gather(("", row["name"], row["hex"]) for row in read_records(sys.argv[1]))
groups, quartiles = np.split(data.rgb, data.starts[1:]), {}
for space, convert in SPACES.items():
    rhos = [spearmanr(convert(rgb)).statistic[np.triu_indices(3, 1)] for rgb in groups]
    quartiles[space] = np.quantile(np.abs(rhos), 0.75, axis=0)
print("### Correlation of the channels within a name (Appendix A.1)\n")
print("| space | 1 and 2 | 1 and 3 | 2 and 3 | greatest |\n|---|---|---|---|---|")
for space, values in sorted(quartiles.items(), key=lambda item: item[1].max()):
    cells = " | ".join(f"{value:.3f}" for value in [*values, values.max()])
    print(f"| {space} | {cells}{PUBLISHED.get(space, '')} |")
