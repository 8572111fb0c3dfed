"""XGBoost over a shortlist. It scores pairs, not classes, so a new thing needs no retraining."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from guesstwo.solvers.common.boosting import softmax_loss, xgboost
from guesstwo.solvers.hybrid.features import Shortlist

# Estimates and figures draw on the whole corpus, so in training they would know the held-out answer. How
# familiar a thing is says nothing in a corpus that covers all things evenly. The blend weighs all three.
INPUTS = (
    "words", "words_whole", "words_swapped", "words_weaker", "words_mixed", "frames",
    "meaning", "meaning_whole", "meaning_swapped", "meaning_weaker", "name_meaning",
    "like_words", "like_names", "subcategory", "category", "like_apart", "named", "lattices", "ranges",
)  # fmt: skip
_FREE = ("words_swapped", "meaning_swapped", "like_apart")
_PARAMETERS = {
    "max_depth": 4,
    "eta": 0.15,
    "min_child_weight": 5,
    "lambda": 10,
    "colsample_bytree": 0.7,
    "base_score": 0.0,
    "monotone_constraints": tuple(0 if name in _FREE else -1 if name == "named" else 1 for name in INPUTS),
}
_ROUNDS = 150


class Ranker:
    def __init__(self, booster: xgboost.Booster) -> None:
        self._booster = booster
        booster.set_param({"nthread": 1})  # a shortlist is too small to share out

    @classmethod
    def train(cls, shortlists: Sequence[Shortlist], answers: Sequence[int], seed: int) -> "Ranker":
        """From shortlists, and the row of the true pair in each."""
        loss = softmax_loss([len(shortlist.xs) for shortlist in shortlists], answers)
        table = xgboost.DMatrix(np.concatenate([_table(shortlist) for shortlist in shortlists]))
        return cls(xgboost.train(_PARAMETERS | {"seed": seed}, table, _ROUNDS, obj=loss))

    def scores(self, shortlist: Shortlist) -> np.ndarray:
        return self._booster.inplace_predict(_table(shortlist), predict_type="margin")

    def shares(self, shortlist: Shortlist) -> dict[str, np.ndarray]:
        """Each column's part in each pair's score (SHAP values)."""
        parts = self._booster.predict(xgboost.DMatrix(_table(shortlist)), pred_contribs=True)
        return dict(zip(INPUTS, parts.T[:-1], strict=True))

    def save(self, path: Path) -> None:
        path.write_bytes(self._booster.save_raw("ubj"))

    @classmethod
    def load(cls, path: Path) -> "Ranker":
        return cls(xgboost.Booster(model_file=bytearray(path.read_bytes())))


def softmax(scores: np.ndarray) -> np.ndarray:
    """As in scipy.special, whose import would add to the start of every command."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def _table(shortlist: Shortlist) -> np.ndarray:
    """Columns as the gap to the best pair in each, which means the same in any paragraph and any domain."""
    table = np.stack([shortlist.columns[name] for name in INPUTS], axis=1).astype(np.float32)
    best = table.max(axis=0)
    best[INPUTS.index("named")] = 0
    return table - best
