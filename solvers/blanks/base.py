"""The interface that every solver of blanks has."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeVar

import numpy as np

from guesstwo.solvers.blanks.documents import Document
from guesstwo.solvers.common.settings import check_seed
from guesstwo.solvers.saving import Saveable

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class BlankSettings:
    seed: int = 0
    vectors: str | Path | None = None  # a GloVe or word2vec file
    language_model: str | None = None

    def __post_init__(self) -> None:
        check_seed(self.seed)


@dataclass(frozen=True, slots=True)
class BlankTraining:
    documents: Iterable[Document]  # can be read more than once, and may not fit in memory
    valid: Sequence[Document] = ()
    settings: BlankSettings = BlankSettings()
    epochs: int | None = None
    minutes: float | None = None
    peepholes: bool = True
    checkpoint: Path | None = None


class BlankSolver(Saveable[BlankSettings]):
    batch_pairs = 2_000  # how many pairs it likes to be given at once

    @classmethod
    def train(cls, training: BlankTraining) -> Self:
        raise NotImplementedError

    @abstractmethod
    def probabilities(self, documents: Sequence[Document]) -> list[np.ndarray]:
        """For each document, a row for each blank, taken alone, that sums to one over the candidates."""


def tables(values: np.ndarray, documents: Sequence[Document]) -> list[np.ndarray]:
    """One value for each pair, as each document's table of blanks by candidates."""
    parts = np.split(values.astype(float), np.cumsum([document.pairs for document in documents])[:-1])
    return [part.reshape(document.blanks, -1) for part, document in zip(parts, documents, strict=True)]


def in_batches(items: Iterable[T], pairs: int = 2_000) -> Iterator[list[T]]:
    """Documents in batches of about so many pairs, which bounds memory. Anything else counts as one."""
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += item.pairs + len(item.text) // 500 if isinstance(item, Document) else 1
        if size >= pairs:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
