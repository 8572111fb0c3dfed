import dataclasses
import gzip
import itertools

import numpy as np
import pytest

from guesstwo.evaluation.runner import System, measure
from guesstwo.kb.facts import Reading
from guesstwo.kb.support.errors import GuesstwoError
from guesstwo.kb.support.rows import MAX_ROW, read_text
from guesstwo.solvers.base import Options, Question
from guesstwo.solvers.baselines import cbow_search
from guesstwo.solvers.baselines.text import tokens
from guesstwo.solvers.registry import SOLVERS, solver_class

QUICK = {"dropout": "0", "units": "32"}
SETTINGS = {
    "random": {},
    "tfidf": {},
    "semantic": {},
    "cbow": {"width": "16", "epochs": "30"},
    "cbow-wikipedia": {"width": "16", "epochs": "30", "text": "{}/prose.txt"},
    "cnn": QUICK | {"filters": "32", "learning_rate": "0.003", "epochs": "80", "vectors": "{}/vectors.txt"},
    "encoder-decoder": QUICK | {"embedding": "16", "learning_rate": "0.01", "epochs": "150"},
}


def train(model, name, **changes):
    if SOLVERS[name].neural:
        pytest.importorskip("torch")
    settings = {key: value.format(model.path.parent) for key, value in SETTINGS[name].items()}
    training = model.training(name, settings | changes)
    # Three held-out pairs are too few to stop on.
    return solver_class(name).train(dataclasses.replace(training, valid=())), training


@pytest.fixture(scope="module", params=SETTINGS)
def trained(request, orchard_model):
    return request.param, *train(orchard_model, request.param)


def test_an_open_answer_stays_among_the_things_given(trained):
    _, solver, training = trained
    among = frozenset({"key lime", "peach", "pomelo"})
    reading = next(e.reading for e in training.examples if (e.x, e.y) == ("cherry", "lemon"))
    questions = [Question(reading), Question(reading, ("lemon", "cherry"))]
    named, chosen = solver.solve(questions, Options(top=10, among=among, without=frozenset({"constraints"})))
    pairs = [(guess.x, guess.y) for guess in (named, *named.alternatives)]
    assert sorted(pairs) == sorted(itertools.permutations(among, 2))
    assert {chosen.x, chosen.y} == {"cherry", "lemon"}


def ranking(answer):
    return [
        (guess.x, guess.y, pytest.approx(guess.confidence, abs=1e-4))
        for guess in (answer, *answer.alternatives)
    ]


def test_each_learns_the_task(trained, orchard_model):
    name, solver, training = trained
    result = measure(System(name), solver, training.examples, orchard_model)
    if name == "random":
        assert result.exact.value < 0.2
    else:
        assert result.binary.value >= 0.85
        assert result.exact.value >= 0.6  # chance is 1 in 30


def test_saving_and_batching_change_no_answer(trained, tmp_path):
    _, solver, training = trained
    questions = [Question(example.reading) for example in training.valid[:2]]
    questions += [Question(Reading("X, or Y: zzz")), Question(training.valid[-1].reading, ("plum", "peach"))]
    solver.save(tmp_path)
    loaded = type(solver).load(tmp_path, training.world)
    alone = [ranking(loaded.solve([question], Options())[0]) for question in questions]
    together = solver.solve(questions, Options())
    assert [[(g.x, g.y, g.confidence) for g in (a, *a.alternatives)] for a in together] == alone
    assert loaded.solve([], Options()) == []


def test_answers_are_ranked_pairs_of_different_things(trained):
    _, solver, training = trained
    [answer] = solver.solve([Question(training.valid[0].reading)], Options(top=100))
    guesses = [answer, *answer.alternatives]
    assert len({(guess.x, guess.y) for guess in guesses if guess.x != guess.y}) == len(guesses) > 5
    confidences = [guess.confidence for guess in guesses]
    assert confidences == sorted(confidences, reverse=True)
    assert 0 < sum(confidences) < 1.001


@pytest.mark.parametrize("text", ["X is red. Y is sour.", "X, Y"])
def test_the_order_of_the_choices_does_not_matter(trained, text):
    orders = itertools.permutations(["lemon", "cherry"])
    first, second = (trained[1].solve([Question(Reading(text), order)], Options()) for order in orders)
    assert first == second
    assert {first[0].x, first[0].y} == {"lemon", "cherry"}


@pytest.mark.parametrize("name", ["semantic", "cbow", "cnn", "encoder-decoder"])
def test_training_repeats_to_the_byte(orchard_model, tmp_path, name):
    saved = []
    for run in "ab":
        (tmp_path / run).mkdir()
        train(orchard_model, name, epochs="2")[0].save(tmp_path / run)
        saved.append({file.name: file.read_bytes() for file in (tmp_path / run).iterdir()})
    assert saved[0] == saved[1]


