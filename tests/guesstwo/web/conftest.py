import json

import pytest

import guesstwo
from guesstwo.bundled import MODEL_FORMAT
from guesstwo.kb.store.schema import FILE as KNOWLEDGE
from guesstwo.kb.support.storage import write_folder


@pytest.fixture(scope="session")
def app(bundled):
    from guesstwo.web.app import create_app

    return create_app(bundled)


@pytest.fixture(scope="session")
def odd(tmp_path_factory):
    """A model whose names and sentences look like markup and formulas."""
    image, formula, quoted = "<img src=a onerror=alert(1)>", "=1+1", 'café "&amp;"'
    rows = [
        (
            image,
            formula,
            "X is red and round. Y is blue and flat. X is bigger than Y <script>alert(2)</script>.",
        ),
        (formula, quoted, "X is blue and flat. Y is green and wet. X is bigger than Y."),
        (quoted, image, "X is green and wet. Y is red and round. X is faster than Y."),
    ]
    folder = tmp_path_factory.mktemp("odd")
    lines = (json.dumps({"x": x, "y": y, "text": text}) + "\n" for x, y, text in rows)
    (folder / "corpus.jsonl").write_text("".join(lines))
    return guesstwo.train(folder / "corpus.jsonl", folder / "model")


@pytest.fixture(scope="session")
def knowledge_only(odd, tmp_path_factory):
    folder = tmp_path_factory.mktemp("knowledge") / "kb"
    with write_folder(folder, MODEL_FORMAT) as draft:
        (draft.parts / KNOWLEDGE).write_bytes((odd.stored.parts / KNOWLEDGE).read_bytes())
    return guesstwo.load(folder)
