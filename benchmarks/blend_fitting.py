"""How `fit_blend.py` gets a solver's weights from shortlists whose right rows are known."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from guesstwo.solvers.hybrid.blend import Blend
from guesstwo.solvers.hybrid.features import Shortlist

LISTED = ("meaning", "words_mixture", "language_model")
# The human sets mask every name, but a user may well write "Y is orange" of an orange. And they have
# too few comparisons to show what the knowledge base is worth.
LOWEST = {"named": -4.0, "constraints": 2.0, "ranges": 1.5, "estimates": 1.0, "figures": 0.5}
LOWEST_CHOICE = {"constraints": 1.0, "ranges": 1.0, "estimates": 1.0}
HIGHEST = {"figures": 1.5}  # a handful of rows have any


@dataclass
class Case:
    set: str
    weight: float
    fold: int
    pairs: Shortlist
    right: np.ndarray  # of each pair
    orders: Shortlist | None = None  # the true pair, then its reverse
    unknown: Shortlist | None = None  # the same, as if neither were in the catalogue


def fit_softmax(tables, rights, weights, lowest, highest):
    """Weights of columns that make the right rows likeliest, with a light pull toward zero."""
    values, right = np.concatenate([table - table.mean(axis=0) for table in tables]), np.concatenate(rights)
    spread, sizes = values.std(axis=0) + 1e-9, [len(table) for table in tables]
    values, starts, run = values / spread, np.cumsum(sizes) - sizes, np.repeat(np.arange(len(sizes)), sizes)

    def loss(w):
        scores = values @ w
        odds = np.exp(np.maximum(scores - np.maximum.reduceat(scores, starts)[run], -500))
        total, good = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        errors = (odds / total[run] - odds * right / good[run]) * weights[run]
        return w @ w - weights @ np.log(good / total), 2 * w + errors @ values

    bounds = list(zip(lowest * spread, highest * spread, strict=True))
    return minimize(loss, np.zeros(len(spread)), jac=True, bounds=bounds).x / spread


def fit_weights(cases, shortlists, rights, lowest):
    names = [
        name for name in shortlists[0].columns if any(np.ptp(s.columns[name]) > 1e-6 for s in shortlists)
    ]
    tables = [np.array([shortlist.columns[name] for name in names], float).T for shortlist in shortlists]
    weights = np.array([case.weight for case in cases])
    fitted = fit_softmax(
        tables,
        rights,
        weights,
        [lowest.get(name, 0) for name in names],
        [HIGHEST.get(name, np.inf) for name in names],
    )
    return {name: round(float(weight), 3) for name, weight in zip(names, fitted, strict=True) if weight}


def fit_listed(cases, weights):
    """The chance that the answer is listed at all, fitted so that confidences come true."""
    fits, shares, right, columns = [], [], [], cases[0].pairs.columns
    for case in cases:
        odds = case.pairs.blend(weights)
        best = odds.argmax()
        fits.append([1, *(case.pairs.columns[name][best] for name in LISTED if name in columns)])
        shares.append(np.exp(odds[best] - np.logaddexp.reduce(odds)))
        right.append(case.right[best])
    fits, counts = np.array(fits), np.array([case.weight for case in cases])

    def loss(w):
        confidence = np.clip(shares * expit(fits @ w), 1e-6, 1 - 1e-6)
        return 0.01 * w @ w - counts @ np.log(np.where(right, confidence, 1 - confidence))

    fitted = minimize(
        loss, np.zeros(fits.shape[1]), bounds=[(None, None)] + [(0, None)] * (fits.shape[1] - 1)
    ).x
    return dict(
        zip(("bias", *(name for name in LISTED if name in columns)), fitted.round(3).tolist(), strict=True)
    )


def fit(cases):
    found = [case for case in cases if case.right.any()]
    ordered = [case for case in cases if case.orders and "zero_shot" not in case.orders.columns]
    unknown = [case for case in cases if case.unknown]
    first = np.array([True, False])
    weights = fit_weights(found, [c.pairs for c in found], [c.right for c in found], LOWEST)
    choice = fit_weights(unknown, [c.unknown for c in unknown], [first] * len(unknown), {}) if unknown else {}
    choice |= fit_weights(ordered, [c.orders for c in ordered], [first] * len(ordered), LOWEST_CHOICE)
    return Blend(weights, choice, fit_listed(cases, weights))
