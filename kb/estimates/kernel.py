"""How alike two things are: by kind, by words, by embedding, and by where they stand on other scales."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

import numpy as np
from scipy import sparse

from guesstwo.kb.entities import Catalogue
from guesstwo.kb.estimates.observations import Signs
from guesstwo.kb.store.evidence import Trait
from guesstwo.kb.support.embeddings import encoder, unit

# Each source's share of the prior variance.
_CATEGORY, _SUBCATEGORY, _WORDS, _EMBEDDING, _SCALES, _OWN = 0.2, 0.2, 0.4, 0.3, 0.3, 0.05
_ISLAND = 4.0
_MIN_DESCRIBED = 100  # fewer descriptions teach too little to repay loading the encoder
_EMBEDDED = 160  # characters of a description


class Likeness:
    def __init__(
        self,
        catalogue: Catalogue,
        traits: Iterable[Trait],
        anchored: Mapping[str, Signs],
        names: Collection[str],
    ) -> None:
        self.things = [thing for thing in catalogue if thing.name in names]
        self.row = {thing.name: row for row, thing in enumerate(self.things)}
        self.anchored = anchored
        texts = {thing.name: [thing.description] for thing in self.things}
        for trait in sorted(traits):
            texts.get(trait.thing, []).append(f"{trait.predicate} {trait.value}")
        self._described = {name for name, parts in texts.items() if any(parts)}
        self.words = _tf_idf([" ".join(parts) for parts in texts.values()])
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

    def covariance(self, names: list[str], scale: str, island: np.ndarray) -> np.ndarray:
        """The prior for one scale. `island` numbers the groups of things that comparisons connect."""
        rows = [self.row[name] for name in names]
        categories = [self.things[row].category for row in rows]
        subcategories = [self.things[row].subcategory for row in rows]
        words, vectors = self.words[rows], self.vectors[rows]
        others = [signs for name, signs in self.anchored.items() if name != scale]
        standings = np.array([[signs.get(name, (0, 0))[0] for signs in others] for name in names])
        covariance = _CATEGORY * _same(categories) + _SUBCATEGORY * _same(subcategories)
        covariance += _WORDS * (words @ words.T).toarray() + _EMBEDDING * vectors @ vectors.T
        covariance += _SCALES * standings @ standings.T / 8
        # Ravens beat crows and whales beat dolphins, but that does not put ravens above dolphins.
        covariance += _ISLAND * _same(
            ["" if kind else str(group) for kind, group in zip(subcategories, island, strict=True)]
        )
        bare = np.diff(words.indptr) == 0
        return covariance + np.diag(_OWN + _WORDS * bare)


def _same(labels: list[str]) -> np.ndarray:
    codes = np.unique(labels, return_inverse=True)[1]
    return (codes[:, None] == codes) & np.array([bool(label) for label in labels])


def _tf_idf(texts: list[str]) -> sparse.csr_array:
    counts = [Counter(re.findall(r"\w{3,}", text.lower())) for text in texts]
    spread = Counter(word for words in counts for word in words)
    column: dict[str, int] = defaultdict(lambda: len(column))
    cells = [
        (row, column[word], (1 + np.log(count)) * np.log(len(texts) / spread[word]))
        for row, words in enumerate(counts)
        for word, count in words.items()
        if 1 < spread[word] <= len(texts) / 3
    ]
    rows, columns, weights = np.array(cells).reshape(-1, 3).T
    rows, columns = rows.astype(int), columns.astype(int)
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    return sparse.csr_array((weights, (rows, columns)), shape=(len(texts), len(column) + 1))
