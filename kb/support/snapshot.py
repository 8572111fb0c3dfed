"""Files that stay readable after another run has deleted them."""

import shutil
import tempfile
import threading
import weakref
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


class Snapshot:
    """Holds the files open. That costs nothing until they are deleted and then wanted."""

    def __init__(self, folder: Path, names: Iterable[str]) -> None:
        self._folder, self._restoring, self._held = folder.absolute(), threading.Lock(), ExitStack()
        weakref.finalize(self, self._held.close)
        self._files = {name: self._held.enter_context((folder / name).open("rb")) for name in names}

    @property
    def parts(self) -> Path:
        """A folder that has all the files: their own, or else a temporary one."""
        with self._restoring:
            if not all((self._folder / name).exists() for name in self._files):
                folder = Path(tempfile.mkdtemp(prefix="guesstwo-"))
                self._held.callback(shutil.rmtree, folder, ignore_errors=True)
                for name, file in self._files.items():
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    file.seek(0)
                    with (folder / name).open("wb") as copy:
                        shutil.copyfileobj(file, copy)
                self._folder = folder
            return self._folder

    def read(self, reader: Callable[[Path], T]) -> T:
        """`reader(parts)`, and again if the files were deleted under it."""
        parts = self.parts
        try:
            result = reader(parts)
        except Exception:
            if self.parts == parts:
                raise
        else:
            if self.parts == parts:
                return result
        return reader(self.parts)
