"""Names that have several rows: drawing, shuffling and averaging by name, and the noise ceiling."""

import numpy as np

from colortools.alignment.score import LEAST_NAMES
from colortools.arrays import Floats, Ints


class ByName:
    """Rows grouped by their name's number. `index` gives each row's group, counted from 0."""

    def __init__(self, names: Ints) -> None:
        _, self.first_rows, self.index, self.sizes = np.unique(
            names, return_index=True, return_inverse=True, return_counts=True
        )

    def __len__(self) -> int:
        return len(self.sizes)

    def sums(self, values: Floats) -> Floats:
        """From (rows, columns) to (names, columns)."""
        return np.column_stack([np.bincount(self.index, column) for column in values.T])

    def means(self, values: Floats) -> Floats:
        means: Floats = self.sums(values) / self.sizes[:, None]
        return means

    def members(self) -> list[Ints]:
        return np.split(np.argsort(self.index, kind="stable"), np.cumsum(self.sizes)[:-1])

    def nth_rows(self, groups: Ints, places: Ints, random: np.random.Generator) -> Ints:
        """The row at each place of each group, in a random order that starts again at its end."""
        shuffled = random.permutation(len(self.index))
        ordered = shuffled[np.argsort(self.index[shuffled], kind="stable")]
        starts = np.cumsum(self.sizes) - self.sizes
        rows: Ints = ordered[starts[groups] + places % self.sizes[groups]]
        return rows

    def shuffled_rows(self, random: np.random.Generator) -> Ints:
        """For each row another, such that the rows of one name all get those of one name."""
        places = np.empty(len(self.index), np.intp)
        places[np.argsort(self.index, kind="stable")] = np.arange(len(places))
        return self.nth_rows(random.permutation(len(self))[self.index], places, random)


def draw_rows(names: Ints, most: int, seed: int) -> Ints:
    """(draws, names): at most `most` rows, of which each draw has one for each chosen name."""
    random, by_name = np.random.default_rng(seed), ByName(names)
    chosen = random.permutation(len(by_name))[:most]
    count = min(most // len(chosen), by_name.sizes[chosen].max())
    draws = by_name.nth_rows(chosen, np.arange(count)[:, None], random)
    return draws[:, np.argsort(draws[0])]


def ideal_and_noisy(
    names: Ints, colors: Floats, centroids: bool, seed: int
) -> tuple[Floats, Floats] | None:
    """For each row, what a perfect model would know of its name, and a colour to score that on.

    A name's mean colour holds some of the noise, and a model that knew it would be too good. So the
    means are shrunk to the variance of the names alone, and the rows' own scatter is put around
    them: that of one row, or with `centroids` that of a mean. None if few names repeat.
    """
    by_name = ByName(names)
    if np.count_nonzero(by_name.sizes > 1) < max(LEAST_NAMES, len(by_name) / 10):
        return None
    means, sizes = by_name.means(colors)[by_name.index], by_name.sizes[by_name.index, None]
    noise = (colors - means) * np.sqrt(sizes / np.maximum(sizes - 1, 1))
    alone = sizes[:, 0] == 1
    noise[alone] = np.random.default_rng(seed).choice(noise[~alone], np.count_nonzero(alone))
    of_mean = noise.var(axis=0) / sizes
    of_name = np.maximum(means.var(axis=0) - of_mean.mean(axis=0), 0)
    shrinkage = np.sqrt(of_name / np.maximum(of_name + of_mean, 1e-12))
    centre = colors.mean(axis=0)
    ideal = centre + shrinkage * (means - centre)
    return ideal, ideal + (noise / np.sqrt(sizes) if centroids else noise)
