import guesstwo
from guesstwo.bundled import DATA
from guesstwo.corpus import read_corpus
from guesstwo.solvers.hybrid.solver import Hybrid
from guesstwo.training import fingerprint


def test_the_bundled_model_is_current(bundled):
    """If this fails, rebuild it with the command in data/README.md."""
    files = (
        "train.jsonl",
        "rivals.jsonl",
        "entities.csv",
        "catalogue.csv",
        "quantities.csv",
        "ratings.csv",
        "valid.jsonl",
    )
    assert bundled.stored.info["fingerprint"] == fingerprint(*(DATA / name for name in files))
    assert bundled.stored.info["solvers"]["hybrid"]["version"] == Hybrid.version


def test_the_bundled_model_keeps_its_accuracy(bundled):
    """A change to the reader or to a feature can leave the model stale without changing its fingerprint."""
    [result] = guesstwo.evaluate(DATA / "valid.jsonl", model=bundled)
    assert result.exact.right >= 0.94 * result.exact.total
    assert result.binary.right >= 0.99 * result.binary.total


def test_no_held_out_pair_is_trained_on(bundled):
    for name in ("valid.jsonl", "test.jsonl"):
        held_out = {frozenset((e.x, e.y)) for e in read_corpus(DATA / name, bundled.catalogue, strict=True)}
        assert not held_out & bundled.pairs
