import itertools

import networkx as nx


def test_gains_are_the_orderings_that_an_answer_would_add(make_base):
    edges = ["ab", "bc", "de", "ef", "dg"]
    [best] = make_base("abcdefg", [("size", *edge) for edge in edges]).suggest("size", top=1)

    def ordered(*more):
        return len(nx.transitive_closure_dag(nx.DiGraph(map(tuple, [*edges, *more]))).edges)

    assert (best.if_a, best.if_b) == (
        ordered(best.a + best.b) - ordered(),
        ordered(best.b + best.a) - ordered(),
    )
    assert min(best.if_a, best.if_b) <= best.expected <= max(best.if_a, best.if_b) and best.expected > 3


def test_nothing_known_is_asked_and_nothing_twice(make_base):
    chain = [("size", *pair) for pair in itertools.pairwise("abcd")]
    assert make_base("abcd", chain).suggest() == []
    found = make_base("abcde", chain).suggest("size", list("abcde"))
    assert found and all("e" in (each.a, each.b) for each in found)
    assert len({frozenset((each.a, each.b)) for each in found}) == len(found)
