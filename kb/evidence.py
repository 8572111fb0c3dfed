"""What a knowledge base is built from: facts about named things, each with its source."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from guesstwo.kb.facts import Example, other
from guesstwo.kb.language.mentions import fill

Pair = tuple[str, str]  # greater, lesser
Range = tuple[float, float]  # low, high
MODEL_WRITTEN = "model-written"  # as the source of a table's rows, it is pointed out in answers


class Statement(NamedTuple):
    """A sentence that orders two things, or calls them equal."""

    scale: str
    aspect: str  # empty for the things as wholes
    greater: str
    lesser: str
    tie: bool
    sentence: str
    source: str


class Measure(NamedTuple):
    """A figure or a range for one thing, in the unit that its source gave."""

    scale: str
    thing: str
    low: float
    high: float
    unit: str
    sentence: str  # empty for a row of a table
    source: str


class Rating(NamedTuple):
    """A judgement of where a thing stands on a scale. Only estimates use it."""

    scale: str
    thing: str
    value: float
    source: str


class Trait(NamedTuple):
    """An absolute frame of a named thing."""

    thing: str
    predicate: str
    value: str
    negated: bool
    source: str


@dataclass(frozen=True, slots=True)
class Edge:
    """A stated ordering. Each sentence is one vote, and `sources` says where each came from."""

    greater: str
    lesser: str
    votes: int
    sentences: tuple[str, ...]
    sources: tuple[str, ...]
    against: int = 0  # votes for the opposite

    def quoted(self) -> list[str]:
        """The sentences, each after the ordering read from it: a sentence may name only one of the two."""
        return [f"{self.greater} > {self.lesser}: {sentence}" for sentence in self.sentences]


@dataclass(slots=True)
class Evidence:
    """Sets, so that hearing the same thing twice changes nothing."""

    statements: set[Statement] = field(default_factory=set)
    measures: set[Measure] = field(default_factory=set)
    ratings: set[Rating] = field(default_factory=set)
    traits: set[Trait] = field(default_factory=set)

    def add_examples(self, examples: Iterable[Example]) -> None:
        for example in examples:
            source = str(example.id)
            self.statements.update(statements_of(example))
            for frame in example.reading.frames:
                value = fill(frame.value, example.x, example.y)
                self.traits.add(
                    Trait(example.name(frame.slot), frame.predicate, value, frame.negated, source)
                )
            for figure in example.reading.quantities:
                if not figure.aspect:
                    sentence = fill(figure.sentence, example.x, example.y)
                    thing = example.name(figure.slot)
                    self.measures.add(
                        Measure(figure.scale, thing, figure.low, figure.high, figure.unit, sentence, source)
                    )


def statements_of(example: Example) -> Iterable[Statement]:
    """The example's comparisons, with the names in place of X and Y."""
    if example.x == example.y:
        return
    for comparison in example.reading.comparisons:
        slot = comparison.greater
        names = (example.name(slot), example.name(other(slot))) if slot else sorted((example.x, example.y))
        sentence = fill(comparison.sentence, example.x, example.y)
        aspect = comparison.aspect or ""
        yield Statement(comparison.scale, aspect, names[0], names[1], not slot, sentence, str(example.id))


def tally(statements: Iterable[Statement]) -> dict[Pair, Edge]:
    """The claims that these statements of one scale make, before any conflict is settled."""
    said: dict[Pair, set[tuple[str, str]]] = defaultdict(set)
    for statement in statements:
        if not statement.tie and statement.greater != statement.lesser:
            said[statement.greater, statement.lesser].add((statement.source, statement.sentence))
    edges = {}
    for greater, lesser in sorted(said):
        sources, sentences = zip(*sorted(said[greater, lesser]), strict=True)
        against = len(said.get((lesser, greater), ()))
        edges[greater, lesser] = Edge(greater, lesser, len(sentences), sentences, sources, against)
    return edges
