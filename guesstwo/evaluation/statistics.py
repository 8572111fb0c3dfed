"""Accuracies with intervals, and the significance of a difference between two systems."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Rate:
    """How many cases were right, of how many."""

    right: int
    total: int

    @classmethod
    def of(cls, outcomes: Iterable[object]) -> "Rate":
        marks = [bool(outcome) for outcome in outcomes]
        return cls(sum(marks), len(marks))

    @property
    def value(self) -> float | None:
        """From 0 to 1; None if there were no cases."""
        return self.right / self.total if self.total else None

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.right, self.total)

    def record(self, name: str) -> dict[str, Any]:
        """As the fields `name`, `name_low` and `name_high` of a JSON or CSV row."""
        figures = (self.value or 0.0, *self.interval)
        return {
            name + suffix: round(figure, 4) if self.total else None
            for suffix, figure in zip(("", "_low", "_high"), figures, strict=True)
        }

    def __str__(self) -> str:
        """In percent, with the interval: 41.2 (37.0-45.4)."""
        if self.value is None:
            return "-"
        low, high = self.interval
        return f"{100 * self.value:.1f} ({100 * low:.1f}-{100 * high:.1f})"


@dataclass(frozen=True, slots=True)
class Change:
    """How a second system differs from a first on the same cases."""

    fixed: int  # wrong before, right after
    broken: int  # right before, wrong after
    p: float


def wilson(right: int, total: int) -> tuple[float, float]:
    """Wilson's 95% score interval for a proportion."""
    from scipy.stats import binomtest

    if not total:
        return 0.0, 1.0
    low, high = binomtest(right, total).proportion_ci(0.95, method="wilson")
    return float(low), float(high)


def mcnemar(before: Iterable[object], after: Iterable[object]) -> Change:
    """McNemar's exact two-sided test on paired outcomes."""
    from scipy.stats import binomtest

    differing = [bool(new) for old, new in zip(before, after, strict=True) if bool(old) != bool(new)]
    fixed = sum(differing)
    p = float(binomtest(fixed, len(differing)).pvalue) if differing else 1.0
    return Change(fixed, len(differing) - fixed, p)
