"""Pretrained files, fetched on first use and then read from the cache with no network."""

import importlib.util
import logging
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from platformdirs import user_cache_path

from guesstwo.kb.support.errors import GuesstwoError

log = logging.getLogger(__name__)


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


def spacy_pipeline(name: str) -> Path:
    """The folder of a spaCy pipeline: the installed one if there is one, or else conda-forge's."""
    spec = importlib.util.find_spec(name)
    if spec and spec.origin:
        package = Path(spec.origin).parent
    else:
        package = cached(f"{name}-3.8", lambda folder: _fetch_conda(name, folder)) / "site-packages" / name
    for config in package.glob(f"{name}-*/config.cfg"):
        return config.parent
    raise damaged(package)


def hub_files(repository: str, *files: str) -> Path:
    """A folder that holds these files of a Hugging Face model."""

    def fetch(folder: Path) -> None:
        from huggingface_hub import hf_hub_download

        log.info("Downloading %s from Hugging Face (first use only).", repository)
        logging.getLogger("huggingface_hub.utils._http").setLevel(logging.ERROR)  # it warns of every retry
        try:
            for file in files:
                hf_hub_download(repository, file, local_dir=folder)
        except Exception as error:  # the client passes on its HTTP library's errors as well as its own
            raise download_failed(repository, error) from None

    return cached(repository.replace("/", "--"), fetch)


def damaged(path: Path) -> GuesstwoError:
    """The error for files that will not load. It names their whole entry in the cache, if they are there."""
    entry = next((folder for folder in (path, *path.parents) if folder.parent == cache_dir()), None)
    advice = "Delete that folder and run again" if entry else "Install it again"
    return GuesstwoError(f"{entry or path} is damaged. {advice}.")


def download_failed(name: str, error: BaseException) -> GuesstwoError:
    while error.__cause__:  # the first failure says the most
        error = error.__cause__
    cause = (str(error).strip().splitlines() or [type(error).__name__])[0].rstrip(".")
    return GuesstwoError(f"could not download {name}: {cause}. Check the network and run again.")


def _fetch_conda(name: str, folder: Path) -> None:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from rattler import Client, Gateway, package_streaming

    async def fetch() -> None:
        gateway = Gateway(cache_dir=folder / "index")
        [records] = await gateway.query(["conda-forge"], ["noarch"], [f"spacy-model-{name} 3.8.*"], False)
        record = max(records, key=lambda record: (record.version, record.build_number))
        await package_streaming.download_and_extract(Client(), record.url, folder, record.sha256)

    log.info("Downloading %s from conda-forge (first use only).", name)
    try:
        with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already runs an event loop
            thread.submit(asyncio.run, fetch()).result()
    except Exception as error:  # rattler's errors share no base class
        raise download_failed(name, error) from None
    shutil.rmtree(folder / "index", ignore_errors=True)
