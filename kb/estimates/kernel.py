"""The prior covariance: by kind, by words, by embedding, and by where they stand on other scales."""

import re
from collections.abc import Collection, Iterable, Mapping

import numpy as np

from guesstwo.kb.entities import Catalogue
from guesstwo.kb.estimates.observations import Observations
from guesstwo.kb.evidence import Trait
from guesstwo.kb.support.embeddings import encoder, unit
from guesstwo.kb.support.tfidf import tf_idf

# Each source's share of the prior variance.
_CATEGORY, _SUBCATEGORY, _WORDS, _EMBEDDING, _SCALES, _OWN = 0.2, 0.2, 0.4, 0.3, 0.3, 0.05
_COMPONENT = 4.0
_MIN_DESCRIBED = 100  # fewer descriptions teach too little to repay loading the encoder
_EMBEDDED = 160  # characters of a description


class Kernel:
    def __init__(
        self,
        catalogue: Catalogue,
        traits: Iterable[Trait],
        anchored: Mapping[str, Observations],
        names: Collection[str],
    ) -> None:
        self.things = [thing for thing in catalogue if thing.name in names]
        self.row = {thing.name: row for row, thing in enumerate(self.things)}
        self.anchored = anchored
        texts = {thing.name: [thing.description] for thing in self.things}
        for trait in sorted(traits):
            texts.get(trait.thing, []).append(f"{trait.predicate} {trait.value}")
        self._described = {name for name, parts in texts.items() if any(parts)}
        rows = [re.findall(r"\w{3,}", " ".join(parts).lower()) for parts in texts.values()]
        self.words, _ = tf_idf(rows, min_df=2, max_df=len(rows) // 3, sublinear_tf=True)
        self.vectors = np.zeros((len(self.things), 0))
        described = [row for row, thing in enumerate(self.things) if thing.description]
        if len(described) >= _MIN_DESCRIBED:
            found = encoder().embed(
                [f"{t.name}: {t.description[:_EMBEDDED]}" for t in self.things if t.description]
            )
            self.vectors = np.zeros((len(self.things), found.shape[1]))
            self.vectors[described] = unit(found - found.mean(axis=0))

    def described(self, names: list[str]) -> np.ndarray:
        return np.array([name in self._described for name in names])

    def covariance(self, names: list[str], scale: str, component: np.ndarray) -> np.ndarray:
        """The prior for one scale. `component` numbers the groups of things that comparisons connect."""
        rows = [self.row[name] for name in names]
        categories = [self.things[row].category for row in rows]
        subcategories = [self.things[row].subcategory for row in rows]
        words, vectors = self.words[rows], self.vectors[rows]
        others = [observed for name, observed in self.anchored.items() if name != scale]
        standings = np.array([[observed.get(name, (0, 0))[0] for observed in others] for name in names])
        covariance = _CATEGORY * _same(categories) + _SUBCATEGORY * _same(subcategories)
        covariance += _WORDS * (words @ words.T).toarray() + _EMBEDDING * vectors @ vectors.T
        covariance += _SCALES * standings @ standings.T / 8
        # Ravens beat crows and whales beat dolphins, but that does not put ravens above dolphins.
        covariance += _COMPONENT * _same(
            ["" if kind else str(group) for kind, group in zip(subcategories, component, strict=True)]
        )
        bare = np.diff(words.indptr) == 0
        return covariance + np.diag(_OWN + _WORDS * bare)


def _same(labels: list[str]) -> np.ndarray:
    codes = np.unique(labels, return_inverse=True)[1]
    return (codes[:, None] == codes) & np.array([bool(label) for label in labels])
