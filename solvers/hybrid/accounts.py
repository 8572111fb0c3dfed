"""The texts that each thing's profile was made from, for showing which of them a paragraph matched."""

import gzip
import json
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from guesstwo.kb.entities import Catalogue
from guesstwo.kb.facts import SLOTS, Example, Slot
from guesstwo.kb.language.mentions import fill
from guesstwo.solvers.base import Match
from guesstwo.solvers.hybrid.features import Fit
from guesstwo.solvers.hybrid.sides import accounts, embed
from guesstwo.solvers.hybrid.terms import word_terms

_SHOWN = 3  # for each side


class Accounts:
    def __init__(self, packed: bytes, catalogue: Catalogue) -> None:
        self._packed, self._catalogue = packed, catalogue

    @classmethod
    def of(cls, examples: Iterable[Example], catalogue: Catalogue) -> "Accounts":
        told: dict[str, list[str]] = {}
        for example in examples:
            reading = example.reading
            for clause in reading.clauses:
                text = _trimmed(reading.text[clause.start : clause.end])
                for slot in clause.slots:
                    told.setdefault(example.name(slot), []).append(fill(text, example.x, example.y))
        return cls(gzip.compress(json.dumps(told).encode(), mtime=0), catalogue)

    def save(self, path: Path) -> None:
        path.write_bytes(self._packed)

    def matches(self, fit: Fit, x: str, y: str) -> tuple[Match, ...]:
        """For each side, the clauses that most favour its thing, each with the known text nearest to it."""
        return tuple(
            match for slot, name in zip(SLOTS, (x, y), strict=True) for match in self._side(fit, slot, name)
        )

    @cached_property
    def _told(self) -> dict[str, list[str]]:
        return json.loads(gzip.decompress(self._packed))

    def _side(self, fit: Fit, slot: Slot, name: str) -> Iterator[Match]:
        reading, index, thing = fit.sides.reading, fit.index, self._catalogue.index[name]
        known = [part for line in accounts(self._catalogue[name]) for part in line.split(". ")]
        known += self._told.get(name, [])
        known_terms = [word_terms(text) for text in known]
        found = []
        for clause in reading.clauses:
            text = _trimmed(reading.text[clause.start : clause.end])
            terms = word_terms(text)
            if (slot not in clause.slots and clause.slots) or not len(terms):
                continue
            matched, vector = index.words.match(terms), _vector(text)
            fits = 2 * matched.cosines() + index.prototypes @ index.whiten(vector)
            weights = matched.query_weights**4  # the rare words are the ones that tell things apart
            shared = [weights[np.isin(terms, each)].sum() / weights.sum() for each in known_terms]
            closest = np.lexsort(([-len(each) for each in known_terms], shared))[-4:]
            best = max(closest, key=lambda i: 2 * shared[i] + _vector(known[i]) @ vector)
            if shared[best] > 0 and fits[thing] > np.median(fits):
                found.append((fits[thing] * len(terms) ** 0.25, Match(slot, text, known[best])))
        return (match for _, match in sorted(found, key=lambda pair: -pair[0])[:_SHOWN])


_vector = lru_cache(2048)(embed)


def _trimmed(clause: str) -> str:
    return clause.strip(" \n,;:.")
