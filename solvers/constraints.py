"""The blacklist B(P): the pairs that the lattices know to violate a comparison in the paragraph.

The world is open: a pair that no stated or derived edge orders is allowed.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

from guesstwo.kb.facts import Comparison, Reading, WeakComparison, other
from guesstwo.solvers.base import Check, RuledOut, World

if TYPE_CHECKING:
    from guesstwo.kb.lattice.order import Edge, Lattice

SOURCES = ("constraints", "closure")  # names in `Options.without`


@dataclass(frozen=True, slots=True)
class Violation:
    """A comparison that a pair violates, and the chain of edges that runs the other way."""

    x: str
    y: str
    comparison: Comparison
    chain: tuple["Edge", ...]

    @property
    def strength(self) -> float:
        """Above zero. As with resistors in series, a long chain is weaker than its weakest link."""
        return 1 / sum(1 / edge.votes for edge in self.chain)

    def ruled_out(self) -> RuledOut:
        return RuledOut(self.x, self.y, _check(self.comparison, "contradicts", self.chain))

    def note(self) -> str:
        """What to tell the user when this pair is the answer all the same."""
        scale, aspect = self.comparison.scale, self.comparison.aspect
        return (
            f"The constraints ruled out every choice, so the weakest was relaxed: the knowledge base puts "
            f"{self.chain[0].greater} above {self.chain[-1].lesser} in {scale}"
            f'{f" of {aspect}" if aspect else ""}, against "{self.comparison.sentence}"'
        )


class Blacklist:
    """One paragraph's blacklist. Pairs are looked up when asked for, so it is never built whole."""

    def __init__(self, world: World, reading: Reading, without: Collection[str] = ()) -> None:
        self._names = world.catalogue.names
        self._closure = "closure" not in without
        self._enforced = "constraints" not in without
        self._orders = [
            (comparison, world.knowledge.lattice(comparison.scale, comparison.aspect))
            for comparison in orderings(reading)
        ]
        self._bans = [
            (int(comparison.greater == "X"), lattice)  # with the place, in a pair, of the lesser thing
            for comparison, lattice in self._orders
            if self._enforced and len(lattice)
        ]

    def __contains__(self, pair: tuple[str, str]) -> bool:
        return any(
            lattice.outranks(pair[lesser], pair[1 - lesser], self._closure) for lesser, lattice in self._bans
        )

    def violations(self, x: str, y: str) -> list[Violation]:
        """Why a pair is blacklisted, strongest first; empty if it is allowed."""
        found = [
            Violation(x, y, comparison, chain)
            for comparison, lattice in (self._orders if self._enforced else ())
            if (chain := self._chain(lattice, *_ranked(comparison, x, y)[::-1]))
        ]
        return sorted(found, key=lambda violation: -violation.strength)

    def strength(self, x: str, y: str) -> float:
        """The weight of evidence against a pair; zero if it is allowed. Relax the lowest first."""
        return sum(violation.strength for violation in self.violations(x, y))

    def checks(self, x: str, y: str) -> tuple[Check, ...]:
        """How each ordering in the paragraph fares for a pair, whether or not it is enforced."""
        checks = []
        for comparison, lattice in self._orders:
            greater, lesser = _ranked(comparison, x, y)
            if chain := self._chain(lattice, greater, lesser):
                checks.append(_check(comparison, "supports", chain))
            elif chain := self._chain(lattice, lesser, greater):
                checks.append(_check(comparison, "contradicts", chain))
            else:
                checks.append(Check(comparison, "unknown", None, ()))
        return tuple(checks)

    def _chain(self, lattice: "Lattice", greater: str, lesser: str) -> tuple["Edge", ...]:
        known = lattice.outranks(greater, lesser, closure=self._closure)
        return tuple(lattice.chain(greater, lesser)) if known else ()


def orderings(reading: Reading) -> list[Comparison]:
    """R(P), each relation once. A tie orders nothing, nor does a scale that the paragraph runs both ways.

    A denial counts for the reverse order, unless the paragraph states something on that scale.
    """
    stated = {(found.scale, found.aspect) for found in reading.comparisons}
    reverses = [
        WeakComparison(denied.scale, other(denied.greater), denied.aspect, denied.sentence)
        for denied in reading.denials
        if denied.greater and (denied.scale, denied.aspect) not in stated
    ]
    said = {(found.scale, found.aspect, found.greater): found for found in (*reading.comparisons, *reverses)}
    return [
        comparison
        for (scale, aspect, greater), comparison in said.items()
        if greater and (scale, aspect, other(greater)) not in said
    ]


def _ranked(comparison: Comparison, x: str, y: str) -> tuple[str, str]:
    """The greater and the lesser thing, as the paragraph has it."""
    return (x, y) if comparison.greater == "X" else (y, x)


def _check(comparison: Comparison, verdict: str, chain: tuple["Edge", ...]) -> Check:
    evidence = tuple(sentence for edge in chain for sentence in edge.quoted()[:1])
    return Check(comparison, verdict, "stated" if len(chain) == 1 else "derived", evidence)
