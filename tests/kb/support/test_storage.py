import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from guesstwo.kb.support import downloads
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.storage import MANIFEST, Format, atomic_path, open_folder, write_folder

KIND = Format("box", 1)


def store(folder, text):
    with write_folder(folder, KIND) as draft:
        (draft.parts / "a").write_text(text)


def stored(folder):
    return (open_folder(folder, KIND).parts / "a").read_text()


def test_rewriting_keeps_the_users_own_files_and_no_old_parts(tmp_path):
    store(tmp_path, "old")
    (tmp_path / "notes.txt").write_text("mine")
    store(tmp_path, "new")
    assert stored(tmp_path) == "new"
    assert (tmp_path / "notes.txt").read_text() == "mine"
    assert len(list(tmp_path.glob("parts-*"))) == 1


@pytest.mark.parametrize("earlier", [True, False])
def test_a_kill_leaves_the_earlier_state_and_the_next_run_works(tmp_path, earlier):
    if earlier:
        store(tmp_path, "old")
    code = (
        "import os, sys; from guesstwo.kb.support.storage import *\n"
        "with write_folder(sys.argv[1], Format('box', 1)) as draft:\n"
        "    (draft.parts / 'a').write_text('half'); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", code, tmp_path]).returncode == 9
    if earlier:
        assert stored(tmp_path) == "old"
    store(tmp_path, "new")
    assert stored(tmp_path) == "new"


@pytest.mark.parametrize("name", ["thesis.tex", MANIFEST])
def test_a_folder_that_we_did_not_make_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(GuesstwoError, match="not a box"):
        store(tmp_path, "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "{}")]


def test_damage_and_newer_versions_are_named(tmp_path):
    store(tmp_path, "old")
    (open_folder(tmp_path, KIND).parts / "a").write_text("odd")
    with pytest.raises(GuesstwoError, match="damaged: a has changed"):
        stored(tmp_path)
    manifest = json.loads((tmp_path / MANIFEST).read_text())
    (tmp_path / MANIFEST).write_text(json.dumps(manifest | {"version": 2}))
    with pytest.raises(GuesstwoError, match="newer guesstwo"):
        stored(tmp_path)


def test_a_full_disk_leaves_the_old_file(tmp_path):
    (tmp_path / "out").write_text("old")
    with pytest.raises(GuesstwoError, match="No space left"), atomic_path(tmp_path / "out") as draft:
        draft.write_text("half")
        raise OSError(28, "No space left on device")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_the_cache_is_filled_once_and_never_by_half(tmp_path, monkeypatch):
    monkeypatch.setenv("GUESSTWO_CACHE", str(tmp_path))

    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        downloads.cached("thing", interrupted)
    made = []
    with ThreadPoolExecutor(4) as threads:
        folders = list(threads.map(lambda _: downloads.cached("thing", made.append), range(4)))
    assert len(made) == 1
    assert [list(folder.iterdir()) for folder in folders] == [[]] * 4


def test_an_unwritable_cache_is_explained(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("GUESSTWO_CACHE", str(tmp_path / "file" / "cache"))
    with pytest.raises(GuesstwoError, match="Set GUESSTWO_CACHE"):
        downloads.cached("thing", print)


def test_a_users_folder_named_like_our_parts_is_left_alone(tmp_path):
    (tmp_path / "parts-20240101").mkdir()
    with pytest.raises(GuesstwoError, match="holds other files"):
        store(tmp_path, "new")


def test_no_output_file_may_overwrite_a_stored_folder(tmp_path):
    store(tmp_path, "old")
    for path in (tmp_path / MANIFEST, open_folder(tmp_path, KIND).parts / "a"):
        with pytest.raises(GuesstwoError, match="itself"), atomic_path(path):
            pass
    assert stored(tmp_path) == "old"
