"""Measuring solvers as the paper's Table 3 does."""

import logging
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from guesstwo.bundled import DATA
from guesstwo.corpus import parsed, typed_rows
from guesstwo.evaluation.matching import is_right, is_right_pair, resolved
from guesstwo.evaluation.results import Prediction, Result
from guesstwo.kb.entities import Catalogue
from guesstwo.kb.facts import Example
from guesstwo.kb.query.lookup import Names, listed
from guesstwo.kb.support.progress import batches, progress
from guesstwo.model import BATCH, Model
from guesstwo.solvers.base import Answer, Options, Question, Solver
from guesstwo.solvers.registry import DEFAULT, check_settings, solver_class

log = logging.getLogger(__name__)


class System(NamedTuple):
    """A solver, perhaps with one of its sources of evidence switched off."""

    solver: str
    without: str | None = None

    def __str__(self) -> str:
        return f"{self.solver} without {self.without}" if self.without else self.solver


def evaluate(
    file: str | Path | None = None,
    solvers: str | Sequence[str] = DEFAULT,
    *,
    model: Model | str | Path | None = None,
    constraints: bool = True,
    settings: Mapping[str, str] | None = None,
    among: Names = None,
) -> list[Result]:
    """A result for each solver on a file of `x`, `y` and `text`, or else on the bundled test set.

    A solver that one of the `settings` concerns is first trained with it on the model's corpus.
    """
    systems = [
        System(
            name, None if constraints or "constraints" not in solver_class(name).sources else "constraints"
        )
        for name in solver_names(solvers)
    ]
    return run_systems(file, systems, opened(model), settings or {}, among)


def solver_names(solvers: str | Sequence[str]) -> list[str]:
    return [solvers] if isinstance(solvers, str) else list(dict.fromkeys(solvers))


def opened(model: Model | str | Path | None) -> Model:
    return model if isinstance(model, Model) else Model(model)


def run_systems(
    file: str | Path | None,
    systems: Sequence[System],
    model: Model,
    settings: Mapping[str, str],
    among: Names = None,
) -> list[Result]:
    """Check everything that can be checked before any training, and read each paragraph once."""
    kinds = {system.solver: solver_class(system.solver) for system in systems}
    check_settings(kinds, settings)
    among = listed(among)
    candidates = {name: model.candidates(among, kind) for name, kind in kinds.items()}
    examples = [example for _, example in typed_rows(DATA / "test.jsonl" if file is None else file)]
    for catalogue in dict.fromkeys(model.world_of(kind).catalogue for kind in kinds.values()):
        _warn_of_unknown(examples, catalogue)
    if any(kind.reads for kind in kinds.values()):
        examples = parsed(examples, model.reader)
    solvers = {name: model.solver(name, settings) for name in kinds}
    return [measure(s, solvers[s.solver], examples, model, candidates[s.solver]) for s in systems]


def measure(
    system: System,
    solver: Solver,
    examples: Sequence[Example],
    model: Model,
    among: frozenset[str] | None = None,
) -> Result:
    """Ask each paragraph twice: open-ended, and with its true pair as the choices. Names are as typed."""
    without = frozenset(filter(None, [system.without]))
    options = Options(top=1, language_model=model.language_model, without=without, among=among)
    catalogue = model.world_of(solver).catalogue
    levels = [level for level in ("subcategory", "category") if any(getattr(e, level) for e in catalogue)]
    predictions = []
    for batch in batches(progress(examples, str(system)), BATCH):
        truths = [resolved(example, catalogue, among) for example in batch]
        known = [truth.x in catalogue.index and truth.y in catalogue.index for truth in truths]
        askable = [
            (k or solver.takes_unknown_choices) and t.x != t.y for k, t in zip(known, truths, strict=True)
        ]
        choices = [_binary(truth) for truth, ask in zip(truths, askable, strict=True) if ask]
        ordered = iter(solver.solve(choices, options) if choices else ())
        named = solver.solve([Question(example.reading) for example in batch], options)
        for typed, truth, answer, is_known, ask in zip(batch, truths, named, known, askable, strict=True):
            classes = {level: is_known and _same(level, truth, answer, catalogue) for level in levels}
            prediction = Prediction(
                truth.id, truth.x, truth.y, answer.x, answer.y, answer.confidence,
                seen=frozenset((truth.x, truth.y)) in model.pairs,
                known=is_known,
                binary=ask and next(ordered).x == truth.x,
                exact=is_right_pair((answer.x, answer.y), (typed.x, typed.y), catalogue),
                subcategory=classes.get("subcategory"),
                category=classes.get("category"),
            )  # fmt: skip
            predictions.append(prediction)
    return Result(str(system), system.without, tuple(predictions))


def _binary(example: Example) -> Question:
    """The order of the choices comes from the names and the text alone, so it cannot leak the answer."""
    flip = bool(zlib.crc32(example.reading.text.encode()) % 2)
    first, second = sorted((example.x, example.y), reverse=flip)
    return Question(example.reading, (first, second))


def _same(level: str, example: Example, answer: Answer, catalogue: Catalogue) -> bool | None:
    """Whether both guesses are in their true things' classes. None if a true thing has no class."""
    true = [getattr(catalogue[name], level) for name in (example.x, example.y)]
    if not all(true):
        return None
    return all(
        guess in catalogue.index
        and (getattr(catalogue[guess], level) == kind or is_right(guess, name, catalogue))
        for guess, name, kind in zip((answer.x, answer.y), (example.x, example.y), true, strict=True)
    )


def _warn_of_unknown(examples: Sequence[Example], catalogue: Catalogue) -> None:
    unknown = [[name for name in (e.x, e.y) if not catalogue.find(name)] for e in examples]
    if rows := [names for names in unknown if names]:
        log.warning(
            "%d of %d rows name a thing outside the %d that the solver knows, such as %r. "
            "They count as wrong, unless deep writes the name.",
            len(rows), len(examples), len(catalogue), rows[0][0][:100],
        )  # fmt: skip
