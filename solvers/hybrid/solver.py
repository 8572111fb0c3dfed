"""`hybrid`: shortlist pairs, rank them, strike out the blacklist, and say how sure the rest is."""

from collections.abc import Collection, Sequence
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Self

import numpy as np

from guesstwo.kb.entities import Entity, name_key
from guesstwo.kb.support import blas
from guesstwo.kb.support.embeddings import encoder
from guesstwo.kb.support.errors import did_you_mean
from guesstwo.solvers import constraints
from guesstwo.solvers.base import Answer, Explanation, Guess, Options, Question, Solver, Training, World
from guesstwo.solvers.constraints import Blacklist
from guesstwo.solvers.hybrid import strangers
from guesstwo.solvers.hybrid.accounts import Accounts
from guesstwo.solvers.hybrid.agreement import Agreement
from guesstwo.solvers.hybrid.blend import BLEND
from guesstwo.solvers.hybrid.features import COLUMNS, SOURCE_OF, Fit, Shortlist
from guesstwo.solvers.hybrid.index import Index
from guesstwo.solvers.hybrid.profiles import Profiles
from guesstwo.solvers.hybrid.ranker import Ranker, softmax
from guesstwo.solvers.hybrid.sides import split

UNSURE = 0.5  # an answer that is more likely wrong than right says so
UNSURE_CHOICE = 0.6
_PROFILES, _RANKER, _ACCOUNTS = "profiles.npz", "ranker.ubj", "accounts.json.gz"


