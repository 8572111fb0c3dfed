"""Choosing between two names when one or both are outside the catalogue."""

import numpy as np

from guesstwo.kb.entities import Catalogue
from guesstwo.kb.names import split_sense
from guesstwo.kb.support.embeddings import unit
from guesstwo.solvers.hybrid.retrieval import Query

_NEIGHBOURS = 5
_SHARPNESS = 10


def lead(query: Query, catalogue: Catalogue, first: str, second: str) -> float:
    """How much better the paragraph fits X = first, Y = second than the reverse, as a cosine."""
    names = query.index.encoder.embed([split_sense(name)[0] for name in (first, second)])
    prototypes = [
        query.prototypes[catalogue.index[name]] if name in catalogue.index else _prototype(query, vector)
        for name, vector in zip((first, second), names, strict=True)
    ]
    by_prototype = query.contrast @ (prototypes[0] - prototypes[1])
    by_name = unit(query.embeddings[0] - query.embeddings[1]) @ (names[0] - names[1])
    return query.informativeness * float(by_prototype + by_name)


def _prototype(query: Query, name: np.ndarray) -> np.ndarray:
    """The name's own embedding, drawn toward the known things that are nearest to it."""
    own = query.index.prototypes.whiten(name)
    cosines = query.prototypes @ own
    nearest = np.argsort(-cosines)[:_NEIGHBOURS]
    borrowed = unit(np.exp(_SHARPNESS * cosines[nearest]) @ query.prototypes[nearest])
    return unit(own + max(cosines[nearest[0]], 0) * borrowed)
