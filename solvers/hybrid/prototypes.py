"""One vector for each thing: the mean of its passages, in a space where wording counts for less."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from guesstwo.kb.support.embeddings import WIDTH, unit
from guesstwo.solvers.hybrid.passages import EncodedPassage

_SHRINKAGE = 0.5
_STEPS = 64  # to a unit: coarse enough to compress to four bits, and a cosine moves by about 0.005
_WELL_KNOWN = 3  # the weight of passages from which a thing shows how its passages differ


@dataclass(frozen=True)
class Prototypes:
    quantized: np.ndarray  # (2, things, WIDTH): from all passages, and from the corpus's alone
    centre: np.ndarray
    whitening: np.ndarray

    @classmethod
    def build(cls, passages: Sequence[EncodedPassage], size: int, base: Self | None = None) -> Self:
        """For a catalogue of this size. With a `base`, the passages are on the things that it lacks."""
        known = base.quantized if base else np.empty((2, 0, WIDTH), np.int8)
        things = np.array([passage.thing for passage in passages]) - known.shape[1]
        vectors = np.array([passage.vector for passage in passages])
        weights = np.array([(p.weight, p.weight * p.from_corpus) for p in passages], np.float32).T
        totals = np.array([np.bincount(things, row, size - known.shape[1]) for row in weights])[..., None]
        means = np.zeros((*totals.shape[:2], WIDTH), np.float32)
        for mean, row in zip(means, weights, strict=True):
            np.add.at(mean, things, vectors * row[:, None])
        means /= np.maximum(totals, 1e-6)
        if base:
            centre, whitening = base.centre, base.whitening
        else:
            residuals = (vectors - means[0, things])[totals[0, things, 0] > _WELL_KNOWN]
            centre, whitening = vectors.mean(axis=0), _whitening(residuals)
        new = np.round(_STEPS * unit((means - centre) @ whitening) * (totals > 0)).astype(np.int8)
        return cls(np.concatenate([known, new], axis=1), centre, whitening)

    def vectors(self, corpus_only: bool = False) -> np.ndarray:
        return self._of_corpus if corpus_only else self._of_all

    def whiten(self, vectors: np.ndarray) -> np.ndarray:
        return unit((vectors - self.centre) @ self.whitening)

    @cached_property
    def _of_all(self) -> np.ndarray:
        return self.quantized[0] * np.float32(1 / _STEPS)

    @cached_property
    def _of_corpus(self) -> np.ndarray:
        return self.quantized[1] * np.float32(1 / _STEPS)


def _whitening(residuals: np.ndarray) -> np.ndarray:
    """Shrinks the directions in which passages on one thing differ; the fewer the passages, the less."""
    variances, axes = np.linalg.eigh(residuals.T @ residuals)
    variances = variances / max(variances.mean(), 1e-6)
    scales = np.sqrt(np.maximum(variances, 0) + _SHRINKAGE + 2 * WIDTH / max(len(residuals), 1))
    return (axes / scales).astype(np.float32)
