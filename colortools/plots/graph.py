"""Figure 4 of Loyola et al.: the graph of correctly predicted comparatives, and its paths."""

import random
from typing import Any

import networkx
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from colortools.plots.canvas import color_of, label
from colortools.records.record import Record, as_number

_MOST_EDGES, _MOST_NODES = 20_000, 400
_PATHS, _PATH_LENGTH = 6, 5


class ComparativeGraph:
    """An edge runs from `other` to `name`, which is `comparative` than it."""

    def __init__(self, seed: int = 0) -> None:
        self._graph: Any = networkx.DiGraph()
        self._seed, self._correct = seed, 0
        self.count = 0

    def add(self, record: Record) -> None:
        ends = [
            (label(record.get(n), 22), color_of(record.get(c)))
            for n, c in (("other", "other_hex"), ("name", "hex"))
        ]
        if "comparative" not in record or not all(color for _, color in ends):
            return
        self.count += 1
        if as_number(record.get("rank")) == 1:
            self._correct += 1
            if self._correct <= _MOST_EDGES:
                self._graph.add_edge(*ends, comparative=label(record["comparative"], 16))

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

    def _draw_graph(self, axes: Axes) -> None:
        graph = self._graph.to_undirected()
        parts = sorted(networkx.connected_components(graph), key=len, reverse=True)
        nodes = [n for part in parts for n in networkx.bfs_tree(graph, min(part))][:_MOST_NODES]
        if not nodes:
            return
        if len(nodes) < len(graph):
            axes.set_title(f"{axes.get_title()} ({len(nodes)} of {len(graph):,} names shown)")
        shown: Any = networkx.Graph()
        shown.add_nodes_from(nodes)
        shown.add_edges_from((a, b) for a, b in graph.edges if a in shown and b in shown)
        places = networkx.spring_layout(shown, seed=self._seed, iterations=100)
        networkx.draw_networkx_edges(shown, places, ax=axes, edge_color="#bbbbbb", width=0.6)
        x, y = zip(*(places[node] for node in nodes), strict=True)
        axes.scatter(
            x, y, 55, [color for _, color in nodes], edgecolors="#555", linewidths=0.4, zorder=2
        )

    def _draw_paths(self, axes: Axes) -> None:
        chance, nodes = random.Random(self._seed), list(self._graph)
        walks = []
        for start in chance.sample(nodes, min(len(nodes), 500)):
            walk = [start]
            while len(walk) < _PATH_LENGTH and (
                onward := [n for n in self._graph[walk[-1]] if n not in walk]
            ):
                walk.append(chance.choice(onward))
            walks.append(walk)
        used: set[tuple[str, str]] = set()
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
                axes.text(step, row + 0.57, name, ha="center", va="top", size=7.5)
                if step:
                    word = self._graph[walk[step - 1]][walk[step]]["comparative"]
                    axes.text(
                        step - 0.5, row + 0.25, f"{word}\n→", ha="center", va="center", size=7.5
                    )
            row += 1
        axes.set(xlim=(-0.5, _PATH_LENGTH - 0.5), ylim=(_PATHS, -0.2))
