"""The interface that every GuessTwo solver has."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar, Self

from guesstwo.kb.entities import Catalogue, Entity
from guesstwo.kb.facts import Comparison, Example, Reading, WeakComparison
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.pretrained import ENCODER
from guesstwo.solvers.saving import Saveable

if TYPE_CHECKING:
    from guesstwo.kb.store.knowledge import Knowledge


@dataclass(frozen=True, slots=True)
class Question:
    reading: Reading
    choices: tuple[str, str] | None = None  # the two things, in no order


@dataclass(frozen=True, slots=True)
class Options:
    top: int = 5  # how many pairs to rank: the answer and its alternatives
    explain: bool = False
    language_model: str | None = None  # for `deep`: a Hugging Face name or a folder, in place of its own
    without: frozenset[str] = frozenset()  # sources of evidence to switch off, among the solver's `sources`
    among: frozenset[str] | None = None  # the only things, by exact name, that an open question may name


@dataclass(frozen=True, slots=True)
class Guess:
    x: str
    y: str
    confidence: float
    outside: tuple[str, ...] = ()  # those of the two names that the catalogue lacks


@dataclass(frozen=True, slots=True)
class Match:
    """Words of the paragraph, and what is known of the guessed thing that they fit."""

    slot: str
    read: str
    known: str


@dataclass(frozen=True, slots=True)
class Clue:
    """Words of the paragraph on one thing."""

    slot: str
    read: str


@dataclass(frozen=True, slots=True)
class Check:
    """How a comparison in the paragraph fares against the knowledge base, for one pair."""

    comparison: WeakComparison | Comparison
    verdict: str  # "supports", "contradicts" or "unknown"
    basis: str | None
    evidence: tuple[str, ...]  # the chain of source sentences


@dataclass(frozen=True, slots=True)
class RuledOut:
    """A pair that would have ranked high, and the comparison that it violates."""

    x: str
    y: str
    check: Check


@dataclass(frozen=True, slots=True)
class Explanation:
    reading: Reading
    matches: tuple[Match, ...] = ()
    checks: tuple[Check, ...] = ()
    ruled_out: tuple[RuledOut, ...] = ()
    margins: Mapping[str, float] = field(
        default_factory=dict
    )  # by source: the answer's lead on the runner-up
    unexplained: tuple[Clue, ...] = ()  # what nothing known of the guessed things accounts for


@dataclass(frozen=True, slots=True)
class Answer:
    x: str
    y: str
    confidence: float
    alternatives: tuple[Guess, ...] = ()
    notes: tuple[str, ...] = ()  # such as a constraint that had to be relaxed
    explanation: Explanation | None = None
    outside: tuple[str, ...] = ()  # as in `Guess`


@dataclass(frozen=True, slots=True)
class World:
    """What all the solvers of one model share."""

    catalogue: Catalogue
    knowledge: "Knowledge"
    encoder: str = ENCODER  # of the vectors that its solvers store

    def core(self) -> "World":
        """Without the things in the set `wide`, and what sentences on them say of any order."""
        from guesstwo.kb.store.knowledge import CoreKnowledge

        if self.catalogue.core is self.catalogue:
            return self
        return World(self.catalogue.core, CoreKnowledge(self.knowledge), self.encoder)


@dataclass(frozen=True, slots=True)
class Training:
    world: World
    examples: Sequence[Example]
    valid: Sequence[Example] = ()  # for early stopping; may be empty
    seed: int = 0
    settings: Mapping[str, str] = field(default_factory=dict)  # from `--set NAME=VALUE`

    def core(self) -> "Training":
        """With only the things outside the set `wide`, and the paragraphs on two of those."""
        world = self.world.core()
        known = world.catalogue.index
        examples, valid = (
            [e for e in part if e.x in known and e.y in known] for part in (self.examples, self.valid)
        )
        if self.examples and not examples:
            raise GuesstwoError(
                'this solver leaves out the things in the set "wide", and every paragraph is on one of those.'
            )
        return replace(self, world=world, examples=examples, valid=valid)


class Solver(Saveable[World]):
    """One that was saved under another `version` is trained again."""

    reads: ClassVar[bool] = True  # False if `reading.text` is all it needs, which spares the parser
    sources: ClassVar[tuple[str, ...]] = ()  # what `Options.without` and `ablate` can switch off
    settings: ClassVar[tuple[str, ...]] = ()  # the names that `Training.settings` may hold
    threads: ClassVar[int] = 1  # how many batches it is worth solving at once
    takes_unknown_choices: ClassVar[bool] = False
    core_only: ClassVar[bool] = False  # its world and its corpus leave out the things in the set `wide`

    @classmethod
    def own_settings(cls, settings: Mapping[str, str]) -> dict[str, str]:
        return {name: str(value) for name, value in sorted(settings.items()) if name in cls.settings}

    @classmethod
    @abstractmethod
    def train(cls, training: Training) -> Self: ...

    @abstractmethod
    def solve(self, questions: Sequence[Question], options: Options) -> list[Answer]: ...

    def extended(self, world: World, entities: Sequence[Entity]) -> Self | None:
        """This solver for a world whose catalogue ends in these new things. None if that takes retraining."""
        return None
