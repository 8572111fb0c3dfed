"""Settles disagreements between sources by ranked pairs, so that closure never meets a cycle."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal

import networkx as nx
import numpy as np

from guesstwo.kb.evidence import Pair

Reason = Literal["outvoted", "deadlock", "cycle"]


def overrule(votes: Mapping[Pair, int]) -> dict[Pair, Reason]:
    """The (greater, lesser) pairs that must go for the rest to be an order, whatever order they came in.

    Of two opposite claims the one with more votes stays, and an even vote removes both. The rest are
    accepted by falling margin, unless the claims already accepted lead the other way.
    """
    overruled: dict[Pair, Reason] = {}
    margins: dict[Pair, int] = {}
    for pair in sorted(votes):
        margin = votes[pair] - votes.get((pair[1], pair[0]), 0)
        if margin > 0:
            margins[pair] = margin
        else:
            overruled[pair] = "outvoted" if margin else "deadlock"
    if len(margins) < 3:
        return overruled
    components = nx.strongly_connected_components(nx.DiGraph(list(margins)))
    component = {thing: number for number, things in enumerate(components) for thing in things}
    if on_cycles := [pair for pair in margins if component[pair[0]] == component[pair[1]]]:
        score = _consensus(margins)
        on_cycles.sort(key=lambda pair: (-margins[pair], score[pair[1]] - score[pair[0]], pair))
        order = _GrowingOrder(sorted(score, key=lambda thing: (-score[thing], thing)))
        overruled |= {pair: "cycle" for pair in on_cycles if not order.add(*pair)}
    return overruled


def _consensus(margins: Mapping[Pair, int]) -> dict[str, float]:
    """Least-squares scores from all the claims. Among equal margins, the claim furthest from them yields."""
    things, ends = np.unique(np.array(list(margins), dtype=object).ravel(), return_inverse=True)
    greater, lesser, size = ends[0::2], ends[1::2], len(things)
    weight = np.array(list(margins.values()), dtype=float)
    degree = np.bincount(greater, weight, size) + np.bincount(lesser, weight, size)
    score = np.zeros(size)
    for _ in range(100):
        miss = weight * (1 - score[greater] + score[lesser])
        score += 0.8 * (np.bincount(greater, miss, size) - np.bincount(lesser, miss, size)) / degree
    return dict(zip(things.tolist(), score.round(9).tolist(), strict=True))


class _GrowingOrder:
    """An acyclic graph kept in topological order (Pearce and Kelly), so most edges need no search."""

    def __init__(self, things: list[str]) -> None:
        self.place = {thing: place for place, thing in enumerate(things)}
        self.lower: dict[str, list[str]] = defaultdict(list)
        self.higher: dict[str, list[str]] = defaultdict(list)

    def add(self, greater: str, lesser: str) -> bool:
        """Add the edge unless it would close a cycle."""
        first, last = self.place[lesser], self.place[greater]
        if first < last:
            below = self._reach(lesser, greater, self.lower, first, last)
            if greater in below:
                return False
            above = self._reach(greater, lesser, self.higher, first, last)
            moved = sorted(above, key=self.place.__getitem__) + sorted(below, key=self.place.__getitem__)
            self.place.update(zip(moved, sorted(self.place[thing] for thing in moved), strict=True))
        self.lower[greater].append(lesser)
        self.higher[lesser].append(greater)
        return True

    def _reach(self, start: str, stop: str, edges: dict[str, list[str]], first: int, last: int) -> set[str]:
        seen, stack, place = {start}, [start], self.place
        while stack and stop not in seen:
            for thing in edges[stack.pop()]:
                if thing not in seen and first <= place[thing] <= last:
                    seen.add(thing)
                    stack.append(thing)
        return seen
