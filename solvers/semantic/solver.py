"""The paper's semantic-driven model (section 5): frames, scores, blacklist, ILP."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from guesstwo.kb.facts import SLOTS, Reading, Slot
from guesstwo.solvers.base import (
    Answer,
    Explanation,
    Guess,
    Match,
    Options,
    Question,
    Solver,
    Training,
    World,
)
from guesstwo.solvers.common.pairs import Pair, ranked_pairs
from guesstwo.solvers.constraints import SOURCES, Blacklist
from guesstwo.solvers.semantic.frame_classifier import ClassifierSettings, FrameClassifier, frames_of
from guesstwo.solvers.semantic.ilp import best_pair

SHOWN = 5  # matches for each thing, and pairs ruled out, in an explanation


@dataclass
class Semantic(Solver):
    world: World
    classifier: FrameClassifier

    core_only = True
    sources = SOURCES
    settings = ClassifierSettings.names()

    def solve(self, questions: Sequence[Question], options: Options) -> list[Answer]:
        return [self._solve(question, options) for question in questions]

    def _solve(self, question: Question, options: Options) -> Answer:
        reading, catalogue = question.reading, self.world.catalogue

        # Frames: F_X(P) and F_Y(P).
        frames = [frames_of(reading, slot) for slot in SLOTS]

        # Scores: p(x | F_X) and p(y | F_Y), for every candidate or for the two choices.
        px, py = self.classifier.probabilities(frames)
        names = catalogue.names
        if wanted := question.choices or options.among:
            chosen = sorted(catalogue.index[name] for name in wanted)
            names, px, py = [names[thing] for thing in chosen], px[chosen], py[chosen]

        # Blacklist: B(P), the pairs that the lattices know to violate a comparison.
        blacklist = Blacklist(self.world, reading, options.without)

        # ILP: the greatest p(x | F_X) + p(y | F_Y) outside the blacklist.
        best = best_pair(px, py, lambda x, y: (names[x], names[y]) in blacklist)
        notes: tuple[str, ...] = ()
        if best is None:
            best = min(ranked_pairs(px, py), key=lambda pair: blacklist.strength(*(names[i] for i in pair)))
            notes = tuple(violation.note() for violation in blacklist.violations(*(names[i] for i in best)))

        ranking = _Ranking(names, px, py, blacklist, best, options.top)
        answer, *others = ranking.guesses()
        explanation = self._explain(reading, ranking) if options.explain else None
        return Answer(answer.x, answer.y, answer.confidence, tuple(others), notes, explanation)

    @classmethod
    def train(cls, training: Training) -> Self:
        return cls(training.world, FrameClassifier.train(training))

    def save(self, folder: Path) -> None:
        self.classifier.save(folder)

    @classmethod
    def load(cls, folder: Path, world: World) -> Self:
        return cls(world, FrameClassifier.load(folder))

    def _explain(self, reading: Reading, ranking: "_Ranking") -> Explanation:
        answer, *others = ranking.allowed
        matches = (
            itertools.islice(self._matches(reading, slot, name), SHOWN)
            for slot, name in zip(SLOTS, (answer.x, answer.y), strict=True)
        )
        blacklist = ranking.blacklist
        ruled_out = (
            blacklist.violations(guess.x, guess.y)[0].ruled_out() for guess in ranking.banned[:SHOWN]
        )
        margins = {"frames": math.log(answer.confidence / others[0].confidence)} if others else {}
        checks = blacklist.checks(answer.x, answer.y)
        return Explanation(reading, tuple(itertools.chain(*matches)), checks, tuple(ruled_out), margins)

    def _matches(self, reading: Reading, slot: Slot, name: str) -> Iterator[Match]:
        """The frames that the classifier counts for a thing, each with the corpus's most similar frame."""
        known = self.world.knowledge.frames(name)
        for frame in self.classifier.top_features(frames_of(reading, slot), self.world.catalogue.index[name]):
            words = set((frame.value or frame.predicate).split())
            shared = {
                str(fact): len(words.intersection((fact.value or fact.predicate).split()))
                + (fact.predicate == frame.predicate) / 2
                for fact in known
                if fact.negated == frame.negated
            }
            if max(shared.values(), default=0) >= 1:
                yield Match(slot, str(frame), max(shared, key=shared.__getitem__))


class _Ranking:
    """The answer, the allowed pairs that follow it, and the banned pairs that outscore it."""

    def __init__(
        self, names: Sequence[str], px: np.ndarray, py: np.ndarray, blacklist: Blacklist, best: Pair, top: int
    ) -> None:
        px, py = (np.maximum(p, 1e-100) for p in (px, py))
        total = float(px[1:] @ py.cumsum()[:-1] + py[1:] @ px.cumsum()[:-1])  # over pairs of different things

        def guess(x: int, y: int) -> Guess:
            return Guess(names[x], names[y], min(1.0, float(px[x] * py[y]) / total))

        self.blacklist, self.top = blacklist, top
        self.allowed: list[Guess] = [guess(*best)]
        self.banned: list[Guess] = []
        # By probability, since the ILP's sum would vary only the less certain of the two things.
        for pair in ranked_pairs(np.log(px), np.log(py)):
            other = guess(*pair)
            if pair == best:
                continue
            if (other.x, other.y) not in blacklist:
                self.allowed.append(other)
            elif other.confidence >= self.allowed[0].confidence:
                self.banned.append(other)
            if len(self.allowed) > top:
                break

    def guesses(self) -> list[Guess]:
        """The `top` best. No alternative is shown as likelier than the ILP's choice."""
        cap = self.allowed[0].confidence
        return [replace(guess, confidence=min(cap, guess.confidence)) for guess in self.allowed[: self.top]]
