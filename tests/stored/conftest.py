import shutil
from pathlib import Path

import pytest


@pytest.fixture
def released(tmp_path, monkeypatch):
    """Work in a copy of what the first release stored."""
    monkeypatch.chdir(shutil.copytree(Path(__file__).parent / "released", tmp_path / "released"))


@pytest.fixture
def contents():
    def read(folder):
        files = (path for path in Path(folder).rglob("*") if path.is_file() and path.name != ".lock")
        return {path: path.read_bytes() for path in files}

    return read
