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
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from guesstwo.kb.support.errors import GuesstwoError

MANIFEST = "manifest.json"
_LOCK = ".lock"
_PARTS = re.compile("parts-[0-9a-f]{8}")
_LEFTOVER = re.compile(r"parts-(?:[0-9a-f]{8}|unfinished)|\.[0-9a-f]{8}\.manifest\.json")


@dataclass(frozen=True, slots=True)
class Format:
    """A kind of stored folder, and the newest version of it that this release knows."""

    name: str
    version: int


@dataclass(frozen=True, slots=True)
class Stored:
    """Where a stored folder's files are, and what its manifest says of them."""

    parts: Path
    info: dict[str, Any]

    def copy_into(self, draft: "Stored", leave: Collection[str] = ()) -> None:
        """Copy the info and the parts, but for those named. Not `copytree`: an install may be read-only."""
        for path in sorted(self.parts.rglob("*")):
            if (inside := path.relative_to(self.parts)).parts[0] not in leave:
                (draft.parts / inside).mkdir() if path.is_dir() else shutil.copyfile(
                    path, draft.parts / inside
                )
        draft.info.update(self.info)


def check_output_file(path: str | Path) -> None:
    """Refuse a path that is a folder, or that belongs to a stored one. Call it before long work."""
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


@contextmanager
def atomic_path(path: str | Path) -> Iterator[Path]:
    """A path to write to, with the same suffix, that replaces `path` only if the block succeeds."""
    check_output_file(path)
    with _replacing(path) as draft:
        yield draft


@contextmanager
def _replacing(path: str | Path) -> Iterator[Path]:
    target = Path(path)
    if target.exists() and not target.is_file():  # a pipe or a device cannot be replaced
        yield target
        return
    target = target.resolve()
    draft = target.with_name(f".{os.urandom(4).hex()}.{target.name}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        _flush(draft)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise _cannot_write(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def check_output_folder(path: str | Path, kind: Format) -> None:
    """Refuse a path that holds anything but a folder of this kind. Call it before long work."""
    folder = Path(path)
    if not folder.exists():
        return
    if not folder.is_dir():
        raise GuesstwoError(f"{path} is a file. Name a folder to write.")
    if (folder / MANIFEST).exists():
        _manifest(folder, kind)
        return
    names = {item.name for item in folder.iterdir()}
    if names and not (
        _LOCK in names and all(map(_LEFTOVER.fullmatch, names - {_LOCK}))
    ):  # of a killed first run
        raise GuesstwoError(f"{path} holds other files and is not a {kind.name}. Name a new or empty folder.")


@contextmanager
def write_folder(path: str | Path, kind: Format) -> Iterator[Stored]:
    """An empty `parts` folder and `info` to fill, which replace the stored ones if the block succeeds.

    Writers of one folder take turns, so the block may read the old state and build on it.
    """
    from filelock import FileLock

    folder = Path(path)
    check_output_folder(folder, kind)
    draft = Stored(folder / "parts-unfinished", {})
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


def open_folder(path: str | Path, kind: Format) -> Stored:
    """A stored folder, after checking its version and that every file is whole."""
    folder = Path(path)
    if not (folder / MANIFEST).is_file():
        cause = f"it has no {MANIFEST}" if folder.exists() else "there is no such folder"
        raise GuesstwoError(f"{path} is not a {kind.name}: {cause}.")
    manifest = _manifest(folder, kind)
    parts = folder / manifest["parts"]
    found = _checksums(parts)
    for name, checksum in manifest["files"].items():
        if found.get(name) != checksum:
            cause = "has changed" if name in found else "is missing"
            raise GuesstwoError(
                f"the {kind.name} in {path} is damaged: {name} {cause}. Restore or rebuild it."
            )
    return Stored(parts, manifest["info"])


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
            shutil.rmtree(item) if item.is_dir() else item.unlink()


def _manifest(folder: Path, kind: Format) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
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
    except (OSError, ValueError, KeyError, TypeError):
        raise GuesstwoError(f"{folder} is not a {kind.name}, or its {MANIFEST} is damaged.") from None
    return manifest


def _checksums(parts: Path) -> dict[str, int]:
    checksums = {}
    for path in sorted(parts.rglob("*")):
        if path.is_file():
            checksum = 0
            with path.open("rb") as file:
                while block := file.read(1 << 20):
                    checksum = zlib.crc32(block, checksum)
            checksums[path.relative_to(parts).as_posix()] = checksum
    return checksums


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _cannot_write(path: str | Path, error: OSError) -> GuesstwoError:
    return GuesstwoError(f"cannot write {path}: {error.strerror or error}.")
