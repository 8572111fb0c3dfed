"""A small made-up world: the words beside a blank say whether a town, a river or a poet belongs in it."""

import random

import numpy as np
import pytest

from guesstwo.cli.main import main

KINDS = {
    "town": ("{} is a town with a market.", "They moved to **blank** last year."),
    "river": ("{} is a river that floods.", "We rowed across **blank** by boat."),
    "poet": ("{} was a poet who wrote odes.", "She read verses by **blank** aloud."),
}


@pytest.fixture(scope="session")
def world(tmp_path_factory, write_rows):
    """A data set's folder, in which no two splits share an entity, and word vectors for it."""
    folder, chance, entities = tmp_path_factory.mktemp("world"), random.Random(0), []
    for split, size in (("train", 160), ("valid", 10), ("test", 20)):
        rows = []
        for number in range(size):
            kinds, answers = chance.sample(list(KINDS), 3), []
            for kind in kinds:
                name = "".join(chance.choices("bdgklmaeiou", k=8)).title()
                answers.append(f"e{chance.getrandbits(40):x}")
                entities.append({"id": answers[-1], "name": name, "description": KINDS[kind][0].format(name)})
            text = " ".join(KINDS[kind][1] for kind in kinds)
            rows.append({"id": number, "text": text, "answers": answers, "candidates": sorted(answers)})
        write_rows(folder / f"{split}.jsonl", rows)
    write_rows(folder / "entities.jsonl", entities)
    words = sorted({word.strip(".").lower() for pair in KINDS.values() for word in " ".join(pair).split()})
    vectors = zip(words, np.random.default_rng(0).normal(size=(len(words), 50)).round(2), strict=True)
    (folder / "vectors.txt").write_text(
        "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in vectors)
    )
    return folder


@pytest.fixture
def blanks_command(capsys):
    """Run `guesstwo blanks ...`, and give its status, output and errors."""

    def run(*arguments):
        status = main(["blanks", *map(str, arguments)])
        return status, *capsys.readouterr()

    return run
