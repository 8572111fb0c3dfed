"""Atomic writes, and versioned folders for models and knowledge bases.

A stored folder holds `manifest.json` and the `parts-*` folder that it names. Replacing the manifest
is the one step that switches to new parts, so a run that is killed leaves the earlier state whole.
"""

import json
import os
import re
import shutil
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from guesstwo.kb.support import drafts
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.snapshot import Snapshot

MANIFEST = "manifest.json"
_LOCK, _UNFINISHED = ".lock", "parts-unfinished"
_SQLITE = b"SQLite format 3\0"
_PARTS = re.compile("parts-[0-9a-f]{8}")
_LEFTOVER = re.compile(r"parts-(?:[0-9a-f]{8}|unfinished)|\.[0-9a-f]{8}\.manifest\.json")


@dataclass(frozen=True, slots=True)
class Format:
    """A kind of stored folder, and the newest version of it that this release knows."""

    name: str
    version: int


@dataclass(frozen=True, slots=True)
class Stored:
    """A folder being written: where its files go, and what its manifest will say of them."""

    parts: Path
    info: dict[str, Any]


class OpenFolder(Snapshot):
    """A stored folder as it was when opened, whatever is written there afterwards."""

    def __init__(self, path: Path, kind: Format, manifest: dict[str, Any]) -> None:
        super().__init__(path / manifest["parts"], manifest["files"])
        self.info: dict[str, Any] = manifest["info"]
        self._address = path.absolute(), kind

    def __reduce__(self) -> tuple[Any, ...]:
        return open_folder, self._address  # open files cannot be sent to a worker process

    def copy_into(self, draft: Stored, leave: Collection[str] = ()) -> None:
        """Copy the info and the parts, but for those named. Not `copytree`: an install may be read-only."""
        parts = self.parts
        for path in sorted(parts.rglob("*")):
            if (inside := path.relative_to(parts)).parts[0] in leave:
                continue
            if path.is_dir():
                (draft.parts / inside).mkdir()
            else:
                shutil.copyfile(path, draft.parts / inside)
        draft.info.update(self.info)


def check_output_file(path: str | Path, over_database: bool = False) -> None:
    """Refuse a folder, a read-only file, a database or a model's part. Call it before long work."""
    target = Path(path).resolve()
    if target.is_dir() or str(path).endswith(("/", os.sep)):
        raise GuesstwoError(f"{path} is a folder. Name a file to write.")
    if str(path) == "-":
        raise GuesstwoError("this output cannot go to standard output. Name a file to write.")
    inside = [f.parent for f in target.parents if _PARTS.fullmatch(f.name)]
    inside += [target.parent] if target.name == MANIFEST else []
    for folder in inside:
        if (folder / MANIFEST).exists() and any(_PARTS.fullmatch(item.name) for item in folder.iterdir()):
            raise GuesstwoError(f"{path} is part of the model or knowledge base itself. Name another file.")
    _check_writable(path)
    if not over_database and target.is_file() and os.access(target, os.R_OK):
        with target.open("rb") as file:
            if file.read(len(_SQLITE)) == _SQLITE:
                raise GuesstwoError(f"{path} is a database, which would be lost. Name another file.")


def _check_writable(path: str | Path) -> None:
    """Renaming would replace even a read-only file. The mode is asked too, as root may write any."""
    if Path(path).is_file() and not (Path(path).stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise GuesstwoError(f"cannot write {path}: it is read-only.")


@contextmanager
def atomic_path(path: str | Path, over_database: bool = False) -> Iterator[Path]:
    """A path to write to, with the same suffix, that replaces `path` only if the block succeeds."""
    check_output_file(path, over_database)
    with _replacing(path) as draft:
        yield draft


@contextmanager
def _replacing(path: str | Path) -> Iterator[Path]:
    target = Path(path)
    if target.exists() and not target.is_file():  # a pipe or a device cannot be replaced
        yield target
        return
    target = target.resolve()
    try:
        with drafts.draft_beside(target) as draft:
            yield draft
            _flush(draft)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise _cannot_write(path, error) from None


def check_output_folder(path: str | Path, kind: Format) -> None:
    """Refuse a path that holds anything but a folder of this kind. Call it before long work."""
    folder = Path(path)
    if not folder.exists():
        return
    if not folder.is_dir():
        raise GuesstwoError(f"{path} is a file. Name a folder to write.")
    names = {item.name for item in folder.iterdir() if not item.name.startswith(drafts.PREFIX)}
    stored = [name for name in names if _PARTS.fullmatch(name) and any((folder / name).glob("*"))]
    if (folder / MANIFEST).exists():
        manifest = read_manifest(folder, kind)
        _check_writable(folder / MANIFEST)
        # Another run deletes the old parts only after it has replaced the manifest.
        if stored and not (folder / manifest["parts"]).exists() and read_manifest(folder, kind) == manifest:
            raise GuesstwoError(
                f"{path} has a {MANIFEST} that belongs to other parts than {min(stored)}, which writing "
                "there would delete. Restore the right one, or name a new folder."
            )
    elif stored:
        from filelock import FileLock

        # A first run may be about to write the manifest.
        with FileLock(folder / _LOCK) if _LOCK in names else nullcontext():
            if not (folder / MANIFEST).exists():
                raise GuesstwoError(
                    f"{path} has lost its {MANIFEST}, and writing there would delete what is left. "
                    "Restore that file, or name a new folder."
                )
    elif names and not (_LOCK in names and names <= {_LOCK, _UNFINISHED}):  # as a killed first run leaves it
        raise GuesstwoError(f"{path} holds other files and is not a {kind.name}. Name a new or empty folder.")


@contextmanager
def write_folder(path: str | Path, kind: Format) -> Iterator[Stored]:
    """An empty `parts` folder and `info` to fill, which replace the stored ones if the block succeeds.

    Writers of one folder take turns, so the block may read the old state and build on it.
    """
    from filelock import FileLock

    folder = Path(path)
    check_output_folder(folder, kind)
    draft = Stored(folder / _UNFINISHED, {})
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / _LOCK):
            shutil.rmtree(draft.parts, ignore_errors=True)
            draft.parts.mkdir()
            try:
                yield draft
                _commit(folder, kind, draft)
            finally:
                shutil.rmtree(draft.parts, ignore_errors=True)
    except OSError as error:
        raise _cannot_write(path, error) from None


