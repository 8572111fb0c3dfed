"""Measuring solvers as the paper's Table 3 does."""

import logging
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from guesstwo.bundled import DATA
from guesstwo.corpus import parsed, read_corpus
from guesstwo.evaluation.results import Prediction, Result
from guesstwo.kb.entities import Catalogue
from guesstwo.kb.facts import Example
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
    return run_systems(file, systems, opened(model), settings or {})


def solver_names(solvers: str | Sequence[str]) -> list[str]:
    return [solvers] if isinstance(solvers, str) else list(dict.fromkeys(solvers))


def opened(model: Model | str | Path | None) -> Model:
    return model if isinstance(model, Model) else Model(model)


def run_systems(
    file: str | Path | None, systems: Sequence[System], model: Model, settings: Mapping[str, str]
) -> list[Result]:
    """Check everything that can be checked before any training, and read each paragraph once."""
    kinds = {system.solver: solver_class(system.solver) for system in systems}
    check_settings(kinds, settings)
    examples = read_corpus(DATA / "test.jsonl" if file is None else file, model.catalogue)
    _warn_of_unknown(examples, model.catalogue)
    if any(kind.reads for kind in kinds.values()):
        examples = parsed(examples, model.reader)
    solvers = {name: model.solver(name, settings) for name in kinds}
    return [measure(system, solvers[system.solver], examples, model) for system in systems]


def measure(system: System, solver: Solver, examples: Sequence[Example], model: Model) -> Result:
    """Ask each paragraph twice: open-ended, and with its true pair as the choices."""
    without = frozenset(filter(None, [system.without]))
    options = Options(top=1, language_model=model.language_model, without=without)
    catalogue = model.catalogue
    levels = [level for level in ("subcategory", "category") if any(getattr(e, level) for e in catalogue)]
    predictions = []
    for batch in batches(progress(examples, str(system)), BATCH):
        known = [example.x in catalogue.index and example.y in catalogue.index for example in batch]
        askable = [is_known or solver.takes_unknown_choices for is_known in known]
        choices = [_binary(example) for example, ask in zip(batch, askable, strict=True) if ask]
        ordered = iter(solver.solve(choices, options) if choices else ())
        named = solver.solve([Question(example.reading) for example in batch], options)
        for example, answer, is_known, ask in zip(batch, named, known, askable, strict=True):
            classes = {level: is_known and _same(level, example, answer, catalogue) for level in levels}
            prediction = Prediction(
                example.id, example.x, example.y, answer.x, answer.y, answer.confidence,
                seen=frozenset((example.x, example.y)) in model.pairs,
                known=is_known,
                binary=ask and next(ordered).x == example.x,
                exact=(answer.x, answer.y) == (example.x, example.y),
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
    true, guessed = ([getattr(catalogue[name], level) for name in (of.x, of.y)] for of in (example, answer))
    return true == guessed if all(true) else None


def _warn_of_unknown(examples: Sequence[Example], catalogue: Catalogue) -> None:
    unknown = [[name for name in (e.x, e.y) if name not in catalogue.index] for e in examples]
    if rows := [names for names in unknown if names]:
        log.warning(
            "%d of %d rows name a thing that the model does not know, such as %r. It cannot name them, "
            "so those rows count as wrong.",
            len(rows), len(examples), rows[0][0][:100],
        )  # fmt: skip
