import numpy as np
import pytest

from colortools.color.difference import delta_e, least_delta_e
from colortools.color.nearest import ColorIndex
from colortools.color.spaces import rgb_to_lab

# The corners of a box in sRGB, and how many levels each channel has.
PALETTES = {
    "anywhere": (0, 255, 256),
    "many ties": (0, 255, 4),
    "blues": ((0, 0, 120), (90, 70, 255), 256),
    "near grey": (120, 126, 256),
    "one colour": (40, 40, 1),
}


def draw(palette, count, seed):
    low, high, levels = PALETTES[palette]
    shares = np.random.default_rng(seed).integers(0, levels, (count, 3)) / max(levels - 1, 1)
    return rgb_to_lab(np.rint(low + shares * np.subtract(high, low)) / 255)


@pytest.mark.parametrize("asked", PALETTES)
@pytest.mark.parametrize("listed", PALETTES)
def test_the_answers_are_those_of_brute_force(listed, asked):
    for size, count, limit in [(1, 3, 50), (5, 5, 0), (64, 1, 20), (700, 4, 6)]:
        colors, queries = draw(listed, size, 1), draw(asked, 60, 2)
        table = delta_e(queries[:, None], colors)
        rows = np.argsort(table, kind="stable")[:, :count]
        distances = np.take_along_axis(table, rows, axis=1)
        index = ColorIndex(colors)

        found = index.nearest(queries, count)
        assert np.array_equal(found[0], rows)
        assert np.allclose(found[1], distances, rtol=0, atol=1e-9)
        limited, _ = index.nearest(queries, count, limit)
        assert np.array_equal(limited, np.where(distances <= limit, rows, -1))
        query, row, _ = index.within(queries, limit)
        assert sorted(zip(query, row, strict=True)) == list(map(tuple, np.argwhere(table <= limit)))


def test_different_colours_at_one_distance_come_in_the_order_of_their_rows():
    greys = np.array([[60.0, 0, 0], [40, 0, 0], [60, 0, 0]])
    assert ColorIndex(greys).nearest(np.array([[50.0, 0, 0]]), 3)[0].tolist() == [[0, 1, 2]]


def test_no_colours_or_no_queries():
    some, none = draw("anywhere", 3, 0), np.empty((0, 3))
    assert ColorIndex(none).nearest(some, 2)[0].shape == (3, 0)
    assert ColorIndex(some).nearest(none, 2)[0].shape == (0, 2)
    assert len(ColorIndex(none).within(some, 5)[0]) == 0


@pytest.mark.parametrize("reach", [0.5, 5, 50])
@pytest.mark.parametrize("side", [0, 10])
def test_the_bound_is_never_above_the_difference(reach, side):
    chance = np.random.default_rng(0)
    first = chance.uniform([0, -130, -130], [100, 130, 130], (100_000, 3))
    first[:, 1:] *= chance.random((len(first), 1))
    second = first + chance.normal(0, reach, first.shape)
    low, high = (second + way * side * chance.random(first.shape) for way in (-1, 1))
    assert (least_delta_e(first.T, low.T, high.T) <= delta_e(first, second) + 1e-9).all()
