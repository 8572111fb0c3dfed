import itertools

import networkx as nx
from hypothesis import given, settings
from hypothesis import strategies as st

from guesstwo.kb.evidence import Statement, statements_of
from guesstwo.kb.facts import Comparison, Example, Reading
from guesstwo.kb.lattice.order import Lattice, Lattices
from guesstwo.kb.query.comparing import compare

NAMES = "abcdefgh"
claims = st.lists(st.tuples(st.sampled_from(NAMES), st.sampled_from(NAMES)), max_size=45)


def statements(pairs):
    return [Statement("size", "", a, b, False, f"{a} tops {b}", str(n)) for n, (a, b) in enumerate(pairs)]


def margin(edge):
    return edge.votes - edge.against


@given(claims)
def test_any_claims_give_a_strict_order(pairs):
    lattice = Lattice(statements(pairs))
    for a in NAMES:
        assert a not in lattice.below(a)
        for b in lattice.below(a):
            assert not lattice.outranks(b, a)
            assert a in lattice.above(b)
            assert lattice.below(b) <= lattice.below(a)


@given(claims, st.randoms(use_true_random=False))
def test_the_order_of_the_input_does_not_matter(pairs, chance):
    said = statements(pairs)
    first, second = Lattice(said), Lattice(chance.sample(said, len(said)))
    assert (first.edges, first.conflicts) == (second.edges, second.conflicts)


@given(claims)
def test_a_claim_falls_only_to_evidence_at_least_as_strong(pairs):
    lattice = Lattice(statements(pairs))
    assert len(lattice.edges) + len(lattice.conflicts) == len({pair for pair in pairs if pair[0] != pair[1]})
    for conflict in lattice.conflicts:
        edge = conflict.edge
        if conflict.reason == "cycle":
            strong = nx.DiGraph((e.greater, e.lesser) for e in lattice.edges if margin(e) >= margin(edge))
            assert nx.has_path(strong, edge.lesser, edge.greater)
        else:
            assert margin(edge) < 0 if conflict.reason == "outvoted" else margin(edge) == 0


@given(claims)
def test_chains_are_shortest(pairs):
    lattice = Lattice(statements(pairs))
    lengths = dict(nx.all_pairs_shortest_path_length(lattice.graph))
    for a, b in itertools.product(NAMES, NAMES):
        chain = lattice.chain(a, b)
        assert len(chain) == lengths.get(a, {}).get(b, 0)
        assert [edge.greater for edge in chain] == [a, *(edge.lesser for edge in chain)][: len(chain)]


@given(claims, st.sets(st.sampled_from(NAMES)))
def test_covers_are_the_transitive_reduction_among_the_chosen(pairs, among):
    lattice = Lattice(statements(pairs))
    expected = nx.transitive_reduction(nx.transitive_closure_dag(lattice.graph).subgraph(among))
    assert list(lattice.covers(among)) == sorted(expected.edges)


@settings(max_examples=15)
@given(claims.filter(lambda pairs: any(a != b for a, b in pairs)))
def test_the_stored_search_agrees_with_the_graph(make_base, pairs):
    said = statements(pair for pair in pairs if pair[0] != pair[1])
    lattice, knowledge = Lattice(said), make_base(NAMES, said).knowledge
    assert knowledge.lattice("size").conflicts == lattice.conflicts
    for a, b in itertools.permutations(NAMES, 2):
        verdict = compare(knowledge, a, b, "size", bases=("stated", "derived"))
        assert (verdict.greater == a) == lattice.outranks(a, b)
        if verdict.basis == "derived" and verdict.greater == a:
            assert len(verdict.evidence) == len(lattice.chain(a, b)) > 1


def test_an_even_cycle_loses_the_claim_that_the_other_things_speak_against():
    lattice = Lattice(statements(["ab", "bc", "ca", "ad", "dc", "ae", "ec"]))
    assert [(each.edge.greater, each.edge.lesser) for each in lattice.conflicts] == [("c", "a")]


def test_lattices_from_examples_keep_parts_apart_and_fill_in_names():
    read = (Comparison("length", "Y", "ears", "Y has longer ears."), Comparison("size", None, None, "Alike."))
    lattices = Lattices(statements_of(Example("1", "rabbit", "hare", Reading("", comparisons=read))))
    assert lattices.lattice("length", "ears").chain("hare", "rabbit")[0].sentences == (
        "hare has longer ears.",
    )
    assert not lattices.lattice("length") and not lattices.lattice("size")
