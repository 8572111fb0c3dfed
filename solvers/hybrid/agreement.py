"""How far a paragraph's comparisons and figures agree with what is known of each pair."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from guesstwo.kb.facts import Quantity, Reading
from guesstwo.kb.language.units import to_base
from guesstwo.kb.query.comparing import compare
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.solvers.base import Check, World
from guesstwo.solvers.constraints import Blacklist, orderings

if TYPE_CHECKING:
    from guesstwo.kb.lattice.order import Lattice


class Agreement:
    def __init__(self, world: World, lattice: "Callable[[str, str | None], Lattice] | None" = None) -> None:
        """`lattice` stands in for the knowledge base's own, to keep a training fold's sentences out."""
        self._names, self._knowledge = world.catalogue.names, world.knowledge
        self._index = world.catalogue.index
        self._lattice = lattice or world.knowledge.lattice
        self._places = lru_cache(256)(self._read_places)

    def columns(
        self, reading: Reading, xs: np.ndarray, ys: np.ndarray, closure: bool
    ) -> dict[str, np.ndarray]:
        """Tables of xs by ys: positive for agreement, negative for disagreement, zero if nothing is known."""
        grid = {name: np.zeros((len(xs), len(ys))) for name in ("lattices", "ranges", "figures", "estimates")}
        for comparison in orderings(reading):
            sign = 1 if comparison.greater == "X" else -1
            grid["lattices"] += sign * self._order(comparison.scale, comparison.aspect, xs, ys, closure)
            if not comparison.aspect:
                low, high, position = self._places(comparison.scale)
                grid["ranges"] += sign * (1.0 * (low[xs, None] > high[ys]) - (high[xs, None] < low[ys]))
                grid["estimates"] += sign * np.nan_to_num(np.tanh(3 * (position[xs, None] - position[ys])))
        for quantity in reading.quantities:
            if not quantity.aspect:
                fit = self._figure(quantity)
                grid["figures"] += fit[xs, None] if quantity.slot == "X" else fit[ys]
        return grid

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

    def _order(
        self, scale: str, aspect: str | None, xs: np.ndarray, ys: np.ndarray, closure: bool
    ) -> np.ndarray:
        lattice, order = self._lattice(scale, aspect), np.zeros((len(xs), len(ys)))
        if not len(lattice):
            return order
        places = {self._names[y]: place for place, y in enumerate(ys.tolist())}
        others = frozenset(places)
        for row, x in zip(order, xs.tolist(), strict=True):
            if (name := self._names[x]) in lattice:
                row[[places[y] for y in others & lattice.below(name, closure)]] = 1
                row[[places[y] for y in others & lattice.above(name, closure)]] = -1
        return order

    def _figure(self, quantity: Quantity) -> np.ndarray:
        """For every thing: 1 if the figure is in its range, down to -1 if it is out by ten times or more."""
        low, high, _ = self._places(quantity.scale)
        try:
            ends = [to_base(quantity.scale, end, quantity.unit) for end in (quantity.low, quantity.high)]
        except GuesstwoError:  # such as a price in another currency
            return np.zeros(len(low))
        with np.errstate(all="ignore"):
            miss = np.maximum(np.log10(ends[0] / high), np.log10(low / ends[1]))
        return np.nan_to_num(1 - 2 * np.clip(miss, 0, 1))

    def _read_places(self, scale: str) -> np.ndarray:
        """Rows of each thing's low end, high end and estimated position; NaN where unknown."""
        ranges, estimates = self._knowledge.ranges(scale), self._knowledge.estimates(scale)
        places = np.full((3, len(self._names)), np.nan)
        for rows, known in ((places[:2], ranges), (places[2:], estimates)):
            if listed := [name for name in known if name in self._index]:
                rows[:, [self._index[name] for name in listed]] = np.array([known[name] for name in listed]).T
        return places
