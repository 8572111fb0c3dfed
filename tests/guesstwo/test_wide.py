"""A model of several files, with senses, rivals and the sets `core` and `wide`."""

import json
import shutil

import pytest

import guesstwo
from guesstwo import Answer, Entity, GuesstwoError
from guesstwo.bundled import MODEL_FORMAT
from guesstwo.corpus import typed_rows
from guesstwo.evaluation.matching import is_right, is_right_pair
from guesstwo.evaluation.runner import System, measure
from guesstwo.kb.entities import Catalogue
from guesstwo.kb.evidence import Evidence, Rating, Statement
from guesstwo.kb.store.building import write_knowledge
from guesstwo.kb.support.storage import write_folder

CORE = """name,subcategory,category,aliases,sets,description
python,snake,animal,,core,A long snake that squeezes its prey.
boa,snake,animal,constrictor,core,A snake that bears live young.
mouse,rodent,animal,rodent,core,A tiny grey rodent that squeaks.
lemon,citrus,fruit,,core,A sour yellow fruit.
orange,citrus,fruit,,core,A sweet round fruit.
"""
WIDE = """name,subcategory,category,aliases,rivals,sets,description
Python (language),language,computing,,java,wide,A language with significant indentation.
Java (island),island,place,,,wide,
Java (language),language,computing,,Pythons;Lua,wide,A language that runs on a virtual machine.
Lua,language,computing,,,wide,A small scripting language.
mouse (device),peripheral,computing,,,wide,It moves a pointer on a screen.
orange (colour),colour,art,,lemon (colour),wide,
lemon (colour),colour,art,,,wide,
rodent,kind of animal,animal,,,wide,It gnaws.
Constrictor (film),film,art,,,wide,
kiwano,melon,fruit,horned melon,,wide,A spiky fruit.
crème brûlée,dessert,food,burnt cream,,wide,
"""
TRAIN = """x,y,text
python,boa,X is patterned and is longer than Y. Y is stout.
lemon,orange,X is sour and yellow. Y is sweet and round.
mouse,boa,X is furry. Y is longer than X.
"""
RIVALS = """x,y,text
orange,kiwano,X is heavier than Y. Y is spiky.
kiwano,lemon,X is heavier than Y. Y is sour.
Lua,java,X is tiny. Y is faster than X.
"""
TEXT = "X is sour and yellow. Y is sweet and round."


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wide")
    for name, text in {"core": CORE, "wide": WIDE, "train": TRAIN, "rivals": RIVALS}.items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def model(files):
    corpus, things = [files / "train.csv", files / "rivals.csv"], [files / "core.csv", files / "wide.csv"]
    return guesstwo.train(corpus, files / "model", entities=things)


@pytest.fixture(scope="module")
def with_paper(files):
    corpus, things = [files / "train.csv", files / "rivals.csv"], [files / "core.csv", files / "wide.csv"]
    return guesstwo.train(corpus, files / "paper", entities=things, solvers=["tfidf", "semantic"])


def test_several_files_make_one_model(command, files, tmp_path):
    ran = command(
        "train", "--entities", files / "core.csv", files / "train.csv", files / "rivals.csv",
        "--entities", files / "wide.csv", "--solver", "tfidf", "-o", tmp_path,
    )  # fmt: skip
    assert "16 things" in ran.out
    model = guesstwo.load(tmp_path)
    assert model.catalogue["Java (language)"].rivals == ("Python (language)", "Lua")
    assert frozenset({"Lua", "Java (language)"}) in model.pairs
    ids = [example.id for _, example in typed_rows([files / "train.csv", files / "rivals.csv"])]
    assert ids == ["1", "2", "3", "rivals-1", "rivals-2", "rivals-3"]


def test_a_rival_must_name_a_thing(command, files, model, tmp_path):
    (tmp_path / "more.csv").write_text(
        "name,rivals,description\nlime,lemon,Green.\nyuzu,lime;lemmon,Bumpy.\n"
    )
    message = 'more.csv, row 3: the rival "lemmon" of "yuzu" names no thing. Did you mean "lemon"?'
    things = ["--entities", files / "core.csv", "--entities", tmp_path / "more.csv"]
    assert message in command("train", files / "train.csv", *things, "-o", tmp_path / "m").err
    assert (
        message
        in command("add", "--file", tmp_path / "more.csv", "--model", model.path, "-o", tmp_path / "m").err
    )
    assert not (tmp_path / "m").exists()


