"""A floor that any model should have to beat: naive Bayes over the TF-IDF of each side's words."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import log_softmax
from sklearn.naive_bayes import MultinomialNB

from guesstwo.kb.entities import Catalogue
from guesstwo.kb.facts import SLOTS
from guesstwo.kb.support.tfidf import Weighting
from guesstwo.solvers.base import Answer, Options, Question, Solver, Training, World
from guesstwo.solvers.baselines.text import tokens
from guesstwo.solvers.common.pairs import independent_answer

MAX_WORDS = 20_000
SMOOTHING = 0.003
_BREAKS = frozenset([".", ";", "but", "while", "whereas"])


class Tfidf(Solver):
    reads = False
    core_only = True

    def __init__(self, catalogue: Catalogue, weighting: Weighting, totals: sparse.csr_array) -> None:
        self.catalogue, self.weighting, self.totals = catalogue, weighting, totals
        # Naive Bayes needs only each thing's sum of rows, so those are all that is saved.
        classifier = MultinomialNB(alpha=SMOOTHING, fit_prior=False).fit(totals, np.arange(len(catalogue)))
        self._word_logs = np.ascontiguousarray(classifier.feature_log_prob_.T)

    @classmethod
    def train(cls, training: Training) -> Self:
        catalogue = training.world.catalogue
        rows = [side for example in training.examples for side in sides(example.reading.text)]
        weighting = Weighting.fit(rows, MAX_WORDS)
        things = [catalogue.index[name] for example in training.examples for name in (example.x, example.y)]
        owners = sparse.csr_array(
            (np.ones(len(things)), (things, np.arange(len(things)))), shape=(len(catalogue), len(things))
        )
        return cls(catalogue, weighting, sparse.csr_array(owners @ weighting(rows)))

    def save(self, folder: Path) -> None:
        self.weighting.save(folder)
        sparse.save_npz(folder / "totals.npz", self.totals)

    @classmethod
    def load(cls, folder: Path, world: World) -> Self:
        return cls(world.catalogue, Weighting.load(folder), sparse.load_npz(folder / "totals.npz"))

    def solve(self, questions: Sequence[Question], options: Options) -> list[Answer]:
        if not questions:
            return []
        rows = self.weighting(side for question in questions for side in sides(question.reading.text))
        logs = log_softmax(rows @ self._word_logs, axis=1)
        return [
            independent_answer(self.catalogue, question, options, x_logs, y_logs)
            for question, x_logs, y_logs in zip(questions, logs[::2], logs[1::2], strict=True)
        ]


def sides(paragraph: str) -> tuple[list[str], list[str]]:
    """The words about X and those about Y. A clause is about the thing that it names first."""
    about: dict[str, list[str]] = {slot: [] for slot in SLOTS}
    subjects: Sequence[str] = SLOTS
    clause: list[str] = []
    for token in [*tokens(paragraph), "."]:
        if token not in _BREAKS:
            clause.append(token)
            continue
        named = [word for word in clause if word in about]
        if "both" in clause or (len(set(named)) == 2 and "than" not in clause):
            subjects = SLOTS
        elif named:
            subjects = named[:1]
        for slot in subjects:
            about[slot] += clause
        clause = []
    return about["X"], about["Y"]
