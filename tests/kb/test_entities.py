import pytest

from guesstwo.kb.entities import Catalogue, Entity
from guesstwo.kb.support.errors import GuesstwoError

CATALOGUE = Catalogue(
    [
        Entity("lemon"),
        Entity("goose"),
        Entity("crème brûlée"),
        Entity("glass"),
        Entity("glasses"),
        Entity("T-shirt", aliases=("tee", "glass")),
    ]
)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" LEMONS ", "lemon"), ("the geese", "goose"), ("creme brulee", "crème brûlée"),
        ("t shirts", "T-shirt"), ("tees", "T-shirt"), ("glass", "glass"), ("glasses", "glasses"),
    ],
)  # fmt: skip
def test_names_as_people_type_them(typed, name):
    assert CATALOGUE.resolve(typed).name == name


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(GuesstwoError, match=r'no thing is called "lemmon"\. Did you mean "lemon"\?'):
        CATALOGUE.resolve("lemmon")


def test_a_saved_catalogue_reads_back(tmp_path):
    CATALOGUE.save(tmp_path / "things.jsonl")
    assert Catalogue.read(tmp_path / "things.jsonl").entities == CATALOGUE.entities


def test_a_name_listed_twice_is_refused(tmp_path):
    (tmp_path / "things.csv").write_text("name\nlemon\nlime\nlemon\n")
    with pytest.raises(GuesstwoError, match='row 4: "lemon" is listed twice'):
        Catalogue.read(tmp_path / "things.csv")


@pytest.mark.parametrize("sets", ["sour, kitchen", "sour\nkitchen"])
def test_sets_that_are_not_parted_by_semicolons_are_refused(tmp_path, sets):
    (path := tmp_path / "things.csv").write_text(f'name,sets\nlemon,"{sets}"\n')
    with pytest.raises(GuesstwoError, match=r'row 2: .* Put ";" between sets'):
        Catalogue.read(path)


def test_a_code_fence_names_no_thing(tmp_path):
    (path := tmp_path / "things.csv").write_text("```csv\nname,sets\nlemon,sour;kitchen\n```\n")
    assert Catalogue.read(path).entities == (Entity("lemon", sets=("sour", "kitchen")),)
