"""Lays out a Hasse diagram: greater things higher, few crossings, no line through a name."""

import bisect
import itertools
import math
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

import networkx as nx

from guesstwo.kb.evidence import Pair

Point = tuple[float, float]
FONT_SIZE, BOX_HEIGHT, MARGIN, HEADING = 13, 26, 20, 56
_ROW, _GAP, _LANE, _SWEEPS, _LONGEST_LABEL = 68, 16, 2, 8, 32


@dataclass(frozen=True, slots=True)
class Node:
    """A thing's box, by its centre."""

    name: str
    label: str
    x: float
    y: float
    width: float


@dataclass(frozen=True, slots=True)
class Layout:
    width: float
    height: float
    nodes: tuple[Node, ...]
    lines: dict[Pair, tuple[Point, ...]]


def lay_out(pairs: Iterable[Pair]) -> Layout:
    """Each connected part is laid out in layers, and the parts are packed in rows, largest first."""
    graph = nx.DiGraph(sorted(pairs))
    groups = sorted(
        map(sorted, nx.weakly_connected_components(graph)), key=lambda names: (-len(names), names)
    )
    parts = [_Layers([(a, b) for a in names for b in graph.succ[a]]) for names in groups]
    area = sum(part.width * part.height for part in parts)
    limit = max([720, math.sqrt(2 * area), *(part.width for part in parts)])
    nodes: list[Node] = []
    lines: dict[Pair, tuple[Point, ...]] = {}
    left = top = right = bottom = 0.0
    for part in parts:
        if left + part.width > limit:
            left, top = 0, bottom + _ROW / 2
        at = {
            item: (
                round(MARGIN + left + x, 1),
                MARGIN + HEADING + top + BOX_HEIGHT / 2 + _ROW * part.level[item],
            )
            for item, x in part.x.items()
        }
        nodes += [Node(item, _label(item), *at[item], _width(item)) for item in at if isinstance(item, str)]
        lines |= {pair: _line([at[item] for item in route]) for pair, route in part.routes.items()}
        right, bottom = max(right, left + part.width), max(bottom, top + part.height)
        left += part.width + 2 * _GAP
    return Layout(math.ceil(right) + 2 * MARGIN, bottom + HEADING + 2 * MARGIN, tuple(nodes), lines)


Item = str | tuple[str, str, int]  # a thing, or the lane by which a long edge passes a layer


class _Layers:
    """Sugiyama's method: assign layers, order each by its neighbours' mean place, then straighten."""

    def __init__(self, pairs: list[Pair]) -> None:
        self.level: dict[Item, int] = dict(_levels(nx.DiGraph(pairs)).items())
        self.routes: dict[Pair, list[Item]] = {}
        self.graph = nx.DiGraph()
        for a, b in pairs:
            lanes = {(a, b, level): level for level in range(self.level[a] + 1, self.level[b])}
            self.level.update(lanes.items())
            self.routes[a, b] = [a, *lanes, b]
            nx.add_path(self.graph, self.routes[a, b])
        self.layers: list[list[Item]] = [[] for _ in range(max(self.level.values()) + 1)]
        for item in nx.dfs_preorder_nodes(self.graph.to_undirected()):
            self.layers[self.level[item]].append(item)
        self.x: dict[Item, float] = {}
        for layer in self.layers:
            self._place(layer, [0.0] * len(layer))
        self.layers = min((self._sweep(turn) for turn in range(2 * _SWEEPS)), key=self._crossings)
        for layer in self.layers * _SWEEPS * 3:
            self._place(layer, [self._mean(item, nx.all_neighbors(self.graph, item)) for item in layer])
        left = min(x - _width(item) / 2 for item, x in self.x.items())
        self.x = {item: x - left for item, x in self.x.items()}
        self.width = max(x + _width(item) / 2 for item, x in self.x.items())
        self.height = _ROW * (len(self.layers) - 1) + BOX_HEIGHT

    def _sweep(self, turn: int) -> list[list[Item]]:
        layers, behind = (self.layers[::-1], self.graph.succ) if turn % 2 else (self.layers, self.graph.pred)
        for layer in layers:
            wanted = {item: self._mean(item, behind[item]) for item in layer}
            layer.sort(key=wanted.__getitem__)
            self._place(layer, [wanted[item] for item in layer])
        return [list(layer) for layer in self.layers]

    def _mean(self, item: Item, neighbours: Iterable[Item]) -> float:
        places = [self.x[each] for each in neighbours] or [self.x[item]]
        return sum(places) / len(places)

    def _place(self, layer: list[Item], wanted: list[float]) -> None:
        """As near to the wanted places as the order and the widths allow, by pooling those that collide."""
        steps = ((_width(a) + _width(b)) / 2 + _GAP for a, b in itertools.pairwise(layer))
        offsets = [0.0, *itertools.accumulate(steps)]
        pools: list[tuple[float, int]] = []
        for place, offset in zip(wanted, offsets, strict=False):
            total, count = place - offset, 1
            while pools and pools[-1][0] / pools[-1][1] > total / count:
                total, count = total + pools[-1][0], count + pools.pop()[1]
            pools.append((total, count))
        shifts = (total / count for total, count in pools for _ in range(count))
        self.x.update(
            (item, offset + shift) for item, offset, shift in zip(layer, offsets, shifts, strict=False)
        )

    def _crossings(self, layers: list[list[Item]]) -> int:
        turn = {item: place for layer in layers for place, item in enumerate(layer)}
        count = 0
        for layer in layers:
            passed: list[int] = []
            for end in (
                end for item in layer for end in sorted(turn[each] for each in self.graph.succ[item])
            ):
                count += len(passed) - bisect.bisect(passed, end)
                bisect.insort(passed, end)
        return count


def _levels(graph: nx.DiGraph) -> dict[str, int]:
    """Layers from the top; then each thing with more edges downward sinks, which shortens the edges."""
    level = {name: n for n, names in enumerate(nx.topological_generations(graph)) for name in names}
    for name in reversed(list(level)):
        if graph.out_degree[name] > graph.in_degree[name]:
            level[name] = min(level[lower] for lower in graph.succ[name]) - 1
    return level


def _line(centres: list[Point]) -> tuple[Point, ...]:
    """Upright through each layer, so that a line slants only in the space between the boxes."""
    return tuple((x, y + side * BOX_HEIGHT / 2) for x, y in centres for side in (-1, 1))[1:-1]


def _label(name: str) -> str:
    return name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 1] + "…"


def text_width(text: str) -> float:
    wide = sum(letter in "mwMW@" or letter.isupper() for letter in text) * 0.25
    wide += sum(unicodedata.east_asian_width(letter) in "WF" for letter in text) * 0.45
    return round(FONT_SIZE * (0.58 * len(text) + wide), 1)


def _width(item: Item) -> float:
    return text_width(_label(item)) + 18 if isinstance(item, str) else _LANE
