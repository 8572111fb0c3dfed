import itertools
import random

import pytest

from guesstwo.kb.entities import Catalogue, Entity
from guesstwo.kb.evidence import Measure, Rating
from guesstwo.kb.facts import Comparison, Example, Quantity, Reading
from guesstwo.kb.query.comparing import compare
from guesstwo.kb.store.building import write_knowledge
from guesstwo.kb.store.knowledge import Knowledge, build_knowledge
from guesstwo.kb.support.errors import GuesstwoError

BIRDS = Catalogue([Entity("ostrich"), Entity("hen", aliases=("chicken",)), Entity("wren")])


def build(tmp_path, table, examples=()):
    (tmp_path / "figures.csv").write_text(f"name,scale,low,high,unit\n{table}\n", encoding="utf-8")
    build_knowledge(tmp_path / "k.sqlite", BIRDS, examples, tmp_path / "figures.csv")
    return Knowledge(tmp_path / "k.sqlite")


def test_units_are_converted_and_a_table_comes_before_a_sentence(tmp_path, caplog):
    figures = (
        Quantity("X", "weight", 9, 9, "g", None, "X weighs 9 g."),
        Quantity("Y", "weight", 1, 1, "g", None, ""),
    )
    examples = [Example("1", "wren", "hen", Reading("", quantities=figures[:1]))]
    examples.append(Example("2", "hen", "wren", Reading("", quantities=figures[:1])))
    knowledge = build(tmp_path, "Chickens,heavy,4,8,lb\ndodo,weight,10,20,kg", examples)
    assert knowledge.ranges("weight")["hen"] == pytest.approx((1.814, 3.629), rel=1e-3)
    assert compare(knowledge, "wren", "hen", "weight").evidence == (
        "hen: 4 to 8 lb (figures.csv)",
        "wren weighs 9 g.",
    )
    assert "dodo" in caplog.text


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("hen,weight,3,2,kg", "is above"),
        ('hen,weight,"1,5",2,kg', "written like 1234.5"),
        ("hen,weight,nan,2,kg", "written like 1234.5"),
        ("hen,weight,1,2,metres", "not a unit of weight"),
        ("hen,voltage,1,2,V\nwren,voltage,1,2,kg", "different kinds"),
    ],
)
def test_a_bad_figure_names_its_row_and_writes_nothing(tmp_path, row, message):
    with pytest.raises(GuesstwoError, match=rf"figures.csv, row \d: .*{message}"):
        build(tmp_path, row)
    assert not (tmp_path / "k.sqlite").exists()


def test_the_file_repeats_byte_for_byte(tmp_path):
    reading = Reading("", comparisons=(Comparison("size", "X", None, "X is larger."),))
    names = [f"thing {number}" for number in range(12)]
    examples = [Example(f"{a}{b}", a, b, reading) for a, b in itertools.combinations(names, 2)]
    for name, order in (("a", examples), ("b", examples[::-1])):
        build_knowledge(tmp_path / name, Catalogue(map(Entity, names)), order)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_the_evidence_comes_back_whole(base, tmp_path):
    evidence = base.knowledge.evidence()
    write_knowledge(tmp_path / "again", Catalogue(base.knowledge.entities()), evidence)
    again = Knowledge(tmp_path / "again")
    assert again.evidence() == evidence and again.estimates("sweetness") == base.knowledge.estimates(
        "sweetness"
    )


def test_estimates_from_noisy_comparisons_are_as_right_as_they_claim(make_base):
    chance, names = random.Random(0), [f"thing {number:02}" for number in range(60)]
    pairs = [sorted(chance.sample(names, 2)) for _ in range(240)]
    said = [
        ("size", *(pair[::-1] if chance.random() < 0.04 else pair), str(n)) for n, pair in enumerate(pairs)
    ]
    asked = ((a, b, "size") for a, b in itertools.combinations(names, 2))
    answered = [v for v in make_base(names, said).compare_many(asked, bases="estimated") if v.greater]
    right = sum(verdict.greater == verdict.a for verdict in answered) / len(answered)
    assert len(answered) > 1200
    assert right == pytest.approx(sum(verdict.confidence for verdict in answered) / len(answered), abs=0.05)


def test_the_top_of_one_chain_is_not_put_above_the_bottom_of_another(make_base):
    birds, whales = ([f"{kind} {number}" for number in range(7)] for kind in ("bird", "whale"))
    base = make_base(
        birds + whales, [("size", *pair) for row in (birds, whales) for pair in itertools.pairwise(row)]
    )
    assert base.compare("bird 0", "whale 6", "size").greater is None


def test_graded_statements_place_things_that_nothing_compares(make_base):
    things = [
        Entity(f"fruit {n}", "fruit", "", (), f"It is {'very sweet' if n % 2 else 'not sweet'}.")
        for n in range(30)
    ]
    things += [Entity(f"dog {n}", "dog", "", (), "It has a sweet nature.") for n in range(5)]
    base = make_base(things, [("sweetness", f"fruit {n + 1}", f"fruit {n}") for n in range(0, 20, 2)])
    assert base.compare("fruit 28", "fruit 27", "sweetness").greater == "fruit 27"
    assert base.compare("fruit 28", "dog 1", "sweetness").greater is None


def test_ratings_are_put_on_the_same_footing_as_quantities(make_base):
    names = [f"thing {number}" for number in range(20)]
    measures = {Measure("weight", names[n], 2**n, 2**n, "kg", "", "table") for n in range(0, 20, 2)}
    ratings = {Rating("weight", names[n], n, "panel") for n in range(10)}
    estimates = make_base(names, measures=measures, ratings=ratings).knowledge.estimates("weight")
    assert estimates["thing 4"] < estimates["thing 9"] < estimates["thing 14"]
