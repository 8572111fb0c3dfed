"""Downloads, each in a fresh process with empty caches, from a mirror on the loopback interface."""

import hashlib
import io
import json
import os
import shutil
import signal
import subprocess
import sys
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import guesstwo
from guesstwo.kb.support import pretrained

REVISION = "a" * 40
WEIGHTS = b"the pinned weights"
HUB_PATH = f"/a/b/resolve/{REVISION}/config.json"
CONDA_PATH = "/noarch/tiny-3.8.0-0.tar.bz2"


def archive(config):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:bz2") as tar:
        entry = tarfile.TarInfo("site-packages/tiny/tiny-3.8.0/config.cfg")
        entry.size = len(config)
        tar.addfile(entry, io.BytesIO(config))
    return packed.getvalue()


RIGHT = {HUB_PATH: WEIGHTS, CONDA_PATH: archive(WEIGHTS)}
PINS = f"""
import sys
from guesstwo.kb.support import pretrained as p
p.TIMEOUT = float(sys.argv[1])
p.HUB["a/b"] = dict(revision="{REVISION}", files={{"config.json": "{hashlib.sha256(WEIGHTS).hexdigest()}"}})
p.CONDA["tiny"] = dict(
    revision="3.8.0", files={{"tiny-3.8.0-0.tar.bz2": "{hashlib.sha256(RIGHT[CONDA_PATH]).hexdigest()}"}}
)
"""
FETCHES = {
    "files": 'p.hub_files("a/b") / "config.json"',
    "snapshot": 'p.hub_snapshot("a/b") / "config.json"',
    "conda": 'p.spacy_pipeline("tiny") / "config.cfg"',
}
every_source = pytest.mark.parametrize("source", FETCHES)


class Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        mirror = self.server
        if self.path in RIGHT:
            mirror.asked.set()
            if mirror.stalls:
                mirror.closing.wait(60)
                return
        body = mirror.files.get(self.path, b"")
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
        self.send_header("X-Repo-Commit", REVISION)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def do_GET(self):
        self.do_HEAD()

    def log_message(self, *_):
        pass


class Mirror(ThreadingHTTPServer):
    def __init__(self, home):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.stalls = dict(RIGHT), False
        self.asked, self.closing = threading.Event(), threading.Event()
        url = f"http://127.0.0.1:{self.server_port}"
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("HF_")} | {
            "HF_ENDPOINT": url,
            "HF_HOME": str(home / "hub"),
            "GUESSTWO_CONDA_MIRROR": url,
            "GUESSTWO_CACHE": str(home / "cache"),
            "NO_PROXY": "127.0.0.1",
        }

    def start(self, source, timeout=30, **variables):
        code = f"{PINS}try: print(({FETCHES[source]}).read_text())\nexcept p.GuesstwoError as e: print(e)"
        environment = self.environment | {"HF_HUB_DOWNLOAD_TIMEOUT": str(timeout)} | variables
        return subprocess.Popen(
            [sys.executable, "-c", code, str(timeout)], env=environment, stdout=subprocess.PIPE, text=True
        )

    def fetch(self, source, **options):
        return self.start(source, **options).communicate(timeout=30)[0].strip()


@pytest.fixture
def mirror(tmp_path):
    with Mirror(tmp_path) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@every_source
def test_only_the_pinned_bytes_are_kept_and_then_no_server_is_needed(mirror, source):
    mirror.files = {HUB_PATH: b"some other weights", CONDA_PATH: archive(b"another")}
    assert "does not have the pinned checksum" in mirror.fetch(source)
    mirror.files = dict(RIGHT)
    assert mirror.fetch(source) == WEIGHTS.decode()
    mirror.asked.clear()
    assert mirror.fetch(source) == WEIGHTS.decode()
    assert not mirror.asked.is_set()


@every_source
def test_a_stalled_download_times_out(mirror, source):
    mirror.stalls = True
    message = mirror.fetch(source, timeout=1)
    assert message.startswith("could not download")
    assert "timed out" in message
    assert ("GUESSTWO_CONDA_MIRROR" if source == "conda" else "HF_ENDPOINT") in message


