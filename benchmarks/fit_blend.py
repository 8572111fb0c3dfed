"""Fit the weights in solvers/hybrid/blend.json, and report cross-validated accuracy and calibration.

    python benchmarks/fit_blend.py $DATA [--solver hybrid|deep] [--write]

Only these few weights see people's text. Each figure printed comes from weights fitted on other rows.
"""

import argparse
import json
import random
import re
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax, softmax

import guesstwo
from guesstwo.bundled import DATA
from guesstwo.corpus import parsed, read_corpus
from guesstwo.evaluation.statistics import Rate
from guesstwo.solvers.base import Options, Question
from guesstwo.solvers.hybrid import strangers
from guesstwo.solvers.hybrid.blend import BLEND, FILE, Calibration
from guesstwo.solvers.hybrid.features import Shortlist
from guesstwo.solvers.hybrid.solver import UNSURE

# Prose is the smallest set and the one most like real use. Valid is there for its many comparisons.
SETS = {"prose": 2.5, "features": 1.0, "jottings": 1.0, "valid": 0.3}
COVERAGE = ("words_mixed", "meaning_whole")
ABSENT_WEIGHT = 0.15  # of each row with its true things taken out of the catalogue
FOREIGN_WEIGHT = 1.5  # of each model-written paragraph in outside.txt, and of as many of nonsense
# The human sets mask every name, but a user may well write "Y is orange" of an orange. And they have
# too few comparisons to show what the blacklist and the ranges are worth.
LOWEST = {
    "named": -3.5,
    "constraints": 2.0,
    "ranges": 1.5,
    "frames_swapped": -np.inf,
    "meaning_swapped": -np.inf,
}
FOLDS = 5


@dataclass
class Case:
    set: str
    pairs: Shortlist
    truth: int  # the true pair's row, or -1
    orders: Shortlist  # the true pair, then its reverse
    absent: Shortlist  # as if the catalogue lacked the true things
    stranger_lead: float


def collect(model, name, examples, set_name):
    solver, catalogue = model.solver(name), model.catalogue
    nameless = type(catalogue)([])
    for example in examples:
        fit = solver.fit(Question(example.reading), Options())
        x, y = catalogue.index[example.x], catalogue.index[example.y]
        pairs, orders = solver.shortlist(fit, None), solver.shortlist(fit, (example.x, example.y))
        orders = orders.keep(np.argsort(orders.xs != x))
        truth = np.flatnonzero((pairs.xs == x) & (pairs.ys == y))
        for column, score in fit.scores.items():
            fit.scores[column] = np.where(np.isin(np.arange(len(catalogue)), [x, y]), score.min(), score)
        lead = strangers.lead(fit, nameless, example.x, example.y)
        truth = int(truth[0]) if len(truth) else -1
        yield Case(set_name, pairs, truth, orders, solver.shortlist(fit, None), lead)


def foreign(model, name):
    """Shortlists for paragraphs that have no answer in the catalogue."""
    solver, chance = model.solver(name), random.Random(0)
    texts = Path(__file__).with_name("outside.txt").read_text(encoding="utf-8").split("\n\n")
    words = [word for entity in model.catalogue for word in re.findall("[a-z]{4,}", entity.description)]
    texts += [re.sub("[A-Za-z]{4,}", lambda _: chance.choice(words), text) for text in texts]
    return [solver.shortlist(solver.fit(Question(r), Options()), None) for r in model.reader.read_many(texts)]


def table(shortlists, names):
    return np.array([np.stack([s.columns[name] for name in names], axis=1) for s in shortlists], float)


def fit_softmax(values, truth, weights, lowest):
    """Weights of columns that make the true rows likeliest, with a light pull toward zero."""
    values = values - values.mean(axis=1, keepdims=True)
    spread = values.std(axis=(0, 1)) + 1e-9
    values, rows = values / spread, np.arange(len(truth))

    def loss(w):
        logs = log_softmax(values @ w, axis=1)
        error = np.exp(logs)
        error[rows, truth] -= 1
        return w @ w - weights @ logs[rows, truth], 2 * w + np.tensordot(error * weights[:, None], values, 2)

    bounds = [(low, None) for low in lowest * spread]
    return minimize(loss, np.zeros(len(spread)), jac=True, bounds=bounds).x / spread


def fit_weights(cases, names):
    found = [case for case in cases if case.truth >= 0]
    values = table([case.pairs for case in found], names)
    weights = np.array([SETS[case.set] for case in found])
    fitted = fit_softmax(values, [c.truth for c in found], weights, [LOWEST.get(name, 0) for name in names])
    return {name: round(float(weight), 3) for name, weight in zip(names, fitted, strict=True)}


def fit_scale(leads, cases):
    values = np.stack([leads, np.zeros(len(leads))], axis=1)[:, :, None]
    weights = np.array([SETS[case.set] for case in cases])
    return round(float(fit_softmax(values, np.zeros(len(leads), int), weights, [0])[0]), 3)


