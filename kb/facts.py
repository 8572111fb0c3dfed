"""What a paragraph says. Readers make a `Reading`; everything else works on it."""

from dataclasses import dataclass
from typing import Literal

Slot = Literal["X", "Y"]
Bound = Literal["upper", "lower"]
SLOTS: tuple[Slot, Slot] = ("X", "Y")


def other(slot: Slot) -> Slot:
    return "Y" if slot == "X" else "X"


@dataclass(frozen=True, slots=True)
class Frame:
    """One absolute fact about one thing, in lower-case lemmas: X / have / "yellow peel"."""

    slot: Slot
    predicate: str  # "be", "have", "grow in"
    value: str  # "very sweet", "yellow peel"; empty in "X flies"
    negated: bool
    sentence: str

    def __str__(self) -> str:
        return f"{'not ' * self.negated}{self.predicate} {self.value}".strip()


@dataclass(frozen=True, slots=True)
class Comparison:
    """One thing outranks the other on a scale, as a sentence put it."""

    scale: str
    greater: Slot | None  # None for a tie: "about the same size"
    aspect: str | None  # "ears" in "X has longer ears"
    sentence: str

    @property
    def order(self) -> str:
        return f"{self.greater} > {other(self.greater)}" if self.greater else "X = Y"


@dataclass(frozen=True, slots=True)
class WeakComparison(Comparison):
    """What a denial leaves: if X is not faster than Y, then Y is faster or as fast."""

    or_equal: bool = True

    @property
    def order(self) -> str:
        return "X >= Y" if self.greater == "X" else "Y >= X"


@dataclass(frozen=True, slots=True)
class Quantity:
    """A figure or a range given for one thing: "X weighs 2 to 3 kg"."""

    slot: Slot
    scale: str
    low: float
    high: float
    unit: str  # a name that Pint knows, or a currency code such as "USD"; empty for a bare number
    aspect: str | None
    sentence: str
    bound: Bound | None = None  # "upper" for "up to 90 kg", which is no typical value

    @property
    def relation(self) -> str:
        return {"upper": "<=", "lower": ">=", None: "="}[self.bound]

    @property
    def figure(self) -> str:
        style = ".10g" if self.scale == "year" else ",.13g"
        ends = " to ".join(dict.fromkeys(format(value, style) for value in (self.low, self.high)))
        return f"{ends} {self.unit}".strip()


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of the paragraph, `text[start:end]`, and the things that it is about."""

    start: int
    end: int
    slots: tuple[Slot, ...]  # one, both, or none


@dataclass(frozen=True, slots=True)
class Reading:
    """A paragraph, read once."""

    text: str
    frames: tuple[Frame, ...] = ()
    comparisons: tuple[Comparison, ...] = ()
    quantities: tuple[Quantity, ...] = ()
    clauses: tuple[Span, ...] = ()  # in order, without overlap, covering every word
    denials: tuple[Comparison, ...] = ()  # what is said not to hold: X > Y for "X is not faster than Y"


@dataclass(frozen=True, slots=True)
class Example:
    """A paragraph whose two things are known."""

    id: str
    x: str
    y: str
    reading: Reading

    def name(self, slot: Slot) -> str:
        return self.x if slot == "X" else self.y
