"""The default solver: towers judge meaning, counts and overlaps judge wording, and trees weigh it all."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
from scipy.special import softmax

from guesstwo.solvers.blanks.base import BlankSettings, BlankSolver, BlankTraining, in_batches, tables
from guesstwo.solvers.blanks.documents import Document
from guesstwo.solvers.blanks.ranker.evidence import RankerEvidence
from guesstwo.solvers.blanks.ranker.trees import Trees


class BlankRanker(BlankSolver):
    def __init__(self, evidence: RankerEvidence, trees: Trees) -> None:
        self.evidence, self.trees = evidence, trees

    @classmethod
    def train(cls, training: BlankTraining) -> Self:
        from guesstwo.solvers.blanks.ranker.training import train

        return cls(*train(training))

    def save(self, folder: Path) -> None:
        self.evidence.save(folder)
        self.trees.save(folder)

    @classmethod
    def load(cls, folder: Path, settings: BlankSettings) -> Self:
        return cls(RankerEvidence.load(folder), Trees.load(folder))

    def probabilities(self, documents: Sequence[Document]) -> list[np.ndarray]:
        scores = [self.trees.scores(self.evidence.features(batch)) for batch in in_batches(documents)]
        return [softmax(table, axis=1) for table in tables(np.concatenate(scores), documents)]
