"""A paragraph parted into what it says of X, of Y and of both; and a corpus parted likewise."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from guesstwo.kb.entities import Catalogue, Entity
from guesstwo.kb.facts import SLOTS, Example, Reading
from guesstwo.kb.language.mentions import fill, mentions
from guesstwo.kb.language.scales import resolve_scale
from guesstwo.kb.support.embeddings import WIDTH, encoder
from guesstwo.solvers.hybrid.terms import frame_terms, plain_words, word_terms

_DEGREE = frozenset(
    "more less much far lot bit way slightly even usually generally not no never any unlikely".split()
)
_SHARED_WEIGHT = 0.5  # of what a paragraph says of both things, in the profile of each


@dataclass(frozen=True, slots=True)
class Sides:
    """`texts`, `words` and `vectors` have an entry for X, for Y and for both; `frames` for X and Y."""

    reading: Reading
    texts: tuple[str, ...]
    words: tuple[np.ndarray, ...]
    vectors: np.ndarray
    frames: tuple[np.ndarray, ...]
    telling: float  # from 0 for a bare comparison, whose words describe nothing, to 1
    related: bool  # False for two separate accounts, whose things need not be alike


@dataclass(frozen=True, slots=True)
class Passage:
    """Some text about one known thing."""

    thing: int
    described: bool  # from the thing's description, not from a paragraph
    weight: float
    words: np.ndarray
    frames: np.ndarray
    vector: np.ndarray


def side_texts(reading: Reading) -> tuple[str, ...]:
    parts: list[list[str]] = [[], [], []]
    for clause in reading.clauses:
        side = SLOTS.index(clause.slots[0]) if len(clause.slots) == 1 else 2
        parts[side].append(reading.text[clause.start : clause.end].strip())
    return tuple(" ".join(part) for part in parts)


@lru_cache(128)  # a batch is evaluated twice: open-ended, and with choices
def embed(text: str) -> np.ndarray:
    return encoder().embed([fill(text, "it", "it")])[0] if text else np.zeros(WIDTH, np.float32)


def split(reading: Reading) -> Sides:
    texts = side_texts(reading)
    return Sides(
        reading,
        texts,
        tuple(map(word_terms, texts)),
        np.array([embed(text) for text in texts]),
        tuple(frame_terms(frame for frame in reading.frames if frame.slot == slot) for slot in SLOTS),
        _telling(reading),
        _related(reading),
    )


def accounts(entity: Entity) -> list[str]:
    """The lines of a thing's description, or its name if it has none."""
    return [line.strip() for line in entity.description.splitlines() if line.strip()] or [entity.name]


def described(entities: Iterable[Entity], first: int = 0) -> Iterator[Passage]:
    for thing, entity in enumerate(entities, first):
        for text in accounts(entity):
            weight = 1.0 if entity.description else 0.2
            yield Passage(thing, True, weight, word_terms(text), frame_terms(()), embed(text))


def told(example: Example, sides: Sides, catalogue: Catalogue) -> Iterator[Passage]:
    for side, slot in enumerate(SLOTS):
        thing = catalogue.index[example.name(slot)]
        if sides.texts[side]:
            yield Passage(thing, False, 1.0, sides.words[side], sides.frames[side], sides.vectors[side])
        if sides.texts[2]:
            yield Passage(thing, False, _SHARED_WEIGHT, sides.words[2], frame_terms(()), sides.vectors[2])


def _telling(reading: Reading) -> float:
    scales = {comparison.scale for comparison in (*reading.comparisons, *reading.denials)}
    words = [word for word in plain_words(reading.text) if word not in _DEGREE] if scales else []
    others = [word for word in words if (resolve_scale(word) or ("",))[0] not in scales]
    return min(1.0, 2 * len(others) / len(words)) if words else 1.0


def _related(reading: Reading) -> bool:
    """Whether the text ever speaks of the two together."""
    sentences: Sequence[str] = reading.text.replace("?", ".").replace("!", ".").split(". ")
    return (
        bool(reading.comparisons or reading.denials)
        or any(len(clause.slots) == 2 for clause in reading.clauses)
        or any(len({slot for *_, slot in mentions(sentence)}) == 2 for sentence in sentences)
    )
