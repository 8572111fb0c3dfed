"""What each of a solver's sources of evidence is worth."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from guesstwo.evaluation.results import Result
from guesstwo.evaluation.runner import System, opened, run_systems, solver_names
from guesstwo.evaluation.statistics import Change, mcnemar
from guesstwo.kb.query.lookup import Names
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.model import Model
from guesstwo.solvers.registry import DEFAULT, solver_class


def ablate(
    file: str | Path | None = None,
    solvers: str | Sequence[str] = DEFAULT,
    *,
    model: Model | str | Path | None = None,
    settings: Mapping[str, str] | None = None,
    among: Names = None,
) -> list[Result]:
    """As `evaluate`: each solver whole, then without each of its sources in turn, with their `changes`."""
    systems = []
    for name in solver_names(solvers):
        if not (sources := solver_class(name).sources):
            raise GuesstwoError(f"the {name} solver has nothing to switch off. Try {DEFAULT} or semantic.")
        systems += [System(name, source) for source in (None, *sources)]
    results = dict(
        zip(systems, run_systems(file, systems, opened(model), settings or {}, among), strict=True)
    )
    return [
        replace(result, changes=_changes(result, results[System(system.solver)]))
        if system.without
        else result
        for system, result in results.items()
    ]


def _changes(reduced: Result, whole: Result) -> dict[str, Change]:
    return {
        measure: mcnemar(*([getattr(row, measure) for row in each.predictions] for each in (reduced, whole)))
        for measure in ("exact", "binary")
    }
