"""A model folder, opened: its things, its knowledge, its corpus and its solvers."""

import hashlib
import json
import logging
import os
import threading
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from guesstwo import __version__
from guesstwo.bundled import CORPUS, ENTITIES, MODEL, MODEL_FORMAT, VALID
from guesstwo.corpus import parsed, read_corpus
from guesstwo.kb.entities import Catalogue
from guesstwo.kb.facts import Example
from guesstwo.kb.readers import get_reader
from guesstwo.kb.store.knowledge import Knowledge
from guesstwo.kb.store.schema import FILE as KNOWLEDGE
from guesstwo.kb.support.downloads import cached, damaged
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.pretrained import encoder_of
from guesstwo.kb.support.rows import read_rows
from guesstwo.kb.support.storage import Format, open_folder, write_folder
from guesstwo.solvers.base import Solver, Training, World
from guesstwo.solvers.registry import DEFAULT, SOLVERS, solver_class

log = logging.getLogger(__name__)

T = TypeVar("T")
_CACHED = Format("cached solver", 1)


class ModelFolder:
    """Its parts load when first needed, and threads may share it."""

    def __init__(self, path: str | Path | None = None) -> None:
        self.path = MODEL if path is None else Path(path)
        self.stored = open_folder(self.path, MODEL_FORMAT)
        self._solvers: dict[tuple[object, ...], Solver] = {}
        self._loading = threading.Lock()

    @cached_property
    def catalogue(self) -> Catalogue:
        return self._read(ENTITIES, lambda path: Catalogue.load(path, self.knowledge.labels))

    @cached_property
    def knowledge(self) -> Knowledge:
        return self._read(KNOWLEDGE, _opened)

    @cached_property
    def world(self) -> World:
        return World(self.catalogue, self.knowledge, encoder_of(self.stored.info))

    def world_of(self, kind: Solver | type[Solver]) -> World:
        """What this solver knows of."""
        return self._core if kind.core_only else self.world

    @cached_property
    def _core(self) -> World:
        return self.world.core()

    @cached_property
    def pairs(self) -> frozenset[frozenset[str]]:
        """The pairs that the model was trained on."""
        rows = self._read(CORPUS, lambda path: list(read_rows(path, [])))
        return frozenset(frozenset((row.text("x"), row.text("y"))) for row in rows)

    def solver(self, name: str = DEFAULT, settings: Mapping[str, str] | None = None) -> Solver:
        """A solver. If the folder lacks it, or a setting concerns it, it is trained once and cached."""
        own = solver_class(name).own_settings(settings or {})
        with self._loading:
            if (key := (name, *own.items())) not in self._solvers:
                self._solvers[key] = self._load(name, own)
            return self._solvers[key]

    def training(self, name: str, settings: Mapping[str, str]) -> Training:
        """What this solver would be trained on."""
        examples = self._examples(CORPUS)
        valid = self._examples(VALID) if (self.stored.parts / VALID).exists() else []
        training, kind = (
            Training(self.world, examples, valid, self.stored.info["seed"], settings),
            solver_class(name),
        )
        if kind.core_only:
            training = training.core()
        if not kind.reads:
            return training
        reader = get_reader()  # never TRIPS: the user offered it some paragraphs, not the corpus
        return replace(
            training, examples=parsed(training.examples, reader), valid=parsed(training.valid, reader)
        )

    def _load(self, name: str, settings: Mapping[str, str]) -> Solver:
        kind = solver_class(name)
        world = self.world_of(kind)
        name = SOLVERS.stored_as(name)
        if not settings and (solver := kind.open_from(self.stored, name, world)):
            return solver
        settings = settings or self.stored.info.get("solvers", {}).get(name, {}).get("settings", {})

        def train(folder: Path) -> None:
            log.info("Training the %s solver (first use only).", name)
            with write_folder(folder, _CACHED) as draft:
                kind.train(self.training(name, settings)).save(draft.parts)

        # A setting may name a file, and a file may change under its name.
        files = [Path(value).stat() for value in settings.values() if os.path.exists(value)]  # noqa: PTH110
        stamps = [(file.st_size, file.st_mtime_ns) for file in files]
        key = hashlib.sha256(
            json.dumps([__version__, self.stored.info.get("seed"), settings, stamps]).encode()
        )
        for part in (ENTITIES, CORPUS, VALID):
            key.update(path.read_bytes() if (path := self.stored.parts / part).exists() else b"")
        folder = cached(f"{name}-{kind.version}-{key.hexdigest()[:16]}", train)
        try:
            parts = open_folder(folder, _CACHED).parts
        except GuesstwoError:
            raise damaged(folder) from None
        return kind.load(parts, world)

    def _examples(self, name: str) -> list[Example]:
        return self._read(name, lambda path: read_corpus(path, self.catalogue))

    def _read(self, name: str, reader: Callable[[Path], T]) -> T:
        if not (self.stored.parts / name).exists():
            raise GuesstwoError(
                f"{self.path} holds only a knowledge base. Make a model in a new folder with: guesstwo train"
            )
        return self.stored.read(lambda parts: reader(parts / name))


def _opened(path: Path) -> Knowledge:
    knowledge = Knowledge(path)
    knowledge.database.open()
    return knowledge
