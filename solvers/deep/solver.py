"""`deep`: the opinions of two language models become two more columns of hybrid's ranking."""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from guesstwo.solvers.base import Options, Question
from guesstwo.solvers.deep.cloze import Cloze
from guesstwo.solvers.deep.riddle import Riddler
from guesstwo.solvers.hybrid.blend import BLEND
from guesstwo.solvers.hybrid.features import Fit
from guesstwo.solvers.hybrid.solver import Hybrid

CAUSAL_MODEL = "HuggingFaceTB/SmolLM2-1.7B"
MASKED_MODEL = "answerdotai/ModernBERT-large"
_FLOOR = -16.0  # below this, a log probability says only that the name is rare


class Deep(Hybrid):
    sources = (*Hybrid.sources, "riddle", "cloze")
    threads = 1  # PyTorch already uses every core
    calibration = BLEND.solvers["deep"]

    def __init__(self, *parts: Any) -> None:
        super().__init__(*parts)
        self._riddler = lru_cache(1)(lambda name: Riddler(name, self.world.catalogue))
        # Evaluating and ablating ask about each paragraph several times.
        remember = lru_cache(1 + 2_000_000 // len(self.world.catalogue))
        self._riddle = remember(lambda name, text: np.maximum(self._riddler(name).ask(text), _FLOOR))
        self._cloze = remember(lambda text: self._clozer.ask(text))

    def fit(self, question: Question, options: Options) -> Fit:
        fit, text = super().fit(question, options), question.reading.text
        opinions = {
            "riddle": lambda: self._riddle(options.language_model or CAUSAL_MODEL, text),
            "cloze": lambda: self._cloze(text),
        }
        for name, ask in opinions.items():
            scores = np.zeros((2, len(self.world.catalogue))) if name in options.without else ask()
            fit.hint(name, scores, self.calibration.scores[name])
        return fit

    @cached_property
    def _clozer(self) -> Cloze:
        return Cloze(MASKED_MODEL, self.world.catalogue)
