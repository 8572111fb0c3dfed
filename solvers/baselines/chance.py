"""The lowest floor: a guess at random."""

import json
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from guesstwo.kb.entities import Catalogue
from guesstwo.solvers.base import Answer, Options, Question, Solver, Training, World
from guesstwo.solvers.common.pairs import both_orders, candidates, to_answer


@dataclass
class Chance(Solver):
    catalogue: Catalogue
    seed: int

    reads = False
    core_only = True

    @classmethod
    def train(cls, training: Training) -> Self:
        return cls(training.world.catalogue, training.seed)

    def save(self, folder: Path) -> None:
        (folder / "seed.json").write_text(json.dumps(self.seed), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path, world: World) -> Self:
        return cls(world.catalogue, json.loads((folder / "seed.json").read_bytes()))

    def solve(self, questions: Sequence[Question], options: Options) -> list[Answer]:
        return [self._guess(question, options) for question in questions]

    def _guess(self, question: Question, options: Options) -> Answer:
        dice = random.Random(f"{self.seed} {question.reading.text}")  # so batching changes no answer
        among = candidates(self.catalogue, options)
        things = len(among)
        total = things * (things - 1)
        if question.choices:
            pairs = dice.sample(both_orders(self.catalogue, question.choices), 2)
        else:
            drawn = (divmod(n, things - 1) for n in dice.sample(range(total), min(options.top, total)))
            pairs = [(among[x], among[y + (y >= x)]) for x, y in drawn]
        return to_answer(self.catalogue, question, options, pairs, [-math.log(total)] * len(pairs))
