"""Answers to "which of these two is greater?", and how far each kind of evidence is trusted."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from guesstwo.kb.evidence import Edge

Basis = Literal["stated", "derived", "quantity", "estimated"]
BASES: tuple[Basis, ...] = ("stated", "derived", "quantity", "estimated")
LATTICE_BASES = BASES[:2]

MIN_ESTIMATE = 0.7  # a less confident estimate is no answer
TABLE_CONFIDENCE = 0.99
FIGURE_CONFIDENCE = 0.9  # of a range read from sentences
_LOGISTIC = 1.7  # the slope at which the logistic curve is nearest to the normal
_SENTENCE_ODDS = 19  # that one sentence, as read, is right


@dataclass(frozen=True, slots=True)
class Verdict:
    """Which of a and b has more of a scale, and how that is known. With no answer, `reason` says why."""

    a: str
    b: str
    scale: str
    greater: str | None = None
    basis: Basis | None = None
    confidence: float | None = None
    evidence: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    aspect: str | None = None
    reason: str | None = None
    notes: tuple[str, ...] = ()  # such as other evidence that disagrees

    @property
    def lesser(self) -> str | None:
        return None if self.greater is None else self.b if self.greater == self.a else self.a


def chain_confidence(chain: Sequence[Edge]) -> float:
    """Every link must hold. Sources echo one another, so more votes help less and less."""
    links = (math.sqrt(edge.votes) - math.sqrt(edge.against) for edge in chain)
    return math.prod(1 / (1 + _SENTENCE_ODDS**-lead) for lead in links)


def estimate_confidence(gap: float, spread_a: float, spread_b: float) -> float:
    """That the thing placed higher is truly greater. The logistic's tails allow for badly placed things."""
    return min(0.99, 1 / (1 + math.exp(-_LOGISTIC * abs(gap) / math.hypot(spread_a, spread_b))))


def lead_for(confidence: float) -> float:
    """The gap, in joint spreads, that an estimate needs for this confidence."""
    return math.log(confidence / max(1 - confidence, 1e-9)) / _LOGISTIC
