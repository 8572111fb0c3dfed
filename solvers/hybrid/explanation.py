"""Which known text each clause of a paragraph matched, and which clauses matched none."""

import gzip
import json
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

import numpy as np

from guesstwo.kb.entities import Catalogue
from guesstwo.kb.facts import SLOTS, Example, Reading, Slot
from guesstwo.kb.language.mentions import fill
from guesstwo.kb.names import split_sense
from guesstwo.solvers.base import Clue, Match
from guesstwo.solvers.hybrid.index import Index
from guesstwo.solvers.hybrid.passages import description_lines
from guesstwo.solvers.hybrid.sides import embed
from guesstwo.solvers.hybrid.terms import NEGATED, term_weights, word_terms

_SHOWN = 3  # matches for each side
_EMBEDDED = 4  # of the known texts that share most with a clause
_ENOUGH = 0.6  # the least sum of the share of words in common and the cosine


class Quotations:
    """The corpus's clauses on each thing. They are unpacked only for an explanation."""

    def __init__(self, packed: bytes) -> None:
        self._packed = packed

    @classmethod
    def of(cls, examples: Iterable[Example], catalogue: Catalogue) -> "Quotations":
        clauses: dict[int, list[str]] = {}  # by position, as a thing may be renamed
        for example in examples:
            x, y = (split_sense(name)[0] for name in (example.x, example.y))
            for text, slots in _clauses(example.reading):
                for slot in slots:
                    clauses.setdefault(catalogue.index[example.name(slot)], []).append(fill(text, x, y))
        return cls(gzip.compress(json.dumps(clauses).encode(), mtime=0))

    def save(self, path: Path) -> None:
        path.write_bytes(self._packed)

    def on(self, thing: int) -> list[str]:
        return self._clauses.get(str(thing), [])

    @cached_property
    def _clauses(self) -> dict[str, list[str]]:
        return json.loads(gzip.decompress(self._packed))


def match_clauses(
    reading: Reading, names: tuple[str, str], catalogue: Catalogue, quotations: Quotations, index: Index
) -> tuple[tuple[Match, ...], tuple[Clue, ...]]:
    """The clauses that best fit each thing, with the nearest known text; and those that fit none."""
    matches, unexplained = [], []
    for slot, name in zip(SLOTS, names, strict=True):
        if name not in catalogue.index:
            continue
        known = [part for line in description_lines(catalogue[name]) for part in line.split(". ")]
        known += quotations.on(catalogue.index[name])
        terms = {text: word_terms(text) for text in known}
        found = []
        for text, slots in _clauses(reading):
            if (slot in slots or not slots) and len(word_terms(text)):
                strength, nearest = _nearest(text, terms, index)
                if strength >= _ENOUGH:
                    found.append((strength * len(text) ** 0.25, Match(slot, text, nearest)))
                elif slots:
                    unexplained.append(Clue(slot, text))
        matches += [match for _, match in sorted(found, key=lambda pair: -pair[0])[:_SHOWN]]
    return tuple(matches), tuple(unexplained)


def _nearest(clause: str, known: dict[str, np.ndarray], index: Index) -> tuple[float, str]:
    """The known text that supports a clause best. One that denies what it affirms is no support."""
    terms = word_terms(clause)
    frequencies = index.lexicon.document_frequencies(terms)
    weights = np.log(1 + len(index) / (1 + frequencies)) * term_weights(terms)
    opposites = np.setdiff1d(terms ^ NEGATED, terms)
    shared = {
        text: float(weights[np.isin(terms, own)].sum() / weights.sum())
        for text, own in known.items()
        if not np.isin(opposites, own).any()
    }
    closest = sorted(shared, key=lambda text: (-shared[text], len(text)))[:_EMBEDDED]
    vector = embed(fill(clause, "it", "it"), index.encoder)
    scored = ((shared[text] + float(embed(text, index.encoder) @ vector), text) for text in closest)
    return max(scored, default=(0.0, ""))


def _clauses(reading: Reading) -> Iterator[tuple[str, tuple[Slot, ...]]]:
    return (
        (reading.text[clause.start : clause.end].strip(" \n,;:."), clause.slots) for clause in reading.clauses
    )
