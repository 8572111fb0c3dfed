"""An inverted index of terms, read as a unigram language model of each thing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from guesstwo.solvers.hybrid.passages import EncodedPassage

_HALVES = 2  # counts are stored as whole numbers of halves
_PRIOR_LENGTH = 100  # Dirichlet smoothing, in terms: a thing with little text does not win on one word


@dataclass(frozen=True, slots=True)
class Postings:
    """One entry for each term of a query and each thing that it is used of."""

    terms: np.ndarray  # positions in the query
    things: np.ndarray
    lifts: np.ndarray  # how many times likelier the term is for this thing than overall


@dataclass(frozen=True, slots=True)
class Lexicon:
    """`counts` and `lengths` have two rows: for all passages, and for the corpus's alone."""

    terms: np.ndarray  # sorted
    bounds: np.ndarray  # where each term's postings start, then their end
    things: np.ndarray
    counts: np.ndarray
    lengths: np.ndarray  # each thing's sum of counts

    @classmethod
    def build(cls, passages: Sequence[EncodedPassage], size: int, base: Self | None = None) -> Self:
        """For a catalogue of this size, from these passages and those that `base` holds."""
        sizes = [len(passage.terms) for passage in passages]
        weights = np.array([(p.weight, p.weight * p.from_corpus) for p in passages], np.float32).T
        terms = np.concatenate([passage.terms for passage in passages])
        things = np.repeat([passage.thing for passage in passages], sizes)
        counts = np.repeat(_HALVES * weights, sizes, axis=1)
        if base:
            terms = np.r_[np.repeat(base.terms, np.diff(base.bounds)), terms]
            things, counts = np.r_[base.things, things], np.c_[base.counts, counts]
        keys, cells = np.unique(terms.astype(np.int64) * size + things, return_inverse=True)
        counts = np.array([np.bincount(cells, row).clip(max=255) for row in counts], np.uint8)
        terms, starts = np.unique(keys // size, return_index=True)
        things = (keys % size).astype(np.min_scalar_type(size))
        lengths = np.array([np.bincount(things, row, size) for row in counts], np.float32) / _HALVES
        return cls(
            terms.astype(np.uint32), np.r_[starts, len(keys)].astype(np.int32), things, counts, lengths
        )

    def document_frequencies(self, terms: np.ndarray) -> np.ndarray:
        """Of how many things each term is used."""
        starts, ends = self._spans(terms)
        return ends - starts

    def postings(self, terms: np.ndarray, corpus_only: bool = False) -> Postings:
        starts, ends = self._spans(terms)
        sizes = ends - starts
        cells = np.repeat(ends - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
        places, things = np.repeat(np.arange(len(terms)), sizes), self.things[cells].astype(np.intp)
        counts, lengths = (
            self.counts[int(corpus_only), cells] / np.float32(_HALVES),
            self.lengths[int(corpus_only)],
        )
        overall = (np.bincount(places, counts, len(terms)) + 2) / (lengths.sum() + 2 * len(self.terms) + 1)
        lifts = counts / ((lengths[things] + _PRIOR_LENGTH) * np.repeat(overall.astype(np.float32), sizes))
        return Postings(places, things, lifts)

    def arrays(self) -> dict[str, np.ndarray]:
        """To store. Gaps compress better than sorted values."""
        gaps = {
            name: np.diff(getattr(self, name), prepend=0).astype(np.uint32) for name in ("terms", "bounds")
        }
        return gaps | {"things": self.things, "counts": self.counts, "lengths": self.lengths}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> Self:
        terms, bounds = (
            np.cumsum(arrays["terms"], dtype=np.uint32),
            np.cumsum(arrays["bounds"], dtype=np.int32),
        )
        return cls(terms, bounds, arrays["things"], arrays["counts"], arrays["lengths"])

    def _spans(self, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return self.bounds[self.terms.searchsorted(terms)], self.bounds[
            self.terms.searchsorted(terms, "right")
        ]
