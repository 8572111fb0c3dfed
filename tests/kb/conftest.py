import itertools

import pytest

from guesstwo import KnowledgeBase
from guesstwo.bundled import MODEL_FORMAT
from guesstwo.kb.entities import Catalogue, Entity
from guesstwo.kb.evidence import Evidence, Measure, Rating, Statement, Trait
from guesstwo.kb.store import schema
from guesstwo.kb.store.building import write_knowledge
from guesstwo.kb.support.storage import write_folder

CITRUS = ["tangerine", "orange", "grapefruit", "lemon", "lime"]
BEASTS = ["elephant", "horse", "hare", "rabbit", "mouse"]
AWKWARD = ['=HYPERLINK("x")', "<b>&a\tb</b>", "café, “NA”", "null", "$a$ \x01\u2028 #/%"]


def said(scale, greater, lesser, source="notes", aspect="", tie=False):
    return Statement(scale, aspect, greater, lesser, tie, f"{greater} tops {lesser}.", source)


@pytest.fixture(scope="session")
def make_base(tmp_path_factory):
    """A knowledge base from things, or bare names, and evidence."""

    def make(things, statements=(), **evidence):
        folder = tmp_path_factory.mktemp("kb")
        catalogue = Catalogue(thing if isinstance(thing, Entity) else Entity(thing) for thing in things)
        statements = {each if isinstance(each, Statement) else said(*each) for each in statements}
        with write_folder(folder, MODEL_FORMAT) as draft:
            write_knowledge(draft.parts / schema.FILE, catalogue, Evidence(statements, **evidence))
        return KnowledgeBase(folder)

    return make


@pytest.fixture(scope="session")
def base(make_base):
    berries = [f"berry {number}" for number in range(6)]
    things = [Entity(name, "citrus", "fruit") for name in CITRUS]
    things += [Entity(name, "berry", "fruit") for name in berries]
    things += [Entity(name, "mammal", "animal", ("bunny",) * (name == "rabbit")) for name in BEASTS]
    statements = [
        ("sweetness", "tangerine", "orange"),
        ("sweetness", "orange", "grapefruit", "one"),
        ("sweetness", "orange", "grapefruit", "two"),
        ("sweetness", "grapefruit", "orange", "three"),
        ("sweetness", "grapefruit", "lemon"),
        ("sweetness", "lemon", "lime", "notes", "", True),
        ("length", "hare", "rabbit", "notes", "ears"),
        ("weight", "hare", "rabbit"),
        ("weight", "mouse", "hare"),  # a misreading
    ]
    measures = {
        Measure("weight", "elephant", 3, 6, "tonne", "", "model-written"),
        Measure("weight", "horse", 900, 2000, "lb", "", "farm.csv"),
        Measure("weight", "rabbit", 1, 4, "kg", "", "farm.csv"),
        Measure("weight", "hare", 3, 5, "kg", "", "farm.csv"),
        Measure("weight", "mouse", 20, 20, "g", "", "farm.csv"),
    }
    ratings = {Rating("sweetness", name, 9 - 2 * turn, "panel") for turn, name in enumerate(CITRUS)}
    ratings |= {Rating("sweetness", name, 9 - turn, "panel") for turn, name in enumerate(berries[:5])}
    traits = {Trait(name, "be", "fruit", False, "notes") for name in CITRUS}
    traits |= {
        Trait("lemon", "have", "yellow peel", False, "notes"),
        Trait("lemon", "be", "sweet", True, "one"),
    }
    return make_base(things, statements, measures=measures, ratings=ratings, traits=traits)


@pytest.fixture(scope="session")
def awkward(make_base):
    """A chain of names that mean something to a spreadsheet or to markup."""
    statements = [("size", a, b) for a, b in itertools.pairwise(AWKWARD)]
    return make_base(AWKWARD, statements, traits={Trait(name, "be", name, False, name) for name in AWKWARD})
