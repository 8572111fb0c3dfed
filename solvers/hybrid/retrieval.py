"""The first stage: a rough score of every thing for each side, and from it the pairs worth ranking."""

from collections.abc import Collection, Sequence

import numpy as np

from guesstwo.kb.facts import Reading
from guesstwo.kb.support.embeddings import unit
from guesstwo.solvers.hybrid.index import Index
from guesstwo.solvers.hybrid.sides import Sides, informativeness, is_comparative
from guesstwo.solvers.hybrid.terms import term_weights

THINGS = 20  # for each side; every pair of these is ranked
RIVALS = 60  # pairs of rivals, whose weaker thing may be far down its side's list

THING_SHARE = 0.3  # odds that a term is drawn from its thing's terms and not from all terms
# How much what is said of X, of Y and of both counts toward X, toward Y and toward either.
_VIEWS = np.array([[1, 0, 0.75], [0, 1, 0.75], [1, 1, 1]], np.float32)
_USUAL_SIZE = 20_000  # things, in the catalogue on which the blend is fitted
_WORDS, _EMBEDDINGS, _POPULARITY = 0.6, 14.0, 0.3  # their weights in the retrieval score


class Query:
    """A paragraph, ready to be scored. `weights` and `vectors` have a row for X, for Y and for either."""

    def __init__(self, reading: Reading, index: Index, without: Collection[str] = ()) -> None:
        self.sides = sides = Sides.of(reading, index.encoder)
        self.index, self.without = index, without
        self.informativeness, self.is_comparative = informativeness(reading), is_comparative(reading)
        self.terms = np.unique(np.concatenate(sides.terms))
        self.said = np.zeros((3, len(self.terms)), np.float32)
        for row, terms in zip(self.said, sides.terms, strict=True):
            row[self.terms.searchsorted(terms)] = 1
        self.postings = index.lexicon.postings(self.terms, "descriptions" in without)
        self.prototypes = index.prototypes.vectors("descriptions" in without)
        # No term can be likelier for one thing than there are things, so a small domain needs scaling up.
        scale = np.float32(np.sqrt(np.log1p(_USUAL_SIZE) / np.log1p(len(index))))
        self.weights = scale * unit(np.minimum(_VIEWS @ self.said, 1) * term_weights(self.terms))
        lengths = np.sqrt([[len(text)] for text in sides.texts], dtype=np.float32)
        # The trace of the other side decides only where nothing else is said of a thing.
        self.embeddings = unit((_VIEWS + np.float32(1e-3)) @ (sides.vectors * lengths))
        self.vectors = index.prototypes.whiten(self.embeddings)
        self.contrast = unit(self.vectors[0] - self.vectors[1])  # what tells X from Y

    def lifts(self, things: np.ndarray) -> np.ndarray:
        """A table of these distinct things by the query's terms."""
        rows = np.full(len(self.index), -1, np.int32)
        rows[things] = np.arange(len(things))
        found = np.flatnonzero(rows[self.postings.things] >= 0)
        table = np.zeros((len(things), len(self.terms)), np.float32)
        table[rows[self.postings.things[found]], self.postings.terms[found]] = self.postings.lifts[found]
        return table


def retrieve(queries: Sequence[Query], candidates: np.ndarray) -> list[np.ndarray]:
    """For each query, a row of things for X and a row of things for Y."""
    if not queries:
        return []
    excluded = np.delete(np.arange(len(queries[0].index)), candidates)
    mixed = np.concatenate([_mixed(query, query.vectors) for query in queries])
    cosines = np.split(mixed @ queries[0].prototypes.T, len(queries))  # one pass over the things for all
    return [_pairs(query, _scores(query, own, excluded)) for query, own in zip(queries, cosines, strict=True)]


def _mixed(query: Query, views: np.ndarray) -> np.ndarray:
    """In a comparison, what is said of one thing also shows the other's kind."""
    return views[:2] + (views[2] if query.is_comparative else views[:2])


def _scores(query: Query, cosines: np.ndarray, excluded: np.ndarray) -> np.ndarray:
    postings, without = query.postings, query.without
    scores = cosines * np.float32(_EMBEDDINGS / 2 * ("embeddings" not in without))
    if "words" not in without:
        gains = _WORDS * np.log1p(THING_SHARE * postings.lifts)
        for row, weights in zip(scores, _mixed(query, query.weights), strict=True):
            row += np.bincount(postings.things, gains * weights[postings.terms], len(row))
    if "rivals" not in without:
        scores += _POPULARITY * query.index.priors.popularity
    scores[:, excluded] = -np.inf
    return scores


def _pairs(query: Query, scores: np.ndarray) -> np.ndarray:
    xs, ys = (_best(row, THINGS) for row in scores)
    pairs = np.array([np.repeat(xs, len(ys)), np.tile(ys, len(xs))])
    if "rivals" not in query.without:
        edges = query.index.priors.edges
        pairs = np.c_[pairs, edges[:, _best(scores[0].take(edges[0]) + scores[1].take(edges[1]), RIVALS)]]
    size = scores.shape[1]
    return np.array(np.divmod(np.unique((pairs[0] * size + pairs[1])[pairs[0] != pairs[1]]), size))


def _best(scores: np.ndarray, count: int) -> np.ndarray:
    best = np.argpartition(scores, -count)[-count:] if len(scores) > count else np.arange(len(scores))
    return best[np.isfinite(scores[best])]