def test_a_name_in_two_files_is_refused(files):
    with pytest.raises(GuesstwoError, match=r'"python" is listed twice, first in .*core.csv, row 2'):
        Catalogue.read([files / "core.csv"] * 2)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (("python", "java"), {"Python (language)", "Java (language)"}),
        (("Python", "boas"), {"python", "boa"}),
        (("mouse", "lua"), {"mouse (device)", "Lua"}),
        (("mouse", "lemon"), {"mouse", "lemon"}),
        (("orange", "lemon"), {"orange", "lemon"}),
        (("orange", "lemon (colour)"), {"orange (colour)", "lemon (colour)"}),
        (("java (island)", "Lua"), {"Java (island)", "Lua"}),
    ],
)
def test_a_choice_takes_the_sense_that_belongs_with_the_other(model, typed, meant):
    for choices in (typed, typed[::-1]):
        answer = model.solve(TEXT, choices)
        assert {answer.x, answer.y} == meant


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Python", "python"), ("python (Language)", "Python (language)"), ("luas", "Lua"),
        ("constrictor", "boa"), ("Constrictor", "Constrictor (film)"),
        ("oranges", "orange"), ("Rodents", "rodent"),
    ],
)  # fmt: skip
def test_a_wide_thing_takes_no_name_from_a_core_one_but_its_own(model, typed, name):
    assert model.catalogue.find(typed).name == model.knowledge.find(typed).name == name


def test_the_knowledge_base_answers_in_the_senses_that_it_can(model):
    base = guesstwo.KnowledgeBase(model.path)
    assert base.compare("lua", "java", "speed").greater == "Java (language)"
    assert [verdict.greater for verdict in base.compare_all("lua", "java")] == ["Java (language)"]
    assert [verdict.greater for verdict in base.compare_many([("java", "lua", "speed")])] == [
        "Java (language)"
    ]
    assert base.compare("rodent", "boa", "length").greater == "boa"  # as "mouse", whose alias it is
    assert base.compare("java (island)", "lua", "speed").greater is None


def test_about_names_the_other_senses(model, caplog):
    with caplog.at_level("INFO", "guesstwo"):
        assert guesstwo.KnowledgeBase(model.path).about("Python").name == "python"
    assert "may also mean: Python (language)." in caplog.text


def test_among_in_the_web_api(with_paper):
    from fastapi.testclient import TestClient

    from guesstwo.web.app import create_app

    client = TestClient(create_app(with_paper, "tfidf"), "http://127.0.0.1")
    answer = client.post("/api/solve", json={"text": TEXT, "among": ["snake"]}).json()
    assert {answer["x"], answer["y"]} == {"python", "boa"}
    assert client.post("/api/solve", json={"text": TEXT, "among": ["snek"]}).status_code == 400


def test_wide_things_neither_dilute_estimates_nor_fall_among_them(tmp_path):
    core = [Entity(f"beast {n}", "beast", "animal", sets=("core",)) for n in range(14)]
    wide = [Entity(f"rare {n}", "beast", "animal", sets=("wide",)) for n in range(100)]
    ratings = {Rating("size", thing.name, n, "table") for n, thing in enumerate([*core[:12], wide[0]])}
    said = {Statement("size", "", "rare 1", "rare 2", False, "Rare 1 is larger.", "1")}
    with write_folder(tmp_path, MODEL_FORMAT) as draft:
        write_knowledge(
            draft.parts / "knowledge.sqlite", Catalogue(core + wide), Evidence(said, ratings=ratings)
        )
    base = guesstwo.KnowledgeBase(tmp_path)
    placed = {thing.name for thing in [*core, wide[0]]}
    assert base.knowledge.estimates("size").keys() == placed
    assert {row.name for row in base.rank("size", "animal")} == placed
    assert {row.name for row in base.rank("size", ["core", "rare 1"])} == placed - {"rare 0"} | {"rare 1"}
    assert [row.name for row in base.rank("size", "wide") if row.name != "rare 0"] == ["rare 1", "rare 2"]


def test_a_choice_prefers_a_sense_among_the_things_given(model):
    answer = model.solve(TEXT, ["mouse", "lua"], among="core")
    assert {answer.x, answer.y} == {"mouse", "Lua"}


def test_one_name_twice_is_not_two_senses(model):
    with pytest.raises(GuesstwoError, match="the same thing"):
        model.solve(TEXT, ["lemon", "lemons"])


def test_finding_things_decodes_no_others(model):
    opened = guesstwo.load(model.path)
    assert opened.catalogue.find_pair("horned melons", "lemon")[0].name == "kiwano"
    assert len(opened.candidates("core", type(model.solver()))) == 5
    assert sum(isinstance(item, Entity) for item in opened.catalogue._items) == 3


@pytest.mark.parametrize(
    ("among", "things"),
    [
        ("core", {"python", "boa", "mouse", "lemon", "orange"}),
        (["Snakes", "horned melon"], {"python", "boa", "kiwano"}),
        ("fruit", {"lemon", "orange", "kiwano"}),
        ("rodent", {"mouse", "rodent"}),
    ],
)
def test_among_means_one_thing_to_solvers_and_the_knowledge_base(model, among, things):
    assert model.candidates(among, model.solver()) == things
    assert set(guesstwo.KnowledgeBase(model.path).things(among)) == things


