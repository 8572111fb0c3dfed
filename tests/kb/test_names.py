import pytest
from hypothesis import given
from hypothesis import strategies as st

import guesstwo
from guesstwo import Entity, GuesstwoError, KnowledgeBase
from guesstwo.kb.entities import Catalogue
from guesstwo.kb.store.knowledge import Knowledge, build_knowledge

NAMES = [
    "rosé", "rose", "C--", "C", "A", "A-", "pâté", "crème brûlée", "jalapeno", "T-shirt", "frame", "mate",
    "crane (machine)", "crane (bird)", "Turkey (country)", "turkey", "python", "Python (language)",
    "Java (language)", "Java (island)", "China", "china", "bass (fish)", "bass", "__init__", "B-", "-1",
]  # fmt: skip
THINGS = Catalogue([*map(Entity, NAMES), Entity("coffee", aliases=("java", "joe", "C++"))])


@pytest.fixture(scope="module")
def knowledge(tmp_path_factory):
    path = tmp_path_factory.mktemp("names") / "knowledge.sqlite"
    build_knowledge(path, THINGS, [])
    return Knowledge(path)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((name, name) for name in NAMES),
        ("ROSÉ", "rosé"), ("rose\u0301s", "rosé"), ("Roses", "rose"), ("c--", "C--"), ("c", "C"),
        ("a-", "A-"),
        ("pate", "pâté"), ("creme brulee", "crème brûlée"), ("jalapeño", "jalapeno"), ("t shirt", "T-shirt"),
        ("crane", "crane (machine)"), ("Cranes (Bird)", "crane (bird)"), ("Bass", "bass"),
        ("Turkey", "Turkey (country)"), ("Turkeys", "turkey"), ("Python", "Python (language)"),
        ("a python", "python"), ("java", "Java (language)"), ("joe", "coffee"), ("c++", "coffee"),
        ("B", None), ("C-", None), ("init", None), ("1", None), ("maté", None), ("A-frame", None),
        ("crane (fly)", None), ("", None),
    ],
)  # fmt: skip
def test_which_thing_a_name_means(knowledge, typed, meant):
    assert [getattr(source.find(typed), "name", None) for source in (THINGS, knowledge)] == [meant] * 2


@given(st.lists(st.text('aAé-s( )"\\\u2028', min_size=1, max_size=5), unique=True, min_size=1))
def test_every_name_is_stored_and_finds_its_own_thing(tmp_path_factory, names):
    path = tmp_path_factory.getbasetemp() / "things.jsonl"
    Catalogue(map(Entity, names)).save(path)
    assert [Catalogue.load(path).find(name) for name in names] == list(map(Entity, names))


def test_a_hint_sees_past_case_and_sense():
    with pytest.raises(GuesstwoError, match=r'Did you mean "Java \(language\)"'):
        THINGS.resolve("javva")


def test_a_corpus_keeps_names_apart_and_so_do_add_and_learn(tmp_path):
    corpus, model = tmp_path / "corpus.csv", tmp_path / "model"
    corpus.write_text(
        "x,y,text\nJava,C--,X is faster than Y.\nC,Python,X is faster than Y.\n"
        "rose,Lemon,X is red.\nrosé,lemon,X is a wine.\n",
        encoding="utf-8",
    )
    names = guesstwo.train(corpus, model).catalogue.names
    assert names == ["C", "C--", "Java", "Lemon", "Python", "rose", "rosé"]
    assert KnowledgeBase(model).compare("Java", "Python", "speed", bases="stated,derived").greater is None

    guesstwo.add([Entity(name, description="It is a grade.") for name in ("A", "A-", "C-")], model)
    (tmp_path / "weights.csv").write_text("name,scale,low,high,unit\nA-,weight,1,1,kg\nA,weight,9,9,kg\n")
    learned = guesstwo.learn([], model, quantities=tmp_path / "weights.csv").knowledge_base
    assert learned.things() == [*names, "A", "A-", "C-"]
    assert learned.compare("a-", "a", "weight").greater == "A"


def test_a_list_may_hold_names_that_differ_only_in_case(tmp_path):
    things, corpus, model = tmp_path / "things.csv", tmp_path / "corpus.csv", tmp_path / "model"
    things.write_text("name\nTurkey\nturkey\n")
    corpus.write_text("x,y,text\nTurkey,turkey,X is a country and is larger than Y. Y gobbles.\n")
    trained = guesstwo.train(corpus, model, entities=things)
    assert trained.pairs == {frozenset({"Turkey", "turkey"})}
    assert trained.solve("X gobbles. Y is a country.", ["Turkey", "turkey"]).x == "turkey"
    assert KnowledgeBase(model).compare("turkey", "Turkey", "size").greater == "Turkey"
    assert guesstwo.learn(corpus, tmp_path / "kb", entities=things).knowledge_base.things() == [
        "Turkey",
        "turkey",
    ]