class Hybrid(Solver):
    sources: ClassVar[tuple[str, ...]] = (*COLUMNS, "descriptions", "ranker", *constraints.SOURCES)
    threads = 2  # embedding runs outside the GIL, and is half of the work
    takes_unknown_choices = True
    calibration = BLEND.solvers["hybrid"]

    def __init__(self, world: World, profiles: Profiles, ranker: Ranker | None, accounts: Accounts) -> None:
        self.world, self.profiles, self.ranker, self.accounts = world, profiles, ranker, accounts
        self.index = Index(profiles, world.catalogue)
        self.agreement = Agreement(world)
        encoder()  # now, so that a first download happens where Ctrl-C can stop it, and only once

    @classmethod
    def train(cls, training: Training) -> Self:
        from guesstwo.solvers.hybrid.learning import learn

        with blas.one_thread():
            profiles, ranker = learn(training)
        return cls(training.world, profiles, ranker, Accounts.of(training.examples, training.world.catalogue))

    def extended(self, world: World, entities: Sequence[Entity]) -> Self:
        return type(self)(world, self.profiles.extended(entities), self.ranker, self.accounts)

    def save(self, folder: Path) -> None:
        self.profiles.save(folder / _PROFILES)
        self.accounts.save(folder / _ACCOUNTS)
        if self.ranker:
            self.ranker.save(folder / _RANKER)

    @classmethod
    def load(cls, folder: Path, world: World) -> Self:
        ranker = Ranker.load(folder / _RANKER) if (folder / _RANKER).exists() else None
        accounts = Accounts((folder / _ACCOUNTS).read_bytes(), world.catalogue)
        return cls(world, Profiles.load(folder / _PROFILES), ranker, accounts)

    def solve(self, questions: Sequence[Question], options: Options) -> list[Answer]:
        with blas.one_thread():
            return [self._solve(question, options) for question in questions]

    def fit(self, question: Question, options: Options) -> Fit:
        index = self._undescribed if "descriptions" in options.without else self.index
        return Fit(split(question.reading), index, options.without)

    def shortlist(
        self, fit: Fit, choices: tuple[str, str] | None, without: Collection[str] = ()
    ) -> Shortlist:
        """The likely pairs, or the two orders of the choices, with the columns that `calibration` weighs."""
        if choices:
            things = np.array(sorted(self.world.catalogue.index[name] for name in choices))
            pairs = fit.pairs(things, things, self.agreement)
        else:
            pairs = fit.shortlist(self.agreement, BLEND.columns)
        blend = pairs.columns["blend"] = pairs.blend(BLEND.columns)
        pairs.columns["ranker"] = (
            self.ranker.scores(pairs) if self.ranker and "ranker" not in without else blend
        )
        blacklist = Blacklist(self.world, fit.sides.reading, without)
        pairs.columns["constraints"] = -np.array([pair in blacklist for pair in self._names(pairs)], float)
        return pairs

    def _names(self, pairs: Shortlist) -> list[tuple[str, str]]:
        names = self.world.catalogue.names
        return [(names[x], names[y]) for x, y in zip(pairs.xs.tolist(), pairs.ys.tolist(), strict=True)]

    def _solve(self, question: Question, options: Options) -> Answer:
        catalogue, choices = self.world.catalogue, question.choices
        fit = self.fit(question, options)
        if choices and any(name not in catalogue.index for name in choices):
            return self._choose_by_name(fit, choices, options)
        pairs = self.shortlist(fit, choices, options.without)
        odds = pairs.blend(self.calibration.scores)
        chances = (
            softmax(self.calibration.choice * odds) if choices else self.calibration.chances(pairs, odds)
        )
        names, ranked = self._names(pairs), np.argsort(-odds, kind="stable").tolist()

        # A blacklisted pair is never preferred, but keeps some chance, as the knowledge base can be wrong.
        blacklist = Blacklist(self.world, question.reading, options.without)
        struck = pairs.columns["constraints"] < 0
        allowed, notes = [row for row in ranked if not struck[row]], []
        if not allowed:
            allowed = sorted(ranked, key=lambda row: blacklist.strength(*names[row]))
            notes.append(blacklist.violations(*names[allowed[0]])[0].note())
        first, *others = (
            Guess(names[row][0], names[row][1], round(float(chances[row]), 4))
            for row in allowed[: options.top]
        )
        if first.confidence < (UNSURE_CHOICE if choices else UNSURE):
            notes.append("Unsure: " + _doubt(chances.sum(), ranked[0] != allowed[0]))

        explanation = None
        if options.explain:
            unbound = np.argsort(-odds - self.calibration.scores["constraints"] * struck)
            likely = unbound[: max(options.top, 5)]
            ruled_out = [names[row] for row in likely if struck[row] and row != allowed[0]]
            explanation = Explanation(
                question.reading,
                self.accounts.matches(fit, first.x, first.y),
                self.agreement.checks(blacklist, first.x, first.y),
                tuple(blacklist.violations(*pair)[0].ruled_out() for pair in ruled_out),
                self._margins(pairs, allowed[:2], self.calibration.choice if choices else 1, options.without),
            )
        return Answer(first.x, first.y, first.confidence, tuple(others), tuple(notes), explanation)

    def _margins(
        self, pairs: Shortlist, rows: list[int], scale: float, without: Collection[str]
    ) -> dict[str, float]:
        """Each source's part in the first pair's lead over the second. They sum to the lead."""
        if len(rows) < 2:
            return {}
        weights = self.calibration.scores
        blended = {name: weight * pairs.columns[name] for name, weight in BLEND.columns.items()}
        ranked = self.ranker.shares(pairs) if self.ranker and "ranker" not in without else blended
        parts = [(SOURCE_OF[name], weights["blend"] * part) for name, part in blended.items()]
        parts += [(SOURCE_OF[name], weights["ranker"] * part) for name, part in ranked.items()]
        parts += [
            (name, weights[name] * pairs.columns[name]) for name in weights if name not in ("blend", "ranker")
        ]
        margins: dict[str, float] = {}
        for source, part in (each for each in parts if each[0] not in without):
            margins[source] = margins.get(source, 0) + scale * float(part[rows[0]] - part[rows[1]])
        return {source: round(margin, 3) for source, margin in margins.items() if abs(margin) >= 0.0005}

    def _choose_by_name(self, fit: Fit, choices: tuple[str, str], options: Options) -> Answer:
        catalogue, reading = self.world.catalogue, fit.sides.reading
        blacklist, (x, y) = Blacklist(self.world, reading, options.without), sorted(choices)
        verdicts = [check.verdict for check in self.agreement.checks(blacklist, x, y)]
        known = verdicts.count("supports") - verdicts.count("contradicts")
        if "constraints" in options.without:
            known = 0
        margins = {
            "embeddings": BLEND.stranger * fit.sides.telling * strangers.lead(fit, catalogue, x, y),
            "constraints": self.calibration.scores["constraints"] * known,
        }
        sign = 1 if sum(margins.values()) >= 0 else -1
        x, y = (x, y)[::sign]
        margins = {name: round(sign * lead, 3) for name, lead in margins.items() if lead}
        chance = round(float(softmax(np.array([sum(margins.values()), 0.0]))[0]), 4)
        notes = [
            f'"{name}" is outside the catalogue, so only its name was matched with the text.'
            + did_you_mean(name_key(name), catalogue.names, 0.8)
            for name in choices
            if name not in catalogue.index
        ]
        notes += ["Unsure: both orders fit about as well."] * (chance < UNSURE_CHOICE)
        explanation = None
        if options.explain:
            explanation = Explanation(reading, checks=self.agreement.checks(blacklist, x, y), margins=margins)
        others = (Guess(y, x, round(1 - chance, 4)),)[: options.top - 1]
        return Answer(x, y, chance, others, tuple(notes), explanation)

    @cached_property
    def _undescribed(self) -> Index:
        return Index(self.profiles, self.world.catalogue, descriptions=False)


def _doubt(coverage: float, struck: bool) -> str:
    if struck:
        return "the pair that fits best violates a comparison in the paragraph."
    if coverage < 0.5:
        return "nothing fits well. The things may be outside the catalogue."
    return "other pairs fit about as well."
