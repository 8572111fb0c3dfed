"""The paper's integer linear program (equation 6), over only the candidates that can still win."""

from collections.abc import Callable, Sequence

import numpy as np
import pulp

from guesstwo.solvers.common.pairs import Pair

Banned = Callable[[int, int], bool]
_LARGEST = 1e6  # the objective is stretched to this, so that HiGHS's tolerances hide no small difference


def best_pair(px: np.ndarray, py: np.ndarray, banned: Banned) -> Pair | None:
    """The X and the different Y with the greatest px + py that are not banned; None if all pairs are.

    Any allowed pair's total is a floor. A thing that cannot pass that floor even with the other slot's
    best score is in no better pair, so dropping it leaves the optimum as it was.
    """
    found = [_first_allowed(px, py, banned), _first_allowed(py, px, lambda y, x: banned(x, y))]
    if found[0] is None or found[1] is None:
        return None
    x, y = max(found[0], found[1][::-1], key=lambda pair: px[pair[0]] + py[pair[1]])
    floor = px[x] + py[y]
    xs = sorted({x, *np.flatnonzero(px + py.max() > floor).tolist()})
    ys = sorted({y, *np.flatnonzero(py + px.max() > floor).tolist()})
    return (x, y) if len(xs) == len(ys) == 1 else solve_program(px, py, xs, ys, banned)


def solve_program(
    px: np.ndarray, py: np.ndarray, xs: Sequence[int], ys: Sequence[int], banned: Banned
) -> Pair:
    """Equation 6 over these candidates, of which some pair must be allowed."""
    problem = pulp.LpProblem("guesstwo", pulp.LpMaximize)
    is_x = {x: problem.add_variable(f"x{x}", 0, 1, pulp.LpInteger) for x in xs}
    is_y = {y: problem.add_variable(f"y{y}", 0, 1, pulp.LpInteger) for y in ys}
    # One thing fills each slot, so shifting a slot's scores changes no choice.
    gains = [scores[list(things)] - scores[list(things)].min() for scores, things in ((px, xs), (py, ys))]
    weights = np.concatenate(gains) / max(*map(np.max, gains), 1e-300) * _LARGEST + 1
    problem += pulp.lpDot(weights.tolist(), [*is_x.values(), *is_y.values()])
    problem += pulp.lpSum(is_x.values()) == 1
    problem += pulp.lpSum(is_y.values()) == 1
    for x in xs:  # as there is one Y, this sum says b_x + b'_y <= 1 for each y at once
        if barred := [is_y[y] for y in ys if x == y or banned(x, y)]:
            problem += is_x[x] + pulp.lpSum(barred) <= 1
    problem.solve(pulp.HiGHS(msg=False, gapRel=0, gapAbs=0))
    return max(xs, key=lambda x: is_x[x].value()), max(ys, key=lambda y: is_y[y].value())


def _first_allowed(own: np.ndarray, partners: np.ndarray, banned: Banned) -> Pair | None:
    """The best thing for one slot that has an allowed partner, with its best such partner."""
    order = np.argsort(-partners, kind="stable").tolist()
    pairs = ((a, b) for a in np.argsort(-own, kind="stable").tolist() for b in order)
    return next((pair for pair in pairs if pair[0] != pair[1] and not banned(*pair)), None)
