"""A model folder, and filling blanks with it."""

import itertools
import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from guesstwo.blanks.data import document_of, document_rows, make_document, table_for
from guesstwo.blanks.entities import Candidates, EntityTable, read_entities
from guesstwo.bundled import DATA
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.rows import Row
from guesstwo.kb.support.storage import Format, open_folder
from guesstwo.solvers.blanks import joint as together
from guesstwo.solvers.blanks.base import BlankSettings, BlankSolver, in_batches
from guesstwo.solvers.blanks.documents import Document
from guesstwo.solvers.blanks.text import short_name
from guesstwo.solvers.registry import BLANK_SOLVERS, BLANKS_DEFAULT

BUNDLED = DATA / "blanks-model"
FORMAT = Format("guesstwo blanks model", 1)  # its parts hold a subfolder for each trained solver
ALTERNATIVES = 4
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Choice:
    id: str
    name: str
    confidence: float


@dataclass(frozen=True, slots=True)
class Blank(Choice):
    """The candidate chosen for a blank, and the next best."""

    alternatives: tuple[Choice, ...]


@dataclass(frozen=True, slots=True)
class Filling:
    document: Document
    blanks: tuple[Blank, ...]

    @property
    def answers(self) -> list[str]:
        """An entity's id for each blank."""
        return [blank.id for blank in self.blanks]

    @property
    def text(self) -> str:
        return self.document.filled([short_name(blank.name) for blank in self.blanks])

    def __repr__(self) -> str:
        return f"Filling(text={self.text!r}, answers={self.answers!r})"


class Model:
    def __init__(self, path: str | Path | None = None, settings: BlankSettings | None = None) -> None:
        self.path, self.settings = path or BUNDLED, settings or BlankSettings()
        self._stored = open_folder(self.path, FORMAT)
        self._solvers: dict[str, BlankSolver] = {}

    @property
    def trained(self) -> dict[str, dict[str, Any]]:
        """The solvers that the folder holds, and how each was trained."""
        return self._stored.info["solvers"]

    def solver(self, name: str) -> BlankSolver:
        if name not in self._solvers:
            self._solvers[name] = self._load(name)
        return self._solvers[name]

    def _load(self, name: str) -> BlankSolver:
        """A folder that lacks the ranker or TF-IDF borrows the bundled one, and says so."""
        kind, part = BLANK_SOLVERS.solver_class(name), BLANK_SOLVERS.stored_as(name)
        if not BLANK_SOLVERS[name].learns:
            return kind.load(self._stored.parts, self.settings)
        if solver := kind.open_from(self._stored, part, self.settings):
            return solver
        if solver := kind.open_from(open_folder(BUNDLED, FORMAT), part, self.settings):
            log.warning("%s has no %s, so using the bundled one.", self.path, part)
            return solver
        raise GuesstwoError(
            f"{'the bundled model' if self.path == BUNDLED else self.path} has no {part}. "
            f"Train it, then pass --model DIR: guesstwo blanks train DATA --solver {part} -o DIR"
        )

    def solve(
        self,
        text: str,
        candidates: Candidates | None = None,
        *,
        entities: str | Path | EntityTable | None = None,
        solver: str = BLANKS_DEFAULT,
        joint: bool = True,
        names: bool = True,
    ) -> Filling:
        """Fill each `___` of the text. With `entities`, the candidates default to all of them.

        `joint=False` decides each blank alone, and `names=False` reads only the descriptions.
        """
        table = read_entities(entities) if isinstance(entities, str | Path) else entities or EntityTable()
        document = make_document(text, list(table.by_id) if candidates is None else candidates, table)
        return self._fill([document], solver, joint, names)[0]

    def solve_many(
        self,
        documents: Iterable[Document | GuesstwoError],
        *,
        solver: str = BLANKS_DEFAULT,
        joint: bool = True,
        names: bool = True,
    ) -> Iterator[Filling | GuesstwoError]:
        """A result for each document, streamed in order. An error passes through in its place."""
        for batch in in_batches(documents, self.solver(solver).batch_pairs):
            good = [item for item in batch if isinstance(item, Document)]
            fillings = iter(self._fill(good, solver, joint, names) if good else [])
            yield from (next(fillings) if isinstance(item, Document) else item for item in batch)

    def solve_file(
        self,
        path: str | Path,
        entities: str | Path | None = None,
        *,
        candidates: Candidates | None = None,
        **options: Any,
    ) -> Iterator[tuple[Any, Filling | GuesstwoError]]:
        """Each row's id, with its filling or what is wrong with it. `candidates` serve rows with none."""
        table = table_for(path, entities)
        fallback = None if candidates is None else table.candidates(candidates)

        def read(row: Row) -> Document | GuesstwoError:
            try:
                return document_of(row, table, fallback)
            except GuesstwoError as error:
                return error

        rows, ahead = itertools.tee(document_rows(path, table))
        for result, row in zip(self.solve_many(map(read, ahead), **options), rows, strict=True):
            yield row.id, result

    def probabilities(
        self, documents: Sequence[Document], solver: str, names: bool = True
    ) -> list[np.ndarray]:
        """Each blank's probabilities before the joint step."""
        return self.solver(solver).probabilities(documents if names else [d.unnamed() for d in documents])

    def _fill(self, given: Sequence[Document], solver: str, joint: bool, names: bool) -> list[Filling]:
        documents, fillings = [document.in_order() for document in given], []
        for document, table in zip(documents, self.probabilities(documents, solver, names), strict=True):
            chosen, beliefs = together.decide(table, joint and BLANK_SOLVERS[solver].joint)
            blanks = []
            for best, row in zip(chosen.tolist(), beliefs.tolist(), strict=True):
                ranked = sorted(range(len(row)), key=lambda place: (place != best, -row[place]))
                first, *others = (
                    (document.candidates[place].id, document.candidates[place].name, round(row[place], 4))
                    for place in ranked[: ALTERNATIVES + 1]
                )
                blanks.append(Blank(*first, tuple(Choice(*other) for other in others)))
            fillings.append(Filling(document, tuple(blanks)))
        return fillings


def load(
    path: str | Path | None = None,
    *,
    vectors: str | Path | None = None,
    language_model: str | None = None,
    seed: int = 0,
) -> Model:
    """The bundled model, or the one in this folder. `vectors` serve avgemb, and `language_model` deep."""
    return Model(path, BlankSettings(seed, vectors, language_model))


def solve(text: str, candidates: Candidates | None = None, **options: Any) -> Filling:
    """`Model.solve` with the bundled model, which is loaded once."""
    return _bundled().solve(text, candidates, **options)


@cache
def _bundled() -> Model:
    return Model()
