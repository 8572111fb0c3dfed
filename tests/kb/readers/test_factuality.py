import pytest
from hypothesis import given
from hypothesis import strategies as st

import guesstwo
from guesstwo.kb.evidence import statements_of
from guesstwo.kb.facts import Example
from guesstwo.kb.language.refutations import refuted, without_refuted
from guesstwo.solvers.constraints import orderings

CLAIM, FACT = "{a} are bigger than {b}", "{a} are faster than {b}"
# Each text leaves the claim open or calls it false, and vouches for the fact.
TEXTS = [
    "Some people say {claim}. {Fact}.",
    "{Claim}, some say. I think {fact}.",
    "Do you think {claim}? Studies show that {fact}.",
    "If {claim}, run. {Fact}.",
    "Many believe that {claim}, but {fact}.",
    "Common myths:\n- {Claim}.\n\n{Fact}.",
    "Common myths:\n\n1. Bats are blind.\n\n2. {Claim}.\n\n{Fact}.",
    "Misconceptions\n{Claim}.\n\n{Fact}.",
    "## Five myths about animals\n\nBats are blind.\n\n{Claim}.\n\n## Speed\n\n{Fact}.",
    "Myths:\n* {Claim}\nFacts:\n* {Fact}",
    "The following statements are false.\n- {Claim}.\n{Fact}.",
    "Myth 2: {claim}. Fact: {fact}.",
    "{Claim}. That is false. {Fact}.",
    "{Fact}. {Claim}.\n\nThis is simply not true.",
    "{Claim}. However, that's a common myth. {Fact}.",
    "{Claim}. Wrong! {Fact}. That is not a myth.",
    "{Fact}. It is wrong to feed them. Perhaps {claim}.",
]


def written(text, a, b):
    claim, fact = CLAIM.format(a=a, b=b), FACT.format(a=a, b=b)
    return text.format(
        claim=claim, fact=fact, Claim=claim[0].upper() + claim[1:], Fact=fact[0].upper() + fact[1:]
    )


@pytest.mark.parametrize("text", TEXTS)
def test_read_and_learn_go_by_one_rule(text, tmp_path):
    assert [found.scale for found in guesstwo.read(written(text, "Xs", "Ys")).comparisons] == ["speed"]
    (tmp_path / "notes.txt").write_text(written(text, "spiders", "gorillas"), encoding="utf-8")
    learned = guesstwo.learn(tmp_path / "notes.txt", tmp_path / "kb")
    assert [statement.scale for statement in learned.statements] == ["speed"]


PIECES = ["Myths:", "# Myths", "That is false.", "- ", "Fact:", "\n", "\n\n", " ", "Cats purr.", "İ", "1. "]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), max_size=4))
def test_blanking_keeps_every_place(paragraphs):
    for blanked, text in without_refuted((text, text) for text in paragraphs):
        assert all(new == old or (new == " " and old != "\n") for new, old in zip(blanked, text, strict=True))
        assert refuted(text) == sorted(refuted(text))


@pytest.mark.parametrize("denial", ["not", "never", "no", "unlikely to be", "far from"])
def test_a_denial_is_evidence_for_the_reverse(bundled, denial):
    answer = bundled.solve(f"X is {denial} faster than Y.", ["cheetah", "snail"], explain=True)
    assert (answer.x, answer.y) == ("snail", "cheetah")
    assert [check.comparison.order for check in answer.explanation.checks] == ["Y >= X"]


def test_a_denial_is_shown_as_one(command):
    text = "X is not faster than Y."
    assert "not X > Y in speed" in command("read", text).out
    [row] = command("read", text, "--json").rows
    assert row["comparisons"] == []
    assert row["denials"] == [{"scale": "speed", "greater": "X", "aspect": None, "sentence": text}]
    explained = command("solve", text, "--choices", "snail", "cheetah", "--explain")
    assert "Y >= X in speed: supported" in explained.out


def test_a_denial_is_no_edge():
    reading = guesstwo.read("X is not faster than Y, but it is louder.")
    assert [found.scale for found in statements_of(Example("1", "goose", "hare", reading))] == ["loudness"]


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("X is not bigger than Y.", ["Y >= X"]),
        ("X is not bigger than Y. It is smaller.", ["Y > X"]),
        ("X is not bigger than Y. X is not smaller than Y.", []),
        ("X is not bigger than Y. They are the same size.", []),
    ],
)
def test_a_denial_yields_to_what_is_stated(text, orders):
    assert [found.order for found in orderings(guesstwo.read(text))] == orders
