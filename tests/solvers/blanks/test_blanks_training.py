import json
import shutil

import numpy as np
import pytest
from scipy.special import log_softmax

from guesstwo import GuesstwoError, blanks
from guesstwo.solvers.blanks.documents import Document, Entity
from guesstwo.solvers.blanks.ranker import towers, trees
from guesstwo.solvers.blanks.ranker.examples import Mentions, with_repeats


@pytest.fixture(scope="module")
def trained(world, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(trees, "ROUNDS", 20)
        blanks.train(world, folder, vectors=world / "vectors.txt", epochs=8)
    blanks.train(world / "train.jsonl", folder, solvers=["tfidf"])
    return folder


def test_the_ranker_learns_and_table_3_compares_it(world, trained):
    model = blanks.load(trained, vectors=world / "vectors.txt")
    assert list(model.trained) == ["ranker", "tfidf"]
    scores = {(str(s.system), s.split): s for s in blanks.evaluate(world, model=model, variants=True)}
    assert len(scores) == 2 * 8
    ranker = scores["ranker, no joint step", "test"]
    assert ranker.accuracy.value > 0.9
    assert ranker.p["random"] < 0.001
    assert [rate.total for rate in ranker.by_frequency.values()] == [60, 0, 0, 0]
    assert scores["freqent", "test"].accuracy.right == 20


def test_the_command_prints_and_plots(world, blanks_command, tmp_path):
    arguments = (
        "evaluate",
        world / "test.jsonl",
        "--solver",
        "freqent",
        "ranker",
        "--sample",
        5,
        "--distractors",
        2,
    )
    status, out, _ = blanks_command(*arguments, "--plot", tmp_path / "figure.png")
    assert status == 0
    assert "test, 15 blanks" in out
    assert "freqent reads" in out
    assert (tmp_path / "figure.png").read_bytes().startswith(b"\x89PNG")
    first, second = map(json.loads, blanks_command(*arguments, "--json")[1].splitlines())
    assert first["accuracy_low"] < first["accuracy"] < first["accuracy_high"]
    assert first["p"]["ranker"] == second["p"]["freqent"]


def test_frequencies_count_the_whole_data_set(tmp_path, write_rows):
    row = {"text": "___", "candidates": [{"name": "A", "description": "A thing."}], "answers": ["A"]}
    write_rows(tmp_path / "train.jsonl", [row] * 5)
    [score] = blanks.evaluate(write_rows(tmp_path / "test.jsonl", [row]), solvers=["random"])
    assert [rate.total for rate in score.by_frequency.values()] == [0, 1, 0, 0]


@pytest.mark.parametrize("solver", ["tfidf", "avgemb"])
def test_cosines_read_only_the_sentence_and_the_definition(world, solver):
    candidates = {"A": "A river floods. A market town, a market town.", "B": "A market town. A river floods."}
    model = blanks.load(vectors=world / "vectors.txt")
    assert model.solve("The market town. The ___ river floods.", candidates, solver=solver).answers == ["A"]


def test_model_folders_are_guarded(world, trained, tmp_path):
    (tmp_path / "mine.txt").write_text("keep")
    with pytest.raises(GuesstwoError, match="holds other files"):
        blanks.train(world, tmp_path)
    with pytest.raises(GuesstwoError, match="learns nothing"):
        blanks.train(world, tmp_path / "new", solvers=["random"])
    manifest = shutil.copytree(trained, tmp_path / "copy") / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": 99}))
    with pytest.raises(GuesstwoError, match="newer guesstwo"):
        blanks.load(tmp_path / "copy")


def test_the_towers_gradients_match_finite_differences(monkeypatch):
    monkeypatch.setattr(towers, "DROPOUT", 0)
    random = np.random.default_rng(0)
    contexts, entities = (towers.Bags(random.integers(0, 9, (rows, 5)), (2, 3)) for rows in (4, 3))
    network = towers.Towers({"words": random.normal(0, 0.3, (9, towers.WIDTH))}, random.random(9) + 1)
    network.fit(contexts, entities, [np.array([0, 1]), np.array([2, 1])], 1, 0)
    network.weights = {name: value.astype(float) for name, value in network.weights.items()}
    truth, own = np.array([0, 1, 2, 1]), np.array([[1, 1, 0]] * 2 + [[0, 1, 1]] * 2)

    def loss():
        scores = network.vectors("context", contexts) @ network.vectors("entity", entities).T
        return -sum(
            log_softmax(s, axis=1)[range(4), truth].sum() for s in (scores, np.where(own, scores, -1e9))
        )

    gradients, rows = network.gradients(contexts, entities, truth, np.array([0, 0, 1, 1]), random)
    for name, gradient in gradients.items():
        step, before = random.normal(0, 1e-8, gradient.shape), loss()
        network.weights[name][rows if name == "words" else ...] += step
        assert loss() - before == pytest.approx((gradient * step).sum(), rel=1e-2)


def test_unlinked_mentions_make_more_examples():
    porto, tagus = Entity("p", "Porto", "A city."), Entity("t", "Tagus (river)", "A river.")
    document = Document(1, "**blank** is far from the Tagus. Porto is wet.", (porto,), (0,))
    more = Mentions([porto, tagus]).blanked(document)
    assert (more.text, more.candidates) == (
        "Porto is far from the **blank** . **blank** is wet .",
        (tagus, porto),
    )
    assert with_repeats(document).answers == (0, 0)