def fit_calibration(cases, outside, names):
    scores = fit_weights(cases, names)
    choice = fit_scale([-np.diff(case.orders.blend(scores))[0] for case in cases], cases)
    fits, shares, right, weights = [], [], [], []
    asked = [(case.pairs, case.truth, SETS[case.set]) for case in cases]
    asked += [(case.absent, -1, ABSENT_WEIGHT * SETS[case.set]) for case in cases]
    for pairs, truth, weight in asked + [(pairs, -1, FOREIGN_WEIGHT) for pairs in outside]:
        chances = softmax(pairs.blend(scores))
        fits.append([1, *(pairs.columns[name][chances.argmax()] for name in COVERAGE)])
        shares.append(chances.max())
        right.append(chances.argmax() == truth)
        weights.append(weight)

    def loss(w):
        confidence = np.clip(shares * expit(np.array(fits) @ w), 1e-6, 1 - 1e-6)
        return 0.002 * w @ w - np.dot(weights, np.log(np.where(right, confidence, 1 - confidence)))

    covered = minimize(
        loss, np.zeros(1 + len(COVERAGE)), bounds=[(None, None)] + [(0, None)] * len(COVERAGE)
    ).x
    return Calibration(scores, choice, dict(zip(("bias", *COVERAGE), covered.round(3).tolist(), strict=True)))


def reblend(cases, outside, columns):
    for pairs in [*outside, *(s for case in cases for s in (case.pairs, case.orders, case.absent))]:
        pairs.columns["blend"] = pairs.blend(columns)


def fit(cases, outside, solver):
    """`deep` takes the columns' weights from `hybrid`, so that the two share one ranker."""
    columns = fit_weights(cases, list(BLEND.columns)) if solver == "hybrid" else BLEND.columns
    reblend(cases, outside, columns)
    return columns, fit_calibration(cases, outside, list(BLEND.solvers[solver].scores))


def answer(pairs, calibration):
    """The best row that the blacklist allows, and its confidence."""
    odds = pairs.blend(calibration.scores)
    row = np.argmax(odds + 1000 * pairs.columns["constraints"])
    return row, calibration.chances(pairs, odds)[row]


def judge(case, calibration):
    """Whether the open answer is right, its confidence, and whether the binary one is right."""
    row, confidence = answer(case.pairs, calibration)
    return row == case.truth, confidence, answer(case.orders, calibration)[0] == 0


def report(cases, outside, solver):
    outcomes, doubts = np.zeros((len(cases), 3)), np.zeros(len(outside))
    for fold in range(FOLDS):
        kept = [[item for i, item in enumerate(part) if i % FOLDS != fold] for part in (cases, outside)]
        columns, calibration = fit(*kept, solver)
        reblend(cases, outside, columns)
        outcomes[fold::FOLDS] = [judge(case, calibration) for case in cases[fold::FOLDS]]
        doubts[fold::FOLDS] = [answer(pairs, calibration)[1] for pairs in outside[fold::FOLDS]]
    print("| set | rows | exact | binary | shortlisted | mean confidence | right at 0.8+ | names alone |")
    print("|---" * 8 + "|")
    for name in dict.fromkeys(case.set for case in cases):
        own = [case for case in cases if case.set == name]
        exact, confidence, binary = outcomes[[case.set == name for case in cases]].T
        sure = Rate.of(exact[confidence >= 0.8])
        by_name = Rate.of(case.stranger_lead > 0 for case in own)
        listed = 100 * np.mean([case.truth >= 0 for case in own])
        print(
            f"| {name} | {len(own)} | {Rate.of(exact)} | {Rate.of(binary)} | {listed:.0f} "
            f"| {confidence.mean():.2f} | {sure.right} of {sure.total} | {by_name} |"
        )
    for name, part in zip(("outside the catalogue", "nonsense"), np.split(doubts, 2), strict=True):
        print(
            f"{name}: unsure of {(part < UNSURE).sum()} of {len(part)}; highest confidence {part.max():.2f}"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--solver", choices=["hybrid", "deep"], default="hybrid")
    parser.add_argument("--write", action="store_true", help="store the weights fitted on all rows")
    args = parser.parse_args()
    model, cases = guesstwo.load(), []
    for name in SETS if args.solver == "hybrid" else SETS.keys() - {"valid"}:
        path = DATA / "valid.jsonl" if name == "valid" else args.data / "human" / f"{name}.jsonl"
        cases += collect(model, args.solver, parsed(read_corpus(path, model.catalogue), model.reader), name)
    cases.sort(key=lambda case: list(SETS).index(case.set))
    outside = foreign(model, args.solver)
    report(cases, outside, args.solver)
    columns, calibration = fit(cases, outside, args.solver)
    blend = replace(BLEND, columns=columns, solvers=BLEND.solvers | {args.solver: calibration})
    if args.solver == "hybrid":
        blend = replace(blend, stranger=fit_scale([case.stranger_lead for case in cases], cases))
    print(json.dumps(asdict(blend)))
    if args.write:
        FILE.write_text(json.dumps(asdict(blend), indent=1) + "\n")


if __name__ == "__main__":
    main()