@pytest.mark.parametrize("source", ["files", "conda"])
def test_ctrl_c_stops_a_stalled_download(mirror, source, tmp_path):
    mirror.stalls = True
    process = mirror.start(source)
    assert mirror.asked.wait(30)
    process.send_signal(signal.SIGINT)
    process.communicate(timeout=10)
    assert process.returncode == -signal.SIGINT
    assert [path for path in (tmp_path / "cache").iterdir() if path.is_dir()] == []


def test_a_mirror_s_password_is_not_shown(mirror):
    mirror.files = {}
    url = mirror.environment["HF_ENDPOINT"].replace("//", "//me:secret@")
    message = mirror.fetch("conda", GUESSTWO_CONDA_MIRROR=url)
    assert "status 404" in message
    assert "secret" not in message


def test_files_in_the_hub_s_cache_are_used_offline(mirror):
    assert "HF_HUB_OFFLINE is set" in mirror.fetch("files", HF_HUB_OFFLINE="1")
    mirror.fetch("snapshot")
    assert mirror.fetch("files", HF_HUB_OFFLINE="1") == WEIGHTS.decode()
    assert mirror.fetch("snapshot", HF_HUB_OFFLINE="1") == WEIGHTS.decode()


def test_other_weights_in_the_cache_are_refused(mirror, tmp_path):
    (tmp_path / "cache" / "a--b").mkdir(parents=True)
    (tmp_path / "cache" / "a--b" / "config.json").write_text("other weights")
    assert "a--b is damaged. Delete that folder" in mirror.fetch("files")


@pytest.mark.parametrize(
    ("version", "needs", "used"),
    [("3.8.0", ">=3.8.0,<3.9.0", True), ("3.7.1", ">=3.7.2,<3.8.0", False), ("3.8.0", "<3.8.0", False)],
)
def test_an_installed_pipeline_for_another_spacy_is_passed_over(tmp_path, monkeypatch, version, needs, used):
    ours = pretrained.spacy_pipeline("en_core_web_sm")
    installed = tmp_path / "en_core_web_sm" / f"en_core_web_sm-{version}"
    installed.mkdir(parents=True)
    (installed.parent / "__init__.py").touch()
    (installed / "config.cfg").touch()
    (installed / "meta.json").write_text(json.dumps({"version": version, "spacy_version": needs}))
    monkeypatch.syspath_prepend(tmp_path)
    found = pretrained.spacy_pipeline("en_core_web_sm")
    assert (found == installed) == used
    assert used or (found / "meta.json").read_text() == (ours / "meta.json").read_text()


def test_the_manifest_names_the_encoder_and_an_unknown_one_is_refused(languages, tmp_path):
    assert languages.stored.info["encoder"] == pretrained.ENCODER
    assert pretrained.encoder_of({}).startswith("Xenova/all-MiniLM-L6-v2@751bff")
    manifest = shutil.copytree(languages.path, tmp_path / "model") / "manifest.json"
    manifest.write_text(
        manifest.read_text().replace(pretrained.ENCODER, f"Xenova/all-MiniLM-L6-v2@{REVISION}")
    )
    with pytest.raises(guesstwo.GuesstwoError, match="made with the encoder"):
        guesstwo.load(manifest.parent).solve("X runs in the browser. Y queries databases.")


def test_a_missing_openmp_library_is_one_line():
    code = """
import ctypes, sys
from guesstwo.cli.main import main

def load(path, real=ctypes.cdll.LoadLibrary):
    if "xgboost" in str(path):
        raise OSError("Library not loaded: @rpath/libomp.dylib")
    return real(path)

ctypes.cdll.LoadLibrary = load
sys.exit(main(["blanks", "solve", "She lives in ___.", "--candidates", "Porto: A city.", "Oboe: A pipe."]))
"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    [line] = ran.stderr.splitlines()
    assert ran.returncode == 1
    assert "brew install libomp" in line
