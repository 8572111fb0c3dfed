"""Which of two things is greater: each kind of evidence gives its verdict, and the best is returned."""

import itertools
from collections.abc import Collection, Sequence
from dataclasses import replace

from guesstwo.kb.evidence import MODEL_WRITTEN, Edge, Measure, tally
from guesstwo.kb.lattice.paths import shortest_chain
from guesstwo.kb.query import verdicts
from guesstwo.kb.query.verdicts import BASES, Basis, Verdict
from guesstwo.kb.store.knowledge import Knowledge, Place
from guesstwo.kb.store.quantities import decisive


def compare(
    knowledge: Knowledge,
    a: str,
    b: str,
    scale: str,
    aspect: str | None = None,
    bases: Collection[Basis] = BASES,
) -> Verdict:
    """Which is greater, by the best of these kinds of evidence. Names and scales are given exactly."""
    unknown = Verdict(a, b, scale, aspect=aspect)
    number, first, second = knowledge.scale_numbers.get((scale, aspect or "")), *map(knowledge.number, (a, b))
    if number is None:
        return replace(
            unknown, reason=f'nothing is known on the scale "{scale}"{f" of {aspect}" * bool(aspect)}.'
        )
    if first is None or second is None:
        return replace(unknown, reason=f'no thing is called "{a if first is None else b}".')
    if first == second:
        return replace(unknown, reason="they are the same thing.")
    places = knowledge.place(number, first), knowledge.place(number, second)
    chained = None
    if "stated" in bases or "derived" in bases:
        chained = _by_chain(knowledge, unknown, number, (first, second), places)
    measured = _by_quantity(knowledge, unknown, places) if "quantity" in bases else None
    if chained and chained.basis in bases:
        if measured:
            return _settle(chained, measured)
        estimated = by_estimate(unknown, places, ()) if "estimated" in bases else unknown
        return _doubted(chained, estimated) if estimated.greater == chained.lesser else chained
    if measured:
        return measured
    if said := knowledge.statements(scale, aspect, (first, second)):
        if all(statement.tie for statement in said):
            sentences, sources = zip(*(statement[-2:] for statement in said), strict=True)
            return replace(
                unknown, reason="they are said to be about equal.", evidence=sentences, sources=sources
            )
        if not chained:
            unknown = replace(
                unknown, notes=("the sentences that compare them disagree, or were overruled.",)
            )
    if "estimated" in bases:
        return by_estimate(unknown, places, knowledge.raters(number))
    return replace(unknown, reason=f"no {' or '.join(bases)} evidence orders them.")


def by_edges(question: Verdict, chain: Sequence[Edge]) -> Verdict:
    """The verdict that a chain of stated edges gives."""
    shown = None if len(chain) == 1 else 1  # one sentence for each link of a chain
    return replace(
        question,
        greater=chain[0].greater,
        basis="stated" if len(chain) == 1 else "derived",
        confidence=round(verdicts.chain_confidence(chain), 3),
        evidence=tuple(line for edge in chain for line in edge.quoted()[:shown]),
        sources=tuple(source for edge in chain for source in edge.sources[:shown]),
        notes=tuple(
            f"{e.lesser} > {e.greater} was outvoted, {e.against} to {e.votes}." for e in chain if e.against
        ),
    )


def by_ranges(question: Verdict, greater: str, measures: list[Measure]) -> Verdict:
    """The verdict that two ranges give, citing the measures that set them."""
    sources = tuple(measure.source for measure in measures)
    from_text = any(measure.sentence for measure in measures)
    return replace(
        question,
        greater=greater,
        basis="quantity",
        confidence=verdicts.FIGURE_CONFIDENCE if from_text else verdicts.TABLE_CONFIDENCE,
        evidence=tuple(map(describe, measures)),
        sources=sources,
        notes=("the ranges are model-written, not measured.",) * (MODEL_WRITTEN in sources),
    )


def describe(measure: Measure) -> str:
    ends = " to ".join(dict.fromkeys(f"{end:,.12g}" for end in (measure.low, measure.high)))
    return measure.sentence or f"{measure.thing}: {ends} {measure.unit} ({measure.source})"


def _by_chain(
    knowledge: Knowledge, question: Verdict, scale: int, pair: tuple[int, int], places: tuple[Place, Place]
) -> Verdict | None:
    first, second = places[0].level, places[1].level
    if first is None or second is None or first == second:
        return None
    top, bottom = pair if first < second else pair[::-1]
    start, end = sorted((first, second))
    things = shortest_chain(
        top,
        bottom,
        lambda thing: [
            n for n, level in knowledge.neighbours(scale, thing, True) if level < end or n == bottom
        ],
        lambda thing: [
            n for n, level in knowledge.neighbours(scale, thing, False) if level > start or n == top
        ],
    )
    if not things:
        return None
    chain = [
        tally(knowledge.statements(question.scale, question.aspect, (a, b)))[
            knowledge.name(a), knowledge.name(b)
        ]
        for a, b in itertools.pairwise(things)
    ]
    return by_edges(question, chain)


def _by_quantity(knowledge: Knowledge, question: Verdict, places: tuple[Place, Place]) -> Verdict | None:
    for (upper, lower), names in (
        (places, (question.a, question.b)),
        (places[::-1], (question.b, question.a)),
    ):
        if upper.clear_of(lower):
            cited = [each for name in names for each in decisive(knowledge.measures(question.scale, name))]
            return by_ranges(question, names[0], cited)
    return None


def _settle(chained: Verdict, measured: Verdict) -> Verdict:
    """A sentence on the very pair comes first. A chain of sentences yields to surer figures."""
    if chained.greater == measured.greater:
        return replace(chained, confidence=max(chained.confidence or 0, measured.confidence or 0))
    surer = chained.basis == "stated" or (chained.confidence or 0) > (measured.confidence or 0)
    return _doubted(chained, measured) if surer else _doubted(measured, chained)


def _doubted(winner: Verdict, loser: Verdict) -> Verdict:
    """The answer, less sure for the evidence against it, which a note quotes."""
    right, wrong = winner.confidence or 0, loser.confidence or 0
    confidence = max(0.5, right * (1 - wrong) / (right * (1 - wrong) + wrong * (1 - right)))
    note = f"{loser.basis} evidence disagrees: {'; '.join(loser.evidence)}"
    return replace(winner, confidence=round(confidence, 3), notes=(*winner.notes, note))


def by_estimate(question: Verdict, places: tuple[Place, Place], raters: tuple[str, ...]) -> Verdict:
    """The verdict that two estimated positions give, if they are far enough apart."""
    a, b = places
    if a.position is None or a.spread is None or b.position is None or b.spread is None:
        missing = question.a if a.position is None else question.b
        return replace(question, reason=f"nothing places {missing} on this scale.")
    confidence = verdicts.estimate_confidence(a.position - b.position, a.spread, b.spread)
    evidence = tuple(
        f"{name} is estimated at {place.position:+.2f} ± {place.spread:.2f}"
        for name, place in ((question.a, a), (question.b, b))
    )
    if confidence < verdicts.MIN_ESTIMATE:
        return replace(
            question, reason="the estimates are too close, or too unsure, to call.", evidence=evidence
        )
    greater = question.a if a.position > b.position else question.b
    return replace(
        question,
        greater=greater,
        basis="estimated",
        confidence=round(confidence, 3),
        evidence=evidence,
        sources=raters,
        notes=("the estimates draw on model-written ratings.",) * (MODEL_WRITTEN in raters),
    )
