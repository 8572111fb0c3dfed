"""Hidden folders for work in progress. Those that a killed run left are removed by the next."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PREFIX = ".guesstwo-draft-"


@contextmanager
def draft_beside(target: Path) -> Iterator[Path]:
    """An unused path with the target's name, on its file system. It lasts as long as the block."""
    from filelock import FileLock

    target.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned(target.parent)
    folder = Path(tempfile.mkdtemp(prefix=PREFIX, dir=target.parent))
    try:
        with FileLock(folder / "lock"):  # which the system releases however the process ends
            (folder / "work").mkdir()
            yield folder / "work" / target.name
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _remove_abandoned(parent: Path) -> None:
    from filelock import FileLock

    with suppress(OSError):
        for folder in [parent / name for name in os.listdir(parent) if name.startswith(PREFIX)]:  # noqa: PTH208
            with suppress(OSError):  # it is in use, or another user's
                if (folder / "work").exists() and not folder.is_symlink():  # so its lock was once taken
                    with FileLock(folder / "lock", blocking=False):
                        shutil.rmtree(folder / "work")
                    shutil.rmtree(folder)
