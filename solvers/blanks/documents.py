"""A document with blanks, and its candidates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.solvers.blanks.text import BLANK, around_blanks, first_sentence, sentences, subject, words

MAX_CHARACTERS = 500_000
MAX_BLANKS = 200
MAX_CANDIDATES = 1_000
MAX_PAIRS = 20_000  # blanks times candidates
REACH = 60  # words on each side of a blank: web text has "sentences" of any length


@dataclass(frozen=True, slots=True)
class Entity:
    id: str
    name: str
    description: str

    def definition(self) -> list[str]:
        """The words of the description's first sentence, which is all that the paper's models read."""
        return words(first_sentence(self.description))[: 2 * REACH]

    def unnamed(self) -> "Entity":
        """The entity as its description alone gives it, which usually opens with some name."""
        return Entity(self.id, subject(self.description), self.description)


@dataclass(frozen=True, slots=True)
class Context:
    """The words of a blank's sentence, before and after it."""

    left: list[str]
    right: list[str]


@dataclass(frozen=True, slots=True)
class Document:
    id: Any
    text: str
    candidates: tuple[Entity, ...]
    answers: tuple[int, ...] = ()  # for each blank, its place among the candidates; empty if unknown

    def __post_init__(self) -> None:
        blanks, candidates = self.blanks, len(self.candidates)
        if not blanks:
            raise GuesstwoError(f"the text has no blanks. Mark each one with ___ or {BLANK}.")
        if not candidates:
            raise GuesstwoError("there are no candidates to fill the blanks with.")
        for count, limit, what in (
            (len(self.text), MAX_CHARACTERS, "characters"),
            (blanks, MAX_BLANKS, "blanks"),
            (candidates, MAX_CANDIDATES, "candidates"),
            (blanks * candidates, MAX_PAIRS, "pairs of a blank and a candidate"),
        ):
            if count > limit:
                raise GuesstwoError(f"the document has {count:,} {what}; the limit is {limit:,}.")
        if self.answers and len(self.answers) != blanks:
            raise GuesstwoError(f"the counts differ: blanks {blanks}, answers {len(self.answers)}.")

    @property
    def blanks(self) -> int:
        return self.text.count(BLANK)

    @property
    def pairs(self) -> int:
        return self.blanks * len(self.candidates)

    def filled(self, fillers: Sequence[str]) -> str:
        pieces = zip(self.text.split(BLANK), [*fillers, ""], strict=True)
        return "".join(piece + filler for piece, filler in pieces)

    def in_order(self) -> "Document":
        """With its candidates sorted, so that not even a tie depends on the order they came in."""
        ordered = tuple(
            sorted(self.candidates, key=lambda entity: (entity.description, entity.name, entity.id))
        )
        answers = tuple(ordered.index(self.candidates[answer]) for answer in self.answers)
        return replace(self, candidates=ordered, answers=answers)

    def unnamed(self) -> "Document":
        return replace(self, candidates=tuple(entity.unnamed() for entity in self.candidates))

    def contexts(self) -> list[Context]:
        """The paper's context of each blank."""
        found = []
        for sentence in sentences(self.text):
            if BLANK in sentence:
                line, places = around_blanks(sentence, words)
                found += [Context(line[max(0, i - REACH) : i], line[i + 1 : i + 1 + REACH]) for i in places]
        return found
