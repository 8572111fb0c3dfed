"""Choosing between two names when one or both are outside the catalogue."""

import numpy as np

from guesstwo.kb.entities import Catalogue
from guesstwo.kb.support.embeddings import encoder, unit
from guesstwo.solvers.hybrid.features import Fit

_NEIGHBOURS = 5
_SHARPNESS = 10


def lead(fit: Fit, catalogue: Catalogue, first: str, second: str) -> float:
    """How much better the paragraph fits X = first, Y = second than the reverse, as a cosine."""
    index = fit.index
    vectors = encoder().embed([first, second])
    prototypes = [
        index.prototypes[catalogue.index[name]] if name in catalogue.index else _prototype(fit, vector)
        for name, vector in zip((first, second), vectors, strict=True)
    ]
    x, y = index.whiten(fit.vectors[:2])
    by_name = (fit.vectors[0] - fit.vectors[1]) @ (vectors[0] - vectors[1])
    return float((x - y) @ (prototypes[0] - prototypes[1]) + by_name)


def _prototype(fit: Fit, name: np.ndarray) -> np.ndarray:
    """The name's own embedding, drawn toward the known things with the nearest names."""
    index = fit.index
    likeness = index.name_vectors @ index.centre_names(name)
    nearest = np.argsort(-likeness)[:_NEIGHBOURS]
    borrowed = unit(np.exp(_SHARPNESS * likeness[nearest]) @ index.prototypes[nearest])
    return unit(index.whiten(name) + max(likeness[nearest[0]], 0) * borrowed)
