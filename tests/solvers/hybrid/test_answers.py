import math

import pytest

from guesstwo import GuesstwoError, to_frame
from guesstwo.evaluation.matching import is_right_pair
from guesstwo.kb.facts import Comparison, Reading, Span
from guesstwo.solvers.base import Clue, Options, Question
from guesstwo.solvers.hybrid.features import COLUMNS

CITRUS = "X and Y are citrus fruits. X is yellow and more sour. Y is round, sweet and juiced for breakfast."
WHEELS = "X has two wheels, pedals and a chain. Y has a petrol engine, four doors and a steering wheel."


def test_names_both_things_with_ranked_alternatives(bundled):
    answer = bundled.solve(CITRUS, top=4)
    assert (answer.x, answer.y) == ("lemon", "orange")
    confidences = [answer.confidence, *(guess.confidence for guess in answer.alternatives)]
    assert len(confidences) == 4
    assert confidences == sorted(confidences, reverse=True)
    assert sum(confidences) <= 1


def test_exchanging_the_letters_exchanges_the_answer(bundled):
    answer = bundled.solve(WHEELS.translate(str.maketrans("XY", "YX")))
    assert (answer.x, answer.y) == ("car", "bicycle")


def test_an_answer_does_not_depend_on_its_batch(bundled):
    answers = list(bundled.solve_many([WHEELS, "", (CITRUS, ["limes", "Orange"])] * 12))
    assert set(answers[0::3]) == {bundled.solve(WHEELS)}
    assert all(isinstance(error, GuesstwoError) for error in answers[1::3])
    assert {(answer.x, answer.y) for answer in answers[2::3]} == {("lime", "orange")}


@pytest.mark.parametrize("names", [("bicycle", "car"), ("penny-farthing", "Toyota Corolla")])
def test_the_order_of_choices_does_not_matter(bundled, names):
    one, other = bundled.solve(WHEELS, names), bundled.solve(WHEELS, names[::-1])
    assert (one.x, one.y, one.confidence) == (other.x, other.y, other.confidence)


def test_choices_outside_the_catalogue_are_judged_and_flagged(bundled):
    text = "X is a large city in France with an iron tower. Y is a desert in Africa, all sand."
    answer = bundled.solve(text, ["Nubian Desert", "central Paris"])
    assert (answer.x, answer.y) == ("central Paris", "Nubian Desert")
    assert '"Nubian Desert" is outside the catalogue' in answer.notes[1]
    assert answer.outside == ("central Paris", "Nubian Desert")


@pytest.mark.parametrize(("typed", "meant"), [("lemmon", "lemon"), ("elephnat", "elephant")])
def test_a_misspelt_choice_is_not_taken_for_a_new_thing(bundled, typed, meant):
    with pytest.raises(GuesstwoError, match=f'Did you mean "{meant}"'):
        bundled.solve(CITRUS, [typed, "orange"])


@pytest.mark.parametrize(
    ("text", "greater", "lesser"),
    [
        ("X is larger than Y.", "skyscraper", "otter"),
        ("X is much more expensive than Y.", "tractor", "smartphone"),
        ("Y weighs less than X.", "elephant", "mouse"),
    ],
)
def test_a_bare_comparison_is_settled_by_the_knowledge_base(bundled, text, greater, lesser):
    answer = bundled.solve(text, [lesser, greater])
    assert answer.x == greater
    assert answer.confidence > 0.8


def test_values_that_are_not_text_yield_errors(bundled):
    table = to_frame(bundled.solve_many([WHEELS, float("nan"), None, "X \udce9"]))
    assert table["x"][0] == "bicycle"
    assert table["error"].notna().tolist() == [False, True, True, True]


@pytest.mark.parametrize(
    ("text", "pair"),
    [
        ("X is the capital of France. Y is the capital of Italy.", ("Paris", "Rome")),
        ("X has four strings and Y has six. X is small and comes from Hawaii.", ("ukulele", "guitar")),
        (
            "X is a share of a company and pays dividends. Y is a loan to it at fixed interest.",
            ("stock", "bond"),
        ),
    ],
)
def test_it_names_things_of_any_kind(bundled, text, pair):
    answer = bundled.solve(text)
    assert is_right_pair((answer.x, answer.y), pair, bundled.catalogue)


