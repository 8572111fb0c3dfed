import json
import shutil

import pytest

import guesstwo
from guesstwo import Entity, GuesstwoError
from guesstwo.bundled import DATA

LANGUAGES = DATA / "examples" / "languages.csv"
SYSTEMS = "X checks borrowing at compile time and is built with cargo. Y queries database tables."
KIWANO = Entity(
    "kiwano",
    description="It is an African fruit with a spiky orange rind and lime-green jelly inside, full of seeds.",
)


def test_thirty_paragraphs_make_a_model(languages):
    answer = languages.solve(SYSTEMS)
    assert (answer.x, answer.y) == ("Rust", "SQL")
    assert languages.knowledge.lattice("speed").outranks("Rust", "Python")


def test_training_is_repeatable(languages, tmp_path):
    assert guesstwo.train(LANGUAGES, tmp_path).stored.parts.name == languages.stored.parts.name


def test_one_paragraph_is_enough_to_train_on(tmp_path):
    (tmp_path / "one.csv").write_text("x,y,text\nNA,null,X is hot. Y is frozen.\n")
    model = guesstwo.train(tmp_path / "one.csv", tmp_path / "model")
    assert model.solve("Y is hot and X is frozen.", explain=True).x == "null"


def test_rivals_decide_between_things_that_fit_alike(tmp_path):
    (tmp_path / "corpus.csv").write_text("x,y,text\nalpha,delta,X is hot. Y is square.\n")
    for rival in ("beta", "gamma"):
        rows = f"alpha,{rival},It is hot.\nbeta,,It is frozen.\ngamma,,It is frozen.\ndelta,,It is square.\n"
        (tmp_path / "things.csv").write_text(f"name,rivals,description\n{rows}")
        model = guesstwo.train(tmp_path / "corpus.csv", tmp_path / rival, entities=tmp_path / "things.csv")
        assert model.solve("Unlike X, which is hot, Y is frozen.").y == rival


def test_an_added_thing_can_be_the_answer_and_later_ones_join_it(tmp_path):
    guesstwo.add([KIWANO], tmp_path)
    model = guesstwo.add([Entity("theremin two", description="It is played without touching it.")], tmp_path)
    answer = model.solve(
        "X is a fruit with orange spikes and green jelly. Y is long, yellow and loved by monkeys."
    )
    assert (answer.x, answer.y) == ("kiwano", "banana")
    assert guesstwo.KnowledgeBase(tmp_path).model_written
    assert model.knowledge.find("kiwanos").name == "kiwano"
    with pytest.raises(GuesstwoError, match="already has"):
        guesstwo.add([KIWANO], tmp_path)


def test_adding_never_drops_a_trained_solver(tmp_path):
    before = guesstwo.train(LANGUAGES, tmp_path, solvers=["tfidf"]).stored.parts
    with pytest.raises(GuesstwoError, match="would be lost"):
        guesstwo.add([KIWANO], tmp_path)
    assert guesstwo.load(tmp_path).stored.parts == before


def test_a_solver_saved_under_another_version_is_trained_again(languages, tmp_path, monkeypatch):
    monkeypatch.setenv("GUESSTWO_CACHE", str(tmp_path / "cache"))
    folder = shutil.copytree(languages.path, tmp_path / "model")
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest["info"]["solvers"]["hybrid"]["version"] = 0
    (folder / "manifest.json").write_text(json.dumps(manifest))
    assert guesstwo.load(folder).solve(SYSTEMS) == languages.solve(SYSTEMS)
    assert list((tmp_path / "cache").glob("hybrid-*"))


def test_a_bad_corpus_names_the_row_and_writes_nothing(tmp_path):
    (tmp_path / "things.csv").write_text("name\nlemon\nlime\n")
    (tmp_path / "corpus.csv").write_text("x,y,text\nLemons,lime,X is yellow.\nlemmon,lime,Y is green.\n")
    with pytest.raises(
        GuesstwoError, match=r'corpus.csv, row 3: no thing is called "lemmon". Did you mean "lemon"'
    ):
        guesstwo.train(tmp_path / "corpus.csv", tmp_path / "model", entities=tmp_path / "things.csv")
    assert not (tmp_path / "model").exists()


def test_adding_never_replaces_another_model(languages, tmp_path):
    shutil.copytree(languages.path, tmp_path, dirs_exist_ok=True)
    with pytest.raises(GuesstwoError, match="would replace"):
        guesstwo.add(KIWANO, tmp_path, model=languages.path)
    with pytest.raises(GuesstwoError, match="not for changing"):
        guesstwo.add(KIWANO, DATA / "model")
