"""What is known of each thing, in pieces: the lines of its description, and its sides of paragraphs."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from guesstwo.kb.entities import Catalogue, Entity
from guesstwo.kb.facts import SLOTS, Example
from guesstwo.kb.names import split_sense
from guesstwo.kb.support.embeddings import Encoder
from guesstwo.solvers.hybrid.sides import Sides, embed
from guesstwo.solvers.hybrid.terms import word_terms

# A description holds more facts than one side of a paragraph, and what is said of both things fewer.
_DESCRIPTION, _SIDE, _SHARED, _NAME = 1.5, 1.0, 0.5, 0.5


@dataclass(frozen=True, slots=True)
class EncodedPassage:
    thing: int
    from_corpus: bool
    weight: float
    terms: np.ndarray
    vector: np.ndarray


def description_lines(entity: Entity) -> list[str]:
    return [line.strip() for line in entity.description.splitlines() if line.strip()]


def of_entity(thing: int, entity: Entity, encoder: Encoder) -> Iterator[EncodedPassage]:
    """The name goes into the vectors, as the encoder knows many things; no paragraph has it as a term."""
    name, sense = split_sense(entity.name)
    yield EncodedPassage(
        thing, False, _NAME, word_terms(f"{entity.subcategory}. {sense}"), embed(name, encoder)
    )
    for line in description_lines(entity):
        yield EncodedPassage(thing, False, _DESCRIPTION, word_terms(line), embed(f"{name}: {line}", encoder))


def of_example(example: Example, catalogue: Catalogue, encoder: Encoder) -> Iterator[EncodedPassage]:
    sides = Sides.of(example.reading, encoder)
    for own, slot in enumerate(SLOTS):
        thing = catalogue.index[example.name(slot)]
        for side, weight in ((own, _SIDE), (2, _SHARED)):
            if sides.texts[side]:
                yield EncodedPassage(thing, True, weight, sides.terms[side], sides.vectors[side])
