"""The cache, which keeps what is downloaded or trained on first use."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from guesstwo.kb.support.errors import GuesstwoError


def cache_dir() -> Path:
    return Path(os.environ.get("GUESSTWO_CACHE") or user_cache_path("guesstwo", appauthor=False))


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """The cache's folder of this name. `make` fills it once, whole or not at all, however many runs ask."""
    folder = cache_dir() / name
    if folder.is_dir():
        return folder
    from filelock import FileLock

    draft = folder.with_name(f"{folder.name}.unfinished")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if not folder.is_dir():
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir()
                try:
                    make(draft)
                    draft.rename(folder)
                finally:
                    shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        raise GuesstwoError(
            f"cannot write to the cache in {cache_dir()}: {error.strerror or error}. "
            "Set GUESSTWO_CACHE to a folder that you can write to."
        ) from None
    return folder


def damaged(path: Path) -> GuesstwoError:
    """The error for files that will not load. It names their whole entry in the cache, if they are there."""
    entry = next((folder for folder in (path, *path.parents) if folder.parent == cache_dir()), None)
    advice = "Delete that folder and run again" if entry else "Install it again"
    return GuesstwoError(f"{entry or path} is damaged. {advice}.")
