"""Boosted trees that correct the towers' score, trained on each blank's softmax over its candidates."""

import gzip
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np

from guesstwo.solvers.blanks.documents import Document
from guesstwo.solvers.common.boosting import softmax_loss, xgboost

ROUNDS = 500
PARAMETERS = {
    "max_depth": 6,
    "eta": 0.06,
    "max_bin": 64,
    "min_child_weight": 20,
    "colsample_bytree": 0.5,
    "reg_lambda": 20,
    "base_score": 0,
}
TRUST = 0.6  # in the towers, before any tree


class Trees:
    def __init__(self, booster: xgboost.Booster) -> None:
        self.booster = booster
        booster.set_param({"nthread": 1})  # batches are small, and idle threads spin

    @classmethod
    def train(cls, features: np.ndarray, documents: Sequence[Document], seed: int) -> Self:
        widths = [len(document.candidates) for document in documents for _ in document.answers]
        loss = softmax_loss(widths, [answer for document in documents for answer in document.answers])
        table = xgboost.QuantileDMatrix(features, base_margin=TRUST * features[:, 0], max_bin=64)
        return cls(xgboost.train(PARAMETERS | {"seed": seed}, table, ROUNDS, obj=loss))

    def scores(self, features: np.ndarray) -> np.ndarray:
        return self.booster.inplace_predict(np.ascontiguousarray(features)) + TRUST * features[:, 0]

    def save(self, folder: Path) -> None:
        (folder / "trees.ubj.gz").write_bytes(gzip.compress(self.booster.save_raw("ubj"), mtime=0))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(
            xgboost.Booster(model_file=bytearray(gzip.decompress((folder / "trees.ubj.gz").read_bytes())))
        )
