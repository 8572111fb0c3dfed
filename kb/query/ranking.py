"""Things in a row, from the top of a scale, with what is known of each step."""

import itertools
from collections.abc import Collection
from dataclasses import dataclass

import networkx as nx

from guesstwo.kb.query.comparing import compare
from guesstwo.kb.query.verdicts import Basis
from guesstwo.kb.store.knowledge import Knowledge, Place

_PASSES = 20  # kinds of evidence can disagree in a circle, so swapping neighbours might never end


@dataclass(frozen=True, slots=True)
class Ranked:
    """A thing's turn in a ranking. `basis` is how it is known to outrank the next one, if it is."""

    rank: int
    name: str
    basis: Basis | None
    confidence: float | None
    estimate: float | None


def rank(
    knowledge: Knowledge,
    scale: str,
    aspect: str | None,
    among: Collection[str] | None,
    rising: bool = False,
    top: int | None = None,
) -> list[Ranked]:
    """The things that have a place on the scale. The lattice is obeyed, and estimates fill its gaps."""
    places = {
        name: p for name, p in knowledge.places(scale, aspect).items() if among is None or name in among
    }
    sign = 1 if rising else -1
    order = nx.DiGraph()
    order.add_nodes_from(places)
    lattice = knowledge.lattice(scale, aspect)
    for a, b in lattice.graph.edges if among is None else lattice.covers(places):
        if not places[b].clear_of(places[a]):
            order.add_edge(*(a, b)[::-sign])
    turn = nx.lexicographical_topological_sort(order, lambda name: (_height(places[name], sign), name))
    names = list(itertools.islice(turn, top and top + _PASSES))

    def in_turn(first: str, second: str) -> tuple[bool, Basis | None, float | None]:
        verdict = compare(knowledge, first, second, scale, aspect)
        if verdict.greater == (first if rising else second):
            return False, None, None
        return True, verdict.basis, verdict.confidence

    steps: dict[tuple[str, str], tuple[bool, Basis | None, float | None]] = {}
    for _ in range(_PASSES):
        before = list(names)
        for place in range(len(names) - 1):
            pair = names[place], names[place + 1]
            steps[pair] = steps.get(pair) or in_turn(*pair)
            if not steps[pair][0]:
                names[place : place + 2] = pair[::-1]
        if names == before:
            break
    known = [(steps.get(pair) or in_turn(*pair))[1:] for pair in itertools.pairwise(names)]
    rows = zip(names[:top], [*known, (None, None)], strict=False)
    return [Ranked(turn, name, *step, places[name].position) for turn, (name, step) in enumerate(rows, 1)]


def _height(place: Place, sign: int) -> tuple[float, ...]:
    return sign * (place.position or 0), sign * (place.high or 0), -sign * (place.level or 0)
