"""The shortlist: likely pairs, and how well each fits the paragraph."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from guesstwo.kb.support.embeddings import unit
from guesstwo.solvers.hybrid.agreement import Agreement
from guesstwo.solvers.hybrid.index import Index
from guesstwo.solvers.hybrid.sides import Sides

THINGS = 24  # shortlisted for each side
PAIRS = 64

# Each source of evidence, and the columns that come from it.
COLUMNS = {
    "words": ("words", "words_whole", "words_swapped", "words_weaker", "words_mixed"),
    "frames": ("frames", "frames_swapped"),
    "embeddings": ("meaning", "meaning_whole", "meaning_swapped", "meaning_weaker", "name_meaning"),
    "likeness": ("like_words", "like_names", "subcategory", "category", "like_apart"),
    "names": ("familiar", "named"),
    "lattices": ("lattices",),
    "quantities": ("ranges", "figures"),
    "estimates": ("estimates",),
}
SOURCE_OF = {column: source for source, columns in COLUMNS.items() for column in columns}

# How much what is said of X, of Y and of both counts toward X and toward Y.
_OWN = np.array([[1.0, 0.0, 0.75], [0.0, 1.0, 0.75]])
# The chance that a term of each of those three describes X. Clauses do stray, so it is never 0 or 1.
_ABOUT_X = np.array([0.9, 0.1, 0.5])
_USUAL_SIZE = 1000  # things
_PHRASE_WEIGHT = 0.3
_THING_SHARE = 0.4  # odds that a term is drawn from its thing's terms and not from all terms


@dataclass(frozen=True, slots=True)
class Shortlist:
    """Pairs, as positions in the catalogue, with a value in each column for each."""

    xs: np.ndarray
    ys: np.ndarray
    columns: dict[str, np.ndarray]

    def blend(self, weights: Mapping[str, float]) -> np.ndarray:
        return np.sum([weight * self.columns[name] for name, weight in weights.items()], axis=0)

    def keep(self, rows: np.ndarray) -> "Shortlist":
        return Shortlist(
            self.xs[rows], self.ys[rows], {k: column[rows] for k, column in self.columns.items()}
        )


class Fit:
    """How well each side of one paragraph fits every thing. Scores have a row for X and one for Y."""

    def __init__(self, sides: Sides, index: Index, without: Collection[str] = ()) -> None:
        self.sides, self.index, self._without = sides, index, without
        self._terms = np.unique(np.concatenate(sides.words))
        self._said = np.zeros((3, len(self._terms)))
        for row, terms in zip(self._said, sides.words, strict=True):
            row[np.searchsorted(self._terms, terms)] = 1
        self._matches = index.words.match(self._terms)
        weighted = sides.vectors * np.sqrt([[len(text)] for text in sides.texts])
        # The trace of the other side decides only where nothing else is said of a thing.
        self.vectors = unit((np.vstack([_OWN, np.ones(3)]) + 1e-3) @ weighted).astype(np.float32)
        meanings = index.whiten(self.vectors) @ index.prototypes.T
        scores = {
            "words": np.array([self._matches.cosines(counts) for counts in _OWN @ self._said]),
            "words_whole": np.tile(self._matches.cosines(), (2, 1)),
            "frames": np.array([index.frames.match(terms).cosines() for terms in sides.frames]),
            "meaning": meanings[:2],
            "meaning_whole": meanings[[2, 2]],
            "name_meaning": self.vectors[:2] @ index.name_vectors.T,
        }
        scores = {name: sides.telling * score for name, score in scores.items()}
        scores["familiar"] = np.tile(index.familiarity, (2, 1))
        scores["named"] = np.tile(np.isin(index.name_terms, self._terms, kind="sort"), (2, 1)).astype(float)
        self.scores = self._switched(scores)
        self._hints: dict[str, float] = {}

    def hint(self, name: str, scores: np.ndarray, weight: float) -> None:
        """Add a column from outside, such as a language model's, which has a say in the shortlist too."""
        self.scores[name], self._hints[name] = scores, weight

    def promise(self) -> np.ndarray:
        """A rough score of every thing for each side."""
        s = self.scores
        own = 14 * s["words"] + 7 * s["meaning"] + 10 * s["words_whole"] + 5 * s["meaning_whole"]
        return own + 0.4 * s["familiar"] + sum(weight * s[name] for name, weight in self._hints.items())

    def shortlist(self, agreement: Agreement, weights: Mapping[str, float]) -> Shortlist:
        """The best pairs of the most promising things, by a blend of the columns."""
        promise = self.promise()
        xs, ys = np.sort(np.argpartition(-promise, min(THINGS, promise.shape[1]) - 1)[:, :THINGS])
        pairs = self.pairs(xs, ys, agreement)
        return pairs.keep(np.argsort(-pairs.blend({**weights, **self._hints}), kind="stable")[:PAIRS])

    def pairs(self, for_x: np.ndarray, for_y: np.ndarray, agreement: Agreement) -> Shortlist:
        """Every pair of two different things, one from each list."""
        index, x, y = self.index, for_x[:, None], for_y[None, :]
        grid = {name: score[0, x] + score[1, y] for name, score in self.scores.items()}
        for name in ("words", "frames", "meaning"):  # what is said of one thing should not fit the other
            grid[f"{name}_swapped"] = self.scores[name][1, x] + self.scores[name][0, y]
        for name in ("words", "meaning"):
            grid[f"{name}_weaker"] = np.minimum(self.scores[name][0, x], self.scores[name][1, y])
        grid["words_mixed"] = self.sides.telling * self._mixed(for_x, for_y)
        likeness = {
            "like_words": np.array([index.words.likeness(thing)[for_y] for thing in for_x.tolist()]),
            "like_names": index.name_vectors[for_x] @ index.name_vectors[for_y].T,
            "subcategory": index.subcategories[x] == index.subcategories[y],
            "category": index.categories[x] == index.categories[y],
        }
        grid |= {name: values * float(self.sides.related) for name, values in likeness.items()}
        grid["like_apart"] = (1.0 * likeness["subcategory"] + likeness["category"]) * (not self.sides.related)
        grid |= agreement.columns(self.sides.reading, for_x, for_y, "closure" not in self._without)
        rows, places = np.nonzero(x != y)
        columns = {name: values[rows, places] for name, values in self._switched(grid).items()}
        return Shortlist(for_x[rows], for_y[places], columns)

    def _mixed(self, for_x: np.ndarray, for_y: np.ndarray) -> np.ndarray:
        """The log likelihood of the terms if each came from one of the pair, whichever explains it."""
        xs, ys = self._matches.lifts_of(for_x), self._matches.lifts_of(for_y)
        used = xs.any(axis=1) | ys.any(axis=1)
        side, term = np.nonzero(self._said * used)
        about_x = _ABOUT_X[side, None].astype(np.float32)
        lifts = (about_x * xs[term])[:, :, None] + ((1 - about_x) * ys[term])[:, None, :]
        weights = np.where(self._terms[term] & 1, _PHRASE_WEIGHT, 1).astype(np.float32)
        # No term can be likelier for one thing than there are things, so a small domain needs scaling up.
        scale = np.sqrt(np.log1p(_USUAL_SIZE) / np.log1p(self._matches.size) / max(len(self._terms), 1))
        return scale * np.tensordot(weights, np.log1p(_THING_SHARE * lifts), 1)

    def _switched(self, values: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        return {
            name: value * 0 if SOURCE_OF.get(name) in self._without else value
            for name, value in values.items()
        }
