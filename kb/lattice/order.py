"""The paper's ordering lattice: a strict partial order of things on one scale."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import networkx as nx

from guesstwo.kb.evidence import Edge, Pair, Statement, tally
from guesstwo.kb.lattice.conflicts import Reason, overrule
from guesstwo.kb.lattice.paths import shortest_chain

_REMEMBERED = 2_000_000  # names, over all the remembered answers of `below`, and as many for `above`


@dataclass(frozen=True, slots=True)
class Conflict:
    """A claim that was overruled: by more votes, by as many ("deadlock"), or by a chain ("cycle")."""

    edge: Edge
    reason: Reason


class Lattice:
    """`graph` holds the stated edges, from greater to lesser. The closure is worked out when asked for."""

    def __init__(
        self, statements: Iterable[Statement] = (), overruled: Mapping[Pair, Reason] | None = None
    ) -> None:
        """From the statements of one scale and aspect. `overruled` spares settling their conflicts again."""
        self.claims = tally(statements)
        if overruled is None:
            overruled = overrule({pair: edge.votes for pair, edge in self.claims.items()})
        self.conflicts = [Conflict(self.claims[pair], overruled[pair]) for pair in sorted(overruled)]
        self.edges = [edge for pair, edge in self.claims.items() if pair not in overruled]
        self.graph: nx.DiGraph = nx.DiGraph()
        self.graph.add_edges_from((edge.greater, edge.lesser) for edge in self.edges)
        self._reach = lru_cache(2 * _REMEMBERED // (len(self.graph) + 1) + 2)(self._walk)

    def __len__(self) -> int:
        return len(self.graph)

    def __contains__(self, name: str) -> bool:
        return name in self.graph

    def below(self, name: str, closure: bool = True) -> frozenset[str]:
        """Everything that this thing outranks."""
        return self._reach(name, True, closure)

    def above(self, name: str, closure: bool = True) -> frozenset[str]:
        """Everything that outranks this thing."""
        return self._reach(name, False, closure)

    def outranks(self, a: str, b: str, closure: bool = True) -> bool:
        return b in self.below(a, closure)

    def chain(self, a: str, b: str) -> list[Edge]:
        """The fewest stated edges that lead from a down to b. Empty unless a outranks b."""
        if a not in self.graph or b not in self.graph:
            return []
        return self.along(shortest_chain(a, b, self.graph.successors, self.graph.predecessors))

    def along(self, things: Iterable[str]) -> list[Edge]:
        return [self.claims[pair] for pair in itertools.pairwise(things)]

    def covers(self, among: Collection[str]) -> Iterator[Pair]:
        """The Hasse diagram of these things: the ordered pairs with none of the things between them."""
        level, lower = self.levels, self.graph.succ
        members = sorted(name for name in among if name in level)
        bottom = max((level[name] for name in members), default=0)
        for name in members:
            nearest = _flood(
                lower[name], lambda thing: () if thing in among or level[thing] > bottom else lower[thing]
            )
            nearest = {thing for thing in nearest if thing in among}
            last = max((level[thing] for thing in nearest), default=0)
            further = _flood(
                (thing for each in nearest for thing in lower[each]),
                lambda thing, last=last: lower[thing] if level[thing] < last else (),  # type: ignore[misc]
            )
            yield from ((name, thing) for thing in sorted(nearest - further))

    def best_connected(self, among: Iterable[str], most: int) -> list[str]:
        """At most this many of the things, those with the most stated edges."""
        degree = self.graph.degree
        return sorted(sorted(among, key=lambda name: (-degree[name] if name in self else 0, name))[:most])

    @cached_property
    def levels(self) -> dict[str, int]:
        """Each thing's longest chain from the top. A thing outranks only things of a later level."""
        generations = nx.topological_generations(self.graph)
        return {thing: level for level, things in enumerate(generations) for thing in things}

    def _walk(self, name: str, down: bool, closure: bool) -> frozenset[str]:
        if name not in self.graph:
            return frozenset()
        if closure:
            return frozenset((nx.descendants if down else nx.ancestors)(self.graph, name))
        return frozenset((self.graph.succ if down else self.graph.pred)[name])


class Lattices:
    """The lattices of some statements, in memory, each made when it is first asked for."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self.statements: dict[tuple[str, str], list[Statement]] = defaultdict(list)
        for statement in statements:
            self.statements[statement.scale, statement.aspect].append(statement)
        self._made: dict[tuple[str, str], Lattice] = {}

    def lattice(self, scale: str, aspect: str | None = None) -> Lattice:
        key = scale, aspect or ""
        if key not in self.statements:
            return EMPTY
        if key not in self._made:
            self._made[key] = Lattice(self.statements[key])
        return self._made[key]


def _flood(start: Iterable[str], onward: Callable[[str], Iterable[str]]) -> set[str]:
    seen = set(start)
    stack = list(seen)
    while stack:
        new = [thing for thing in onward(stack.pop()) if thing not in seen]
        seen.update(new)
        stack += new
    return seen


EMPTY = Lattice()