def test_among_on_the_command_line(command, files, with_paper):
    given = ["--model", with_paper.path, "--solver", "tfidf", "--json", "--among"]
    [row] = command("solve", TEXT, *given, "snake").rows
    assert {row["x"], row["y"]} == {"python", "boa"}
    assert command("evaluate", files / "train.csv", *given, "citrus").rows[0]["exact"] == pytest.approx(
        1 / 3, abs=1e-3
    )
    assert 'Did you mean "citrus"' in command("solve", TEXT, *given, "citrous").err
    assert "needs two things" in command("solve", TEXT, *given, "lemon").err
    assert '"wide"' in command("solve", TEXT, *given, "computing").err


@pytest.mark.parametrize("name", ["tfidf", "semantic"])
def test_the_papers_solvers_are_as_without_the_wide_things(files, with_paper, tmp_path, name):
    narrow = guesstwo.train(files / "train.csv", tmp_path, entities=files / "core.csv", solvers=[name])
    text = f"{TEXT} X is heavier than Y."
    assert with_paper.knowledge.lattice("weight").outranks("orange", "lemon")  # by way of a wide thing
    for choices in (None, ["Python", "lemons"]):
        assert with_paper.solve(text, choices, solver=name) == narrow.solve(text, choices, solver=name)
    assert len(with_paper.training(name, {}).examples) == 3
    with pytest.raises(GuesstwoError, match=r'does not know "Lua"\. Only hybrid and deep'):
        with_paper.solve(text, ["lua", "lemon"], solver=name)


@pytest.mark.parametrize(
    ("guess", "true", "right"),
    [
        ("Python (language)", "pythons", True), ("python", "Python (language)", True),
        ("kiwano", "Horned-Melons", True), ("crème brûlée", "creme brulee", True), ("mouse", "mice", True),
        ("E-mails", "email", True), ("C", "C--", False), ("rosé", "rose", False), ("boa", "python", False),
    ],
)  # fmt: skip
def test_what_counts_as_right(model, guess, true, right):
    assert is_right(guess, true, model.catalogue) is right


def test_two_senses_of_one_name_must_be_in_order(model):
    true = ("Java (island)", "Java (language)")
    assert is_right_pair(true, true, model.catalogue)
    assert not is_right_pair(true[::-1], true, model.catalogue)


def test_a_name_outside_the_catalogue_can_be_right_and_has_no_category(model, tmp_path):
    class Writes:
        takes_unknown_choices, core_only = True, False

        def solve(self, questions, options):
            return [
                Answer(*(q.choices or ("Yuzus", "lemon (colour)")), 1.0, outside=("Yuzus",))
                for q in questions
            ]

    rows = [("yuzu", "lemons"), ("orange", "lemon"), ("kiwano", "horned melon")]
    (tmp_path / "rows.jsonl").write_text(
        "\n".join(json.dumps({"x": x, "y": y, "text": TEXT}) for x, y in rows)
    )
    examples = [example for _, example in typed_rows(tmp_path / "rows.jsonl")]
    predictions = measure(System("writes"), Writes(), examples, model).predictions
    assert [(p.exact, p.category) for p in predictions] == [(True, False), (False, False), (False, False)]


def test_an_added_thing_takes_its_names_from_wide_things_and_nothing_is_lost(model, tmp_path, caplog):
    shutil.copytree(model.path, tmp_path, dirs_exist_ok=True)
    things = [
        Entity("lua", description="A beagle who sleeps all day.", rivals=("boas", "kiwano")),
        Entity("kiwano", description="A sailing boat.", aliases=("burnt cream",)),
        Entity("Java (cat)", description="A tabby."),
    ]
    added = guesstwo.add(things, tmp_path)
    for finder in (added.catalogue, added.knowledge, Catalogue(added.catalogue)):
        typed = ("Lua", "kiwanos", "burnt cream", "java", "horned melon", "lua (language)")
        assert [finder.find(name).name for name in typed] == [
            "lua", "kiwano", "kiwano", "Java (cat)", "kiwano (melon)", "Lua (language)",
        ]  # fmt: skip
    assert added.catalogue.find_pair("Lua", "Python")[0].name == "lua"
    assert added.catalogue["lua"].rivals == ("boa", "kiwano")
    assert added.catalogue["Java (language)"].rivals == ("Python (language)", "Lua (language)")
    assert added.knowledge.lattice("weight").outranks("kiwano (melon)", "lemon")
    assert frozenset({"kiwano (melon)", "lemon"}) in added.pairs
    assert '"kiwano" is now called "kiwano (melon)"' in caplog.text
    for name in ("kiwano", "lemon"):
        with pytest.raises(GuesstwoError, match="already has"):
            guesstwo.add(Entity(name, description="Again."), tmp_path)
