"""XGBoost, as every solver imports it, and the loss of the blanks ranker."""

from collections.abc import Callable, Sequence

import numpy as np

from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.imports import import_lean

try:
    import_lean("xgboost")
    import xgboost
except ValueError as error:  # XGBoostError, which cannot be imported now
    if "OpenMP" not in str(error):
        raise
    raise GuesstwoError(
        "XGBoost cannot start without the OpenMP library. Install it with: brew install libomp (macOS), "
        "apt install libgomp1 (Debian, Ubuntu), or the Visual C++ Redistributable (Windows)."
    ) from None

__all__ = ["softmax_loss", "xgboost"]


def softmax_loss(
    sizes: Sequence[int], answers: Sequence[int]
) -> Callable[[np.ndarray, xgboost.DMatrix], tuple[np.ndarray, np.ndarray]]:
    """The objective for runs of rows of these sizes, given the place of the right row in each."""
    starts, run = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(sizes)), sizes)
    truth = np.zeros(len(run), np.float32)
    truth[starts + answers] = 1

    def objective(scores: np.ndarray, _: xgboost.DMatrix) -> tuple[np.ndarray, np.ndarray]:
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[run])
        chances = odds / np.add.reduceat(odds, starts)[run]
        return chances - truth, np.maximum(chances * (1 - chances), 1e-6)

    return objective
