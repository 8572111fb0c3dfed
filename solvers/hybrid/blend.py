"""The few weights that are fitted on people's text, by `benchmarks/fit_blend.py`."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from guesstwo.solvers.hybrid.features import Shortlist

FILE = Path(__file__).with_name("blend.json")

NARROW = 5000  # things

Weights = dict[str, float]


@dataclass(frozen=True, slots=True)
class Blend:
    """How to turn the columns of a shortlist into log odds and confidences."""

    open: Weights  # each pair's log odds in an open-ended question
    choice: Weights  # the same between two choices
    listed: (
        Weights  # the log odds that the true pair is on the shortlist at all, from the best pair's columns
    )

    def weights(self, is_choice: bool) -> Weights:
        return self.choice if is_choice else self.open

    def chances(self, pairs: Shortlist, is_choice: bool) -> np.ndarray:
        """Each pair's probability. What is left over is that of none of them."""
        odds = pairs.blend(self.weights(is_choice))
        shares = np.exp(odds - np.logaddexp.reduce(odds))
        if is_choice:
            return shares
        fit = self.listed["bias"] + pairs.blend(self.listed)[odds.argmax()]
        return shares * np.exp(-np.logaddexp(0, -fit))

    def over(self, base: "Blend") -> "Blend":
        """This blend, with its one weight for "hybrid" spread over the columns that `base` weighs."""

        def spread(own: Weights, inner: Weights) -> Weights:
            return {name: own["hybrid"] * weight for name, weight in inner.items()} | own

        return Blend(spread(self.open, base.open), spread(self.choice, base.choice), self.listed)


def hybrid_blend(things: int) -> Blend:
    """Among many things, the pairs that people usually compare are far likelier. Among a few, less so."""
    return BLENDS["narrow" if things <= NARROW else "wide"]


BLENDS = {name: Blend(**fields) for name, fields in json.loads(FILE.read_bytes()).items()}
