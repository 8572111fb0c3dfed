"""Pretrained models: pinned in `pretrained.toml`, fetched on first use, and checked against their SHA-256."""

import hashlib
import importlib.util
import json
import logging
import os
import shutil
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from guesstwo.kb.support.downloads import cached, damaged
from guesstwo.kb.support.errors import GuesstwoError

log = logging.getLogger(__name__)

_PINS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
CONDA, HUB = _PINS["conda"], _PINS["hub"]
TIMEOUT = 30.0  # seconds of silence from the conda channel. Hugging Face's client has its own settings.

_CONDA_MIRROR, _HUB_MIRROR = "GUESSTWO_CONDA_MIRROR", "HF_ENDPOINT"

# Sentence encoders, as manifests name them. Stored vectors mean nothing under another encoder.
_FIRST_ENCODER = "Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9"
ENCODER = _FIRST_ENCODER  # for new models


def encoder_of(info: Mapping[str, Any]) -> str:
    """The encoder that a model's manifest names. One that names none was made with the first."""
    name = str(info.get("encoder", _FIRST_ENCODER))
    repository, _, revision = name.partition("@")
    if HUB.get(repository, {}).get("revision") != revision:
        raise GuesstwoError(
            f'the model was made with the encoder "{name[:200]}", which this release lacks. Upgrade guesstwo.'
        )
    return name


def spacy_pipeline(name: str) -> Path:
    """A spaCy pipeline's folder: the installed one if it is the pinned version, or else conda-forge's."""
    version = CONDA[name]["revision"]
    spec = importlib.util.find_spec(name)
    if spec and spec.origin:
        installed = Path(spec.origin).parent / f"{name}-{version}"
        with suppress(OSError, ValueError, KeyError):
            from spacy import about, util

            meta = json.loads((installed / "meta.json").read_bytes())
            if util.is_compatible_version(about.__version__, meta["spacy_version"]):
                return installed
    package = cached(f"{name}-{version.removesuffix('.0')}", lambda folder: _fetch_conda(name, folder))
    pipeline = package / "site-packages" / name / f"{name}-{version}"
    if not (pipeline / "config.cfg").is_file():
        raise damaged(pipeline)
    return pipeline


def hub_files(name: str) -> Path:
    """A small Hugging Face model's folder in our own cache, where it opens without the hub's client."""
    files = HUB[name]["files"]

    def fill(folder: Path) -> None:
        for file, checksum in files.items():
            (folder / file).parent.mkdir(exist_ok=True)
            if (found := _in_hub_cache(name, file)) and _sha256(found) == checksum:
                shutil.copyfile(found, folder / file)
        if missing := [file for file in files if not (folder / file).exists()]:
            for path, file in zip(_fetch_hub(name, missing, folder), missing, strict=True):
                _check_download(path, files[file], name)

    folder = cached(name.replace("/", "--"), fill)
    if any(_sha256(folder / file) != checksum for file, checksum in files.items()):
        raise damaged(folder)
    return folder


def hub_snapshot(name: str) -> Path:
    """A large Hugging Face model's folder in the hub's cache, which other programs share."""
    files = HUB[name]["files"]
    paths = {file: path for file in files if (path := _in_hub_cache(name, file))}
    if missing := [file for file in files if file not in paths]:
        paths.update(zip(missing, _fetch_hub(name, missing), strict=True))
    for file, path in paths.items():
        _check_once(path, files[file], name)
    return paths["config.json"].parent


@contextmanager
def from_hub(name: str, file: str = "config.json") -> Iterator[None]:
    """Around a download from Hugging Face: announces it, and makes any failure one quick, clear error."""
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url

    if constants.HF_HUB_OFFLINE:
        raise GuesstwoError(
            f"{name} is not in {constants.HF_HUB_CACHE} at the revision needed, and HF_HUB_OFFLINE is set. "
            "Run once without it."
        )
    log.info("Downloading %s from Hugging Face (first use only).", name)
    for module in ("utils._http", "file_download"):  # they warn of every retry
        logging.getLogger(f"huggingface_hub.{module}").setLevel(logging.ERROR)
    with _downloading(name, _HUB_MIRROR):
        # Left to itself, the client asks a silent server again and again for seven minutes.
        url = hf_hub_url(name, file, revision=HUB.get(name, {}).get("revision"))
        get_hf_file_metadata(url, timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT)
        yield


def _in_hub_cache(name: str, file: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    found = try_to_load_from_cache(name, file, revision=HUB[name]["revision"])
    return Path(found) if isinstance(found, str) else None


def _fetch_hub(name: str, files: list[str], folder: Path | None = None) -> list[Path]:
    from huggingface_hub import hf_hub_download

    revision = HUB[name]["revision"]
    with from_hub(name, next(iter(HUB[name]["files"]))):
        return [Path(hf_hub_download(name, file, revision=revision, local_dir=folder)) for file in files]


def _fetch_conda(name: str, folder: Path) -> None:
    import requests
    from rattler import Channel
    from rattler.package_streaming import extract

    [(file, checksum)] = CONDA[name]["files"].items()
    channel, archive = os.environ.get(_CONDA_MIRROR) or Channel("conda-forge").base_url, folder / file
    log.info("Downloading %s from conda-forge (first use only).", name)
    with _downloading(name, _CONDA_MIRROR):
        reply = requests.get(f"{channel.rstrip('/')}/noarch/{file}", timeout=TIMEOUT)
        if not reply.ok:  # not `raise_for_status`, whose message would show a mirror's password
            raise ConnectionError(f"the server answered with status {reply.status_code}")
    archive.write_bytes(reply.content)
    _check_download(archive, checksum, name, _CONDA_MIRROR)
    extract(archive, folder)
    archive.unlink()


@contextmanager
def _downloading(name: str, mirror: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the clients pass on their HTTP libraries' errors as well as their own
        first: BaseException = error
        while cause := first.__cause__ or first.__context__:  # the first failure says the most
            first = cause
        reason = (str(first).strip().splitlines() or [type(first).__name__])[0].rstrip(".")
        raise GuesstwoError(
            f"could not download {name}: {reason}. "
            f"Check the network and run again, or set {mirror} to a mirror."
        ) from None


def _check_once(path: Path, checksum: str, name: str) -> None:
    """Gigabytes take seconds to check, so the cache remembers each file that passed."""
    stat = path.stat()
    stamp = f"{checksum[:16]}-{stat.st_size}-{int(stat.st_mtime)}"
    cached(f"verified/{stamp}", lambda _: _check_download(path, checksum, name))


def _check_download(path: Path, checksum: str, name: str, mirror: str = _HUB_MIRROR) -> None:
    if _sha256(path) != checksum:
        path.resolve().unlink(missing_ok=True)  # so that the next run fetches it anew
        raise GuesstwoError(
            f"refused the download of {name}: {path.name} does not have the pinned checksum. "
            f"Run again, or set {mirror} to another mirror."
        )


def _sha256(path: Path) -> str | None:
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return None
