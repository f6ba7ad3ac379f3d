"""Histograms of hue, saturation and value, their smoothing, and mixtures of them."""

from functools import cache

import numpy as np

from colortools.arrays import Floats, Ints, Mask
from colortools.color.spaces import hsv_to_rgb, rgb_to_hsv, rgb_to_lab
from colortools.estimation.gamut_cells import shipped_cells
from colortools.estimation.prediction import BINS, bins_of

MIDDLES = (np.arange(BINS) + 0.5) / BINS
_BANDWIDTHS = np.geomspace(1, 64, 25)
# A name with too few colours to leave one out gets this bandwidth, in bins.
_DEFAULT_BANDWIDTH = 16
# Histograms are cut down to this many bins of hue, saturation and value to give shares of cells.
_COARSE = (64, 16, 16)


def binned(hsv: Floats, groups: Ints, group_count: int) -> Floats:
    """Count each group's colours, as (groups, 3, 256). Each is split between two bins."""
    counts = np.zeros((group_count, 3, BINS), np.float32)
    for channel in range(3):
        position = hsv[:, channel] * BINS - 0.5
        below = np.floor(position).astype(np.int64)
        for bins, share in ((below, 1 + below - position), (below + 1, position - below)):
            bins = bins % BINS if channel == 0 else bins.clip(0, BINS - 1)
            flat = np.bincount(groups.astype(np.int64) * BINS + bins, share, group_count * BINS)
            counts[:, channel] += flat.reshape(-1, BINS)
    return counts


def smoothed(counts: Floats) -> Floats:
    """Smooth each group's counts in each channel into a Gaussian kernel density.

    The bandwidth is the one with the best leave-one-out likelihood. One more observation is spread
    evenly, so that no bin is impossible.
    """
    result = np.empty_like(counts)
    for start in range(0, len(counts), 256):
        for channel in range(3):
            part = np.s_[start : start + 256, channel]
            result[part] = _kde(counts[part].astype(np.float64), wraps=channel == 0)
    return result


def _kde(counts: Floats, wraps: bool) -> Floats:
    """Smooth (n, 256) counts at every bandwidth by FFT, and keep each row's best."""
    # A channel that does not wrap is padded, so that nothing leaks from one end to the other.
    size = BINS if wraps else 2 * BINS
    offsets = np.minimum(np.arange(size), size - np.arange(size))
    kernels = np.exp(-0.5 * (offsets / _BANDWIDTHS[:, None]) ** 2)
    kernels /= kernels.sum(axis=1, keepdims=True)
    spectra = np.fft.rfft(counts, size)[:, None] * np.fft.rfft(kernels)
    mass = np.fft.irfft(spectra, size)[..., :BINS].clip(0)
    totals = mass.sum(axis=2, keepdims=True)
    # Leaving an observation out takes its own kernel's peak from the density at its bin.
    others = (mass - kernels[:, :1]).clip(0) + 1 / BINS
    log_likelihoods = (counts[:, None] * np.log(others / totals)).sum(axis=2)
    best = log_likelihoods.argmax(axis=1)
    best[counts.sum(axis=1) < 2.5] = np.abs(_BANDWIDTHS - _DEFAULT_BANDWIDTH).argmin()
    by_bandwidth = (mass + 1 / BINS) / (totals + 1)
    densities: Floats = by_bandwidth[np.arange(len(counts)), best]
    return densities


def circular_features(rgb: Floats) -> Floats:
    """Give (n, 4): the hue's sine and cosine, saturation and value. These can be averaged."""
    hue, saturation, value = rgb_to_hsv(rgb).T
    return np.column_stack([np.sin(2 * np.pi * hue), np.cos(2 * np.pi * hue), saturation, value])


def from_circular(features: Floats) -> Floats:
    hue = np.arctan2(features[:, 0], features[:, 1]) / (2 * np.pi) % 1
    return np.column_stack([hue, features[:, 2:]]).astype(np.float64)


class HsvDistributions:
    """A mixture of k components for each of n names. A component's channels are independent.

    `components` has the shape (n, k, 3, 256), and `weights` (n, k).
    """

    def __init__(self, components: Floats, weights: Floats | None = None) -> None:
        self._components = components.astype(np.float64, copy=False)
        self._weights = np.ones(components.shape[:2]) if weights is None else weights

    def mean(self) -> Floats:
        """Give each name's mean HSV colour, with the hue averaged round its circle."""
        hue, saturation, value = np.einsum("nk,nkcb->cnb", self._weights, self._components)
        angles = 2 * np.pi * MIDDLES
        sine, cosine = hue @ np.sin(angles), hue @ np.cos(angles)
        return from_circular(np.column_stack([sine, cosine, saturation @ MIDDLES, value @ MIDDLES]))

    def cell_shares(self) -> Floats:
        count, components = self._weights.shape
        hue, saturation, value = (
            self._components[:, :, channel].reshape(count, components, size, -1).sum(axis=3)
            for channel, size in enumerate(_COARSE)
        )
        tone = (saturation[..., None] * value[..., None, :]).reshape(count, components, -1)
        joint = (hue * self._weights[..., None]).swapaxes(1, 2) @ tone + 1e-20
        shares: Floats = joint.reshape(count, -1) @ _coarse_membership()
        return shares

    def word_shares(self) -> Floats:
        return self.cell_shares()

    def shares_near(self, rows: Ints, lab: Floats, near: Ints) -> tuple[Floats, Mask]:
        return self.cell_shares()[rows[:, None], near], np.zeros(len(rows), bool)

    def bin_probability(self, rows: Ints, hsv: Floats) -> Floats:
        product = self._weights[rows]
        for channel, bins in enumerate(bins_of(hsv).T):
            product *= self._components[rows, :, channel, bins]
        probability: Floats = product.sum(axis=1)
        return probability

    def histograms(self, row: int) -> Floats:
        mixed: Floats = np.tensordot(self._weights[row], self._components[row], 1)
        return mixed

    def sample(self, row: int, count: int, random: np.random.Generator) -> Floats:
        weights = self._weights[row]
        chosen = random.choice(len(weights), count, p=weights / weights.sum())
        below = self._components[row].cumsum(axis=2)[chosen, :, :-1]
        bins = (below < random.random((count, 3, 1))).sum(axis=2)
        samples: Floats = (bins + random.random((count, 3))) / BINS
        return samples


@cache
def _coarse_membership() -> Floats:
    grid = np.meshgrid(*[(np.arange(size) + 0.5) / size for size in _COARSE], indexing="ij")
    lab = rgb_to_lab(hsv_to_rgb(np.stack(grid, axis=-1).reshape(-1, 3)))
    membership = shipped_cells().membership(lab).astype(np.float64)
    return membership * (membership > 1e-6)
