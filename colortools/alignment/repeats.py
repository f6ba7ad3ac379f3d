"""Names that have several rows: drawing, shuffling and averaging by name, and the noise ceiling."""

import numpy as np

from colortools.alignment.score import LEAST_NAMES
from colortools.arrays import Floats, Ints


class NameGroups:
    """Rows grouped by their name's number. `index` gives each row's group, counted from 0."""

    def __init__(self, names: Ints) -> None:
        _, self.first_rows, self.index, self.sizes = np.unique(
            names, return_index=True, return_inverse=True, return_counts=True
        )

    def __len__(self) -> int:
        return len(self.sizes)

    def sums(self, values: Floats) -> Floats:
        """Sum each name's rows, from (rows, columns) to (names, columns)."""
        return np.column_stack([np.bincount(self.index, column) for column in values.T])

    def means(self, values: Floats) -> Floats:
        means: Floats = self.sums(values) / self.sizes[:, None]
        return means

    def members(self) -> list[Ints]:
        return np.split(np.argsort(self.index, kind="stable"), np.cumsum(self.sizes)[:-1])

    def nth_rows(self, groups: Ints, places: Ints, random: np.random.Generator) -> Ints:
        """Shuffle the rows within each group, and pick row number `places[i]` of group `groups[i]`.

        The two arrays broadcast. A place past the end of its group wraps round to the start.
        """
        shuffled = random.permutation(len(self.index))
        ordered = shuffled[np.argsort(self.index[shuffled], kind="stable")]
        starts = np.cumsum(self.sizes) - self.sizes
        rows: Ints = ordered[starts[groups] + places % self.sizes[groups]]
        return rows

    def shuffled_rows(self, random: np.random.Generator) -> Ints:
        """Shuffle whole names, so that each name's rows get the rows of one other name."""
        places = np.empty(len(self.index), np.intp)
        places[np.argsort(self.index, kind="stable")] = np.arange(len(places))
        return self.nth_rows(random.permutation(len(self))[self.index], places, random)


def draw_rows(names: Ints, most: int, seed: int) -> Ints:
    """Draw at most `most` rows, as (draws, names). Each draw has one row of each chosen name."""
    random, by_name = np.random.default_rng(seed), NameGroups(names)
    chosen = random.permutation(len(by_name))[:most]
    count = min(most // len(chosen), by_name.sizes[chosen].max())
    draws = by_name.nth_rows(chosen, np.arange(count)[:, None], random)
    return draws[:, np.argsort(draws[0])]


def ceiling_colors(
    names: Ints, colors: Floats, centroids: bool, seed: int
) -> tuple[Floats, Floats] | None:
    """Give each row's ideal prediction, and a noisy colour to score it against, for the ceiling.

    A name's observed mean holds some noise, so it would predict its own rows too well. The ideal is
    that mean, shrunk to the variance between names. The noisy colour adds the scatter within names:
    that of one row, or with `centroids` that of a mean. The result is None if few names repeat.
    """
    by_name = NameGroups(names)
    if np.count_nonzero(by_name.sizes > 1) < max(LEAST_NAMES, len(by_name) / 10):
        return None
    means, sizes = by_name.means(colors)[by_name.index], by_name.sizes[by_name.index, None]
    noise = (colors - means) * np.sqrt(sizes / np.maximum(sizes - 1, 1))
    alone = sizes[:, 0] == 1
    noise[alone] = np.random.default_rng(seed).choice(noise[~alone], np.count_nonzero(alone))
    error_variance = noise.var(axis=0) / sizes
    name_variance = np.maximum(means.var(axis=0) - error_variance.mean(axis=0), 0)
    shrinkage = np.sqrt(name_variance / np.maximum(name_variance + error_variance, 1e-12))
    centre = colors.mean(axis=0)
    ideal = centre + shrinkage * (means - centre)
    return ideal, ideal + (noise / np.sqrt(sizes) if centroids else noise)