def open_folder(path: str | Path, kind: Format) -> OpenFolder:
    """A stored folder, after checking its version and that every file is whole."""
    folder = Path(path)
    if not (folder / MANIFEST).is_file():
        cause = f"it has no {MANIFEST}" if folder.exists() else "there is no such folder"
        raise GuesstwoError(f"{path} is not a {kind.name}: {cause}.")
    manifest = read_manifest(folder, kind)
    try:
        opened = OpenFolder(folder, kind, manifest)
    except OSError as error:
        if read_manifest(folder, kind) != manifest:  # another run has just rewritten it
            return open_folder(path, kind)
        name = os.path.relpath(error.filename, folder / manifest["parts"])
        cause = "is missing" if isinstance(error, FileNotFoundError) else f"cannot be read ({error.strerror})"
    else:
        found = opened.read(_checksums)
        name = next((name for name, stored in manifest["files"].items() if found.get(name) != stored), "")
        if not name:
            return opened
        cause = "has changed"
    raise GuesstwoError(f"the {kind.name} in {path} is damaged: {name} {cause}. Restore or rebuild it.")


def _commit(folder: Path, kind: Format, draft: Stored) -> None:
    files = _checksums(draft.parts)
    parts = folder / f"parts-{zlib.crc32(json.dumps(files).encode()):08x}"
    if not parts.exists() or _checksums(parts) != files:
        for name in files:
            _flush(draft.parts / name)
        shutil.rmtree(parts, ignore_errors=True)
        draft.parts.rename(parts)
    manifest = {"format": kind.name, "version": kind.version, "parts": parts.name, "files": files}
    with _replacing(folder / MANIFEST) as path:
        path.write_text(json.dumps(manifest | {"info": draft.info}, indent=1) + "\n", encoding="utf-8")
    for item in folder.iterdir():
        if item != parts and _LEFTOVER.fullmatch(item.name):
            # Windows keeps files that an open model holds; a later write removes them.
            shutil.rmtree(item, ignore_errors=True) if item.is_dir() else item.unlink()


def read_manifest(folder: str | Path, kind: Format) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads(Path(folder, MANIFEST).read_bytes())
        if manifest["format"] != kind.name:
            raise GuesstwoError(f"{folder} holds a {manifest['format']}, not a {kind.name}.")
        if manifest["version"] > kind.version:
            raise GuesstwoError(
                f"{folder} was made by a newer guesstwo (format {manifest['version']}; "
                f"this one reads up to {kind.version}). Upgrade guesstwo."
            )
        tables = manifest["files"], manifest["info"]
        if not _LEFTOVER.fullmatch(manifest["parts"]) or not all(isinstance(table, dict) for table in tables):
            raise ValueError
        if any(Path(name).anchor or ".." in Path(name).parts for name in manifest["files"]):
            raise ValueError
    except (OSError, ValueError, KeyError, TypeError):
        raise GuesstwoError(f"{folder} is not a {kind.name}, or its {MANIFEST} is damaged.") from None
    return manifest


def checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return total


def _checksums(parts: Path) -> dict[str, int]:
    files = (path for path in sorted(parts.rglob("*")) if path.is_file())
    return {path.relative_to(parts).as_posix(): checksum(path) for path in files}


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _cannot_write(path: str | Path, error: OSError) -> GuesstwoError:
    return GuesstwoError(f"cannot write {path}: {error.strerror or error}.")
