"""What is likely before a paragraph is read: which things are well known, akin, or compared as rivals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from guesstwo.kb.entities import Catalogue
from guesstwo.kb.names import split_sense
from guesstwo.kb.support.embeddings import Encoder, unit
from guesstwo.solvers.hybrid.lexicon import Lexicon
from guesstwo.solvers.hybrid.terms import name_term

_FIRST_WORD, _LAST_WORD = (
    1_900,
    30_522,
)  # BERT's vocabulary lists words from common to rare
_BLOCK = 1024  # things compared with all others at a time


@dataclass(frozen=True)
class Priors:
    name_terms: np.ndarray
    familiarity: np.ndarray  # how common a word the name is, in English and in the passages
    classes: np.ndarray  # a row of subcategory numbers, and one of category numbers
    edges: np.ndarray  # a row of things and a row of their rivals, sorted; each pair is there both ways
    rivalry: np.ndarray  # of each edge: the sum of reciprocal ranks in the two lists of rivals

    @classmethod
    def build(cls, catalogue: Catalogue, encoder: Encoder, lexicon: Lexicon, vectors: np.ndarray) -> Self:
        names = [split_sense(name)[0] for name in catalogue.names]
        name_terms = np.array([name_term(name) for name in names], np.uint32)
        familiarity = 0.6 * _commonness(names, encoder) + 0.4 * np.log1p(
            lexicon.document_frequencies(name_terms)
        )
        labels = [e.subcategory for e in catalogue], [e.category for e in catalogue]
        rivalry: Counter[tuple[int, int]] = Counter()
        for thing, entity in enumerate(catalogue):
            rivals = (catalogue.index.get(name, thing) for name in entity.rivals)
            for rank, rival in enumerate((rival for rival in rivals if rival != thing), 1):
                rivalry.update(dict.fromkeys([(thing, rival), (rival, thing)], 1 / rank))
        edges = sorted(rivalry)
        return cls(
            name_terms,
            familiarity.astype(np.float32),
            np.array([_classes(level, vectors) for level in labels], np.int32),
            np.array(edges, np.int32).reshape(-1, 2).T.copy(),
            np.array([rivalry[edge] for edge in edges], np.float32),
        )

    def rivalry_of(self, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        keys = self._key(xs, ys)
        rows = self._keys.searchsorted(keys)
        found = rows < self._keys.searchsorted(keys, "right")
        values = np.zeros(len(keys), np.float32)
        values[found] = self.rivalry[rows[found]]
        return values

    @cached_property
    def popularity(self) -> np.ndarray:
        """The log of how many rivals each thing has."""
        return np.log1p(np.bincount(self.edges[0], minlength=len(self.name_terms))).astype(np.float32)

    @cached_property
    def _keys(self) -> np.ndarray:
        return self._key(*self.edges)

    def _key(self, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
        return xs.astype(np.int64) * len(self.name_terms) + ys


def _commonness(names: list[str], encoder: Encoder) -> np.ndarray:
    pieces = [encoder.tokenizer.encode(name, add_special_tokens=False).ids for name in names]
    ranks = [ids[0] if len(ids) == 1 and ids[0] > _FIRST_WORD else 1.4 * _LAST_WORD for ids in pieces]
    return np.log(_LAST_WORD / (np.array(ranks) - _FIRST_WORD))


def _classes(labels: Sequence[str], vectors: np.ndarray) -> np.ndarray:
    """A number for each label. A thing with none takes that of the class whose mean is nearest."""
    names, classes = np.unique(labels, return_inverse=True)
    if names[0] or len(names) == 1:
        return classes
    means = np.zeros((len(names), vectors.shape[1]), np.float32)
    np.add.at(means, classes, vectors)
    means = unit(means)
    unlabelled = np.flatnonzero(classes == 0)
    for block in np.array_split(unlabelled, 1 + len(unlabelled) // _BLOCK):
        classes[block] = 1 + (vectors[block] @ means[1:].T).argmax(axis=1)
    return classes
