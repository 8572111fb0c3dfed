import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from guesstwo.solvers.hybrid.lexicon import Counts, Lexicon

TERMS = st.sets(st.integers(0, 12)).map(lambda terms: np.array(sorted(terms), np.uint32))
PASSAGES = st.lists(st.tuples(st.integers(0, 4), st.sampled_from([0.5, 1.0]), TERMS), max_size=12)


@given(PASSAGES, TERMS)
def test_sparse_scores_equal_the_dense_formula(passages, query):
    counts = np.zeros((5, 13))
    for thing, weight, terms in passages:
        counts[thing, terms] += weight
    weights = np.sqrt(np.log(6 / ((counts > 0).sum(axis=0) + 0.5))) * np.where(np.arange(13) % 2, 0.5, 1)
    vectors = np.vstack([np.log1p(counts), np.isin(np.arange(13), query)]) * weights
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    lexicon = Lexicon(Counts.of(passages), 5)
    assert np.allclose(lexicon.match(query).cosines(), vectors[:5] @ vectors[5], atol=1e-5)
    assert np.allclose(lexicon.likeness(0), vectors[:5] @ vectors[0], atol=1e-5)


@given(PASSAGES, PASSAGES)
def test_joining_tables_is_counting_all_their_passages(some, more):
    joined, whole = Counts.joined([(Counts.of(more), 1), (Counts.of(some), 1)]), Counts.of(some + more)
    for column in ("terms", "things", "counts"):
        assert np.array_equal(getattr(joined, column), getattr(whole, column))
