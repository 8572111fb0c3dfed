"""The few weights that are fitted on people's text, by `benchmarks/fit_blend.py`."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from guesstwo.solvers.hybrid.features import Shortlist
from guesstwo.solvers.hybrid.ranker import softmax

FILE = Path(__file__).with_name("blend.json")

Weights = dict[str, float]


@dataclass(frozen=True, slots=True)
class Calibration:
    """How one solver turns a shortlist into confidences."""

    scores: Weights  # each pair's log odds: of the blend, the ranker and any language models
    choice: float  # scales those log odds when there are only two choices
    covered: Weights  # the log odds that the true pair is on the shortlist at all, from the best pair's fit

    def chances(self, pairs: Shortlist, odds: np.ndarray) -> np.ndarray:
        """Each pair's probability in an open-ended question. What is left over is that of none of them."""
        best = odds.argmax()
        fit = sum(
            w * (1 if name == "bias" else pairs.columns[name][best]) for name, w in self.covered.items()
        )
        return softmax(odds) / (1 + np.exp(-fit))


@dataclass(frozen=True, slots=True)
class Blend:
    columns: Weights  # makes the shortlist, and ranks it alone in a model too small for a ranker
    stranger: float  # log odds for each unit of cosine, between choices outside the catalogue
    solvers: dict[str, Calibration]

    @classmethod
    def read(cls) -> "Blend":
        stored = json.loads(FILE.read_bytes())
        solvers = {name: Calibration(**fields) for name, fields in stored.pop("solvers").items()}
        return cls(**stored, solvers=solvers)


BLEND = Blend.read()
