"""How far a paragraph's comparisons and figures agree with what is known of each pair."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from guesstwo.kb.facts import SLOTS, Quantity, Reading
from guesstwo.kb.language.units import to_base
from guesstwo.kb.query.comparing import compare
from guesstwo.kb.store.knowledge import Knowledge
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.solvers.base import Check
from guesstwo.solvers.constraints import Blacklist, orderings

_UNKNOWN = (math.nan, math.nan)


class Agreement:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._ranges, self._estimates = lru_cache(256)(knowledge.ranges), lru_cache(256)(knowledge.estimates)

    def columns(
        self, reading: Reading, pairs: Sequence[tuple[str, str]], closure: bool
    ) -> dict[str, np.ndarray]:
        """Positive for agreement, negative for disagreement, zero if nothing is known."""
        columns = {name: np.zeros(len(pairs)) for name in ("lattices", "ranges", "figures", "estimates")}
        sides = dict(zip(SLOTS, zip(*pairs, strict=True), strict=True))
        for comparison in orderings(reading):
            greater, lesser = (sides[slot] for slot in (SLOTS if comparison.greater == "X" else SLOTS[::-1]))
            if lattice := self._knowledge.lattice(comparison.scale, comparison.aspect):
                columns["lattices"] += [
                    lattice.outranks(a, b, closure) - lattice.outranks(b, a, closure)
                    for a, b in zip(greater, lesser, strict=True)
                ]
            if comparison.aspect:
                continue
            if self._ranges(comparison.scale):
                above, below = (self._ends(comparison.scale, names) for names in (greater, lesser))
                columns["ranges"] += 1.0 * (above[0] > below[1]) - (above[1] < below[0])
            if estimates := self._estimates(comparison.scale):
                high, low = ([estimates.get(name, math.nan) for name in names] for names in (greater, lesser))
                columns["estimates"] += np.nan_to_num(np.tanh(3 * np.subtract(high, low)))
        for quantity in reading.quantities:
            if not quantity.aspect and not quantity.bound and self._ranges(quantity.scale):
                columns["figures"] += self._figure(quantity, sides[quantity.slot])
        return columns

    def checks(self, blacklist: Blacklist, x: str, y: str) -> tuple[Check, ...]:
        """The lattices' word on each comparison, and where they have none, that of ranges or estimates."""
        checks = []
        for check in blacklist.checks(x, y):
            said = check.comparison
            known = compare(self._knowledge, x, y, said.scale, said.aspect, ("quantity", "estimated"))
            if check.basis is None and known.greater:
                verdict = "supports" if (known.greater == x) == (said.greater == "X") else "contradicts"
                check = Check(said, verdict, known.basis, (*known.evidence, *known.notes))
            checks.append(check)
        return tuple(checks)

    def _figure(self, quantity: Quantity, names: Sequence[str]) -> np.ndarray:
        """For each thing: 1 if the figure is in its range, down to -1 if it is out by ten times or more."""
        low, high = self._ends(quantity.scale, names)
        if np.isnan(low).all():
            return np.zeros(len(names))
        try:
            ends = [to_base(quantity.scale, end, quantity.unit) for end in (quantity.low, quantity.high)]
        except GuesstwoError:  # such as a price in another currency
            return np.zeros(len(names))
        with np.errstate(all="ignore"):  # a ratio says nothing of values at or below zero
            miss = np.maximum(np.log10(ends[0] / high), np.log10(low / ends[1]))
            fit = np.where((low > 0) & (ends[0] > 0), 1 - 2 * np.clip(miss, 0, 1), 0)
        return np.where((low <= ends[1]) & (ends[0] <= high), 1, fit)

    def _ends(self, scale: str, names: Sequence[str]) -> np.ndarray:
        """A row of the things' low ends and one of their high ends; NaN where unknown."""
        ranges = self._ranges(scale)
        return np.array([ranges.get(name, _UNKNOWN) for name in names]).T
