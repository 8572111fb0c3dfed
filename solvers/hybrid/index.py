"""Everything that is stored of the things. A new thing is only more rows, so adding one trains nothing."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self, TypeVar

import numpy as np

from guesstwo.kb.facts import Example
from guesstwo.kb.support.embeddings import Encoder, encoder
from guesstwo.kb.support.progress import progress
from guesstwo.solvers.base import World
from guesstwo.solvers.hybrid.lexicon import Lexicon
from guesstwo.solvers.hybrid.passages import EncodedPassage, of_entity, of_example
from guesstwo.solvers.hybrid.priors import Priors
from guesstwo.solvers.hybrid.prototypes import Prototypes

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Index:
    encoder: Encoder
    lexicon: Lexicon
    prototypes: Prototypes
    priors: Priors

    def __len__(self) -> int:
        return len(self.priors.name_terms)

    @classmethod
    def build(cls, world: World, examples: Sequence[Example] = (), base: Self | None = None) -> Self:
        """From the catalogue and the corpus, or from a `base` and the things that follow its own."""
        catalogue, model = world.catalogue, encoder(world.encoder)
        things = range(len(base) if base else 0, len(catalogue))
        passages = _encoded(
            lambda thing: of_entity(thing, catalogue.at(thing), model), things, "descriptions"
        )
        passages += _encoded(lambda example: of_example(example, catalogue, model), examples, "paragraphs")
        lexicon = Lexicon.build(passages, len(catalogue), base.lexicon if base else None)
        prototypes = Prototypes.build(passages, len(catalogue), base.prototypes if base else None)
        priors = Priors.build(catalogue, model, lexicon, prototypes.vectors())
        return cls(model, lexicon, prototypes, priors)

    def save(self, path: Path) -> None:
        """Uncompressed: a wheel and git compress it anyway, and inflating it would slow every start."""
        arrays: dict[str, Any] = self.lexicon.arrays()
        for part in (self.prototypes, self.priors):
            arrays |= {field.name: getattr(part, field.name) for field in fields(part)}
        np.savez(path, **arrays)

    @classmethod
    def load(cls, path: Path, world: World) -> Self:
        with np.load(path) as stored:
            arrays = dict(stored)
        return cls(
            encoder(world.encoder),
            Lexicon.from_arrays(arrays),
            Prototypes(*(arrays[field.name] for field in fields(Prototypes))),
            Priors(*(arrays[field.name] for field in fields(Priors))),
        )


def _encoded(
    encode: Callable[[T], Iterable[EncodedPassage]], items: Sequence[T], label: str
) -> list[EncodedPassage]:
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        lists = pool.map(lambda item: list(encode(item)), items)
        return [passage for each in progress(lists, f"Embedding {label}", len(items)) for passage in each]
    finally:
        pool.shutdown(cancel_futures=True)  # or Ctrl-C would wait for them all
