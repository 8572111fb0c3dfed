"""What an evaluation found, and the files that it can be written to."""

import csv
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from guesstwo.evaluation.plots import plot_panels
from guesstwo.evaluation.statistics import Change, Rate
from guesstwo.kb.support.storage import atomic_path

MEASURES = ("binary", "exact", "subcategory", "category")


@dataclass(frozen=True, slots=True)
class Prediction:
    """One paragraph's answer, and whether it is right by each measure."""

    id: str
    true_x: str
    true_y: str
    x: str
    y: str
    confidence: float
    seen: bool  # the pair occurs in the model's corpus, in either order
    known: bool  # the model knows both true things
    binary: bool  # given the true pair, it told X from Y
    exact: bool
    subcategory: bool | None  # None if the model has none to judge by
    category: bool | None


@dataclass(frozen=True, slots=True)
class Result:
    """One solver, or one variant of it, on one file."""

    solver: str  # "semantic", "semantic without closure"
    without: str | None
    predictions: tuple[Prediction, ...] = field(repr=False)
    # In an ablation, by measure: the answers that the missing source fixes and breaks when it is put back.
    changes: dict[str, Change] = field(default_factory=dict)

    def rate(self, measure: str, seen: bool | None = None) -> Rate:
        """The accuracy over all rows, or over those whose pair was, or was not, seen in training."""
        marks = (getattr(row, measure) for row in self.predictions if seen in (None, row.seen))
        return Rate.of(mark for mark in marks if mark is not None)

    @property
    def binary(self) -> Rate:
        return self.rate("binary")

    @property
    def exact(self) -> Rate:
        return self.rate("exact")

    @property
    def subcategory(self) -> Rate:
        return self.rate("subcategory")

    @property
    def category(self) -> Rate:
        return self.rate("category")

    def record(self) -> dict[str, Any]:
        """As one flat row of JSON or CSV, with accuracies from 0 to 1."""
        record: dict[str, Any] = {"solver": self.solver, "without": self.without}
        for prefix, seen in (("", None), ("seen_", True), ("unseen_", False)):
            record[f"{prefix}rows"] = self.rate("exact", seen).total
            for measure in MEASURES:
                record |= self.rate(measure, seen).record(prefix + measure)
        record["unknown_rows"] = sum(not row.known for row in self.predictions)
        for measure, change in self.changes.items():
            prefix = "" if measure == "exact" else f"{measure}_"
            record |= {prefix + name: value for name, value in asdict(change).items()}
        return record


def save_predictions(results: Sequence[Result], path: str | Path) -> None:
    """JSON Lines: one for each paragraph and solver."""
    with atomic_path(path) as draft, draft.open("w", encoding="utf-8") as file:
        for result in results:
            rows = ({"solver": result.solver} | asdict(row) for row in result.predictions)
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def save_csv(results: Sequence[Result], path: str | Path) -> None:
    records = [result.record() for result in results]
    with atomic_path(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, list(dict.fromkeys(name for record in records for name in record)))
        table.writeheader()
        table.writerows(records)


def save_plot(results: Sequence[Result], path: str | Path) -> None:
    """A bar chart, as PNG, SVG or PDF."""
    measures = (measure for measure in MEASURES if results[0].rate(measure).total)
    panels = {measure: [result.rate(measure) for result in results] for measure in measures}
    title = f"GuessTwo accuracy on {results[0].exact.total:,} paragraphs"
    plot_panels(path, [result.solver for result in results], panels, title)
