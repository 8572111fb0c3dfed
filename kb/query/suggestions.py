"""Targeted collection: the comparisons that would settle the most unknown orderings."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import networkx as nx
import numpy as np

from guesstwo.kb.lattice.order import Lattice
from guesstwo.kb.store.knowledge import Knowledge

MAX_THINGS = 1000  # the work is cubic, so only the best-connected things of a larger scale are weighed


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A pair to ask about, and how many orderings the answer would settle: expected, and either way."""

    a: str
    b: str
    scale: str
    expected: float
    if_a: int
    if_b: int


def suggestions(knowledge: Knowledge, scale: str, among: Collection[str] | None) -> Iterator[Suggestion]:
    """The best question first. Each later one supposes that those before got their likelier answers."""
    lattice = knowledge.lattice(scale)
    places = knowledge.places(scale)
    names = lattice.best_connected(lattice.graph if among is None else among, MAX_THINGS)
    known = closure_matrix(lattice, names)
    estimates = np.array([places[n][3:] if n in places else (None, None) for n in names], dtype=np.float32)
    while not (known | known.T).all():
        odds = chances(known, *estimates.T)
        a, b, gain = best_question(known, odds)
        expected = odds[a, b] * gain[a, b] + odds[b, a] * gain[b, a]
        yield Suggestion(
            names[a], names[b], scale, round(float(expected), 1), int(gain[a, b]), int(gain[b, a])
        )
        settle(known, a, b)


def closure_matrix(lattice: Lattice, names: Sequence[str]) -> np.ndarray:
    """True where the row's thing outranks the column's, or is it."""
    bit = {name: 1 << column for column, name in enumerate(names)}
    reach = dict(bit)
    for name in reversed(list(nx.topological_sort(lattice.graph))):
        for lower in lattice.graph.succ[name]:
            reach[name] = reach.get(name, 0) | reach.get(lower, 0)
    width = len(names) // 8 + 1
    packed = np.frombuffer(b"".join(reach[name].to_bytes(width, "little") for name in names), np.uint8)
    return np.unpackbits(packed.reshape(-1, width), axis=1, count=len(names), bitorder="little").astype(bool)


def chances(known: np.ndarray, position: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """That the row's thing outranks the column's: from estimates, or else from what lies above and below."""
    below, above = known.sum(axis=1, dtype=np.float32), known.sum(axis=0, dtype=np.float32)
    standing, doubt = np.log(below / above), 1 / below + 1 / above
    by_counts = (standing[:, None] - standing) / np.sqrt(doubt[:, None] + doubt)
    by_estimates = (position[:, None] - position) / np.hypot(spread[:, None], spread)
    return (1 + np.tanh(0.85 * np.where(np.isnan(by_estimates), by_counts, by_estimates))) / 2


def best_question(known: np.ndarray, odds: np.ndarray) -> tuple[int, int, np.ndarray]:
    """The open pair with the greatest expected gain, likelier winner first, and the gain of every outcome.

    If a outranks b, then all from a upward outrank all from b downward; the open pairs among them are gained.
    """
    is_open = ~(known | known.T)
    upward = known.T.astype(np.float32)
    gain = upward @ is_open.astype(np.float32) @ upward
    expected = odds * gain
    a, b = divmod(int(np.where(is_open, expected + expected.T, -1).argmax()), len(known))
    return (a, b, gain) if odds[a, b] >= odds[b, a] else (b, a, gain)


def settle(known: np.ndarray, greater: int, lesser: int) -> None:
    known[known[:, greater].copy()] |= known[lesser]