@pytest.mark.parametrize("name", ["cbow", "encoder-decoder"])
def test_training_stops_early_when_held_out_text_gets_worse(orchard_model, caplog, name):
    pytest.importorskip("torch")
    training = orchard_model.training(name, SETTINGS[name] | {"epochs": "30", "patience": "2"})
    wrong = [dataclasses.replace(e, x="plum", y="lemon") for e in training.examples if e.x == "cherry"]
    with caplog.at_level("INFO", "guesstwo"):
        solver_class(name).train(dataclasses.replace(training, valid=wrong))
    assert 3 <= caplog.text.count("held-out") < 30


def test_the_defaults_are_the_papers():
    pytest.importorskip("torch")
    from guesstwo.solvers.baselines.cbow import CbowSettings
    from guesstwo.solvers.baselines.cnn import CnnSettings
    from guesstwo.solvers.baselines.encoder_decoder import EncoderDecoderSettings

    rnn = EncoderDecoderSettings()
    assert (rnn.layers, rnn.units, rnn.beam, CbowSettings().window, CnnSettings().units) == (
        2,
        512,
        25,
        5,
        300,
    )


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("semantic", {"rounds": "many"}, 'rounds must be a whole number above 0 up to 10,000, not "many"'),
        ("semantic", {"learning_rate": "nan"}, "learning_rate must be a number"),
        ("encoder-decoder", {"units": "100000000"}, "up to 4,096"),
        ("cbow", {"window": "4"}, "odd"),
        ("cbow-wikipedia", {"text": ""}, "--set text=FILE"),
        ("cbow-wikipedia", {"text": "absent.txt"}, "absent.txt: cannot read it"),
        ("cnn", {"vectors": "absent.txt"}, "absent.txt: cannot read it"),
    ],
)
def test_bad_settings(orchard_model, name, changes, message):
    with pytest.raises(GuesstwoError, match=message):
        train(orchard_model, name, **changes)


def test_cbow_probabilities_sum_to_one(orchard_model):
    model = train(orchard_model, "cbow")[0].model
    logs, _ = model._predict(np.arange(len(model.inputs)), np.tile(model.inputs[3], (len(model.inputs), 1)))
    assert np.exp(logs).sum() == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("seed", range(8))
def test_the_cbow_search_is_exact_and_scores_few_pairs(seed, monkeypatch):
    monkeypatch.setattr(cbow_search, "_ROWS", 50)
    monkeypatch.setattr(cbow_search, "_STEP", 16)
    dice = np.random.default_rng(seed)
    inputs, nodes = dice.normal(size=(2, 150, 8)).astype(np.float32)
    turns = dice.choice([-1.0, 1.0], (150, 6)) * (np.arange(6) < dice.integers(2, 7, (150, 1)))
    model = cbow_search.LanguageModel(
        inputs, nodes, dice.integers(150, size=(150, 6)), turns, np.arange(30, 150)
    )
    words = dice.permutation([cbow_search.X, cbow_search.Y] * 3 + [*range(20)]).tolist()
    windows = list(model.windows(words, 2))
    every = np.array(list(itertools.permutations(range(120), 2)))
    expected = model.score(windows, *every.T)

    scored, score = [], cbow_search.LanguageModel.score
    monkeypatch.setattr(
        cbow_search.LanguageModel, "score", lambda *args: scored.extend(args[2]) or score(*args)
    )
    pairs, scores, _ = model.search(windows, 5)
    assert pairs == [tuple(pair) for pair in every[np.argsort(-expected)[:5]].tolist()]
    assert scores == pytest.approx(np.sort(expected)[::-1][:5], abs=1e-3)
    assert len(scored) < len(every) / 4


def test_tokens_keep_mentions_apart_from_letters():
    assert tokens("An x isn't X-shaped; Ys are.") == [
        "an",
        "X",
        "isn",
        "t",
        "x",
        "shaped",
        ";",
        "Y",
        "are",
        ".",
    ]


def test_text_may_be_one_endless_line_but_must_be_utf8(tmp_path):
    text = "word " * (MAX_ROW // 2)
    (tmp_path / "text8.gz").write_bytes(gzip.compress(text.encode()))
    assert "".join(read_text(tmp_path / "text8.gz")) == text
    (tmp_path / "latin.txt").write_bytes(b"fine\ncaf\xe9\n")
    with pytest.raises(GuesstwoError, match="row 2: the text is not UTF-8"):
        list(read_text(tmp_path / "latin.txt"))
