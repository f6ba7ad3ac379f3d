"""Figure 4 of Loyola et al.: the graph of correctly predicted comparatives, and its paths."""

import random
from collections import defaultdict
from typing import TypeAlias

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from colortools.plots.canvas import Chart
from colortools.plots.fields import color_of
from colortools.plots.lettering import label, wrapped
from colortools.records.record import Record, as_number

_MOST_EDGES, _MOST_NODES = 20_000, 400
_PATHS, _PATH_LENGTH = 6, 5

# A node is a name and its colour.
Node: TypeAlias = tuple[str, str]


class ComparativeGraph(Chart):
    """Draws an edge from `other` to `name` for each pair whose gold comparative ranked first."""

    def __init__(self, seed: int = 0) -> None:
        self._comparatives: defaultdict[Node, dict[Node, str]] = defaultdict(dict)
        self._names: set[Node] = set()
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
                self._names.update([start, end])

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
        if len(self._names) <= _MOST_NODES:
            return ""
        return f"only {_MOST_NODES} of the graph's {len(self._names):,} names are drawn"

    def _draw_graph(self, axes: Axes) -> None:
        import networkx as nx

        whole = nx.Graph({start: list(ends) for start, ends in self._comparatives.items()})
        # The largest parts come first, each in breadth-first order, so what is drawn is connected.
        parts = sorted(nx.connected_components(whole), key=len, reverse=True)
        nodes = [node for part in parts for node in nx.bfs_tree(whole, min(part))][:_MOST_NODES]
        if not nodes:
            return
        if self.left_out():
            axes.set_title(f"{axes.get_title()}\n{self.left_out()}")
        graph = nx.Graph()
        graph.add_nodes_from(nodes)
        graph.add_edges_from((a, b) for a, b in whole.edges if a in graph and b in graph)
        places = nx.spring_layout(graph, seed=self._seed, method="energy")
        nx.draw_networkx_edges(graph, places, ax=axes, edge_color="#888888", width=0.8)
        x, y = zip(*(places[node] for node in nodes), strict=True)
        axes.scatter(x, y, 40, [color for _, color in nodes], edgecolors="#555", lw=0.4, zorder=2)

    def _random_walks(self) -> list[list[Node]]:
        """Follow edges from some of the names, without coming to a name twice."""
        chance, nodes = random.Random(self._seed), list(self._comparatives)
        walks = []
        for start in chance.sample(nodes, min(len(nodes), 500)):
            walk = [start]
            while len(walk) < _PATH_LENGTH and (
                onward := [n for n in self._comparatives[walk[-1]] if n not in walk]
            ):
                walk.append(chance.choice(onward))
            walks.append(walk)
        return walks

    def _draw_paths(self, axes: Axes) -> None:
        """Draw the longest walks that share no name."""
        used: set[Node] = set()
        row = 0
        for walk in sorted(self._random_walks(), key=len, reverse=True):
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
