"""Observed positions: ratings, quantities and graded statements, in standard deviations."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache

import numpy as np
from scipy import special

from guesstwo.kb.entities import Catalogue
from guesstwo.kb.evidence import Range, Rating, Trait
from guesstwo.kb.language.scales import adjective_scale, superlative_base

Observations = dict[str, tuple[float, float]]  # each thing's value and its noise

_Source = dict[str, np.ndarray]  # each thing's low and high

_RATING_NOISE, _UNALIGNED_NOISE, _RANGE_NOISE = 0.3, 0.7, 0.05
_MIN_OVERLAP = 5
_DEGREES = (
    dict.fromkeys("very extremely intensely highly super really incredibly most famously too".split(), 1.6)
    | dict.fromkeys("slightly mildly faintly lightly somewhat fairly bit little subtly gently".split(), 0.4)
    | dict.fromkeys("not never no barely hardly nor non".split(), -1.0)
)  # fmt: skip
_TOKEN = re.compile(r"[a-z]+|[,.;:\n]")


def anchors(ratings: Iterable[Rating], ranges: Mapping[str, Mapping[str, Range]]) -> dict[str, Observations]:
    """By scale, the things that a table or a figure places."""
    tables: dict[str, dict[str, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
    for rating in sorted(ratings):
        tables[rating.scale][rating.source][rating.thing] = rating.value
    observed = {
        scale: _anchors(tables[scale].values(), ranges.get(scale, {})) for scale in sorted({*tables, *ranges})
    }
    return {scale: found for scale, found in observed.items() if found}


def graded(
    catalogue: Catalogue, traits: Iterable[Trait], scales: Collection[str]
) -> dict[str, dict[str, float]]:
    """By scale, how strongly descriptions and frames say it of each thing: "very sweet", "harmless"."""

    @cache
    def meaning(word: str) -> tuple[str, float] | None:
        extreme = superlative_base(word)
        scale, direction = adjective_scale(extreme or word)
        return (scale, direction * (2 if extreme else 1)) if scale in scales else None

    texts = [(thing.name, thing.description, 1) for thing in catalogue]
    texts += [(trait.thing, trait.value, -1 if trait.negated else 1) for trait in sorted(traits)]
    totals: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for thing, text, sign in texts:
        degree = 1.0
        for word in _TOKEN.findall(text.lower()):
            if found := meaning(word):
                totals[found[0]][thing] += sign * degree * found[1]
            degree = degree * _DEGREES[word] if word in _DEGREES else 1.0
    return {
        scale: {thing: float(np.arcsinh(total)) for thing, total in said.items()}
        for scale, said in totals.items()
    }


def _anchors(tables: Iterable[dict[str, float]], ranges: Mapping[str, Range]) -> Observations:
    """Each source is put in the units of the largest, and a thing's sources are averaged by precision."""
    sources = [{thing: np.array([value, value]) for thing, value in table.items()} for table in tables]
    measured = dict(zip(ranges, _logarithms(np.array(list(ranges.values()))), strict=True)) if ranges else {}
    sources = [source for source in (measured, *sources) if len({ends.sum() for ends in source.values()}) > 1]
    if not sources:
        return {}
    largest = max(sources, key=len)
    aligned = [_aligned(source, largest) for source in sources]
    pooled = np.sort([ends.mean() for source, _ in aligned for ends in source.values()])
    # Quantities run from fleas to planets, so their rank is used; ratings keep their spacing.
    scores = special.ndtri((np.arange(len(pooled)) + 0.5) / len(pooled))
    if sources[0] is not measured or len(measured) < len(largest) / 4:
        scores = (pooled - pooled.mean()) / pooled.std()
    else:
        pooled, group = np.unique(pooled, return_inverse=True)
        scores = np.bincount(group, scores) / np.bincount(group)
    sums: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(2))
    for original, (source, is_aligned) in zip(sources, aligned, strict=True):
        low, high = np.interp(np.array(list(source.values())), pooled, scores).T
        noise = (
            _UNALIGNED_NOISE if not is_aligned else _RANGE_NOISE if original is measured else _RATING_NOISE
        )
        precision = 1 / (noise**2 + ((high - low) / 3) ** 2)
        for thing, value, weight in zip(source, (low + high) / 2, precision, strict=True):
            sums[thing] += weight * value, weight
    return {thing: (float(total / weight), float(weight**-0.5)) for thing, (total, weight) in sums.items()}


def _aligned(source: _Source, reference: _Source) -> tuple[_Source, bool]:
    """By the things that both hold. With too few of them, the two are supposed to span the same ground."""
    shared = np.array(
        [(ends.mean(), reference[thing].mean()) for thing, ends in source.items() if thing in reference]
    )
    agree = len(shared) >= _MIN_OVERLAP and shared.std(axis=0).all() and np.corrcoef(shared.T)[0, 1] > 0.5
    own, other = (
        shared.T if agree else (np.array(list(each.values())).mean(axis=1) for each in (source, reference))
    )
    slope, middle, target = other.std() / own.std(), own.mean(), other.mean()
    moved = {thing: (ends - middle) * slope + target for thing, ends in source.items()}
    return moved, bool(agree) or source is reference


def _logarithms(ends: np.ndarray) -> np.ndarray:
    """Unless the scale goes below zero. A range from zero starts at a hundredth of its top."""
    return np.log10(np.maximum(ends, ends[:, 1:] / 100)) if ends.min() >= 0 and ends[:, 1].all() else ends
