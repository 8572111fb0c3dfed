import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from guesstwo.solvers.hybrid.lexicon import Lexicon
from guesstwo.solvers.hybrid.passages import EncodedPassage
from guesstwo.solvers.hybrid.terms import NEGATED, name_term, word_terms

THINGS = 5
TERMS = st.sets(st.integers(0, 12)).map(lambda terms: np.array(sorted(terms), np.uint32))
PASSAGE = st.builds(
    EncodedPassage, st.integers(0, THINGS - 1), st.booleans(), st.sampled_from([0.5, 1.5]), TERMS, st.none()
)
PASSAGES = st.lists(PASSAGE, min_size=1, max_size=12)


@given(PASSAGES, TERMS, st.booleans())
def test_sparse_lifts_equal_the_dense_formula(passages, query, corpus_only):
    counts = np.zeros((THINGS, 13))
    for passage in passages:
        counts[passage.thing, passage.terms] += passage.weight * (passage.from_corpus or not corpus_only)
    used = len({term for passage in passages for term in passage.terms.tolist()})
    overall = (counts.sum(axis=0) + 2) / (counts.sum() + 2 * used + 1)
    expected = counts / (counts.sum(axis=1, keepdims=True) + 100) / overall

    postings = Lexicon.from_arrays(Lexicon.build(passages, THINGS).arrays()).postings(query, corpus_only)
    found = np.zeros((THINGS, len(query)))
    found[postings.things, postings.terms] = postings.lifts
    np.testing.assert_allclose(found, expected[:, query], rtol=1e-5)


@given(PASSAGES, PASSAGES)
def test_adding_passages_equals_building_from_all(first, second):
    whole = Lexicon.build(first + second, THINGS).arrays()
    added = Lexicon.build(second, THINGS, Lexicon.build(first, THINGS)).arrays()
    for name, array in whole.items():
        np.testing.assert_array_equal(added[name], array)


def test_a_denied_word_is_another_term_until_the_clause_ends():
    [wings], [swims] = word_terms("wings"), word_terms("swims")
    for text in ("X has no wings, but swims.", "X doesn't have wings and swims.", "X swims without wings."):
        terms = word_terms(text)
        assert wings not in terms
        assert wings | NEGATED in terms
        assert swims in terms
    assert wings not in word_terms("X has neither fins nor wings.")
    assert wings in word_terms("X has no fins\nwings")
    assert wings in word_terms("X is never without its wings.")


def test_a_text_names_a_thing_only_by_its_whole_name():
    terms = word_terms("X and Y are vitamins in sea lions.")
    assert name_term("sea lion") in terms
    assert name_term("vitamin A") not in terms


def test_a_number_is_one_term_however_it_is_written():
    for one, other in (("four", "4"), ("357,022", "357 000"), ("two million", "2,000,000")):
        assert len(np.intersect1d(word_terms(one), word_terms(other)))
    assert not len(np.intersect1d(word_terms("four"), word_terms("six")))
