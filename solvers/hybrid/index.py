"""Profiles, made ready to score paragraphs against."""

import numpy as np

from guesstwo.kb.entities import Catalogue
from guesstwo.kb.support.embeddings import unit
from guesstwo.solvers.hybrid.lexicon import Counts, Lexicon
from guesstwo.solvers.hybrid.profiles import Profiles
from guesstwo.solvers.hybrid.terms import stems, term

# A description holds more facts than one side of a paragraph, and counts for more.
DESCRIBED_WORDS, DESCRIBED_VECTORS = 1.5, 2.0


class Index:
    def __init__(self, profiles: Profiles, catalogue: Catalogue, descriptions: bool = True) -> None:
        size = len(catalogue)
        tables = [(profiles.told, 1.0), (profiles.described, DESCRIBED_WORDS)]
        self.words = Lexicon(Counts.joined(tables) if descriptions else profiles.told, size)
        self.frames = Lexicon(profiles.frames, size)
        self._whitening, self._mean = profiles.whitening[:-1], profiles.whitening[-1]
        sums = profiles.sums[:, 0] + descriptions * DESCRIBED_VECTORS * profiles.sums[:, 1]
        self.prototypes = self.whiten(sums[:, :-1] / np.maximum(sums[:, -1:], 1e-6))
        self._mean_name = profiles.names[:, :-1].mean(axis=0)
        self.name_vectors = self.centre_names(profiles.names[:, :-1])
        self.name_terms = np.array([term(" ".join(stems(name))) for name in catalogue.names], np.uint32)
        self.familiarity = 0.4 * profiles.names[:, -1] + 0.6 * np.log1p(self.words.users(self.name_terms))
        self.subcategories = self._groups([entity.subcategory for entity in catalogue])
        self.categories = self._groups([entity.category for entity in catalogue])

    def whiten(self, vectors: np.ndarray) -> np.ndarray:
        return unit((vectors - self._mean) @ self._whitening)

    def centre_names(self, vectors: np.ndarray) -> np.ndarray:
        return unit(vectors - self._mean_name)

    def _groups(self, labels: list[str]) -> np.ndarray:
        """A number for each label. A thing with none borrows that of the most similar thing that has one."""
        groups, labelled = (
            np.unique(labels, return_inverse=True)[1],
            np.array([bool(label) for label in labels]),
        )
        if labelled.any():
            for thing in np.flatnonzero(~labelled):
                likeness = (self.prototypes @ self.prototypes[thing] + self.words.likeness(thing))[labelled]
                groups[thing] = groups[labelled][likeness.argmax()]
        return groups
