"""What the first release stored opens whole, and can be used and extended."""

from pathlib import Path

import pytest

import guesstwo
from guesstwo import Entity, KnowledgeBase, blanks
from guesstwo.solvers.hybrid.solver import Hybrid

pytestmark = pytest.mark.usefixtures("released")

TRAINED = ["lemon", "melon", "crème brûlée", "python", "mouse", "horse", "crane (bird)"]
SPIKY = "X is an African fruit with a spiky orange rind and green jelly. Y has a mane and hooves."
OBOE = Entity("oboe", description="It is a woodwind instrument with a double reed.")


def named(answer):
    return answer.x, answer.y


@pytest.mark.parametrize("later", [0, 1])
def test_a_model_solves_and_takes_new_things_under_any_later_solver(monkeypatch, contents, later):
    monkeypatch.setattr(Hybrid, "version", Hybrid.version + 1000 * later)
    before, model = contents("model"), guesstwo.load("model")
    assert model.catalogue.names == [*TRAINED, "kiwano"]
    assert len(model.pairs) == 6
    assert named(model.solve(SPIKY, explain=True)) == ("kiwano", "horse")
    assert (
        model.solve("X squeaks and eats cheese. Y gallops.", ["steed", "mice"], solver="tfidf").x == "mouse"
    )
    assert contents("model") == before

    model = guesstwo.add(OBOE, "model")
    assert named(model.solve("X is a woodwind with a reed. Y is yellow and sour.")) == ("oboe", "lemon")
    assert named(model.solve(SPIKY)) == ("kiwano", "horse")
    assert KnowledgeBase("model").compare("elephant", "mouse", "weight").greater == "elephant"
    assert model.knowledge.find("horned melons").name == "kiwano"


def test_its_knowledge_is_whole():
    base = KnowledgeBase("model")
    assert base.things() == [*TRAINED, "kiwano", "elephant", "Rust", "Python (name)"]
    verdict = base.compare("elephants", "mouse", "heavier")
    assert (verdict.greater, verdict.basis) == ("elephant", "derived")
    assert base.compare("lemon", "cantaloupe", "weight").greater == "melon"
    assert base.compare("Python", "Rust", "speed").lesser == "Python (name)"
    assert "have mane" in map(str, base.about("steed").frames)


@pytest.mark.parametrize(
    "typed", ["creme brulee", "Burnt-Cream", "cranes", "crane (bird)", "python", "steeds", "horsé", "steed-"]
)
def test_its_catalogue_and_its_knowledge_agree_on_names(typed):
    model = guesstwo.load("model")
    found = [getattr(source.find(typed), "name", None) for source in (model.catalogue, model.knowledge)]
    assert found[0] == found[1]
    assert (found[0] is None) == (typed in ("horsé", "steed-"))


@pytest.mark.parametrize("folder", ["model", "knowledge"])
def test_learning_keeps_all_that_was_there(folder):
    before = KnowledgeBase(folder).knowledge.evidence()
    Path("more.txt").write_text("Whales are heavier than elephants.")
    base = guesstwo.learn("more.txt", folder).knowledge_base
    after = base.knowledge.evidence()
    assert before.statements < after.statements
    assert (before.measures, before.traits) == (after.measures, after.traits)
    assert base.compare("whale", "horse", "weight").basis == "derived"
    assert base.compare("Python", "Rust", "speed").greater == "Rust"


@pytest.mark.parametrize(
    ("solver", "y", "confidence"), [("cnn", "lemon", 0.5246), ("encoder-decoder", "melon", 0.5012)]
)
def test_networks_answer_as_they_did(solver, y, confidence):
    pytest.importorskip("torch")
    model, text = guesstwo.load("networks"), "X has a mane and Y is small."
    assert named(model.solve(text, solver=solver)) == ("python", y)
    assert model.solve(text, ["horse", "mouse"], solver=solver).confidence == pytest.approx(
        confidence, abs=1e-3
    )


@pytest.mark.parametrize("solver", ["ranker", "tfidf"])
def test_a_blanks_model_fills_blanks(solver):
    model = blanks.load("blanks")
    assert set(model.trained) == {"ranker", "tfidf"}
    candidates = {"Ulm": "Ulm is a town with a market.", "Keats": "Keats was a poet who wrote odes."}
    text = "She read verses by ___, a poet, aloud. They moved to ___, a town, last year."
    assert model.solve(text, candidates, solver=solver).answers == ["Keats", "Ulm"]
