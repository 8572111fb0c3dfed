from pathlib import Path

import pytest

import guesstwo
from guesstwo.bundled import DATA
from guesstwo.kb.language.factuality import asserted
from guesstwo.kb.language.scales import has_comparative_cue
from guesstwo.kb.readers.spacy.clauses import split_clauses
from guesstwo.kb.readers.spacy.comparisons import find_comparisons
from guesstwo.kb.readers.spacy.degrees import find_degrees
from guesstwo.kb.readers.spacy.parser import parse
from guesstwo.kb.readers.spacy.topics import resolve
from guesstwo.kb.support.rows import read_rows

LINES = Path(__file__).with_name("comparisons.txt").read_text(encoding="utf-8").splitlines()
CASES = {
    text.strip(): set(expected.split())
    for text, arrow, expected in (line.partition("=>") for line in LINES if not line.startswith("#"))
    if arrow
}


def notation(reading):
    return {
        f"{mark}{c.scale}:{c.greater or '='}" + (f"/{c.aspect}".replace(" ", "_") if c.aspect else "")
        for mark, found in (("", reading.comparisons), ("!", reading.denials))
        for c in found
    }


@pytest.fixture(scope="module")
def readings():
    return dict(zip(CASES, guesstwo.read_many(CASES), strict=True))


@pytest.mark.parametrize("text", CASES)
def test_comparisons(readings, text):
    assert notation(readings[text]) == CASES[text]


def test_exchanging_x_and_y_exchanges_the_comparisons():
    exchange = str.maketrans("XY", "YX")
    texts = [text for text in CASES if CASES[text] and "X" in text and not text.isupper()]
    for text, reading in zip(texts, guesstwo.read_many(t.translate(exchange) for t in texts), strict=True):
        assert notation(reading) == {label.translate(exchange) for label in CASES[text]}, text


def test_the_cue_test_turns_away_no_sentence_that_holds_a_comparison():
    """The reader skips sentences without a cue, so this runs its rules on them directly."""
    texts = [row.text("text") for row in read_rows(DATA / "valid.jsonl", ["text"])]
    skipped = 0
    for sentences in parse([*CASES, *texts]):
        by_sentence = [split_clauses(sentence) for sentence in sentences]
        resolve(by_sentence)
        for sentence, clauses in zip(sentences, by_sentence, strict=True):
            if not has_comparative_cue(sentence.text) and list(asserted(sentence.words)):
                skipped += 1
                assert not [
                    c for clause in clauses for c in find_comparisons(clause, find_degrees(clause), set())
                ]
    assert skipped > 700


def test_f1_on_the_labelled_rows_of_valid():
    rows = [row for row in read_rows(DATA / "valid.jsonl", ["text"]) if row.get("comparisons") is not None]
    labelled = {(row.id, c["scale"], c["greater"]) for row in rows for c in row.get("comparisons")}
    scales = {scale for _, scale, _ in labelled}
    found = {
        (row.id, c.scale, c.greater)
        for row, reading in zip(rows, guesstwo.read_many(row.text("text") for row in rows), strict=True)
        for c in reading.comparisons
        if c.scale in scales and c.greater and not c.aspect
    }
    assert 2 * len(found & labelled) / (len(found) + len(labelled)) >= 0.92


def test_a_comparison_keeps_its_sentence():
    [comparison] = guesstwo.read("Both are birds. X is heavier than Y. The Y sings.").comparisons
    assert comparison.sentence == "X is heavier than Y."
