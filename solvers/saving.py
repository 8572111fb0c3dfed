"""How any solver is kept in a model folder: in a subfolder of its own, with an entry in the manifest."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

from guesstwo.kb.support.storage import OpenFolder, Stored

C = TypeVar("C")


class Saveable(ABC, Generic[C]):
    """`C` is what a solver needs to run, besides its own files."""

    version: ClassVar[int] = 1  # of the saved files
    about: Mapping[str, Any] = {}  # how it was trained, for the manifest

    def save(self, folder: Path) -> None:
        """Write into an empty folder. A solver that learns nothing is never saved."""
        raise NotImplementedError

    @classmethod
    @abstractmethod
    def load(cls, folder: Path, context: C, /) -> Self: ...

    def save_into(self, draft: Stored, name: str, **about: object) -> None:
        (draft.parts / name).mkdir()
        self.save(draft.parts / name)
        draft.info.setdefault("solvers", {})[name] = {**about, **self.about, "version": self.version}

    @classmethod
    def open_from(cls, stored: OpenFolder, name: str, context: C) -> Self | None:
        """None unless the folder holds this solver, at this version."""
        saved = stored.info.get("solvers", {}).get(name)
        if saved is None or saved.get("version", 1) != cls.version:
            return None
        return stored.read(lambda parts: cls.load(parts / name, context))