def test_among_narrows_every_pair(bundled):
    answer = bundled.solve(WHEELS, among=["tractor", "unicycle", "lemon"], top=10)
    assert (answer.x, answer.y) == ("unicycle", "tractor")
    assert {name for g in answer.alternatives for name in (g.x, g.y)} == {"tractor", "unicycle", "lemon"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X", "says nothing of Y"),
        ("Y is round, sweet and juiced for breakfast.", "says nothing of X"),
        ("X is bigger than Y.", "too few clues"),
        ("X is nice. Y is old.", "too few clues"),
        (
            "X blorps the wug and snarfs its tove. Y is a frabjous, mimsy borogove, unlike X.",
            "outside the catalogue",
        ),
    ],
)
def test_an_unsure_answer_gives_its_cause(bundled, text, cause):
    answer = bundled.solve(text)
    assert answer.confidence < 0.5
    assert answer.notes[-1].startswith("Unsure")
    assert cause in answer.notes[-1]


def test_a_denied_fact_is_no_support(bundled):
    text = "X tells the time and you wear it on your wrist. Y is worn on a finger."
    assert bundled.solve(text).x == "wristwatch"
    why = bundled.solve(
        "X tells the time. Y is worn on a finger.", ["bracelet", "ring"], explain=True
    ).explanation
    assert not [match for match in why.matches if match.slot == "X"]
    assert Clue("X", "X tells the time") in why.unexplained


def test_the_explanation_shows_the_clue_that_nothing_fits(bundled):
    why = bundled.solve(f"{WHEELS} Y lays speckled eggs.", ["bicycle", "car"], explain=True).explanation
    assert why.unexplained == (Clue("Y", "Y lays speckled eggs"),)


def test_the_explanation_adds_up_to_the_lead(bundled):
    answer = bundled.solve("X is a big cat with spots. Y is a big cat with stripes.", explain=True)
    lead = math.log(answer.confidence / answer.alternatives[0].confidence)
    assert sum(answer.explanation.margins.values()) == pytest.approx(lead, abs=0.02)
    assert any(match.slot == "Y" and "stripe" in match.known for match in answer.explanation.matches)


def test_the_blacklist_overrules_the_best_fit_and_shows_why(bundled):
    edge = max(bundled.knowledge.lattice("size").edges, key=lambda edge: edge.votes)
    text = bundled.catalogue[edge.lesser].description
    reading = Reading(
        text,
        comparisons=(Comparison("size", "X", None, "X is bigger."),),
        clauses=(Span(0, len(text), ("X",)),),
    )
    question, solver = Question(reading, (edge.greater, edge.lesser)), bundled.solver()
    [free] = solver.solve([question], Options(without=frozenset({"constraints"})))
    [bound] = solver.solve([question], Options(explain=True))
    assert (free.x, bound.x) == (edge.lesser, edge.greater)
    assert bound.confidence < 0.9
    [struck] = bound.explanation.ruled_out
    assert (struck.x, struck.check.verdict) == (edge.lesser, "contradicts")
    assert struck.check.evidence


def test_a_source_that_is_switched_off_has_no_say(bundled):
    text = "X and Y are big cats. X has a mane, weighs 190 kg and is larger than Y, which is faster."
    question, solver = Question(bundled.reader.read(text)), bundled.solver()

    def columns(*without):
        [shortlist] = solver.shortlists([question], Options(without=frozenset(without)))
        return shortlist.columns

    whole = columns()
    for source, names in (COLUMNS | {"constraints": ("constraints",)}).items():
        assert any(whole[name].any() for name in names if name in whole), source
        assert not any(column.any() for name, column in columns(source).items() if name in names), source
    assert columns("descriptions")["words"].max() != whole["words"].max()
    assert abs(columns("closure")["lattices"]).sum() < abs(whole["lattices"]).sum()
