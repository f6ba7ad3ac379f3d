"""Figure 4 of Loyola et al.: the graph of correctly predicted comparatives, and its paths."""

import random
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from colortools.arrays import Floats, Mask
from colortools.plots.canvas import Chart
from colortools.plots.fields import color_of
from colortools.plots.lettering import label, wrapped
from colortools.records.record import Record, as_number

_MOST_EDGES, _MOST_NODES = 20_000, 400
_PATHS, _PATH_LENGTH = 6, 5
_PULL, _GRAVITY = 0.5, 1.0

# A name and its colour.
Node: TypeAlias = tuple[str, str]


class ComparativeGraph(Chart):
    """An edge runs from `other` to `name`, which is `comparative` than it."""

    def __init__(self, seed: int = 0) -> None:
        self._comparatives: defaultdict[Node, dict[Node, str]] = defaultdict(dict)
        self._neighbours: defaultdict[Node, set[Node]] = defaultdict(set)
        self._seed, self._correct = seed, 0

    def add(self, record: Record) -> None:
        if "comparative" not in record:
            return
        other_color, color = color_of(record.get("other_hex")), color_of(record.get("hex"))
        if not (other_color and color):
            return
        self.count += 1
        if as_number(record.get("rank")) == 1:
            self._correct += 1
            if self._correct <= _MOST_EDGES:
                start = label(record.get("other"), 60), other_color
                end = label(record.get("name"), 60), color
                self._comparatives[start][end] = label(record["comparative"], 16)
                self._neighbours[start].add(end)
                self._neighbours[end].add(start)

    def draw(self) -> Figure:
        figure = Figure(figsize=(13, 6))
        whole, paths = figure.subplots(1, 2, width_ratios=(1, 1.25))
        whole.set_title(f"{self._correct:,} of {self.count:,} comparatives ranked first")
        paths.set_title("paths: each name is … than the one before")
        self._draw_graph(whole)
        self._draw_paths(paths)
        for axes in (whole, paths):
            axes.set_axis_off()
        return figure

    def left_out(self) -> str:
        names = len(self._neighbours)
        return f"only {_MOST_NODES} of the graph's {names:,} names are drawn" * (
            names > _MOST_NODES
        )

    def _draw_graph(self, axes: Axes) -> None:
        nodes = [node for part in _parts(self._neighbours) for node in part][:_MOST_NODES]
        if not nodes:
            return
        if self.left_out():
            axes.set_title(f"{axes.get_title()}\n{self.left_out()}")
        linked = np.array([[b in self._neighbours[a] for b in nodes] for a in nodes])
        places = _spring_layout(linked, self._seed)
        edges = places[np.argwhere(np.triu(linked))]
        axes.add_collection(LineCollection(list(edges), colors="#888888", linewidths=0.8))
        colors = [color for _, color in nodes]
        axes.scatter(places[:, 0], places[:, 1], 40, colors, edgecolors="#555", lw=0.4, zorder=2)

    def _draw_paths(self, axes: Axes) -> None:
        chance, nodes = random.Random(self._seed), list(self._comparatives)
        walks = []
        for start in chance.sample(nodes, min(len(nodes), 500)):
            walk = [start]
            while len(walk) < _PATH_LENGTH and (
                onward := [n for n in self._comparatives[walk[-1]] if n not in walk]
            ):
                walk.append(chance.choice(onward))
            walks.append(walk)
        used: set[Node] = set()
        row = 0
        for walk in sorted(walks, key=len, reverse=True):
            if len(walk) < 2 or row == _PATHS or not used.isdisjoint(walk):
                continue
            used.update(walk)
            for step, (name, color) in enumerate(walk):
                axes.add_patch(
                    Rectangle(
                        (step - 0.2, row), 0.4, 0.5, facecolor=color, edgecolor="#555", lw=0.4
                    )
                )
                lines = "\n".join(wrapped(name, 12, 2))
                axes.text(step, row + 0.57, lines, ha="center", va="top", size=7.5)
                if step:
                    word = self._comparatives[walk[step - 1]][walk[step]]
                    axes.text(
                        step - 0.5, row + 0.25, f"{word}\n→", ha="center", va="center", size=7.5
                    )
            row += 1
        axes.set(xlim=(-0.5, _PATH_LENGTH - 0.5), ylim=(_PATHS, -0.2))


def _parts(neighbours: Mapping[Node, Iterable[Node]]) -> list[list[Node]]:
    """The connected parts, largest first. Each is in breadth-first order, so that its first
    nodes are connected too."""
    parts, seen = [], set()
    for start in neighbours:
        if start not in seen:
            part = [start]
            seen.add(start)
            for node in part:
                onward = sorted(set(neighbours[node]) - seen)
                seen.update(onward)
                part += onward
            parts.append(part)
    return sorted(parts, key=len, reverse=True)


def _spring_layout(linked: Mask, seed: int) -> Floats:
    """(n, 2) places by Fruchterman and Reingold's forces, from an (n, n) matrix of links."""
    places = np.random.default_rng(seed).random((len(linked), 2)) - 0.5
    spacing = len(linked) ** -0.5
    for step in np.linspace(0.1, 0.001, 100):
        distances = np.linalg.norm(places[:, None] - places, axis=2).clip(0.001)
        push = (spacing / distances) ** 2 - _PULL * linked * distances / spacing
        # The pull to the middle keeps small parts from drifting off.
        force = places * push.sum(axis=1, keepdims=True) - push @ places - _GRAVITY * places
        places += force * step / np.linalg.norm(force, axis=1, keepdims=True).clip(1e-9)
    return places
