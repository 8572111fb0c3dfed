import itertools
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guesstwo import GuesstwoError, blanks
from guesstwo.blanks.model import BUNDLED
from guesstwo.solvers.blanks.documents import MAX_BLANKS, MAX_CHARACTERS, Document, Entity
from guesstwo.solvers.blanks.joint import decide, marginals
from guesstwo.solvers.blanks.text import sentences, subject

TEXT = "Born in ___, she studied ___ at university and later translated the novels of ___."
KNOWN = {
    "Porto": "Porto is the second-largest city in Portugal.",
    "Chemistry": "Chemistry is the scientific study of matter.",
    "Jane Austen": "Jane Austen was an English novelist.",
}
SPARE = {"Oboe": "The oboe is a woodwind instrument.", "Walrus": "The walrus is a large marine mammal."}


def test_the_bundled_model_fills_blanks_and_is_small():
    filling = blanks.solve(TEXT, KNOWN)
    assert filling.answers == list(KNOWN)
    assert filling.text.startswith("Born in Porto, she studied Chemistry")
    assert all(blank.confidence > 0.6 for blank in filling.blanks)
    assert sum(file.stat().st_size for file in BUNDLED.rglob("*") if file.is_file()) < 10_000_000
    assert "Wikipedia" in blanks.load().trained["ranker"]["credit"]


@pytest.mark.parametrize("options", [{}, {"joint": False}, {"names": False}])
def test_spare_candidates_stay_unused(options):
    assert blanks.solve(TEXT, KNOWN | SPARE, **options).answers == list(KNOWN)


def test_an_entity_may_repeat():
    text = "She was born in ___ and died in ___. Her favourite author was ___."
    two = {name: KNOWN[name] for name in ("Porto", "Jane Austen")}
    assert blanks.solve(text, two).answers == ["Porto", "Porto", "Jane Austen"]


@pytest.mark.parametrize("solver", ["ranker", "tfidf", "random"])
def test_neither_order_nor_ids_matter(solver):
    found = set()
    for order in itertools.permutations(KNOWN):
        candidates = [Entity(str(place), name, KNOWN[name]) for place, name in enumerate(order)]
        found.add(tuple((b.name, b.confidence) for b in blanks.solve(TEXT, candidates, solver=solver).blanks))
    assert len(found) == 1


def test_descriptions_only_hides_the_names():
    renamed = [Entity(name, "Zzz", description) for name, description in KNOWN.items()]
    ours, theirs = (blanks.solve(TEXT, given, names=False).blanks for given in (KNOWN, renamed))
    assert [(b.id, b.confidence) for b in ours] == [(b.id, b.confidence) for b in theirs]


def test_a_document_is_answered_alike_alone_and_in_a_batch(world):
    model, documents = blanks.load(), list(blanks.Dataset(world / "test.jsonl"))
    together = model.probabilities(documents, "ranker")
    for document, table in zip(documents, together, strict=True):
        assert model.probabilities([document], "ranker")[0] == pytest.approx(table, abs=0.02)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(st.text(max_size=20), min_size=2, max_size=4),
    st.lists(st.text(max_size=12), min_size=1, max_size=3),
)
def test_any_text_gets_an_answer_for_each_blank(pieces, names):
    candidates = [Entity(str(place), name, f"{name}x") for place, name in enumerate(names)]
    filling = blanks.solve(" **blank** ".join(pieces), candidates)
    assert len(filling.blanks) == len(pieces) - 1
    assert all(0 <= blank.confidence <= 1 for blank in filling.blanks)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(1, 4), st.integers(1, 4), st.integers(0, 999))
def test_marginals_are_near_those_of_counting_every_assignment(rows, columns, seed):
    own = np.random.default_rng(seed).dirichlet(np.ones(columns), rows)
    exact = np.zeros_like(own)
    for way in itertools.product(range(columns), repeat=rows):
        exact[range(rows), way] += own[range(rows), way].prod() * 3 ** len(set(way))
    assert marginals(own, 3) == pytest.approx(exact / exact.sum(axis=1, keepdims=True), abs=0.05)


