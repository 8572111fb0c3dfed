"""`hybrid`: retrieve things, rank pairs of them, strike out the blacklist, and say how sure the rest is."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, Self

import numpy as np

from guesstwo.kb.entities import Entity
from guesstwo.kb.support import blas
from guesstwo.kb.support.errors import did_you_mean
from guesstwo.solvers import constraints
from guesstwo.solvers.base import Answer, Explanation, Guess, Options, Question, Solver, Training, World
from guesstwo.solvers.common.pairs import candidates
from guesstwo.solvers.constraints import Blacklist
from guesstwo.solvers.hybrid import zero_shot
from guesstwo.solvers.hybrid.agreement import Agreement
from guesstwo.solvers.hybrid.blend import Blend, Weights, hybrid_blend
from guesstwo.solvers.hybrid.doubts import UNSURE, UNSURE_CHOICE, doubt
from guesstwo.solvers.hybrid.explanation import Quotations, match_clauses
from guesstwo.solvers.hybrid.features import COLUMNS, Pair, Shortlist, fit_columns, switched, weighted_sum
from guesstwo.solvers.hybrid.index import Index
from guesstwo.solvers.hybrid.retrieval import Query, retrieve

PAIRS = 64
_INDEX, _QUOTATIONS = "index.npz", "quotations.json.gz"


class Hybrid(Solver):
    version = 2
    sources: ClassVar[tuple[str, ...]] = (*COLUMNS, "descriptions", *constraints.SOURCES)
    threads = 2  # embedding runs outside the GIL, and is half of the work
    takes_unknown_choices = True

    def __init__(self, world: World, index: Index, quotations: Quotations) -> None:
        self.world, self.index, self.quotations = world, index, quotations
        self.agreement = Agreement(world.knowledge)

    def solve(self, questions: Sequence[Question], options: Options) -> list[Answer]:
        shortlists = self.shortlists(questions, options)
        return [self._answer(*asked, options) for asked in zip(questions, shortlists, strict=True)]

    def blend(self, options: Options) -> Blend:
        return hybrid_blend(len(options.among or self.index))

    def shortlists(self, questions: Sequence[Question], options: Options) -> list[Shortlist]:
        """The likely pairs for each question, or the two orders of its choices."""
        with blas.one_thread():
            queries = [Query(question.reading, self.index, options.without) for question in questions]
            unchosen = [query for query, asked in zip(queries, questions, strict=True) if not asked.choices]
            retrieved = iter(retrieve(unchosen, candidates(self.world.catalogue, options)))
            weights = Hybrid.blend(self, options).open
            return [
                self._orders(query, asked.choices)
                if asked.choices
                else self._best(query, next(retrieved), weights)
                for query, asked in zip(queries, questions, strict=True)
            ]

    def _best(self, query: Query, things: np.ndarray, weights: Weights) -> Shortlist:
        """The best of the retrieved pairs. Only these are worth checking against the knowledge base."""
        names, columns = self.world.catalogue.names, fit_columns(query, *things)
        best = np.argsort(-weighted_sum(columns, weights), kind="stable")[:PAIRS]
        pairs = [(names[x], names[y]) for x, y in things[:, best].T.tolist()]
        return self.checked(query, pairs, {name: column[best] for name, column in columns.items()})

    def scored(self, query: Query, pairs: list[Pair]) -> Shortlist:
        """These pairs of things in the catalogue, with all their columns."""
        things = np.array([[self.world.catalogue.index[name] for name in pair] for pair in pairs])
        return self.checked(query, pairs, fit_columns(query, *things.T))

    def _orders(self, query: Query, choices: Pair) -> Shortlist:
        first, second = sorted(choices)
        pairs = [(first, second), (second, first)]
        if not self.outside(choices):
            return self.scored(query, pairs)
        lead = zero_shot.lead(query, self.world.catalogue, first, second)
        return self.checked(query, pairs, {"zero_shot": np.array([lead, 0])})

    def checked(self, query: Query, pairs: list[Pair], columns: dict[str, np.ndarray]) -> Shortlist:
        """The pairs, with what the knowledge base says of them."""
        reading, without = query.sides.reading, query.without
        columns |= self.agreement.columns(reading, pairs, "closure" not in without)
        blacklist = Blacklist(self.world, reading, without)
        struck = np.array([pair in blacklist for pair in pairs])
        return Shortlist(query, pairs, switched(query, columns) | {"constraints": -1.0 * struck})

    def _answer(self, question: Question, shortlist: Shortlist, options: Options) -> Answer:
        catalogue, pairs, is_choice = self.world.catalogue, shortlist.pairs, bool(question.choices)
        chances = self.blend(options).chances(shortlist, is_choice)
        ranked = np.argsort(-chances, kind="stable").tolist()

        # A blacklisted pair is never preferred, but keeps some chance, as the knowledge base can be wrong.
        struck = shortlist.columns["constraints"] < 0
        allowed, notes = [row for row in ranked if not struck[row]], []
        if not allowed:
            blacklist = Blacklist(self.world, question.reading, options.without)
            allowed = sorted(ranked, key=lambda row: blacklist.strength(*pairs[row]))
            notes.append(blacklist.violations(*pairs[allowed[0]])[0].note())
        first, *others = (
            Guess(pairs[row][0], pairs[row][1], round(float(chances[row]), 4), self.outside(pairs[row]))
            for row in allowed[: options.top]
        )

        for name in first.outside if is_choice else ():
            hint = did_you_mean(name, catalogue.names, 0.8)
            notes.append(
                f'"{name}" is outside the catalogue, so only its name was matched with the text.{hint}'
            )
        if first.confidence < (UNSURE_CHOICE if is_choice else UNSURE):
            notes.append("Unsure: " + doubt(shortlist.query, chances.sum(), ranked[0] != allowed[0], options))
        why = self._explain(shortlist, allowed, is_choice, options) if options.explain else None
        return Answer(first.x, first.y, first.confidence, tuple(others), tuple(notes), why, first.outside)

    def outside(self, pair: Pair) -> tuple[str, ...]:
        return tuple(name for name in pair if name not in self.world.catalogue.index)

    def _explain(
        self, shortlist: Shortlist, rows: list[int], is_choice: bool, options: Options
    ) -> Explanation:
        """`rows` are those of the answer and its alternatives."""
        reading, best = shortlist.query.sides.reading, shortlist.pairs[rows[0]]
        weights = self.blend(options).weights(is_choice)
        blacklist = Blacklist(self.world, reading, options.without)
        likely = np.argsort(-shortlist.blend(weights | {"constraints": 0}))[: max(options.top, 5)]
        ruled_out = [pair for row in likely if (pair := shortlist.pairs[row]) in blacklist and pair != best]
        matches, unexplained = match_clauses(reading, best, self.world.catalogue, self.quotations, self.index)
        checks = self.agreement.checks(blacklist, *best)
        supported = {check.comparison.sentence.strip(" .") for check in checks if check.verdict == "supports"}
        return Explanation(
            reading,
            matches,
            checks,
            tuple(blacklist.violations(*pair)[0].ruled_out() for pair in ruled_out),
            shortlist.margins(weights, *rows[:2]) if len(rows) > 1 else {},
            tuple(clue for clue in unexplained if clue.read not in supported),
        )

    @classmethod
    def train(cls, training: Training) -> Self:
        with blas.one_thread():
            index = Index.build(training.world, training.examples)
        return cls(training.world, index, Quotations.of(training.examples, training.world.catalogue))

    def extended(self, world: World, entities: Sequence[Entity]) -> Self:
        return type(self)(world, Index.build(world, base=self.index), self.quotations)

    def save(self, folder: Path) -> None:
        self.index.save(folder / _INDEX)
        self.quotations.save(folder / _QUOTATIONS)

    @classmethod
    def load(cls, folder: Path, world: World) -> Self:
        return cls(world, Index.load(folder / _INDEX, world), Quotations((folder / _QUOTATIONS).read_bytes()))
