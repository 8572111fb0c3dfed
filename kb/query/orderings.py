"""Every ordering that a scale holds among some things, closed or reduced, in a repeatable order."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache

import networkx as nx
import numpy as np

from guesstwo.kb.query import verdicts
from guesstwo.kb.query.comparing import by_edges, by_estimate, by_ranges, compare
from guesstwo.kb.query.verdicts import Basis, Verdict
from guesstwo.kb.store.knowledge import Knowledge
from guesstwo.kb.store.quantities import decisive


@dataclass(frozen=True, slots=True)
class Selection:
    """Which orderings are wanted. Reduced, each kind of evidence omits what its other rows imply."""

    among: Collection[str] | None = None
    bases: Collection[Basis] = verdicts.LATTICE_BASES
    reduced: bool = False
    min_confidence: float = 0.0


def orderings(knowledge: Knowledge, scale: str, aspect: str | None, wanted: Selection) -> Iterator[Verdict]:
    """One verdict for each ordered pair, on the basis that `compare` gives it among the wanted ones."""
    sweep = _Sweep(knowledge, scale, aspect, wanted)
    for found in (sweep.chained(), sweep.measured(), sweep.estimated()):
        for verdict in found:
            if verdict.greater and (verdict.confidence or 0) >= wanted.min_confidence:
                yield verdict


class _Sweep:
    def __init__(self, knowledge: Knowledge, scale: str, aspect: str | None, wanted: Selection) -> None:
        self.knowledge, self.wanted = knowledge, wanted
        self.question = Verdict("", "", scale, aspect=aspect)
        self.lattice = knowledge.lattice(scale, aspect)
        places = knowledge.places(scale, aspect)
        self.places = {
            name: places[name] for name in sorted(places) if wanted.among is None or name in wanted.among
        }

    def chained(self) -> Iterator[Verdict]:
        for things in self._chains():
            a, b = things[0], things[-1]
            if ("stated" if len(things) == 2 else "derived") not in self.wanted.bases:
                continue
            if self._clear_of(b, a):
                yield compare(
                    self.knowledge, a, b, self.question.scale, self.question.aspect, self.wanted.bases
                )
            else:
                yield by_edges(replace(self.question, a=a, b=b), self.lattice.along(things))

    def measured(self) -> Iterator[Verdict]:
        if "quantity" not in self.wanted.bases:
            return
        names = [name for name, place in self.places.items() if place.low is not None]
        names.sort(key=lambda name: -(self.places[name].low or 0))
        low, high = np.array([self.places[name][1:3] for name in names]).reshape(-1, 2).T
        cited = cache(lambda name: decisive(self.knowledge.measures(self.question.scale, name)))
        for a, b in self._pairs(names, lambda row: low[row] > high):
            yield by_ranges(replace(self.question, a=a, b=b), a, cited(a) + cited(b))

    def estimated(self) -> Iterator[Verdict]:
        if "estimated" not in self.wanted.bases:
            return
        names = [name for name, place in self.places.items() if place.position is not None]
        names.sort(key=lambda name: -(self.places[name].position or 0))
        position, spread = np.array([self.places[name][3:] for name in names]).reshape(-1, 2).T
        lead = verdicts.lead_for(max(self.wanted.min_confidence, verdicts.MIN_ESTIMATE))
        raters = self.knowledge.raters(
            self.knowledge.scale_numbers[self.question.scale, self.question.aspect or ""]
        )
        said = self.knowledge.statements(self.question.scale, self.question.aspect)
        ordered = {frozenset(each[2:4]) for each in said if not each.tie}
        equal = {frozenset(each[2:4]) for each in said} - ordered

        def beats(row: int) -> np.ndarray:
            return position[row] - position > lead * np.hypot(spread[row], spread)

        for a, b in self._pairs(names, beats):
            if not (self._clear_of(a, b) or self._clear_of(b, a) or frozenset((a, b)) in equal):
                yield by_estimate(replace(self.question, a=a, b=b), (self.places[a], self.places[b]), raters)

    def _chains(self) -> Iterator[list[str]]:
        if self.wanted.reduced:
            for a, b in self.lattice.covers(self.places):
                yield [a, *(edge.lesser for edge in self.lattice.chain(a, b))]
            return
        longest = None if "derived" in self.wanted.bases else 1
        for name in filter(self.lattice.__contains__, self.places):
            paths = nx.single_source_shortest_path(self.lattice.graph, name, longest)
            yield from (paths[end] for end in sorted(paths) if end != name and end in self.places)

    def _pairs(self, names: list[str], beats: Callable[[int], np.ndarray]) -> Iterator[tuple[str, str]]:
        """The pairs of an order on names that are listed from the top, less those that sentences settle."""
        for row, name in enumerate(names):
            beaten = beats(row)
            for column in np.flatnonzero(beaten).tolist():
                if beaten[column]:
                    if self.wanted.reduced:
                        beaten &= ~beats(column)
                    if not self._said(name, names[column]):
                        yield name, names[column]

    def _said(self, a: str, b: str) -> bool:
        lattice, bases = self.lattice, self.wanted.bases
        if lattice.graph.has_edge(a, b) or lattice.graph.has_edge(b, a):
            return "stated" in bases
        return "derived" in bases and (b in lattice.below(a) or b in lattice.above(a))

    def _clear_of(self, a: str, b: str) -> bool:
        return "quantity" in self.wanted.bases and self.places[a].clear_of(self.places[b])