def test_the_joint_step_moves_the_weaker_claim_unless_both_are_strong():
    weak, strong = np.array([[0.9, 0.1], [0.6, 0.4]]), np.array([[0.9999, 0.0001]] * 2)
    assert decide(weak, joint=False)[0].tolist() == [0, 0]
    assert decide(weak)[0].tolist() == [0, 1]
    assert decide(strong)[0].tolist() == [0, 0]
    assert sorted(decide(np.array([[0.6, 0.4]] * 2))[0]) == [0, 1]


def test_a_context_is_the_blanks_sentence():
    text = "Dr. Lee left. Then **blank** met J. **blank**! It rained."
    first, second = Document(1, text, (Entity("a", "A", "A is."),)).contexts()
    assert (first.left, first.right) == (["then"], ["met", "j", ".", "**blank**", "!"])
    assert second.right == ["!"]
    assert len(sentences(text)) == 3


def test_a_description_gives_its_subject():
    assert subject("The Tagus (Portuguese: Tejo) is a river.") == "Tagus"
    assert subject("In geometry, a torus is a surface.") == "torus"


@pytest.mark.parametrize(
    ("text", "candidates", "message"),
    [
        ("No gap here.", KNOWN, "has no blanks"),
        (TEXT, ["Porto"], '"Porto" has no description'),
        (TEXT, {"Porto": " "}, '"Porto" has no description'),
        (TEXT, [], "no candidates"),
        (TEXT, ["A: one thing", "A: another"], "occurs twice"),
        ("___ " * (MAX_BLANKS + 1), KNOWN, "201 blanks; the limit is 200"),
        ("___" + "a" * MAX_CHARACTERS, KNOWN, "characters; the limit"),
    ],
    ids=range(7),
)
def test_bad_input_is_named(text, candidates, message):
    with pytest.raises(GuesstwoError, match=message):
        blanks.solve(text, candidates)


def test_the_command_shows_the_filled_text(blanks_command):
    status, out, _ = blanks_command("solve", TEXT, "--candidates", *(f"{n}: {d}" for n, d in KNOWN.items()))
    assert status == 0
    assert out.startswith("Born in [Porto], she studied [Chemistry]")
    assert "3. Jane Austen (" in out


def test_a_bad_row_is_reported_in_its_place(blanks_command, write_rows, tmp_path):
    table = write_rows(tmp_path / "things.jsonl", [{"name": n, "description": d} for n, d in KNOWN.items()])
    rows = [
        {"id": "a", "text": TEXT, "candidates": list(KNOWN)},
        {"id": "b", "text": TEXT, "candidates": ["Porto", "Oporto"]},
        {"id": "c", "text": TEXT, "candidates": list(KNOWN), "answers": ["Porto"]},
        {"id": "d", "text": "___ sang.", "candidates": [{"name": "NA", "description": "A singer."}]},
    ]
    file = write_rows(tmp_path / "rows.jsonl", rows)
    status, out, _ = blanks_command("solve", "--file", file, "--entities", table, "--json")
    a, b, c, d = map(json.loads, out.splitlines())
    assert status == 1
    assert (a["answers"], d["answers"]) == (list(KNOWN), ["NA"])
    assert 'row 2: the candidate "Oporto" has no description' in b["error"]
    assert "row 3: the counts differ: blanks 3, answers 1" in c["error"]


def test_spreadsheets_and_plain_text_are_read(tmp_path):
    table = "\ufeffMy things\r\n\r\nName ;DESCRIPTION\r\n" + "".join(
        f'{n};"{d}"\r\n' for n, d in KNOWN.items()
    )
    (tmp_path / "entities.csv").write_bytes(table.encode())
    (tmp_path / "rows.csv").write_text(f'Text,Candidates\n"{TEXT}",porto|Chemistry|Jane Austen\n')
    (tmp_path / "plain.txt").write_text(f"{TEXT}\n")
    for name in ("rows.csv", "plain.txt"):
        [(row_id, filling)] = blanks.load().solve_file(tmp_path / name)
        assert (row_id, filling.answers) == (1, list(KNOWN))


@pytest.mark.parametrize(
    ("solver", "message"), [("freqent", "can only be evaluated"), ("rankr", 'Did you mean "ranker"')]
)
def test_solvers_that_cannot_answer_say_why(solver, message):
    with pytest.raises(GuesstwoError, match=message):
        blanks.solve(TEXT, KNOWN, solver=solver)
