"""The second stage: columns that say how well each pair fits the paragraph, and how likely a pair it is."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from guesstwo.solvers.hybrid.retrieval import THING_SHARE, Query
from guesstwo.solvers.hybrid.terms import NEGATED

# Each source of evidence, and the columns that come from it.
COLUMNS = {
    "words": ("words", "words_order", "words_mixture"),
    "embeddings": ("meaning", "meaning_order", "zero_shot"),
    "likeness": ("similarity", "subcategory", "category", "kin_apart"),
    "rivals": ("rivalry",),
    "names": ("familiarity", "named", "coverage"),
    "lattices": ("lattices",),
    "quantities": ("ranges", "figures"),
    "estimates": ("estimates",),
}
SOURCE_OF = {column: source for source, columns in COLUMNS.items() for column in columns}

# The chance that a term said of X, of Y and of both describes X. Clauses do stray, so it is never 0 or 1.
_ABOUT_X = np.array([0.85, 0.15, 0.5], np.float32)
_USUAL_TERMS = 50


Pair = tuple[str, str]  # the names of X and Y


@dataclass(frozen=True, slots=True)
class Shortlist:
    """Pairs, with a value in each column for each."""

    query: Query
    pairs: list[Pair]
    columns: dict[str, np.ndarray]

    def blend(self, weights: Mapping[str, float]) -> np.ndarray:
        return weighted_sum(self.columns, weights)

    def keep(self, rows: Sequence[int]) -> "Shortlist":
        columns = {name: column.take(rows) for name, column in self.columns.items()}
        return Shortlist(self.query, [self.pairs[row] for row in rows], columns)

    def margins(self, weights: Mapping[str, float], first: int, second: int) -> dict[str, float]:
        """Each source's part in one row's lead over another. They sum to the lead."""
        margins: dict[str, float] = defaultdict(float)
        for name, column in self.columns.items():
            margins[SOURCE_OF.get(name, name)] += weights.get(name, 0) * float(column[first] - column[second])
        return {source: round(margin, 3) for source, margin in margins.items() if abs(margin) >= 0.0005}


def weighted_sum(columns: Mapping[str, np.ndarray], weights: Mapping[str, float]) -> np.ndarray:
    return np.array([weights.get(name, 0) for name in columns]) @ np.array(list(columns.values()))


def fit_columns(query: Query, xs: np.ndarray, ys: np.ndarray) -> dict[str, np.ndarray]:
    """For these pairs of things, every column but those of the knowledge base."""
    things, places = np.unique(np.concatenate([xs, ys]), return_inverse=True)
    x, y = places[: len(xs)], places[len(xs) :]
    lifts, prototypes = THING_SHARE * query.lifts(things), query.prototypes[things]
    words, meaning = np.log1p(lifts) @ query.weights.T, prototypes @ query.vectors[2]
    words_lead, meaning_lead = words[:, 0] - words[:, 1], prototypes @ query.contrast
    # The longer a side, the more of the other thing gets into its embedding.
    length = np.clip(np.sqrt(len(query.terms) / _USUAL_TERMS), 0.5, 2)
    fit = {
        "words": words[x, 2] + words[y, 2],
        "words_order": words_lead[x] - words_lead[y],
        "meaning": meaning[x] + meaning[y],
        "meaning_order": (meaning_lead[x] - meaning_lead[y]) / length,
        "words_mixture": _mixture(query, lifts, x, y),
    }
    columns = {name: query.informativeness * column for name, column in fit.items()}
    columns |= _pair_priors(query, xs, ys, (prototypes @ prototypes.T)[x, y])
    columns |= {name: values[x] + values[y] for name, values in _thing_priors(query, things).items()}
    return switched(query, columns)


def switched(query: Query, columns: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """With zeros for the sources that are switched off."""
    return {
        name: values * 0 if SOURCE_OF.get(name) in query.without else values
        for name, values in columns.items()
    }


def _mixture(query: Query, lifts: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The log likelihood of the terms if each came from one of the pair, whichever explains it."""
    side, term = np.nonzero(query.said * lifts.any(axis=0))
    about_x, lifts = _ABOUT_X[side], lifts[:, term]
    return np.log1p((about_x * lifts)[x] + ((1 - about_x) * lifts)[y]) @ query.weights[2, term]


def _pair_priors(query: Query, xs: np.ndarray, ys: np.ndarray, cosines: np.ndarray) -> dict[str, np.ndarray]:
    priors = query.index.priors
    subcategory, category = 1.0 * (priors.classes[:, xs] == priors.classes[:, ys])
    together = {
        "similarity": cosines,
        "subcategory": subcategory,
        "category": category,
        "rivalry": np.sqrt(priors.rivalry_of(xs, ys)),
    }
    columns = {name: values * query.is_comparative for name, values in together.items()}
    return columns | {"kin_apart": (subcategory + category) * (not query.is_comparative)}


def _thing_priors(query: Query, things: np.ndarray) -> dict[str, np.ndarray]:
    priors, names = query.index.priors, query.index.priors.name_terms[things]
    return {
        "familiarity": priors.familiarity[things],
        "coverage": np.log(10 + query.index.lexicon.lengths[0, things]),
        "named": 1.0 * (names[:, None] == query.terms & ~np.uint32(NEGATED)).any(axis=1),
    }
