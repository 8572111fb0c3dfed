from types import SimpleNamespace

import numpy as np
import pytest

from guesstwo.kb.entities import Catalogue, Entity
from guesstwo.kb.evidence import statements_of
from guesstwo.kb.facts import Comparison, Example, Frame, Reading
from guesstwo.kb.lattice.order import Lattices
from guesstwo.solvers.base import Options, Question, World
from guesstwo.solvers.constraints import Blacklist
from guesstwo.solvers.semantic.frame_classifier import features
from guesstwo.solvers.semantic.solver import Semantic

NAMES = ["ant", "cat", "cow", "kite"]


def reading(*orders):
    said = (
        Comparison(scale, greater, aspect, f"{greater} has more {scale}.")
        for scale, greater, aspect in orders
    )
    return Reading("X and Y", comparisons=tuple(said))


@pytest.fixture
def world():
    """Size: cow > cat (three votes) > ant. Speed: cat > cow. Nothing is known of the kite."""
    facts = [*[("cow", "cat", "size")] * 3, ("cat", "ant", "size"), ("cat", "cow", "speed")]
    examples = [
        Example(
            str(n), x, y, Reading("", comparisons=(Comparison(scale, "X", None, f"X beats Y, take {n}."),))
        )
        for n, (x, y, scale) in enumerate(facts)
    ]
    return World(Catalogue(map(Entity, NAMES)), Lattices(s for e in examples for s in statements_of(e)))


def solve(world, px, py, paragraph, choices=None, without=()):
    classifier = SimpleNamespace(probabilities=lambda _: np.array([px, py]))
    [answer] = Semantic(world, classifier).solve(
        [Question(paragraph, choices)], Options(without=frozenset(without))
    )
    return answer


def banned(world, paragraph, without=()):
    blacklist = Blacklist(world, paragraph, without)
    return {(x, y) for x in NAMES for y in NAMES if (x, y) in blacklist}


def test_the_blacklist_holds_only_pairs_known_to_violate(world):
    larger = reading(("size", "X", None))
    assert banned(world, larger) == {("cat", "cow"), ("ant", "cat"), ("ant", "cow")}
    assert banned(world, larger, ["closure"]) == {("cat", "cow"), ("ant", "cat")}
    assert banned(world, larger, ["constraints"]) == set()
    assert banned(world, reading(("size", "Y", None))) == {("cow", "cat"), ("cat", "ant"), ("cow", "ant")}


@pytest.mark.parametrize(
    "orders",
    [
        [("size", None, None)],
        [("size", "X", "ears")],
        [("size", "X", None), ("size", "Y", None)],
        [("wit", "X", None)],
    ],
    ids=["a tie", "a part", "both ways", "an unknown scale"],
)
def test_what_bans_nothing(world, orders):
    assert banned(world, reading(*orders)) == set()


def test_votes_strengthen_a_violation_and_steps_weaken_it(world):
    blacklist, names = Blacklist(world, reading(("size", "X", None))), world.catalogue.names
    strengths = [blacklist.strength(names[x], names[y]) for x, y in [(1, 2), (0, 1), (0, 2), (3, 0)]]
    assert strengths == pytest.approx([3, 1, 0.75, 0])


def test_checks_give_the_chain(world):
    blacklist = Blacklist(world, reading(("size", "X", None), ("speed", "X", None)))
    size, speed = blacklist.checks("cow", "ant")
    assert (size.verdict, size.basis, len(size.evidence), speed.verdict) == (
        "supports",
        "derived",
        2,
        "unknown",
    )
    assert [(c.verdict, c.basis) for c in blacklist.checks("cow", "cat")][1] == ("contradicts", "stated")


def test_a_derived_edge_changes_the_answer(world):
    scores = [0.5, 0.0, 0.1, 0.4], [0.1, 0.0, 0.9, 0.0]
    larger = reading(("size", "X", None))
    answer = solve(world, *scores, larger)
    assert (answer.x, answer.y, answer.notes) == ("kite", "cow", ())
    assert not {(guess.x, guess.y) for guess in answer.alternatives} & banned(world, larger)
    for source in Semantic.sources:
        assert solve(world, *scores, larger, without=[source]).x == "ant"


def test_one_thing_never_fills_both_slots(world):
    answer = solve(world, [0.9, 0.1, 0, 0], [0.7, 0, 0.3, 0], reading())
    assert (answer.x, answer.y) == ("ant", "cow")
    confidences = [answer.confidence, *(guess.confidence for guess in answer.alternatives)]
    assert confidences == sorted(confidences, reverse=True)
    assert sum(confidences) == pytest.approx(1)


@pytest.mark.parametrize("choices", [("cat", "cow"), ("cow", "cat")])
def test_the_weakest_constraint_is_relaxed_and_named(world, choices):
    both = reading(("size", "X", None), ("speed", "X", None))
    answer = solve(world, [0, 0.9, 0.1, 0], [0, 0.1, 0.9, 0], both, choices)
    assert (answer.x, answer.y) == ("cow", "cat")
    [note] = answer.notes
    assert "relaxed" in note
    assert "cat above cow in speed" in note


def test_a_negated_frame_shares_no_feature_with_the_plain_one():
    plain, negated = (features([Frame("X", "have", "long tail", flag, "")]) for flag in (False, True))
    assert {"have long tail", "long tail", "tail"} <= set(plain)
    assert not set(plain) & set(negated)


def test_an_explanation_names_the_frames_and_the_pair_ruled_out(orchard_model):
    text = "X is red and glossy. Y is pale and spongy."
    answer = orchard_model.solve(text, solver="semantic", explain=True)
    assert (answer.x, answer.y) == ("cherry", "pomelo")
    assert ("X", "be red", "be red") in {(m.slot, m.read, m.known) for m in answer.explanation.matches}
    assert answer.explanation.margins["frames"] > 0

    contrary = f"{text} X is larger than Y."
    first = orchard_model.solve(contrary, solver="semantic", explain=True).explanation.ruled_out[0]
    assert (first.x, first.y, first.check.verdict) == ("cherry", "pomelo", "contradicts")
    assert orchard_model.solve(contrary, solver="semantic", constraints=False).x == "cherry"
