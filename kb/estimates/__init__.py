"""Estimated posterior of things on scales, where no sentence or figure settles a pair.

Each scale is a Gaussian process over things. Alike things are expected to stand close (`kernel`), and
ratings, quantities, graded statements (`observations`) and comparisons all move them (`posterior`).
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace

import networkx as nx
import numpy as np

from guesstwo.kb.entities import Catalogue, Entity
from guesstwo.kb.estimates.kernel import Kernel
from guesstwo.kb.estimates.observations import Observations, anchors, graded
from guesstwo.kb.estimates.posterior import expectation_propagation
from guesstwo.kb.evidence import Evidence, Pair, Range
from guesstwo.kb.names import WIDE
from guesstwo.kb.support import blas
from guesstwo.kb.support.progress import progress

Estimates = dict[str, tuple[float, float]]  # each thing's position and spread

MAX_THINGS = 1500  # on one scale, those with the most evidence: the work is cubic
_MIN_EVIDENCE = 10  # compared pairs, rated things and measured things together
_SUPPORT, _SUPPORT_IF_ANCHORED = 0.2, 0.6  # the share of a category that shows a scale to fit all of it
_GRADED_NOISE = 1.0
# "Better" and "closer" leave out for what, or to what, so they place nothing by itself.
_RELATIVE = frozenset(("quality", "greatness", "usefulness", "distance", "lateness", "frequency", "duration"))
_MISFIT = 0.05  # people disagree even where the evidence is sure


def estimate(
    catalogue: Catalogue, evidence: Evidence, ranges: Mapping[str, Mapping[str, Range]]
) -> dict[str, Estimates]:
    """By scale, an estimate for each thing that the scale makes sense for."""
    catalogue, evidence, ranges = _placeable(catalogue, evidence, ranges)
    votes: dict[str, Counter[Pair]] = defaultdict(Counter)
    for statement in sorted(evidence.statements):
        if not statement.aspect and not statement.tie:
            votes[statement.scale][statement.greater, statement.lesser] += 1
    anchored = anchors(evidence.ratings, ranges)
    scales = sorted(
        s
        for s in (votes.keys() - _RELATIVE) | anchored.keys()
        if len(votes[s]) + len(anchored.get(s, ())) >= _MIN_EVIDENCE
    )
    if not scales:
        return {}
    words = graded(catalogue, evidence.traits, scales)
    members = {s: _members(catalogue, anchored.get(s, {}), votes[s], words.get(s, {})) for s in scales}
    kernel = Kernel(catalogue, evidence.traits, anchored, {name for s in scales for name in members[s]})
    estimates = {}
    with blas.one_thread():
        for scale in progress([s for s in scales if len(members[s]) > 2], "Estimating scales"):
            observed = anchored.get(scale, {}), votes[scale], words.get(scale, {})
            estimates[scale] = _fit(kernel, scale, members[scale], *observed)
    return estimates


def _placeable(
    catalogue: Catalogue, evidence: Evidence, ranges: Mapping[str, Mapping[str, Range]]
) -> tuple[Catalogue, Evidence, Mapping[str, Mapping[str, Range]]]:
    """Without the `wide` things that no table places.

    They were compared only with their rivals, so a country would be estimated at the size of a dog. And
    there are so many that no category would seem to fit any scale.
    """
    tabled = {each.thing for each in evidence.ratings}
    tabled |= {each.thing for each in evidence.measures if not each.sentence}
    kept = Catalogue(thing for thing in catalogue if WIDE not in thing.sets or thing.name in tabled)
    known = kept.index
    return (
        kept,
        replace(
            evidence,
            statements={
                each for each in evidence.statements if each.greater in known and each.lesser in known
            },
            traits={each for each in evidence.traits if each.thing in known},
        ),
        {scale: {name: ends for name, ends in of.items() if name in known} for scale, of in ranges.items()},
    )


def _members(
    catalogue: Catalogue, anchored: Observations, votes: Counter[Pair], words: Mapping[str, float]
) -> list[str]:
    """The things that a scale fits. One "sweet" violin does not give instruments a taste."""
    compared = Counter(name for pair in votes for name in pair)
    groups: dict[tuple[str, str], list[tuple[bool, bool]]] = defaultdict(list)
    for thing in catalogue:
        for group in {(thing.category, thing.subcategory), (thing.category, "")}:
            groups[group].append((thing.name in anchored or thing.name in compared, thing.name in words))
    needed = _SUPPORT_IF_ANCHORED if len(anchored) > len(compared) else _SUPPORT
    fitting = set()
    for group, flags in groups.items():
        placed, said = np.array(flags).T
        # A word alone may have another sense ("close-grained", "hot dog"), so it only doubles firmer support.
        if placed.mean() + min(placed.mean(), (said & ~placed).mean()) >= needed:
            fitting.add(group)

    def fits(thing: Entity) -> bool:
        if not (thing.category or thing.subcategory):
            return thing.name in compared
        return not fitting.isdisjoint({(thing.category, thing.subcategory), (thing.category or None, "")})

    names = [thing.name for thing in catalogue if thing.name in anchored or fits(thing)]
    return sorted(sorted(names, key=lambda name: -compared[name] - 3 * (name in anchored))[:MAX_THINGS])


def _fit(
    kernel: Kernel,
    scale: str,
    names: list[str],
    anchored: Observations,
    votes: Counter[Pair],
    words: Mapping[str, float],
) -> Estimates:
    row = {name: number for number, name in enumerate(names)}
    pairs = [(row[a], row[b], count) for (a, b), count in votes.items() if a in row and b in row]
    value, noise = np.array([anchored.get(name, (0, np.inf)) for name in names]).T
    precision = noise**-2.0
    information = value * precision
    said = np.array([words.get(name, 0.0) for name in names])
    if np.count_nonzero(said) >= _MIN_EVIDENCE and said.std() > 0:  # then silence says something too
        weight = ((precision == 0) & kernel.described(names)) * _GRADED_NOISE**-2
        precision, information = precision + weight, information + weight * (said - said.mean()) / said.std()
    graph = nx.Graph(pair[:2] for pair in pairs)
    component = np.arange(len(names))
    for things in nx.connected_components(graph):
        component[list(things)] = min(things)
    prior = kernel.covariance(names, scale, component)
    mean, variance = expectation_propagation(prior, precision, information, np.array(pairs))
    spread = np.sqrt(variance + _MISFIT**2)
    return dict(zip(names, zip(mean.tolist(), spread.tolist(), strict=True), strict=True))
