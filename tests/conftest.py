import itertools
import json
import random

import numpy as np
import pytest
from hypothesis import settings

import guesstwo
from guesstwo.bundled import DATA
from guesstwo.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def bundled():
    return guesstwo.load()


@pytest.fixture(scope="session")
def languages(tmp_path_factory):
    """A model of a small domain, trained without an entities file."""
    return guesstwo.train(DATA / "examples" / "languages.csv", tmp_path_factory.mktemp("languages") / "model")


class Ran:
    def __init__(self, status, out, err):
        self.status, self.out, self.err = status, out, err

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def command(capsys):
    """Runs the command line in this process."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return run


# A world of six fruits, small enough that every solver learns it in seconds. The smallest is first.
FRUITS = {
    "cherry": ("stone", "red", "glossy"),
    "key lime": ("citrus", "green", "sharp"),
    "plum": ("stone", "purple", "soft"),
    "lemon": ("citrus", "yellow", "sour"),
    "peach": ("stone", "pink", "fuzzy"),
    "pomelo": ("citrus", "pale", "spongy"),
}
HELD_OUT = [{"cherry", "peach"}, {"key lime", "pomelo"}, {"plum", "lemon"}]


def paragraphs(pairs):
    dice = random.Random(0)
    for x, y in pairs:
        for _ in range(4):
            said = [f"{slot} is {word}." for slot, name in (("X", x), ("Y", y)) for word in FRUITS[name][1:]]
            said.append(
                "X is larger than Y." if [*FRUITS].index(x) > [*FRUITS].index(y) else "Y is larger than X."
            )
            yield {"x": x, "y": y, "text": " ".join(dice.sample(said, len(said)))}


@pytest.fixture(scope="session")
def write_rows():
    def write(path, rows):
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def orchard(tmp_path_factory, write_rows):
    """A folder of train.jsonl, valid.jsonl (on other pairs), entities.jsonl, vectors.txt and prose.txt."""
    folder = tmp_path_factory.mktemp("orchard")
    pairs = list(itertools.permutations(FRUITS, 2))
    train = list(paragraphs(pair for pair in pairs if set(pair) not in HELD_OUT))
    write_rows(folder / "train.jsonl", train)
    write_rows(folder / "valid.jsonl", paragraphs(pair for pair in pairs if set(pair) in HELD_OUT))
    things = ({"name": name, "subcategory": facts[0], "category": "fruit"} for name, facts in FRUITS.items())
    write_rows(folder / "entities.jsonl", things)
    words = sorted({*" ".join(FRUITS).split(), *itertools.chain(*FRUITS.values()), "is", "larger", "than"})
    table = np.random.default_rng(0).normal(size=(len(words), 16)).round(3)
    lines = (" ".join([word, *map(str, row)]) for word, row in zip(words, table, strict=True))
    (folder / "vectors.txt").write_text("\n".join(lines))
    prose = (row["text"].replace("X", row["x"].title()).replace("Y", row["y"]) for row in train)
    (folder / "prose.txt").write_text(" ".join(prose))
    return folder


@pytest.fixture(scope="session")
def orchard_model(orchard):
    files = {"entities": orchard / "entities.jsonl", "valid": orchard / "valid.jsonl"}
    return guesstwo.train(
        orchard / "train.jsonl", orchard / "model", solvers=["semantic", "tfidf", "random"], **files
    )


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """Solvers trained on first use go here; downloads stay where they are."""
    from guesstwo.kb.support.downloads import cached

    def private(name, make):
        with monkeypatch.context() as patch:
            patch.setenv("GUESSTWO_CACHE", str(tmp_path / "cache"))
            return cached(name, lambda folder: (patch.undo(), make(folder)))

    monkeypatch.setattr("guesstwo.folder.cached", private)
    return tmp_path / "cache"
