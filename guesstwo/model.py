"""Solving paragraphs with a model: one at a time, or as a stream."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, cached_property
from pathlib import Path
from typing import TypeAlias

from guesstwo.folder import ModelFolder
from guesstwo.kb.facts import Reading
from guesstwo.kb.language.mentions import check_paragraph, check_text
from guesstwo.kb.names import identity, name_key
from guesstwo.kb.query.lookup import Lookup, Names, listed
from guesstwo.kb.readers import Reader, get_reader
from guesstwo.kb.support.errors import GuesstwoError, did_you_mean
from guesstwo.kb.support.progress import batches
from guesstwo.solvers.base import Answer, Options, Question, Solver
from guesstwo.solvers.registry import DEFAULT, solver_class

MAX_TOP = 100
MAX_NAME = 200  # characters
BATCH = 32
_CORE_ONLY = 'Only hybrid and deep know the things in the set "wide".'

Paragraph: TypeAlias = str | tuple[str, Sequence[str] | None]
_Checked: TypeAlias = tuple[str, tuple[str, str] | None] | GuesstwoError


class Model(ModelFolder):
    """Solves paragraphs. Its parts load when first needed, and threads may share it."""

    def __init__(
        self,
        path: str | Path | None = None,
        reader: str = "spacy",
        trips_url: str | None = None,
        language_model: str | None = None,
    ) -> None:
        super().__init__(path)
        self.language_model = language_model
        self._reader = reader, trips_url

    @cached_property
    def reader(self) -> Reader:
        return get_reader(*self._reader)

    def solve(
        self,
        text: str,
        choices: Sequence[str] | None = None,
        *,
        solver: str = DEFAULT,
        constraints: bool = True,
        top: int = 5,
        explain: bool = False,
        among: Names = None,
    ) -> Answer:
        """Name X and Y, between two `choices`, or else `among` some categories, sets or things, or all."""
        [answer] = self.solve_many(
            [(text, choices)], solver=solver, constraints=constraints, top=top, explain=explain, among=among
        )
        if isinstance(answer, GuesstwoError):
            raise answer
        return answer

    def solve_many(
        self,
        paragraphs: Iterable[Paragraph | GuesstwoError],
        *,
        solver: str = DEFAULT,
        constraints: bool = True,
        top: int = 5,
        explain: bool = False,
        among: Names = None,
    ) -> Iterator[Answer | GuesstwoError]:
        """Stream an answer for each text or (text, choices), in order. A bad one yields its error."""
        if isinstance(paragraphs, str):
            raise GuesstwoError("solve_many takes a list of paragraphs; use solve for one.")
        if not 1 <= top <= MAX_TOP:
            raise GuesstwoError(f"top must be from 1 to {MAX_TOP}, not {top}.")
        kind = solver_class(solver)
        without = frozenset() if constraints else frozenset({"constraints"})
        options = Options(top, explain, self.language_model, without, self.candidates(among, kind))
        checked = (self._check(paragraph, kind, options.among) for paragraph in paragraphs)
        return self._stream(checked, solver, options, kind.reads or explain)

    def candidates(self, among: Names, kind: Solver | type[Solver]) -> frozenset[str] | None:
        """Those of the things `among` these categories, sets and things that this solver can name."""
        if not (typed := listed(among)):
            return None
        catalogue = self.world_of(kind).catalogue
        members = self._lookup.among(map(check_name, typed), catalogue.find) or set()
        if len(known := frozenset(members & catalogue.index.keys())) < 2:
            why = f" {_CORE_ONLY}" * any(name in self.catalogue.index for name in members - known)
            given = ", ".join(typed)[:100]
            raise GuesstwoError(
                f'an answer needs two things, and "{given}" gives the solver {len(known)}.{why}'
            )
        return known

    @cached_property
    def _lookup(self) -> Lookup:
        return Lookup(self.knowledge)

    def _stream(
        self, items: Iterable[_Checked], solver: str, options: Options, reads: bool
    ) -> Iterator[Answer | GuesstwoError]:
        """Read one batch while other threads solve the ones before."""

        def answer(batch: list[Question | GuesstwoError]) -> list[Answer | GuesstwoError]:
            questions = [item for item in batch if isinstance(item, Question)]
            answers = iter(self.solver(solver).solve(questions, options) if questions else ())
            return [next(answers) if isinstance(item, Question) else item for item in batch]

        pending: deque[Future[list[Answer | GuesstwoError]]] = deque()
        threads = solver_class(solver).threads
        with ThreadPoolExecutor(threads) as pool:
            try:
                for batch in batches(items, BATCH):
                    if not all(isinstance(item, GuesstwoError) for item in batch):
                        self.solver(solver)  # here, where Ctrl-C can stop a first training
                    pending.append(pool.submit(answer, list(self._questions(batch, reads))))
                    if len(pending) > threads:
                        yield from pending.popleft().result()
            except GuesstwoError:
                while pending:
                    yield from pending.popleft().result()
                raise
            while pending:
                yield from pending.popleft().result()

    def _questions(self, batch: list[_Checked], reads: bool) -> Iterator[Question | GuesstwoError]:
        texts = [item[0] for item in batch if not isinstance(item, GuesstwoError)]
        readings = self.reader.try_many(texts) if reads else map(Reading, texts)
        for item in batch:
            if isinstance(item, GuesstwoError):
                yield item
            else:
                reading = next(readings)
                yield Question(reading, item[1]) if isinstance(reading, Reading) else reading

    def _check(
        self, paragraph: Paragraph | GuesstwoError, kind: type[Solver], among: frozenset[str] | None
    ) -> _Checked:
        if isinstance(paragraph, GuesstwoError):
            return paragraph
        text, choices = paragraph if isinstance(paragraph, tuple | list) else (paragraph, None)
        try:
            return check_paragraph(text), None if choices is None else self._choices(choices, kind, among)
        except GuesstwoError as error:
            return error

    def _choices(
        self, choices: Sequence[str], kind: type[Solver], among: frozenset[str] | None
    ) -> tuple[str, str]:
        if isinstance(choices, str) or len(choices) != 2:
            raise GuesstwoError("choices must be two names. In a table, put a semicolon between them.")
        names = [check_name(name) for name in choices]
        things = self.world_of(kind).catalogue.find_pair(names[0], names[1], among)
        first, second = (
            thing.name if thing else self._unknown_choice(name, kind)
            for name, thing in zip(names, things, strict=True)
        )
        if first == second or (identity(first) == identity(second) and first not in self.catalogue.index):
            raise GuesstwoError(f'both choices name the same thing, "{first}".')
        return first, second

    def _unknown_choice(self, name: str, kind: type[Solver]) -> str:
        if wide := self.catalogue.find(name):
            raise GuesstwoError(f'this solver does not know "{wide.name}". {_CORE_ONLY}')
        if kind.takes_unknown_choices:
            if learned := self.knowledge.find(name):
                return learned.name
            if not _misspelt(name, self.catalogue.names):
                return name
        return self.world_of(kind).catalogue.resolve(name).name


def check_name(name: str) -> str:
    """The name with single spaces, if it is fit to be one."""
    name = " ".join(check_text(name).split())
    if not 0 < len(name) <= MAX_NAME:
        raise GuesstwoError(f"a name must have from 1 to {MAX_NAME} characters, not {len(name):,}.")
    return name


def _misspelt(name: str, known: Sequence[str]) -> bool:
    """Whether a name is nearly a known one, and no word in its own right: "elephnat", but not "marsh"."""
    from guesstwo.kb.support.embeddings import encoder

    pieces = encoder().tokenizer.encode(name).tokens
    return any(piece.startswith("##") for piece in pieces) and bool(did_you_mean(name_key(name), known, 0.85))


def load(
    path: str | Path | None = None,
    reader: str = "spacy",
    trips_url: str | None = None,
    language_model: str | None = None,
) -> Model:
    """The model in a folder, or the bundled one. `language_model` replaces the one that `deep` asks."""
    return Model(path, reader, trips_url, language_model)


def solve(
    text: str,
    choices: Sequence[str] | None = None,
    *,
    solver: str = DEFAULT,
    constraints: bool = True,
    top: int = 5,
    explain: bool = False,
    among: Names = None,
) -> Answer:
    """`Model.solve` with the bundled model, which stays loaded."""
    return _bundled().solve(
        text, choices, solver=solver, constraints=constraints, top=top, explain=explain, among=among
    )


@cache
def _bundled() -> Model:
    return Model()
