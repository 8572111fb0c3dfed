"""The interface that every reader has."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import ClassVar

from guesstwo.kb.facts import Reading
from guesstwo.kb.support.errors import GuesstwoError


class TextRefusedError(GuesstwoError):
    """The parser would not take one text, though it may take the next."""


class Reader(ABC):
    name: ClassVar[str]

    @abstractmethod
    def read_many(self, texts: Iterable[str]) -> Iterator[Reading]:
        """A reading for each text, in order, without waiting for the last text."""

    def try_many(self, texts: Iterable[str]) -> Iterator[Reading | TextRefusedError]:
        """As `read_many`, but a refused text gives its error and the rest are still read."""
        return self.read_many(texts)

    def read(self, text: str) -> Reading:
        [reading] = self.read_many([text])
        return reading
