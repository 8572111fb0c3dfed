import math

import pytest

from guesstwo import GuesstwoError, to_frame
from guesstwo.kb.facts import Comparison, Reading, Span
from guesstwo.solvers.base import Options, Question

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
    assert '"Nubian Desert" is outside the catalogue' in answer.notes[0]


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
    "text",
    [
        "X",
        "X blorps the wug. Y is more frabjous than X.",
        "X is a tax on wages, whereas Y is levied on capital gains and inheritances.",
        "In X the citizens elect their rulers. In Y a hereditary sovereign holds office for life.",
    ],
)
def test_it_is_unsure_of_nonsense_and_of_unknown_things(bundled, text):
    answer = bundled.solve(text)
    assert answer.confidence < 0.5
    assert answer.notes[-1].startswith("Unsure")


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
    question, solver = Question(bundled.reader.read(CITRUS)), bundled.solver()
    for source in solver.sources:
        [answer] = solver.solve([question], Options(explain=True, without=frozenset({source})))
        assert source not in answer.explanation.margins
