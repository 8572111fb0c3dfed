import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guesstwo.solvers.common.pairs import ranked_pairs
from guesstwo.solvers.semantic import ilp

# Ties, and differences far below a solver's usual tolerance, are where pruning and HiGHS could go wrong.
SCORE = st.one_of(st.floats(0, 1), st.sampled_from([0.0, 1e-9, 2e-9, 0.25, 0.5]))


@st.composite
def problems(draw):
    size = draw(st.integers(2, 7))
    px, py = (np.array(draw(st.lists(SCORE, min_size=size, max_size=size))) for _ in "XY")
    flags = draw(st.lists(st.booleans(), min_size=size * size, max_size=size * size))
    return px, py, np.reshape(flags, (size, size))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(problems())
def test_the_pruned_program_the_whole_one_and_brute_force_agree(problem):
    px, py, table = problem
    things = range(len(px))
    allowed = {(x, y): px[x] + py[y] for x, y in itertools.permutations(things, 2) if not table[x, y]}
    best = ilp.best_pair(px, py, lambda x, y: table[x, y])
    if not allowed:
        assert best is None
        return
    whole = ilp.solve_program(px, py, things, things, lambda x, y: table[x, y])
    for pair in (best, whole):
        assert allowed[pair] == pytest.approx(max(allowed.values()), rel=0, abs=1e-11)


def test_only_candidates_that_can_win_reach_pulp(monkeypatch):
    px, py = np.full(1000, 1e-4), np.full(1000, 1e-4)
    px[:2], py[2:4] = (0.5, 0.4), (0.5, 0.4)
    sizes, solve = [], ilp.solve_program
    monkeypatch.setattr(ilp, "solve_program", lambda *args: sizes.append(args[2:4]) or solve(*args))
    assert ilp.best_pair(px, py, lambda x, y: (x, y) in {(0, 2), (0, 3), (1, 2)}) == (1, 3)
    [(xs, ys)] = sizes
    assert len(xs) + len(ys) <= 6


@settings(derandomize=True, deadline=None)
@given(problems())
def test_ranked_pairs_are_all_the_pairs_in_falling_order(problem):
    px, py, _ = problem
    pairs = list(ranked_pairs(px, py))
    assert sorted(pairs) == list(itertools.permutations(range(len(px)), 2))
    totals = [px[x] + py[y] for x, y in pairs]
    assert totals == sorted(totals, reverse=True)
