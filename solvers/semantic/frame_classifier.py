"""p(thing | frames): an XGBoost classifier with a class for each thing, over frames and their parts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from scipy.special import softmax

from guesstwo.kb.facts import SLOTS, Frame, Reading, Slot
from guesstwo.kb.support.progress import progress
from guesstwo.kb.support.tfidf import Weighting
from guesstwo.solvers.base import Training
from guesstwo.solvers.common.boosting import xgboost
from guesstwo.solvers.common.settings import Settings, setting

# Newer XGBoosts call the linear booster deprecated at every use. We admit only releases that have it.
_quietly = xgboost.config_context(verbosity=0)


@dataclass(frozen=True)
class ClassifierSettings(Settings):
    rounds: int = setting(15, most=10_000)
    learning_rate: float = setting(0.05, most=1)
    l2: float = setting(0.03, most=1000)
    features: int = setting(10_000, most=1_000_000)  # the commonest are kept


def frames_of(reading: Reading, slot: Slot) -> list[Frame]:
    return [frame for frame in reading.frames if frame.slot == slot]


def features(frames: Iterable[Frame]) -> list[str]:
    """Each frame whole, its verb, its value and the value's words: few frames recur word for word."""
    found = []
    for frame in frames:
        parts = [*frame.predicate.split()[:1], frame.value, *frame.value.split()]
        found += [str(frame), *("not " * frame.negated + part for part in parts if part)]
    return found


@dataclass(frozen=True)
class FrameClassifier:
    weighting: Weighting
    booster: xgboost.Booster

    @classmethod
    @_quietly
    def train(cls, training: Training) -> Self:
        config, catalogue = ClassifierSettings.parse(training.settings), training.world.catalogue
        rows = [features(frames_of(example.reading, slot)) for example in training.examples for slot in SLOTS]
        things = [catalogue.index[example.name(slot)] for example in training.examples for slot in SLOTS]
        weighting = Weighting.fit(rows, config.features)
        matrix = xgboost.DMatrix(weighting(rows), things)
        parameters = {
            "booster": "gblinear",  # a thing has about a dozen examples: too few to grow trees from
            "objective": "multi:softprob",
            "num_class": len(catalogue),
            "eta": config.learning_rate,
            "lambda": config.l2 / len(rows),  # XGBoost multiplies it by the number of rows
            "base_score": 0.5,
            "nthread": 1,  # the linear booster's threads race, so with more a run would not repeat
        }
        booster = xgboost.Booster(parameters, [matrix])
        for number in progress(range(config.rounds), "Boosting"):
            booster.update(matrix, number)
        return cls(weighting, booster)

    @_quietly
    def save(self, folder: Path) -> None:
        self.weighting.save(folder)
        (folder / "booster.ubj").write_bytes(self.booster.save_raw("ubj"))

    @classmethod
    @_quietly
    def load(cls, folder: Path) -> Self:
        saved = bytearray((folder / "booster.ubj").read_bytes())
        return cls(Weighting.load(folder), xgboost.Booster({"nthread": 1}, model_file=saved))

    @_quietly
    def probabilities(self, sides: Sequence[Iterable[Frame]]) -> np.ndarray:
        """A row over all the things for each set of frames."""
        matrix = xgboost.DMatrix(self.weighting(map(features, sides)), nthread=1)
        return softmax(self.booster.predict(matrix, output_margin=True).astype(float), axis=1)

    def top_features(self, frames: Sequence[Frame], thing: int) -> list[Frame]:
        """The frames that speak for a thing, the strongest first."""
        prior, *alone = self.probabilities([[], *([frame] for frame in frames)])[:, thing]
        return [frames[i] for i in np.argsort(alone)[::-1] if alone[i] > prior]
